"""The tables of attacks and of distant battles.

A *volley* is one wind-up and the burst of blows, shots or throws that follows it. An *engagement*
is an unbroken series of orders to attack one target, and its number is never used twice.
"""

from dataclasses import dataclass

from daisy.protocol.columns import NEVER, Flags, Floats, Ints, Table, flags, floats, ints

ATTACK_ANGLE = 15.0
"""Degrees within which an NPC has to face its target before it winds up."""


@dataclass(eq=False)
class Aims(Table):
    """NPCs whose order has them attack, ten times a second and whenever something has changed.

    Each takes the next `weapons` rows of the frame's `weapons`. An NPC is left out during a volley.
    """

    row: Ints = ints()
    life: Ints = ints()
    order: Ints = ints()
    engagement: Ints = ints()  # 0 if it has stopped attacking
    subject: Ints = ints()  # Godot's id of the target, or 0 for a place
    metres: Floats = floats()  # to the target's surface; not finite if the target is lost
    angle: Floats = floats()  # degrees that the NPC has yet to turn
    reaction_time: Floats = floats()  # seconds, by its difficulty
    weapons: Ints = ints()
    volley: Ints = ints()  # how far a volley got that has just ended, as a `VolleyEnd`
    is_same_engagement: Flags = flags()  # that volley was part of this engagement
    failure: Ints = ints()  # the `Event` that cut that volley short, or `Event.DONE`


@dataclass(eq=False)
class Weapons(Table):
    """Weapons as one NPC carries them. The last columns are settings of the `DaisyWeapon`."""

    slot: Ints = ints()  # never 0, and never used twice
    is_asked_for: Flags = flags()  # the order names it, or names no weapon
    has_ammo: Flags = flags()  # loaded or spare
    needs_reload: Flags = flags()
    ready_in: Floats = floats()  # seconds of cooldown or reloading; below 0 once that is over
    type: Floats = floats()
    min_range: Floats = floats()
    max_range: Floats = floats()
    reaction_time: Floats = floats()  # a factor


@dataclass(eq=False)
class Volleys(Table):
    """What NPCs are to do with a weapon. Godot takes the steps in the order of the columns."""

    row: Ints = ints()
    engagement: Ints = ints()
    slot: Ints = ints()
    checks_line: Flags = flags()  # nothing more is done unless the line of fire is clear
    reloads: Flags = flags()
    delay: Floats = floats(NEVER)  # seconds from the frame to the wind-up, or NEVER for no volley


@dataclass(eq=False)
class Battles(Table):
    """Rounds of distant battles. Each takes the next `combatants` rows of that table."""

    battle: Ints = ints()  # Godot's id of the node
    seconds: Floats = floats()  # how long the round's fighting lasts
    seed: Ints = ints()
    combatants: Ints = ints()


@dataclass(eq=False)
class Combatants(Table):
    """NPCs on their feet. Each takes the next `weapons` rows of the frame's `battle_weapons`."""

    row: Ints = ints()
    life: Ints = ints()
    accuracy_still: Floats = floats()
    accuracy_moving: Floats = floats()
    weapons: Ints = ints()


@dataclass(eq=False)
class BattleWeapons(Weapons):
    accuracy: Floats = floats()
    wind_up: Floats = floats()
    burst: Floats = floats()
    burst_interval: Floats = floats()
    cooldown: Floats = floats()
    magazine: Floats = floats()
    reload_time: Floats = floats()


@dataclass(eq=False)
class DistantAttacks(Table):
    battle: Ints = ints()
    row: Ints = ints()
    life: Ints = ints()
    slot: Ints = ints()
    victim: Ints = ints()  # the row of the NPC that is attacked
    victim_life: Ints = ints()
    hits: Ints = ints()
