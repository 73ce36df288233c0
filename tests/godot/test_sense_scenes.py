"""The scenes in scenes/senses, as they were set up in the inspector.

Those with two guards on either side of one rule's boundary are mostly in cases/boundaries.gd.
"""

import math

import pytest

from support.running import ENGINES

each_engine = pytest.mark.parametrize("env", ENGINES.values(), ids=ENGINES)


@pytest.fixture
def watch(play):
    def run(scene, seconds=10, **options):
        return play(f"scenes/senses/{scene}.tscn", seconds=seconds, until_idle=False, **options)

    return run


def entries(run, npc):
    return [event.entry for event in run.of("noticed", npc)]


@each_engine
def test_footsteps_are_one_entry_and_the_quiet_mutes_them(watch, env):
    run = watch("quiet", env=env)
    (steps,) = entries(run, "Notices")
    assert (steps["sense"], steps["kind"], steps["subject"]) == ("sound", "footsteps", None)
    assert entries(run, "Misses") == []


def test_the_quiet_leaves_sight_alone(watch):
    run = watch("quiet", properties={"Misses:rotation:y": math.pi})
    assert {entry["sense"] for entry in entries(run, "Misses")} == {"sight"}


@each_engine
def test_a_sound_goes_round_a_corner_but_not_through_the_wall(watch, env):
    run = watch("corner", seconds=5, env=env)
    first, second = entries(run, "Notices")
    assert first["confidence"] == pytest.approx(1 - 9.7 / 12, abs=0.05)
    assert 0.3 < math.dist(first["position"], (-10, 0, -4)) < 0.9
    assert first["position"] != second["position"]
    assert entries(run, "Misses") == []


@each_engine
def test_a_body_is_found_in_the_light_or_by_lingering(watch, env):
    run = watch("bodies", seconds=15, env=env)
    assert len(run.of("order_completed")) == 3
    assert entries(run, "InTheDark") == []
    (lit,), (close,) = run.of("noticed", "InTheLight"), run.of("noticed", "Lingers")
    assert [lit.entry[key] for key in ("sense", "kind")] == ["body", "dead"]
    assert (lit.entry["subject"], close.entry["subject"]) == ("InTheLightBody", "LingersBody")
    assert lit.position[2] == pytest.approx(math.sqrt(8**2 - 1) - 1.5 * 3, abs=0.5)
    assert 1.5 < close.time - run.of("order_completed", "Lingers")[0].time < 2
    assert [event.args for event in run.of("awareness_changed", "Lingers")] == [[2]]


def test_each_report_mode_reaches_whom_it_should(watch):
    run = watch("reports", seconds=8)
    told = {event.npc for event in run.of("noticed") if event.entry["is_reported"]}
    assert told == {"AutomaticNear", "AutomaticFar", "ShoutNear"}
    for mode in ("Automatic", "Shout"):
        seen, heard = run.of("noticed", mode + "Witness")[0], run.of("noticed", mode + "Near")[0]
        assert 0.999 <= heard.time - seen.time < 1.2
        assert heard.entry["subject"] == mode + "Intruder"
        assert len(run.of("noticed", mode + "Near")) == 1, "kept current, not told again"
        assert run.of("awareness_changed", mode + "Near")[-1].args == [2]


@pytest.mark.parametrize("rate", [20, 30, 144, 240])
def test_detection_times_do_not_depend_on_the_tick_rate(watch, rate):
    settings = {"physics/common/physics_ticks_per_second": rate}
    glimpse, certain = watch("wall", seconds=2, settings=settings).of("noticed", "Notices")
    settling = 0.1 + 2 / rate  # until the first look, and for the news to arrive
    assert 0.6 <= glimpse.time <= 0.6 + settling + 0.06
    assert certain.time - glimpse.time == pytest.approx(0.6, abs=0.06)


def test_sensing_works_in_real_time(watch):
    run = watch("wall", seconds=3, real_time=True)
    assert [len(entries(run, npc)) for npc in ("Notices", "Misses")] == [2, 0]
