"""The scenes in scenes/orders, as they were set up in the inspector."""

import math
from itertools import pairwise

import pytest

from support.running import ENGINES

each_engine = pytest.mark.parametrize("env", ENGINES.values(), ids=ENGINES)
BOTH = ("Soldier", "Villager")


def story(run, npc):
    return [f"{e.kind[6:]} {e.reason}".strip() for e in run.events if e.npc == npc]


def ground_height(x):
    return min(max((x - 2) * 2 / 7, 0), 2)


@each_engine
def test_crossing_goes_round_the_walls_and_up_the_ramp(play, env):
    run = play("scenes/orders/crossing.tscn", track=True, env=env)
    for npc in BOTH:
        assert story(run, npc) == ["started", "completed"]
        track = [pose.position for pose in run.of("pose", npc)]
        assert math.dist(track[-1], (13, 2, -4)) <= 1.3  # the second stops beside the first
        assert max(z for _, _, z in track) > 5.2
        assert max(math.dist(a, b) for a, b in pairwise(track)) < 0.1
        assert max(abs(y - ground_height(x)) for x, y, _ in track) < 0.06


def test_crossing_in_real_time_with_asynchronous_navigation(play):
    quick = {"SoldierErrand:pace": 1, "VillagerErrand:pace": 1}
    run = play("scenes/orders/crossing.tscn", real_time=True, properties=quick)
    assert [story(run, npc) for npc in BOTH] == [["started", "completed"]] * 2


def test_a_crowd_repeats_exactly_in_lockstep(play):
    first, second = (play("scenes/movement/doorway.tscn", seconds=8, track=True) for _ in range(2))
    assert first.poses == second.poses


@pytest.mark.parametrize("scene", ["early_order", "ledges", "areas", "large_and_small"])
def test_maps_that_daisy_builds_work_asynchronously_too(play, scene):
    quick = {"SoldierErrand:pace": 1, "Soldier/NPCEntity:profile:run_speed": 20}
    run = play(f"scenes/movement/{scene}.tscn", real_time=True, properties=quick, seconds=4.5)
    assert story(run, "Soldier")[:2] == ["started", "completed"]


@each_engine
def test_walled_in_reports_no_path_without_setting_off(play, env):
    run = play("scenes/orders/walled_in.tscn", track=True, env=env)
    for npc in (*BOTH, "Prisoner"):
        assert story(run, npc) == ["started", "stuck no_path"]
        assert run.of("order_stuck", npc)[0].time < 1
        track = run.of("pose", npc)
        assert math.dist(track[0].position, track[-1].position) < 0.01


@each_engine
def test_blocked_repaths_once_reports_and_takes_a_new_order(play, env):
    run = play("scenes/orders/blocked.tscn", track=True, env=env)
    for npc in BOTH:
        assert story(run, npc) == ["started", "repathed", "stuck blocked", "started", "completed"]
        assert max(pose.position[0] for pose in run.of("pose", npc)) < -0.85
        stopped = next(pose.time for pose in run.of("pose", npc) if pose.position[0] > -1.1)
        repathed, stuck = run.of("order_repathed", npc)[0], run.of("order_stuck", npc)[0]
        assert 1.8 < repathed.time - stopped < 2.5
        assert 2 <= stuck.time - repathed.time < 2.5
