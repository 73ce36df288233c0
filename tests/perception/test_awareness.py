"""Alert levels, damage and relations."""

from itertools import pairwise

import pytest

from daisy import Awareness, Relation
from daisy.testing import FlatWorld
from support.worlds import emitted, until

QUICK = {"combat_time": 1, "alert_time": 2, "suspicious_time": 3, "memory_time": 4}


@pytest.fixture
def world():
    return FlatWorld()


@pytest.mark.parametrize(
    ("profile", "seconds", "memory"), [({}, [10, 20, 8], 30), (QUICK, [1, 2, 3], 4)]
)
def test_awareness_falls_a_step_at_a_time(world, profile, seconds, memory):
    npc, player = world.add_npc(profile=profile), world.add_target((0, 0, 50))
    world.advance(0.2)
    npc.perceive_sight(player)
    until(world, npc, "awareness_changed", 4)
    assert emitted(npc, "awareness_changed") == [3, 2, 1, 0]
    spans = [b.time - a.time for a, b in pairwise(npc.signals("awareness_changed"))]
    assert spans == pytest.approx(seconds, abs=0.12)
    remembered = npc.signals("forgot")[0].time - npc.signals("noticed")[0].time
    assert remembered == pytest.approx(memory, abs=0.12)


def test_it_takes_less_to_hold_a_level_than_to_reach_it(world):
    npc = world.add_npc()
    npc.perceive_damage(1, world.add_node((1, 1, 1)))
    until(world, npc)
    for _ in range(12):
        npc.perceive_hearing((1, 1, 1), "creak")
        world.advance(5)
    assert emitted(npc, "awareness_changed") == [Awareness.COMBAT, Awareness.ALERT]


def test_relations_change_in_play_and_can_be_one_sided(world):
    npc, other = world.add_npc(), world.add_npc((0, 0, -5), faction="rebels", facing=(0, 0, 1))
    world.set_relation("npc", "rebels", Relation.ALLIED)
    world.advance(3)
    for each in (npc, other):
        assert emitted(each) == emitted(each, "awareness_changed") == []
    world.set_relation("rebels", "npc", Relation.NEUTRAL)
    world.advance(3)
    assert (len(emitted(npc)), len(emitted(other)), npc.awareness) == (2, 2, Awareness.UNAWARE)
    world.set_relation("npc", "rebels", Relation.HOSTILE, mutual=False)
    world.advance(0.3)
    assert (npc.awareness, other.awareness) == (Awareness.COMBAT, Awareness.UNAWARE)
    other.faction = "npc"
    assert 0.3 <= until(world, npc, "lost_sight") <= 0.8
    world.set_relation("npc", "npc", Relation.HOSTILE)
    world.advance(2)
    assert (other.awareness, len(npc.get_knowledge())) == (Awareness.COMBAT, 1)
