"""animate, and attacks that strike on a cue."""

import pytest

from daisy import DefinitionError, animate, announce, board, idle, is_set, selector, sequence, steps
from daisy.scripting import orders
from daisy.testing import FlatWeapon, FlatWorld


def waver(world, word):
    halt = sequence(is_set(board("halt")), idle)
    behaviour = selector(halt, steps(word, announce("done"), idle), steps(announce("failed"), idle))
    return world.add_npc(commander=world.add_commander(behaviour))


@pytest.mark.parametrize(
    ("options", "seconds"), [({}, 1.2), ({"duration": 3}, 3), ({"wait": False}, 0)]
)
def test_it_waits_for_as_long_as_it_is_told(options, seconds):
    world = FlatWorld()
    npc = waver(world, animate("wave", **options))
    world.add_animator(npc, {"wave": 1.2})
    world.advance(4)
    began = npc.signals("animate_started")[0].time
    assert npc.announcements("done")[0].time - began == pytest.approx(seconds, abs=0.05)
    assert [each.value for each in npc.signals("animate_ended")] == ["wave"]


def test_an_interruption_stops_the_animation():
    world = FlatWorld()
    npc = waver(world, animate("wave"))
    animator = world.add_animator(npc, {"wave": 5})
    world.advance(1)
    assert animator.playing == "wave"
    npc.blackboard["halt"] = True
    world.advance(0.1)
    assert animator.playing == ""


def test_without_an_animator_it_fails_and_says_why():
    world = FlatWorld(allow=["has no DaisyAnimator"])
    npc = waver(world, animate("wave"))
    world.advance(0.5)
    assert npc.announcements("failed")
    assert "has no DaisyAnimator" in world.warnings[0]


def test_it_needs_a_name():
    with pytest.raises(DefinitionError, match="needs the name"):
        animate("")


@pytest.mark.parametrize(
    ("cues", "delays"), [([0.7], [0.7, 0.8]), ([0.3, 0.9], [0.3, 0.9]), ([], [2, 2.1])]
)
def test_a_burst_strikes_on_the_cues_that_there_are(cues, delays):
    world = FlatWorld()
    npc, victim = world.add_npc(), world.add_target((0, 0, -1))
    npc.weapons = [FlatWeapon("knife", strikes_on_cue=True, burst=2, burst_interval=0.1)]
    world.add_animator(npc, {}, cues=cues)
    npc.receive_order(orders.attack(victim))
    world.advance(4)
    began = npc.signals("attack_started")[0].time
    struck = [each.time - began for each in npc.signals("attack_struck")]
    assert struck == pytest.approx(delays, abs=0.03)
