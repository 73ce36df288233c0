"""The examples in scenes/commanders."""

import math

import msgpack
import pytest

from daisy.protocol import wire
from daisy.simulation import Simulation


@pytest.fixture
def example(play):
    return lambda name, seconds, **options: play(
        f"scenes/commanders/{name}.tscn", seconds=seconds, until_idle=False, **options
    )


def choices(run, by, npc=None):
    return [each.decision["choice"] for each in run.of("decided", npc) if each.decision["by"] == by]


def test_a_state_machine(example):
    run = example("machine", 24)
    assert choices(run, "machine") == ["Watch", "Look", "Watch", "Challenge", "Watch"]
    assert math.dist(run.of("decided")[2].position, (4, 0, 6)) < 2


def test_a_tree(example):
    run = example("tree", 17)
    assert choices(run, "selector", "First") == ["patrol", "chase"]
    assert [each.args for each in run.of("announced", "Commander")] == [["alarm", 1]]
    assert math.dist(run.of("order_completed", "Second")[-1].position, (16, 0, -4)) < 3.5


def test_utility_with_a_curve_from_the_inspector(example):
    run = example("utility", 24)
    assert choices(run, "utility")[:3] == ["Loiter", "Eat", "Loiter"]
    sleep = next(each for each in run.of("decided") if each.decision["choice"] == "Sleep")
    assert sleep.time > 17, "on a straight line it would be sleepy enough after 11 s"
    assert [round(each.position[0]) for each in run.of("interaction_started")] == [-5, 5]


@pytest.mark.parametrize(
    ("scene", "plans"),
    [
        ("goap", ["Fetch axe, Chop, Light"]),
        ("goap_fenced", ["Fetch axe, Chop, Light", "Gather, Light"]),
    ],
)
def test_goap_makes_a_new_plan_after_stuck(example, scene, plans):
    run = example(scene, 16)
    *made, last = (each.decision for each in run.of("decided"))
    assert [each["reason"].removeprefix("plan: ").split(" (")[0] for each in made] == plans
    assert [each.reason for each in run.of("order_stuck")] == ["no_path"] * (len(plans) - 1)
    assert last["rejected"] == {"Warmth": "already met"}


def test_a_hybrid(example):
    assert [each.args[0] for each in example("hybrid", 14).of("activity_changed")] == [
        "Work/Tend/Light/Fetch oil/interact",
        "Work/Tend/Light/Fill/interact",
        "Listen/wait",
        "Work/Tend/Light/Fill/interact",
        "Work/Rest/move_to",
        "Work/Rest/look_around",
    ]


@pytest.mark.parametrize(
    ("properties", "work", "hears"),
    [({}, 3, 0), ({"Sleepy:fields/drowsiness": 0.3, "Sleepy:fields/slowness": 2}, 2, 1)],
)
def test_one_npcs_script_and_a_cutscene(example, properties, work, hears):
    run = example("scripts", 10, properties=properties)
    for name, seconds, entries in (("Left", 1, 1), ("Sleepy", work, hears), ("Right", 1, 1)):
        took = run.of("order_completed", name)[0].time - run.of("interaction_started", name)[0].time
        assert (round(took, 1), len(run.of("noticed", name))) == (seconds, entries)
    (borrowed,), (returned,) = run.of("borrowed"), run.of("returned")
    starts = run.of("order_started", "Guard")
    assert len([each for each in starts if borrowed.time <= each.time <= returned.time]) == 1
    assert any(0 < each.time - returned.time < 0.1 for each in starts)


def test_a_guard_needs_no_code(example):
    run = example("guard", 18)
    assert choices(run, "machine") == ["Patrol", "Investigate", "Chase"]
    assert run.of("announced", "Guard")[0].args == ["caught", "Intruder"]


def test_wildlife_needs_no_code(example):
    assert choices(example("wildlife", 12), "machine") == ["Wander", "Startle", "Flee", "Hide"]


@pytest.mark.parametrize(
    "scene", ["commanders/hybrid", "commanders/scripts", "commanders/tree", "demo/demo"]
)
def test_a_snapshot_of_running_scripts_continues_identically(play, stand_in, tmp_path, scene):
    play(f"scenes/{scene}.tscn", seconds=20, until_idle=False, env=stand_in("record"))
    original, copy, commands = Simulation(), Simulation(), 0
    with (tmp_path / "frames").open("rb") as stream:
        for tick, body in enumerate(iter(lambda: wire.read_body(stream), None)):
            if tick % 7 == 0:
                copy = Simulation.restore(msgpack.unpackb(msgpack.packb(original.snapshot())))
            replies = [each.step(wire.decode_frame(body)) for each in (original, copy)]
            assert wire.encode_reply(replies[0]) == wire.encode_reply(replies[1]), tick
            commands += len(replies[0].commands)
    assert commands > 2 and original.snapshot() == copy.snapshot()
