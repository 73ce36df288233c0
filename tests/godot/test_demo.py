"""The stealth level, played by its autopilot, and its recording."""

import math
import re
from itertools import combinations

import pytest

from daisy.cli.main import main
from daisy.testing import run_scene
from support.running import ROOT

DEMO = "scenes/demo/demo.tscn"
WHOLE = {"seconds": 44, "until_idle": False, "track": True}


@pytest.fixture(scope="module")
def demo(tmp_path_factory, daisy_godot):
    """A run of the whole level, and its recording."""
    file = tmp_path_factory.mktemp("demo") / "demo.daisyrec"
    run = run_scene(f"res://{DEMO}", project=ROOT, godot=daisy_godot, record=file, **WHOLE)
    assert run.warnings == [], run.output
    return run, file


@pytest.mark.xdist_group("recorded demo")
def test_a_careful_intruder_wins_and_the_run_repeats_exactly(demo, play):
    run, again = demo[0], play(DEMO, **WHOLE)
    assert [each.args for each in run.of("ended")] == [[True]]
    assert [each.entry["kind"] for each in run.of("noticed", "Sentry")] == ["stone", "stone"]
    assert [each.npc for each in run.of("knocked_out")] == ["Keeper"]
    heard = [each for each in run.of("noticed", "Keeper") if not each.entry["is_reported"]]
    assert heard == [], "the intruder runs up to him in the Quiet"
    assert "Flee" in [each.decision["choice"] for each in run.of("decided", "Fox")]
    assert (run.events, run.poses) == (again.events, again.poses)


def test_a_reckless_one_is_caught(play):
    run = play(DEMO, seconds=12, until_idle=False, properties={"Player/Autopilot:style": 2})
    assert [each.args for each in run.of("ended")] == [[False]]


def test_without_the_quiet_the_keeper_hears_him_coming(play):
    run = play(DEMO, seconds=38, until_idle=False, properties={"Quiet:sound": 1})
    assert "footsteps" in [each.entry["kind"] for each in run.of("noticed", "Keeper")]


@pytest.mark.xdist_group("recorded demo")
def test_the_demo_replays_to_identical_replies(demo, capsys):
    assert [each.args for each in demo[0].of("ended")] == [[True]]
    assert main(["replay", str(demo[1])]) == 0
    count = re.search(r"All ([\d,]+) replies from 0.0\d s to 4[34].\d\d s", capsys.readouterr().out)
    assert int(count[1].replace(",", "")) > 800


@pytest.mark.xdist_group("recorded demo")
def test_why_answers_from_the_recording(demo, capsys):
    run, file = demo[0], str(demo[1])
    heard = run.of("noticed", "Sentry")[0].time
    assert main(["why", file, "Sentry", str(heard + 0.3)]) == 0
    printed = capsys.readouterr().out
    assert "because it chose Investigate (has_lead)" in printed
    assert re.search(r"Sentry heard the stone 0.\d s ago: loudness", printed), printed
    assert re.search(r"Knowledge\n  stone at", printed), printed
    assert main(["why", file, "Posts/Keeper", "1", "--about", "Player"]) == 0
    assert re.match("Keeper does not see Player: out of range", capsys.readouterr().out)
    for arguments, message in (
        (["Sentri", "1"], "There are: Fox, Keeper, Player, Sentry, Watchman"),
        (["Sentry", "99"], "Give a time between"),
        (["Player", "1"], "--about Player"),
    ):
        assert main(["why", file, *arguments]) == 1
        assert message in capsys.readouterr().err


@pytest.mark.xdist_group("recorded demo")
def test_a_recording_opens_up_to_a_cut_or_damage(demo, tmp_path, capsys):
    whole, file = demo[1].read_bytes(), tmp_path / "cut.daisyrec"
    middle = len(whole) // 8
    for data in (whole[: middle + 1], whole[:middle] + bytes(64 * [7]) + whole[middle + 64 :]):
        file.write_bytes(data)
        assert main(["replay", str(file)]) == 0
        assert re.search(r"damaged after [3-7]\.\d\d s.\nAll \d+ replies", capsys.readouterr().out)
    for data, message in (
        (whole[:40], "ends before its first tick"),
        (b"", "is empty"),
        (b"[gd_scene format=3]", "is not a Daisy recording"),
        (whole[:8] + b"\x09" + whole[9:], "has format version 9"),
    ):
        file.write_bytes(data)
        assert main(["replay", str(file)]) == 1
        assert message in capsys.readouterr().err


def test_the_garrison_shares_its_work_searches_and_takes_up_its_round_again(play):
    run = play("scenes/demo/garrison.tscn", seconds=96, until_idle=False, track=True)
    guards = ["Sentry", "Keeper", "Watchman", "Corporal"]

    def who(part, until=math.inf):
        changes = run.of("activity_changed")
        return {each.npc for each in changes if part in each.args[0] and each.time < until}

    assert run.of("ended") == [] and run.warnings == []
    stone_is_checked = next(each.time for each in run.of("said") if each.time > 9)
    assert [
        len(who(f"Check/{part}", stone_is_checked)) for part in ("move_to", "Cover", "Stay")
    ] == [1, 1, 2]
    assert who("cut off") and who("watch the exit") and who("Search/") == set(guards)
    places = [run.of("pose", name)[-1].position for name in guards]
    assert min(math.dist(a, b) for a, b in combinations(places, 2)) > 5
    assert len({each.args[0] for each in run.of("said")}) >= 6
    assert {f"Deer{number}" for number in range(1, 5)} <= who("Flee")
    assert len({each.npc for each in run.of("attack_hit")}) == 6


def test_three_guards_find_a_thief_who_hides_on_seeded_levels(play):
    scene = "scenes/bench/hide_and_seek.tscn"
    run = play(scene, seconds=200, until_idle=False, record_npcs=False, properties={"levels": 4})
    assert sum(seconds > 0 for seconds in run.of("measured")[0].args[0]) >= 3
