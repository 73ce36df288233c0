"""`daisy run` and `daisy sweep`."""

import csv
import re
import shutil
import signal
import subprocess
import sys
import time
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from daisy.cli.main import main
from support.running import ROOT

HOSTILE = "<script>alert(1)<b a='\"&"


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data + "|"

    def count(self, kind):
        return sum(kind in attributes.get("class", "").split() for _, attributes in self.tags)


def test_a_report_shows_the_troubles_and_keeps_names_as_text(daisy_godot, tmp_path, capsys):
    name = HOSTILE.replace('"', "")  # which Godot allows in no node's name
    file = tmp_path / "climber.yaml"
    state = "'" + HOSTILE.replace("'", "''") + "'"
    file.write_text((ROOT / "scenes/tools/climber.yaml").read_text().replace("Wait", state))
    options = ["--set", f"Guards/Guard:name={name}", "--set", f"Climbers:behaviour_file={file}"]
    options += ["--seconds", "16", "--out", str(tmp_path / "page.html")]
    assert main(["run", str(ROOT / "scenes/tools/troubles.tscn"), *options]) == 0
    printed = capsys.readouterr()
    assert "16/16 s of game time" in printed.err
    assert "with 3 warnings" in printed.out
    page = Page(tmp_path / "page.html")
    assert re.search(r"Ditherer\|, at .* flip-flops between Homesick and Stroll", page.text)
    assert re.search(rf"Climber\|, at .* never left {re.escape(HOSTILE)}, in 1\d s", page.text)
    assert f"{name}: sees Intruder" in page.text
    assert (page.count("route"), page.count("stuck")) == (4, 2), "on the map and the timeline"
    assert page.count("sightline") and page.count("state") > 5
    assert len(next(a["d"] for _, a in page.tags if a.get("class") == "floor")) > 100
    used = "html head meta title style body h1 h2 p ul li b span svg path text circle rect"
    used += " details summary"
    assert {tag for tag, _ in page.tags} == set(used.split())
    assert not {"src", "href", "a"} & {key for _, attributes in page.tags for key in attributes}


def test_a_run_that_goes_wrong_says_why(daisy_godot, tmp_path, capsys):
    options = ["--seconds", "1", "--out", str(tmp_path / "page.html"), "--project", str(ROOT)]
    mistakes = {
        "*:speeed=2": "has no property *:speeed",
        "*:fields/puase=1": "Did you mean 'pause'?",
        "Guard:name=Ann": "Did you mean Commander/Guard?",
        "Commander:role=1.5": "is of the type int",
        "physics/tick_rate=30": "has no setting physics/tick_rate",
    }
    run = ["run", "res://scenes/tools/gauntlet.tscn"]
    assert main([*run, *(f"--set={each}" for each in mistakes), *options]) == 1
    printed, page = capsys.readouterr().err, Page(tmp_path / "page.html").text
    assert all(each in printed and each in page for each in mistakes.values()), printed
    (tmp_path / "level.tscn").write_text("[gd_scene]")
    for option in ("--out", "--record"):
        assert main([*run, *options, option, str(tmp_path / "level.tscn")]) == 1
        assert "holds something else" in capsys.readouterr().err
    assert main(["run", "nowhere.tscn", *options]) == 1
    assert "has no scene nowhere.tscn" in capsys.readouterr().err


def test_a_sweep_names_a_mistaken_field_or_detail(daisy_godot, tmp_path, capsys):
    sweep = ["sweep", str(ROOT / "scenes/tools/gauntlet.tscn"), "--seeds", "1", "--seconds", "7"]
    sweep += ["--outcome", "awareness_changed:fighting", "--out", str(tmp_path / "out")]
    assert main([*sweep, "--set", "*:fields/puase=1"]) == 1
    assert "Did you mean 'pause'?" in capsys.readouterr().err
    assert main([*sweep, "--set", "*:profile:sight_range=40"]) == 0
    assert re.search("No run had .* came with: .*combat", capsys.readouterr().out)


@pytest.fixture
def game(tmp_path, daisy_godot):
    project = tmp_path / "game"
    for folder in ("parts", "tools"):
        shutil.copytree(ROOT / "scenes" / folder, project / "scenes" / folder)
    (project / "project.godot").write_text("config_version=5\n")
    main(["init", str(project)])
    return project


def test_a_sweep_resumes_and_gives_the_same_table_on_a_cluster(game, tmp_path, capsys):
    import distributed  # here, since every worker of every test run would wait for it

    sweep = ["sweep", str(game / "scenes/tools/gauntlet.tscn"), "--outcome", "announced:caught"]
    sweep += ["--set", "*:profile:sight_range=2..30:28", "--seeds", "2", "--seconds", "8"]
    here, there = game / "sweep", tmp_path / "there"
    command = [sys.executable, "-m", "daisy", *sweep, "--out", here, "--jobs", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as first:
        journal = here / "runs.jsonl"
        while first.poll() is None and not (journal.exists() and "times" in journal.read_text()):
            time.sleep(0.05)
        first.send_signal(signal.SIGINT)
        assert "The same command goes on" in first.communicate()[1]
    journal.write_text(journal.read_text() + '\n{"key": "[{')
    assert main([*sweep, "--out", str(here)]) == 0
    assert re.match("[123] of 4 runs are in", capsys.readouterr().out)
    assert journal.read_text().count("times") == 4
    table = list(csv.reader((here / "table.csv").read_text().splitlines()))
    assert [row[:3] for row in table[1:]] == [["2", "2", "0.00"], ["30", "2", "1.00"]]
    assert len(ElementTree.parse(here / "plot.svg").findall("{*}circle")) == 2

    terms = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "scheduler_port": 0}
    terms |= {"dashboard_address": "127.0.0.1:0", "local_directory": tmp_path / "workers"}
    with distributed.LocalCluster(**terms) as cluster:
        assert main([*sweep, "--out", str(there), "--scheduler", cluster.scheduler_address]) == 0
        with distributed.Client(cluster) as client:
            counts = client.run(lambda dask_worker: dask_worker.state.executed_count).values()
    assert sum(counts) == 5 and min(counts) > 0, "four runs, and the game's files"
    assert (there / "table.csv").read_text() == (here / "table.csv").read_text()

    (game / "scenes/tools/gauntlet.gd").write_text("extends Node3D\n")
    assert main([*sweep, "--out", str(here)]) == 1
    assert "from before the game's files changed" in capsys.readouterr().err
