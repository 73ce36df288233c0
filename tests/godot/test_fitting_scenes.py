"""The examples in scenes/fitting, as they were set up in the inspector."""

import math

import pytest

from support.running import daisy


@pytest.fixture
def example(play):
    return lambda name, seconds, **options: play(
        f"scenes/fitting/{name}.tscn", seconds=seconds, until_idle=False, **options
    )


def track_of(run, npc):
    return [pose.position for pose in run.of("pose", npc)]


def test_a_guard_gets_up_after_the_boulder_and_a_drone_clears_the_hut(example):
    run = example("bodies", 17, track=True)
    assert max(z for _, _, z in track_of(run, "Guard")) > 3.5
    assert math.dist(run.of("order_completed", "Guard")[0].position, (8, 0, 2)) < 0.6
    assert min(y for x, y, _ in track_of(run, "Drone") if abs(x) < 2) > 3.95


def test_three_ways_of_animating_wave_and_walk(example):
    run = example("animation", 7)
    for npc in ("WithTree", "WithPlayer", "WithRootMotion"):
        assert run.of("order_started", npc)[0].time > 1, "it waves first"
        assert run.of("order_completed", npc)


def test_the_courier_walks_the_round_that_a_slow_call_has_found(example):
    run = example("slow_call", 9)
    stops = [round(each.position[0]) for each in run.of("order_completed", "Courier")]
    assert stops[:5] == pytest.approx([-2, 0, 2, 4, 6], abs=1)


def test_the_mage_casts_until_its_mana_is_spent_and_replays_without_gdscript(example, tmp_path):
    run = example("game_data", 6.5, record=tmp_path / "r")
    states = [e.decision["choice"] for e in run.of("decided") if e.decision["by"] == "machine"]
    assert states[:8] == ["Fight", "Boast"] * 3 + ["Meditate", "Fight"]
    assert daisy("replay", tmp_path / "r")[0] == 0
