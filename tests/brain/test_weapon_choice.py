import math

import numpy as np
import pytest

from daisy.brain import weapon_choice
from daisy.protocol.combat_tables import Weapons
from daisy.protocol.enums import Event
from daisy.protocol.weapon import WeaponType


def the_obvious_way(weapons, indexes, metres):
    reason, soonest, best = Event.NO_WEAPON, math.inf, -1
    for at in indexes:
        if not weapons.is_asked_for[at]:
            continue
        if not weapons.has_ammo[at]:
            reason = Event.NO_AMMO if reason == Event.NO_WEAPON else reason
        elif not weapons.min_range[at] <= metres <= weapons.max_range[at]:
            reason = Event.OUT_OF_RANGE
        else:
            wait = max(weapons.ready_in[at], 0) + 1e6 * (weapons.type[at] == WeaponType.THROWN)
            if wait < soonest:
                soonest, best = wait, at
    return best, reason


@pytest.mark.parametrize("seed", range(3))
def test_the_choice_is_that_of_a_plain_loop(seed):
    random = np.random.default_rng(seed)
    owners = np.repeat(np.arange(300), random.integers(0, 5, 300))
    count, metres = len(owners), random.uniform(0, 30, 300)
    weapons = Weapons.of(
        count,
        is_asked_for=random.random(count) < 0.8,
        has_ammo=random.random(count) < 0.8,
        ready_in=random.integers(-1, 3, count),
        type=random.integers(0, 3, count),
        min_range=random.choice([0, 5], count),
        max_range=random.choice([2, 15, 25], count),
    )
    best, reasons = weapon_choice.choose(weapons, owners, metres)
    for npc in range(300):
        wanted, reason = the_obvious_way(weapons, (owners == npc).nonzero()[0], metres[npc])
        assert best[npc] == wanted
        assert wanted >= 0 or reasons[npc] == reason
    assert set(reasons[best < 0]) == {Event.NO_WEAPON, Event.NO_AMMO, Event.OUT_OF_RANGE}
