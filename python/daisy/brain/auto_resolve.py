"""Distant battles as statistics: who hits whom in a stretch of time, by weapons and difficulty."""

import numpy as np

from daisy.brain.outbox import Outbox
from daisy.brain.weapon_choice import cheapest
from daisy.perception import factions
from daisy.protocol.columns import NEVER, Floats, Ints
from daisy.protocol.combat_tables import BattleWeapons, Combatants, DistantAttacks
from daisy.protocol.frames import Frame
from daisy.protocol.weapon import WeaponType
from daisy.world.chance import Chance
from daisy.world.state import World

ENGAGED = 0.4
"""The share of a real fight between soldiers that each spends attacking with a clear line, and not
moving, hiding or waiting its turn. The benchmark's battle compares the two."""

FRONT = 18
"""The most of one side that fight at a time. In a real fight the rest have no line to an enemy, so
greater numbers count for less than their square. It is fitted to the benchmark's battle too."""

MOST_SHOTS = 1_000_000
"""Shots that are rolled for one battle in one round. Attacks beyond that are not made."""


def run(world: World, frame: Frame, out: Outbox) -> None:
    battles, everyone, weapons = frame.battles, frame.combatants, frame.battle_weapons
    if not len(battles.battle):
        return
    is_usable = weapons.has_ammo & (weapons.type != WeaponType.THROWN.value)
    owners = np.repeat(np.arange(len(everyone)), everyone.weapons)
    longest = cheapest(np.where(is_usable, -weapons.max_range, NEVER), owners, len(everyone))
    rounds = []
    for index, members in enumerate(
        np.split(np.arange(len(everyone)), battles.combatants.cumsum())[:-1]
    ):
        chance, combatants = Chance(abs(int(battles.seed[index]))), everyone.take(members)
        victims = _pick_victims(world, combatants, chance)
        fighting = ((victims >= 0) & (longest[members] >= 0)).nonzero()[0]
        shares = _shares_at_front(world.senses.perceivers.faction[combatants.row[fighting]])
        attacks = _fight(
            combatants.take(fighting),
            weapons.take(longest[members][fighting]),
            combatants.take(victims[fighting]),
            battles.seconds[index] * shares,
            chance,
        )
        attacks.battle[:] = battles.battle[index]
        rounds.append(attacks)
    out.tables["distant_attacks"] = DistantAttacks.joined(rounds)


def _pick_victims(world: World, combatants: Combatants, chance: Chance) -> Ints:
    """Returns each combatant's victim as an index, or -1 for none.

    A combatant keeps its victim while that stands and is hostile.
    """
    fighters = world.fighters_at(combatants.row, combatants.life)
    sides = world.senses.perceivers.faction[combatants.row]
    victims = np.full(len(sides), -1)
    for side in np.unique(sides).tolist():
        regard = factions.regard(world.senses.relations, np.full(len(sides), side), sides)
        foes, own = (regard == factions.HOSTILE).nonzero()[0], (sides == side).nonzero()[0]
        if len(foes):
            foes = foes[combatants.life[foes].argsort()]
            lives, former = combatants.life[foes], fighters.victim_life[combatants.row[own]]
            kept = np.minimum(lives.searchsorted(former), len(foes) - 1)
            fresh = (chance.uniform(len(own)) * len(foes)).astype(np.int64)
            victims[own] = foes[np.where(lives[kept] == former, kept, fresh)]
    fighters.victim_life[combatants.row] = np.where(victims >= 0, combatants.life[victims], 0)
    return victims


def _shares_at_front(factions: Ints) -> Floats:
    _, side, sizes = np.unique(factions, return_inverse=True, return_counts=True)
    result: Floats = np.minimum(FRONT / sizes[side], 1)
    return result


def _fight(
    attackers: Combatants,
    weapons: BattleWeapons,
    victims: Combatants,
    seconds: Floats,
    chance: Chance,
) -> DistantAttacks:
    """`seconds` is each attacker's time at the front."""
    expected = seconds * ENGAGED / _cycle(weapons)
    rolled = np.clip(np.nan_to_num(expected + chance.uniform(len(expected))), 0, MOST_SHOTS)
    bursts = np.clip(np.nan_to_num(weapons.burst), 1, MOST_SHOTS).astype(np.int64)
    counts = rolled.astype(np.int64)
    by = np.repeat(np.arange(len(counts)), counts * ((counts * bursts).cumsum() <= MOST_SHOTS))
    accuracy = (attackers.accuracy_still + attackers.accuracy_moving) / 2 * weapons.accuracy
    odds = np.where(weapons.type == WeaponType.RANGED.value, accuracy, 1)[by]
    shots = np.repeat(np.arange(len(by)), bursts[by])
    return DistantAttacks.of(
        len(by),
        row=attackers.row[by],
        life=attackers.life[by],
        slot=weapons.slot[by],
        victim=victims.row[by],
        victim_life=victims.life[by],
        hits=np.bincount(shots[chance.uniform(len(shots)) < odds[shots]], minlength=len(by)),
    )


def _cycle(weapons: BattleWeapons) -> Floats:
    """Seconds from one wind-up to the next."""
    seconds = weapons.wind_up + (weapons.burst - 1) * weapons.burst_interval + weapons.cooldown
    reloading = np.maximum(weapons.reload_time - weapons.cooldown, 0) * weapons.burst
    result: Floats = seconds + (weapons.magazine > 0) * reloading / np.maximum(weapons.magazine, 1)
    return result
