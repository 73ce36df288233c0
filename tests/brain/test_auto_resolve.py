import numpy as np
import pytest

from daisy.brain import auto_resolve
from daisy.brain.outbox import Outbox
from daisy.protocol.combat_tables import Battles, BattleWeapons, Combatants
from daisy.protocol.enums import Relation
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import Relations
from daisy.protocol.weapon import WeaponType
from daisy.world.state import World

GUN = {
    "has_ammo": True,
    "type": WeaponType.RANGED,
    "max_range": 25,
    "accuracy": 1,
    "wind_up": 0.5,
    "burst": 3,
    "burst_interval": 0.25,
    "cooldown": 1,
    "magazine": 0,
    "reload_time": 0,
}


def world_of(*factions):
    world = World()
    world.make_room(len(factions))
    world.senses.perceivers.faction[: len(factions)] = factions
    return world


def fight(world, rows, weapons=(GUN,), seconds=1000, seed=1):
    """One round in which everyone carries those weapons. Slots count from 1."""
    rows, frame, out = np.array(rows), Frame(0.1, len(world.npcs)), Outbox()
    frame.battles = Battles.of(1, battle=7, seconds=seconds, seed=seed, combatants=len(rows))
    aim = {"accuracy_still": 0.5, "accuracy_moving": 0.1}
    frame.combatants = Combatants.of(
        len(rows), row=rows, life=rows + 1, weapons=len(weapons), **aim
    )
    each = [BattleWeapons.of(1, slot=at + 1, **GUN | own) for at, own in enumerate(weapons)]
    frame.battle_weapons = BattleWeapons.joined(each * len(rows))
    auto_resolve.run(world, frame, out)
    return out.reply(world.npcs).distant_attacks


def test_attacks_come_at_the_weapons_pace_and_hit_at_the_mean_accuracy():
    attacks = fight(world_of(0, 1), [0, 1])
    assert np.bincount(attacks.row).tolist() == [200, 200]  # 40% of the time, one each 2 s
    assert (attacks.victim == 1 - attacks.row).all() and (attacks.battle == 7).all()
    assert attacks.hits.mean() == pytest.approx(3 * 0.3, abs=0.1)


def test_a_large_side_brings_only_its_front_to_bear():
    sides = [0] * 54 + [1] * 18 + [2] * 9
    attacks = fight(world_of(*sides), range(len(sides)))
    by_side = np.bincount(np.array(sides)[attacks.row])
    assert by_side.tolist() == pytest.approx([18 * 200, 18 * 200, 9 * 200], rel=0.01)


def test_reloading_slows_the_pace_and_a_blade_always_hits():
    reloads = fight(world_of(0, 1), [0, 1], [{"magazine": 6, "reload_time": 5}])
    assert np.bincount(reloads.row).tolist() == [100, 100]
    assert (fight(world_of(0, 1), [0, 1], [{"type": WeaponType.MELEE}]).hits == 3).all()


def test_the_longest_loaded_weapon_is_used_and_never_a_thrown_one():
    thrown, empty = (
        {"type": WeaponType.THROWN, "max_range": 99},
        {"has_ammo": False, "max_range": 50},
    )
    attacks = fight(world_of(0, 1), [0, 1], [{"max_range": 2}, thrown, {}, empty])
    assert set(attacks.slot) == {3}
    assert len(fight(world_of(0, 1), [0, 1], [thrown, empty])) == 0


def test_only_the_hostile_are_attacked():
    world = world_of(0, 0, 1, 2)
    world.senses.relations = Relations.from_rows(
        [(0, 2, Relation.NEUTRAL), (2, 0, Relation.NEUTRAL)]
    )
    attacks = fight(world, [0, 1, 2, 3])
    assert set(attacks.victim[attacks.row != 2]) == {2}


def test_a_victim_is_kept_until_it_falls():
    world = world_of(0, *[1] * 8)

    def victim(rows, seed):
        attacks = fight(world, rows, seed=seed)
        (only,) = set(attacks.victim[attacks.row == 0].tolist())
        return only

    (first,) = {victim(range(9), seed) for seed in range(5)}
    assert victim([row for row in range(9) if row != first], 0) != first


def test_an_absurd_pace_is_bounded():
    assert len(fight(world_of(0, 1), [0, 1], seconds=1e15)) <= auto_resolve.MOST_SHOTS
