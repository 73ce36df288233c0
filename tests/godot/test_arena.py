"""The arena and the battle, whole. The benchmark runs both over many seeds."""

import re

import pytest

from daisy.cli.main import main
from support.running import ROOT
from tools import bench


def test_the_arena_is_won_fairly_and_replays(play, tmp_path, capsys):
    file = tmp_path / "arena.daisyrec"
    run = play("scenes/combat/arena.tscn", seconds=300, until_idle=False, record=file)
    lines = [each.args[0] for each in run.of("narrated")]
    for line in ("Scouts!", "Rush!", "Assault!", "Boss!", "The boss is enraged!"):
        assert line in lines
    figures = run.of("measured")[0].args[0]
    assert figures["hits"] > 20 and figures["damage"] > 0 and run.of("attack_hit", "Ally")
    assert (figures["hits_without_wind_up"], figures["attacks_without_knowledge"]) == (0, 0)
    assert figures["idlers"] == []
    shot = run.of("attack_struck", "Trooper1")[0]
    assert main(["why", str(file), "Trooper1", str(shot.time - 0.1)]) == 0
    assert re.search(r"attack.*Player.*Fight", capsys.readouterr().out, re.S)
    assert main(["replay", str(file)]) == 0


@pytest.mark.bench
def test_the_benchmark_of_battles_does_its_work(daisy_godot, capsys, monkeypatch):
    monkeypatch.setattr(bench.bench_combat, "RATIOS", (0.4,))
    bench.main(daisy_godot, ROOT, ["--parts", "battle", "--counts", "3", "--rounds", "1"])
    printed = capsys.readouterr().out
    assert len(re.findall(r"3 to 1, \D+ 1 ", printed)) == 2, printed  # red wins both ways
    hits = re.findall(r"  (?:for real|statistics) .* (\d+)\n", printed)
    assert len(hits) == 2 and min(map(int, hits)) >= 8
