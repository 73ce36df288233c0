"""The tasks of `run.py` run, and do their work. No timing is judged here."""

import re
from pathlib import Path

import pytest

from daisy.testing import SceneFailed, run_scene
from daisy.tools.godot import SetupError
from support.running import ROOT
from tools import bench, bench_frames, soak, tasks
from tools.bench_runs import Bench


def test_a_quick_run_leaves_out_the_tests_that_need_godot_and_never_looks_for_it(
    monkeypatch, capfd
):
    monkeypatch.setenv("GODOT", "/no/such/godot")
    file = str(ROOT / "tests/godot/test_saving.py")
    assert tasks.main("test", ["--quick", "-n0", "-v", "-p", "no:cacheprovider", file]) == 0
    printed = capfd.readouterr().out
    assert "test_the_present_version_has_a_sample PASSED" in printed
    assert re.search(r"1 passed, \d+ deselected", printed), printed


def test_a_test_that_does_not_ask_for_godot_cannot_start_it():
    with pytest.raises((SceneFailed, SetupError), match="needs the fixture daisy_godot"):
        run_scene("res://scenes/orders/crossing.tscn", project=ROOT)


def test_the_demo_narrates_without_a_screen(daisy_godot, capsys):
    assert tasks.demo(daisy_godot, ["--headless"]) == 0
    assert "You got away with the plans." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("given", "passed"),
    [
        (["--fullscreen"], ["--fullscreen"]),
        (["city"], ["--", "--demo=city"]),
        (["village", "--fullscreen", "--", "own"], ["--fullscreen", "--", "own", "--demo=village"]),
    ],
)
def test_with_a_screen_the_demo_goes_through_the_menu(monkeypatch, given, passed):
    commands = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(tasks.subprocess, "call", commands.append)
    tasks.demo("godot", given)
    assert commands == [["godot", "--path", ROOT, "res://scenes/menu/menu.tscn", *passed]]


@pytest.mark.bench
def test_both_sides_of_the_benchmark_walk_as_far(daisy_godot, capsys):
    parts = [*bench.PLANS, "budget"]
    bench.main(
        daisy_godot, ROOT, ["--counts", "20", "--ticks", "300", "--rounds", "1", "--parts", *parts]
    )
    printed = capsys.readouterr().out
    walked = re.findall(r"metres walked +(\d+) +(\d+)", printed)
    assert len(walked) == 3
    for stock, ours in walked:
        assert 270 <= int(stock) <= 300  # a stock character can snag on a corner
        assert 290 <= int(ours) <= 300


@pytest.mark.bench
def test_the_default_benchmark_does_its_work(daisy_godot, capsys):
    options = ["--counts", "4", "--ticks", "90", "--rounds", "1", "--loads", "thousand_unviewed"]
    bench.main(daisy_godot, ROOT, ["--parts", "frames", "seek", *options])
    printed = capsys.readouterr().out
    stock, ours = map(float, re.search(r"mean m/s +(\S+) +(\S+)", printed).groups())
    assert min(stock, ours) > 1 and ours == pytest.approx(stock, rel=0.2), printed
    assert float(re.search(r"in all +(\S+)", printed)[1]) > 0
    assert re.search(r"at 1.5 s, tick \d+", printed), printed


@pytest.mark.bench
def test_both_sides_of_the_benchmark_in_2d_walk_as_fast(daisy_godot):
    options = {"count": 4, "stock_count": 4, "ticks": 90, "Town:blocks": 2}
    figures = Bench(daisy_godot, ROOT).play(bench_frames.FRAME_COST_2D, properties=options)
    assert [figures[side]["speed"] for side in ("stock", "daisy")] == pytest.approx([3, 3], rel=0.2)


@pytest.mark.bench
def test_the_benchmark_of_hitches_does_its_work(daisy_godot):
    options = {"count": 4, "Town:blocks": 2}
    figures = Bench(daisy_godot, ROOT).play(bench_frames.HITCHES, properties=options)
    assert (figures["busy"], figures["error"]) == (4, 0)
    assert all(figures[step][1] > 0 for step in ("role", "save", "load"))


@pytest.mark.bench
def test_the_benchmark_has_a_clock_where_the_system_tells_no_processor_time(daisy_godot):
    options = {"count": 4, "stock_count": 4, "ticks": 30, "uses_wall_clock": True, "Town:blocks": 2}
    figures = Bench(daisy_godot, ROOT).play(bench_frames.FRAME_COST, properties=options)
    assert not figures["processor_time"]
    assert figures["daisy"]["in_all"] > figures["daisy"]["main"]


@pytest.mark.bench
def test_the_benchmark_of_factions_does_its_work(daisy_godot, capsys):
    options = ["--counts", "20", "--ticks", "120", "--rounds", "1"]
    bench.main(daisy_godot, ROOT, ["--parts", "factions", *options])
    printed = capsys.readouterr().out
    assert re.search(r"sightings +[1-9][\d.]* +[1-9]", printed), printed


def test_both_sides_of_the_benchmark_of_trees_tick_as_many_leaves(capsys):
    bench.main(Path("no-godot"), ROOT, ["--parts", "trees", "--counts", "20", "--rounds", "1"])
    theirs, ours = re.search(r"leaves ticked +(\S+) +(\S+)", capsys.readouterr().out).groups()
    assert theirs == ours != "0"


@pytest.mark.bench
def test_the_benchmark_of_scale_does_its_work(daisy_godot, capsys, tmp_path):
    options = ["--counts", "60", "--ticks", "120", "--rounds", "1", "--plot", f"{tmp_path}/a.svg"]
    bench.main(daisy_godot, ROOT, ["--parts", "scale", *options])
    printed = capsys.readouterr().out
    assert re.search(r"tiers +60 .* (3[2-6]\d) ", printed), printed  # metres, of 360
    assert re.search(r"mean NPCs: 1 inspected, [1-9]\d* high", printed), printed
    assert re.search(r"600 drawn|5\d\d drawn", printed), printed
    assert re.search(r"off its pace .* met", printed), printed
    assert "<svg" in (tmp_path / "a.svg").read_text()


@pytest.mark.bench
def test_the_tools_do_not_change_what_the_benchmark_does(daisy_godot, capsys):
    options = ["--counts", "20", "--ticks", "60", "--rounds", "1"]
    bench.main(daisy_godot, ROOT, ["--parts", "tools", *options])
    rows = re.findall(r" (\d\.\d{4}) +(\d+) +(\d+)\n", capsys.readouterr().out)
    assert len(rows) == 4 and len({row[1:] for row in rows}) == 1
    assert int(rows[0][1]) > 50 and float(rows[3][0]) > 0


def test_a_short_soak_does_its_work_and_stays_flat(daisy_godot, capsys):
    code = soak.main(daisy_godot, ROOT, ["--minutes", "2"])
    printed = capsys.readouterr().out
    spawned, orders, noticed, loads = map(int, re.findall(r"\d+", printed.splitlines()[1]))
    assert (code, spawned, loads) == (0, 240, 6), printed
    assert min(orders, noticed) > 1000
