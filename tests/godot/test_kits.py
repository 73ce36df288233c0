"""The kits' scenes, whole. The benchmark plays the skirmish and Connect Four over many seeds."""

import re
from collections import defaultdict

import numpy as np
import pytest

from daisy.cli.main import main
from support.running import ROOT, notes
from tools import bench


def test_500_villagers_live_three_days_and_starve_without_food(play):
    options = {"seconds": 500, "until_idle": False, "record_npcs": False, "timeout": 900}
    run = play("scenes/kits/town.tscn", settings=rate(5), **options)
    figures = run.of("measured")[0].args[0]
    assert figures["meals"] > 500 * 3 * 2 and figures["double_bookings"] == 0
    assert len(figures["starved"]) > 250 and min(figures["starved"]) > 8
    early, late = np.percentile(figures["departures"], [5, 95])
    assert len(figures["departures"]) == 500 and 1 < late - early < 3  # breakfast comes first
    assert len(figures["fire_fighters"]) == 10 and "Work" in figures["fire_fighters"][5:]
    assert len(figures["fires_out_after"]) == 2 and max(figures["fires_out_after"]) < 1


def rate(ticks):
    return {"physics/common/physics_ticks_per_second": ticks}


def test_the_village_lives_a_day(play):
    run = play("scenes/kits/village.tscn", seconds=300, until_idle=False, settings=rate(10))
    activities = {each.args[0].split("/")[0] for each in run.of("activity_changed")}
    assert {"Work", "Eat", "Sleep"} <= activities and run.of("narrated")


def test_connect_four_is_won_and_its_moves_replay_with_no_search(play, tmp_path, capsys):
    file = tmp_path / "game.daisyrec"
    run = play("scenes/kits/connect_four.tscn", seconds=3600, until_idle=False, record=file)
    assert run.of("ended")[0].args == [1]
    assert len(run.of("order_completed", "Porter")) >= 4
    assert main(["replay", str(file)]) == 0


def test_the_adaptive_strategist_takes_the_keep_of_a_boom(play):
    sides = {"East:fields/style": "boom"}
    options = {"seconds": 210, "until_idle": False, "record_npcs": False, "settings": rate(20)}
    figures = (
        play("scenes/kits/skirmish.tscn", properties=sides, **options).of("measured")[0].args[0]
    )
    assert figures["winner"] == "West" and figures["has_keep_fallen"]


def test_cars_finish_ten_laps_on_the_track_and_the_fastest_wins_from_the_back(play_case):
    run = play_case("racing", "ten_laps", seconds=400)
    laps = defaultdict(list)
    for car, seconds in notes(run, "lap"):
        laps[car].append(seconds)
    assert min(map(len, laps.values())) >= 10
    assert sorted(laps, key=lambda car: sum(laps[car][:10])) == ["Red", "Blue", "Green", "Yellow"]


def test_a_race_replays_with_its_overtaking(play, tmp_path):
    file = tmp_path / "race.daisyrec"
    run = play("scenes/kits/circuit.tscn", seconds=10, until_idle=False, record=file)
    assert any("pulls out to pass" in each.args[0] for each in run.of("narrated"))
    assert main(["replay", str(file)]) == 0


@pytest.mark.bench
def test_the_benchmark_of_turns_does_its_work(daisy_godot, capsys, monkeypatch):
    monkeypatch.setattr(bench.bench_kits, "SIMULATIONS", 50)
    options = ["--counts", "20", "--ticks", "300", "--rounds", "1"]
    bench.main(daisy_godot, ROOT, ["--parts", "turns", *options])
    printed = capsys.readouterr().out
    quiet, busy = re.findall(r"search\w* +\S+ +\S+ +\S+ +(\d+) +[\d,]+\n", printed)
    assert quiet == busy != "0" and "tree search won" in printed
