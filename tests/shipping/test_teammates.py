"""The addon from its zip, on a machine whose Python has nothing. These reach a package index."""

import hashlib
import json
import os
import random
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from daisy.cli.main import main
from daisy.tools.godot import addon, output
from daisy.tools.godot.project_file import ProjectFile
from support import local_server
from support.programs import python_with
from support.running import ROOT
from support.shipping import PLUGIN, attempt, run
from tools import archive, pin_pythons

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
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare")
    kept = {name: value for name, value in os.environ.items() if name != "DAISY_PYTHON"}
    kept["PIP_COMPILE"] = "0"  # Python compiles the few modules that it imports
    return {**kept, "PATH": f"{tmp_path}/bare/bin:/usr/bin:/bin"}


@pytest.fixture
def edit(game, bare, daisy_godot):
    def do(task, expected_errors=0, **more):
        env = {**bare, "TEST_TASK": task, **more}
        printed = run(daisy_godot, "--headless", "--editor", "--path", game, env=env)
        assert len(output.errors_in(printed)) == expected_errors, printed
        return json.loads(re.search("SEEN (.*)", printed)[1])

    return do


@pytest.fixture
def without_python(game, tmp_path):
    """Variables for a machine with only a stub, and a mirror that spoils three downloads."""
    (tools := tmp_path / "tools").mkdir()
    for name in ("tar", "gzip"):
        (tools / name).symlink_to(shutil.which(name))
    python_with(tools / "python3", "-c", "raise SystemExit('Python was not found; see the Store.')")
    program = tmp_path / "python/bin/python3"
    program.parent.mkdir(parents=True)
    program.symlink_to(os.path.realpath(sys.executable))
    (tmp_path / "python/ballast").write_bytes(random.Random(0).randbytes(5_000_000))
    contents = Path(
        shutil.make_archive(tmp_path / "python", "gztar", tmp_path, "python")
    ).read_bytes()
    file = game / pin_pythons.SET_UP_PINS
    pins = json.loads(file.read_bytes())
    pin = pins["Linux x86_64"]
    pin["sha256"] = hashlib.sha256(contents).hexdigest()
    file.write_text(json.dumps(pins))
    with local_server.serving(pin["path"], contents, ["missing", "cut", "corrupt"]) as url:
        yield {"PATH": str(tools), "DAISY_PYTHON_MIRROR": url}


def test_one_click_sets_python_up_and_one_command_does_for_a_clone(
    game, edit, bare, daisy_godot, without_python, tmp_path
):
    def play(folder):
        options = ["--headless", "--path", folder, "level.tscn", "--max-fps", "60"]
        assert "it works" in run(daisy_godot, *options, "--quit-after", "240", env=bare)

    seen = edit("set_up", TEST_PATH_WITH_PYTHON=bare["PATH"], **without_python)
    *offer, plan = seen["offer"]
    assert offer == [True, "Set Up", ""], "it opens with no error"
    assert re.search(r"Download Python 3.*127.0.0.1.*numpy.*asks for: six.*trust", plan, re.DOTALL)
    assert f"Use the Python at {tmp_path}/bare/bin/python3" in seen["plans"]["with_python"]
    assert seen["plans"]["in_flatpak"] == plan
    causes = ("status 404", "the connection was cut", "does not match its pinned checksum")
    for (*state, said), cause in zip(seen["failures"], causes, strict=True):
        assert state == [False, "Try Again", []] and cause in said
    assert (game / ".daisy/cpython/ballast").is_file()
    assert any(0 < step < 30 for step in seen["steps"]), "the download moves the bar"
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
    printed = run("python3", SET_UP, cwd=clone, env=bare)
    assert re.match(r".*asks for six. Installing .* may run .*100%. Python is ready", printed, re.S)
    run(daisy_godot, "--headless", "--path", clone, "--import", env=bare)
    play(clone)
    python = clone / ".daisy/venv/bin/python"
    assert "no problems" in run(python, "-m", "daisy", "check", cwd=clone)
    run(python, "-c", "from daisy.testing import FlatWorld; FlatWorld().advance(1)", cwd=clone)
    plugins = "from importlib.metadata import entry_points; print(entry_points(group='pytest11'))"
    assert "daisy.testing.plugin" in run(python, "-c", plugins)
    report = tmp_path / "report.html"
    run(python, "-m", "daisy", "run", clone / "level.tscn", "--seconds", "2", "--out", report)
    assert report.is_file()
    assert run("git", "-C", clone, "status", "--short") == ""

    settings = ProjectFile(clone)
    settings.set("daisy", "python_packages", 'PackedStringArray("six==999")')
    settings.save()
    code, printed = attempt("python3", SET_UP, cwd=clone, env=bare)
    assert code == 1 and re.search("pip failed: .*six==999.*python_packages", printed)
    play(clone)


def test_an_editor_that_is_too_old_gets_one_message(game, edit):
    """The addon is made to ask for a newer Godot, and its other scripts to be unreadable."""
    plugin = game / "addons/daisy/editor/plugin.gd"
    plugin.write_text(plugin.read_text().replace("OLDEST_MINOR := 6", "OLDEST_MINOR := 99"))
    for folder in ("src", "testing"):
        shutil.rmtree(game / addon.FOLDER / folder)
    [[is_shown, text]], has_autoload = edit("too_old", expected_errors=1)
    assert is_shown and not has_autoload
    assert re.match(r"Daisy needs Godot 4.99 or newer, and this is 4\.\d", text)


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
