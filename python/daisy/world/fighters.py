"""What the small brain remembers about attacks."""

from dataclasses import dataclass
from enum import IntEnum

from daisy.protocol.columns import NEVER, Floats, Ints, Table, floats, ints


class AttackStep(IntEnum):
    CHOOSING = 0
    PREPARING = 1  # it reacts, turns, and waits for the weapon
    STRIKING = 2  # Godot is carrying out the volley
    RECOVERING = 3


@dataclass(eq=False)
class Fighters(Table):
    """One row per NPC, once any has attacked. Times are on the NPC's own clock."""

    life: Ints = ints()
    order: Ints = ints()
    engagement: Ints = ints()  # 0 while it is not attacking
    step: Ints = ints()
    until: Floats = floats()  # the earliest time of the next step
    slot: Ints = ints()  # of the chosen weapon
    subject: Ints = ints()  # whom that weapon was chosen for
    reacts_until: Floats = floats()
    turn_left: Floats = floats(180)  # degrees, when it last made progress with turning
    last_target: Ints = ints(-1)  # of its last wind-up: a subject, or 0 for a place
    last_aimed_at: Floats = floats(-NEVER)
    failure: Ints = ints()  # the `Event` for why it last held its fire, or 0
    metres: Floats = floats()  # to its target, as last reported
    victim_life: Ints = ints()  # of whom it attacks in a distant battle
