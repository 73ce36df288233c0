import os
import shutil
import subprocess
import sys
import venv

import pytest

from daisy.cli.main import main


def replace(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def use_bare_python(game):
    venv.create(game / "bare")
    (game / ".daisy/python").write_text(str(game / "bare/bin/python"))


SERVER = "addons/daisy/server/daisy/__init__.py"
FAULTS = {
    "autoload is missing": lambda game: replace(game / "project.godot", "Daisy=", "Other="),
    "plugin is not enabled": lambda game: replace(game / "project.godot", "plugin.cfg", "x.cfg"),
    "addon is missing": lambda game: shutil.rmtree(game / "addons"),
    "Missing or edited in addons/daisy: src/internal/runtime/core.gd": lambda game: (
        game / "addons/daisy/src/internal/runtime/core.gd"
    ).unlink(),
    "/gone, does not exist": lambda game: (game / ".daisy/python").write_text("/gone"),
    "cannot import numpy": use_bare_python,
    "not the addon's": lambda game: replace(game / SERVER, '__version__ = "', '__version__ = "9'),
    "has no project.godot": lambda game: (game / "project.godot").unlink(),
}


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.delenv("DAISY_PYTHON", raising=False)
    (tmp_path / "project.godot").touch()
    main(["init", str(tmp_path)])
    return tmp_path


@pytest.mark.parametrize("message", FAULTS)
def test_each_fault_is_named(game, capsys, message):
    FAULTS[message](game)
    assert main(["doctor", str(game)]) == 1
    problems = [line for line in capsys.readouterr().out.splitlines() if "PROBLEM" in line]
    assert any(message in line for line in problems)


def test_a_wrong_godot_is_named(game, capsys, monkeypatch):
    monkeypatch.setenv("GODOT", "/no/godot")
    assert main(["doctor", str(game)]) == 1
    assert "$GODOT names /no/godot" in capsys.readouterr().out


@pytest.mark.parametrize("unbuffered", ["1", ""])
def test_a_reader_that_stops_early_is_no_fault(game, monkeypatch, unbuffered):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "daisy", "doctor", game]
    assert subprocess.run(command, stdout=writing, stderr=subprocess.PIPE).stderr == b""
    os.close(writing)
