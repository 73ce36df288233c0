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


def activities_of(run, npc):
    return list(dict.fromkeys(each.args[0] for each in run.of("activity_changed", npc)))


def test_a_guard_goes_round_by_the_door_that_is_not_locked(example):
    run = example("doors", 13, track=True)
    crossing = min(track_of(run, "Guard"), key=lambda place: abs(place[0]))
    assert crossing[2] == pytest.approx(-3, abs=0.5)
    assert run.of("order_completed", "Guard")[2].position[0] > 3


def test_a_guard_lights_the_lamp_and_searches_for_the_jewel(example):
    run = example("suspicious_objects", 22)
    assert [each.entry["kind"] for each in run.of("noticed", "Guard")] == ["light_out", "missing"]
    assert run.of("forgot", "Guard")[0].time < 10
    assert activities_of(run, "Guard")[-1].startswith("Search")


def test_a_blind_hound_tracks_the_hare_until_it_touches_it(example):
    run = example("smell", 12, track=True)
    assert min(z for _, _, z in track_of(run, "Hound")) < -3
    assert math.dist(run.of("said", "Hound")[0].position, (7, 0, 5)) < 1.5


def test_the_watchman_does_it_all_without_a_script_and_replays(example, tmp_path):
    run = example("watchman", 32, record=tmp_path / "r")
    deeds = ["patrol", "put_right", "follow_trail", "chase", "attack"]
    assert activities_of(run, "Watchman")[:5] == deeds
    first = run.of("noticed", "Watchman")[0]
    assert (first.entry["kind"], first.position[0] > -6) == ("open_door", True)
    assert run.of("attack_hit", "Watchman")
    assert run.of("died", "Watchman")
    assert daisy("replay", tmp_path / "r")[0] == 0
    assert daisy("report", tmp_path / "r", "--out", tmp_path / "r.html")[0] == 0
    assert "notices something by smell" in (tmp_path / "r.html").read_text()
