"""The `daisy_scene` fixture itself."""

import math

import pytest

from daisy.testing import SceneFailed
from support.running import ENGINES, notes


@pytest.mark.parametrize(
    ("function", "message"),
    [("script_error", "SCRIPT ERROR.*no_such_method"), ("engine_error", "Node not found")],
)
def test_an_error_fails_unless_it_is_allowed(play_case, function, message):
    with pytest.raises(SceneFailed, match=message):
        play_case("fixture", function)
    assert len(play_case("fixture", function, allow=[message]).errors) == 1


def test_a_missing_scene_fails(daisy_scene):
    with pytest.raises(SceneFailed, match=r"missing\.tscn"):
        daisy_scene("res://missing.tscn")


def test_each_mistaken_option_is_an_error(daisy_scene):
    messages = [
        "there is no setting",
        "no property Villager:sped",
        "is of the type Vector3, and cannot be set",
    ]
    run = daisy_scene(
        "res://scenes/orders/crossing.tscn",
        seconds=0,
        settings={"daisy/path_per_tick": 1},
        properties={"Villager:sped": 1, "Villager:position": "x"},
        allow=messages,
    )
    for message, error in zip(messages, run.errors, strict=True):
        assert message in error


def test_a_typo_in_a_question_fails_and_the_tick_rate_can_be_set(daisy_scene):
    settings = {"physics/common/physics_ticks_per_second": 20}
    run = daisy_scene("res://scenes/orders/crossing.tscn", settings=settings, track=True)
    assert run.of("order_stuck", "Villager") == []
    first, second = run.of("pose", "Villager")[1:3]
    assert second.time - first.time == pytest.approx(0.05)
    for question in (["order_stuk"], ["order_stuck", "Vilager"]):
        with pytest.raises(ValueError, match="knows no"):
            run.of(*question)


def test_a_frozen_godot_fails(play_case):
    with pytest.raises(SceneFailed, match="still running after 2 s"):
        play_case("fixture", "freeze", timeout=2)


def test_the_time_limit_and_properties(daisy_scene):
    properties = {
        "Villager:position": [-13, 0, -9],
        "Soldier:position": (-13, 0, 0),
        "Villager:profile": "res://addons/daisy/profiles/fox.tres",
        "Soldier/NPCEntity:profile:walk_speed": 1,
    }
    run = daisy_scene(
        "res://scenes/orders/crossing.tscn", seconds=2, track=True, properties=properties
    )
    assert run.reached_time_limit
    assert run.poses[-1].time == pytest.approx(2, abs=0.02)
    assert run.of("pose", "Villager")[0].position == [-13, 0, -9]
    for npc, speed in (("Villager", 2.5), ("Soldier", 1)):
        before, after = (pose.position for pose in run.of("pose", npc)[-2:])
        assert math.dist(before, after) * 60 == pytest.approx(speed, abs=0.01)


def test_the_seed_and_the_engine_are_the_chosen_ones(play_case):
    jolt, other = ENGINES.values()
    runs = [
        play_case("fixture", "describe", seed=seed, env=env)
        for seed, env in ((1, jolt), (1, other), (2, jolt))
    ]
    assert notes(runs[0], "random") == notes(runs[1], "random") != notes(runs[2], "random")
    assert "Jolt" in notes(runs[0], "space")[0]
    assert "GodotPhysics" in notes(runs[1], "space")[0]
