"""The demo and the benchmark run, and do their work. No timing is judged here."""

import re

from support.running import ROOT
from tools import bench, tasks


def test_the_demo_narrates_without_a_screen(daisy_godot, capsys):
    assert tasks.demo(daisy_godot, ["--headless"]) == 0
    assert "Soldier completed move_to(Lookout)" in capsys.readouterr().out


def test_both_sides_of_the_benchmark_walk_as_far(daisy_godot, capsys):
    bench.main(daisy_godot, ROOT, ["--counts", "20", "--ticks", "300", "--rounds", "1"])
    printed = capsys.readouterr().out
    stock, ours = map(int, re.search(r"metres walked +(\d+) +(\d+)", printed).groups())
    assert 290 <= stock <= 300
    assert 290 <= ours <= 300
