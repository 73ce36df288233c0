"""Which of its weapons an NPC uses."""

import numpy as np

from daisy.protocol.columns import NEVER, Floats, Ints
from daisy.protocol.combat_tables import Weapons
from daisy.protocol.enums import Event
from daisy.protocol.weapon import WeaponType

LAST_RESORT = 1e6
"""Seconds added to the wait for a thrown weapon, so that any other that will do comes first."""

_REASONS = np.array([Event.NO_WEAPON, Event.NO_AMMO, Event.OUT_OF_RANGE])


def choose(weapons: Weapons, owners: Ints, metres: Floats) -> tuple[Ints, Ints]:
    """Picks the weapon that is asked for, has ammunition, is in range, and is ready soonest.

    `metres` has each NPC's distance to its target, and `owners` each weapon's index into that.
    Returns each NPC's index into `weapons`, or -1, and the `Event` that says why there is none.
    """
    distance = metres[owners]
    is_loaded = weapons.is_asked_for & weapons.has_ammo
    will_do = is_loaded & (weapons.min_range <= distance) & (distance <= weapons.max_range)
    wait = np.maximum(weapons.ready_in, 0) + LAST_RESORT * (weapons.type == WeaponType.THROWN.value)
    tests_passed = np.zeros(len(metres), np.int64)
    np.maximum.at(tests_passed, owners, weapons.is_asked_for.astype(np.int64) + is_loaded)
    return cheapest(np.where(will_do, wait, NEVER), owners, len(metres)), _REASONS[tests_passed]


def cheapest(costs: Floats, owners: Ints, count: int) -> Ints:
    """For each of `count` owners, the index of its first lowest finite cost, or -1."""
    ranked = np.lexsort((costs, owners))
    ranked = ranked[costs[ranked] < NEVER]
    found, first = np.unique(owners[ranked], return_index=True)
    best = np.full(count, -1)
    best[found] = ranked[first]
    return best
