"""Noticing suspicious objects, and putting them right. NPCs face -Z."""

import pytest

from daisy import (
    Awareness,
    announce,
    hostile,
    idle,
    orders,
    put_right,
    selector,
    steps,
    suspicious_object,
)
from daisy.testing import FlatWorld
from support.worlds import emitted


@pytest.fixture
def world():
    return FlatWorld((60, 60))


def kinds(npc):
    return [entry.kind for entry in npc.get_knowledge() if entry.sense == "object"]


def test_an_object_is_noticed_only_while_it_is_out_of_its_usual_state(world):
    npc, vase = world.add_npc((0, 0, 0)), world.add_suspicious_object((0, 0, -6), name="Vase")
    world.advance(2)
    assert not kinds(npc)
    assert "Vase is in its usual state" in npc.explain_noticing(vase)
    vase.is_suspicious = True
    assert 0.5 <= world.advance_until(lambda: kinds(npc)) < 1.1
    assert npc.get_knowledge()[0].subject == vase
    world.advance(0.2)
    assert npc.awareness == Awareness.SUSPICIOUS
    vase.is_suspicious = False
    assert world.advance_until(lambda: not kinds(npc)) < 1.1


@pytest.mark.parametrize(
    ("place", "settings", "why"),
    [
        ((0, 0, -20), {}, "out of range"),
        ((0, 0, 6), {}, "outside the cone"),
        ((5, 0, -7), {}, "behind a wall"),
        ((0, 0, -6), {"noticed_by": "servants"}, "no ally of the faction"),
        ((0, 0, -6), {"notice_time": 9}, "an unbroken look of 9 s"),
    ],
)
def test_why_an_object_is_not_noticed(world, place, settings, why):
    world.add_wall((3.5, 1.5, -5), (3, 3, 0.3))
    npc = world.add_npc((0, 0, 0))
    thing = world.add_suspicious_object(place, is_suspicious=True, **settings)
    world.advance(3)
    assert not kinds(npc)
    assert why in npc.explain_noticing(thing)


def test_darkness_hides_an_object(world):
    world.ambient_light = 0
    npc, thing = (
        world.add_npc((0, 0, 0)),
        world.add_suspicious_object((0, 0, -11), is_suspicious=True),
    )
    world.advance(3)
    assert not kinds(npc)
    assert "but light 0" in npc.explain_noticing(thing)


def test_an_npc_does_not_learn_that_an_object_is_in_order_until_it_looks(world):
    npc, thing = (
        world.add_npc((0, 0, 0)),
        world.add_suspicious_object((0, 0, -6), is_suspicious=True),
    )
    world.advance_until(lambda: kinds(npc))
    npc.receive_order(orders.wait(9, facing=(0, 0, 9)))
    world.advance(1.5)
    thing.is_suspicious = False
    world.advance(3)
    assert kinds(npc) == ["changed"]
    assert "has not seen that it is in order again" in npc.explain_noticing(thing)


def test_a_line_of_footprints_gives_one_entry(world):
    npc = world.add_npc((0, 0, 0))
    for z in range(4, 8):
        world.add_suspicious_object((0, 0, -z), is_suspicious=True, kind="trace", merge_radius=5)
    world.advance(4)
    assert kinds(npc) == ["trace"]


def test_an_object_is_no_hostile(world):
    says = selector(
        steps(hostile, announce("enemy")),
        steps(suspicious_object("spill"), announce("spill"), idle),
    )
    npc = world.add_npc((0, 0, 0), commander=world.add_commander(says))
    world.add_suspicious_object((0, 0, -6), is_suspicious=True, kind="spill")
    world.advance(3)
    assert [name for name, _ in emitted(npc, "announced")] == ["spill"]


def test_of_two_npcs_one_puts_an_object_right_and_both_forget_it(world):
    chief = world.add_commander(selector(put_right, idle))
    pair = [world.add_npc((x, 0, 0), commander=chief) for x in (-1, 1)]
    thing = world.add_suspicious_object((0, 0, -8), is_suspicious=True)
    world.advance(10)
    (worker,) = emitted(thing, "put_right")
    assert sorted(npc.position.z < -5 for npc in pair) == [False, True]
    assert worker.position.z < -5
    assert not any(map(kinds, pair))


@pytest.mark.parametrize("puts_right", [True, False])
def test_a_guard_goes_to_look_and_puts_it_right_if_its_field_says_so(world, puts_right):
    chief = world.add_commander("guard", fields={"puts_right": puts_right})
    npc = world.add_npc((0, 0, 0), commander=chief)
    thing = world.add_suspicious_object((0, 0, -8), is_suspicious=True)
    world.advance_until(lambda: npc.position.z < -5)
    world.advance_until(lambda: npc.activity.startswith("Patrol"))
    assert thing.is_suspicious != puts_right


def test_missing_loot_alarms_a_guard_once(world):
    npc = world.add_npc((0, 0, 0), commander=world.add_commander("guard"))
    world.add_suspicious_object(
        (0, 0, -8), is_suspicious=True, can_be_put_right=False, alarm=Awareness.ALERT
    )
    world.advance_until(lambda: npc.activity.startswith("Search"))
    world.advance(90)
    assert npc.activity.startswith("Patrol")
    assert len(npc.signals("noticed")) == 1


def test_a_guard_gives_up_an_object_that_it_cannot_reach(world):
    world.add_wall((0, 0.5, -5), (70, 1, 0.3), is_transparent=True)
    npc = world.add_npc((0, 0, 0), commander=world.add_commander("guard"))
    thing = world.add_suspicious_object((0, 0, -9), is_suspicious=True)
    world.advance(20)
    assert "failed to put that right" in npc.explain_noticing(thing)
    world.advance(70)
    assert npc.signals("activity_changed")[-1].time < 20


def test_wildlife_ignores_objects(world):
    deer = world.add_npc((0, 0, 0), commander=world.add_commander("wildlife"))
    world.add_suspicious_object(
        (0, 0, -3), is_suspicious=True, notice_time=0, alarm=Awareness.ALERT
    )
    world.advance(5)
    assert kinds(deer)
    assert len({each.split("/")[0] for each in emitted(deer, "activity_changed")}) == 1
