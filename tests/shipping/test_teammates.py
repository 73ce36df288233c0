"""The addon from its zip, on a machine whose Python has nothing. These reach a package index."""

import json
import os
import re
import shutil
import sys
import venv
import zipfile

import pytest

from daisy.cli.main import main
from daisy.tools.godot import addon, output
from daisy.tools.godot.project_file import ProjectFile
from support.running import ROOT
from support.shipping import PLUGIN, attempt, run
from tools import archive

PROJECT = """config_version=5
[daisy]
python_packages=PackedStringArray("six")
[editor_plugins]
enabled=PackedStringArray("res://addons/test/plugin.cfg")
"""
LEVEL = """[gd_scene format=3]
[ext_resource type="Script" path="res://addons/daisy/src/commander.gd" id="1"]
[ext_resource type="Script" path="res://quitter.gd" id="2"]
[node name="Commander" type="Node3D"]
script = ExtResource("1")
python_script = "res://boss.py"
[node name="Quitter" type="Node" parent="."]
script = ExtResource("2")
"""
BOSS = """import daisy, helper
class Boss(daisy.Commander):
    def on_start(self):
        self.announce(helper.SAID)
"""
QUITTER = """extends Node
func _ready():
	print((await get_parent().announced)[0])
	get_tree().quit()
"""
SET_UP = "addons/daisy/server/set_up.py"


@pytest.fixture
def game(tmp_path):
    folder = tmp_path / "our gäme"
    with zipfile.ZipFile(archive.build(tmp_path)) as zipped:
        zipped.extractall(folder)
    (folder / "addons/test").mkdir()
    shutil.copy(ROOT / "tests/shipping/teammate.gd", folder / "addons/test/plugin.gd")
    (folder / "addons/test/plugin.cfg").write_text(PLUGIN)
    (folder / "project.godot").write_text(PROJECT)
    (folder / "level.tscn").write_text(LEVEL)
    (folder / "boss.py").write_text(BOSS)
    (folder / "quitter.gd").write_text(QUITTER)
    (folder / "helper.py").write_text("import six\nSAID = 'it works'")
    (folder / ".gitignore").write_text(".godot/\n")
    return folder


@pytest.fixture
def bare(tmp_path):
    """An environment whose only Python has no packages."""
    venv.create(tmp_path / "bare")
    kept = {name: value for name, value in os.environ.items() if name != "DAISY_PYTHON"}
    kept["PIP_COMPILE"] = "0"  # Python compiles the few modules that it imports
    return {**kept, "PATH": f"{tmp_path}/bare/bin:/usr/bin:/bin"}


@pytest.fixture
def edit(game, bare, daisy_godot):
    def do(task):
        env = {**bare, "TEST_TASK": task}
        printed = run(daisy_godot, "--headless", "--editor", "--path", game, env=env)
        assert not output.errors_in(printed), printed
        return json.loads(re.search("SEEN (.*)", printed)[1])

    return do


def test_one_click_sets_python_up_and_one_command_does_for_a_clone(game, edit, bare, daisy_godot):
    def play(folder):
        options = ["--headless", "--path", folder, "level.tscn", "--max-fps", "60"]
        assert "it works" in run(daisy_godot, *options, "--quit-after", "240", env=bare)

    seen = edit("set_up")
    assert seen["offer"][0] and "cannot import numpy" in seen["offer"][1]
    assert seen["steps"] == sorted(seen["steps"]) and len(seen["steps"]) > 4
    assert (seen["is_ready"], seen["steps"][-1], seen["again"]) == (True, 100, [True, False])
    play(game)

    git = ["git", "-C", game, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        run(*git, *arguments)
    for local in (str(game.parent), sys.prefix, os.path.realpath(sys.executable)):
        assert attempt(*git, "grep", "-lF", local) == (1, "")
    assert not re.search(r"\.pyc|^\.daisy", run(*git, "ls-files"), re.M)

    run(*git, "clone", ".", clone := game.with_name("a teammate's clöne"))
    assert "[100%] Python is ready" in run("python3", SET_UP, cwd=clone, env=bare)
    run(daisy_godot, "--headless", "--path", clone, "--import", env=bare)
    play(clone)
    assert "no problems" in run(clone / ".daisy/venv/bin/python", "-m", "daisy", "check", cwd=clone)
    assert run("git", "-C", clone, "status", "--short") == ""

    settings = ProjectFile(clone)
    settings.set("daisy", "python_packages", 'PackedStringArray("six==999")')
    settings.save()
    code, printed = attempt("python3", SET_UP, cwd=clone, env=bare)
    assert code == 1 and re.search("pip failed: .*six==999.*python_packages", printed)
    play(clone)


def test_disabling_leaves_nothing_and_enabling_brings_the_settings_back(game, edit):
    main(["init", str(game)])
    (game / ".daisy/venv").mkdir()
    (game / ".daisy/venv/link").symlink_to(game / "addons")
    edit("disable")
    assert "daisy" not in (game / "project.godot").read_text().lower()
    assert not (game / ".daisy").exists() and not (game / ".godot/daisy").exists()
    assert addon.damaged_files(game) == []
    assert edit("enable") == ["six"]
    assert (game / ".daisy/python").read_text().strip() == sys.executable


@pytest.fixture
def upgraded_files(game):
    """Gives the addon files of an earlier version, and returns what an upgrade should leave."""
    folder = game / addon.FOLDER
    main(["init", str(game)])
    shipped = set(folder.rglob("*"))
    listed = json.loads((folder / addon.MANIFEST).read_text())
    for name in ("server/daisy/old/gone.py", "old.txt"):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(folder / "LICENSE", folder / name)
        listed[name] = listed["LICENSE"]
    (folder / addon.MANIFEST).write_text(json.dumps(listed))
    (folder / "mine.txt").write_text("mine")
    return shipped | {folder / "mine.txt"}


def test_upgrading_by_init_removes_what_is_no_longer_shipped(game, upgraded_files):
    main(["init", str(game)])
    assert set((game / addon.FOLDER).rglob("*")) == upgraded_files


def test_upgrading_by_zip_removes_what_is_no_longer_shipped(
    game, upgraded_files, daisy_godot, tmp_path
):
    run(daisy_godot, "--headless", "--path", game, "--import")
    with zipfile.ZipFile(archive.build(tmp_path)) as zipped:
        zipped.extractall(game)
    run(daisy_godot, "--headless", "--path", game, "--import")
    assert set((game / addon.FOLDER).rglob("*")) == upgraded_files
