import os
import shutil
import subprocess
import sys

import pytest

from daisy.cli import doctor
from daisy.cli.main import main
from support.programs import python_with

WITHOUT_NUMPY = """import runpy, sys
sys.modules["numpy"] = None
del sys.argv[:2]  # this file, and -B
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def replace(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def use_bare_python(game):
    (game / "bare.py").write_text(WITHOUT_NUMPY)
    (game / ".daisy/python").write_text(str(python_with(game / "bare", game / "bare.py")))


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


def test_it_says_that_it_runs_the_projects_code_before_it_does(game, capsys, monkeypatch):
    def note(*_, **__):
        raise SystemExit(capsys.readouterr().err)

    monkeypatch.setattr(subprocess, "run", note)
    with pytest.raises(SystemExit, match=r"runs the project's copy of Daisy.*that you trust"):
        main(["doctor", str(game)])


def test_the_stub_of_the_windows_store_is_tried_last(game, capsys, monkeypatch):
    (game / ".daisy/python").unlink()
    stub = python_with(game / "WindowsApps/python3", "-c", "raise SystemExit(9)")
    real = python_with(game / "Python/python")
    monkeypatch.setenv("PATH", f"{stub.parent}{os.pathsep}{real.parent}")
    main(["doctor", str(game)])
    assert f"starts on {real}".lower() in capsys.readouterr().out.lower()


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
    assert (
        subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, text=True).stderr
        == doctor.NOTICE + "\n"
    )
    os.close(writing)
