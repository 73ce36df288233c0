import subprocess
import sys
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[2]

# project.godot overrides the physics engine for this feature tag.
ENGINES = {"jolt": {}, "godot_physics": {"GODOT_EDITOR_CUSTOM_FEATURES": "godot_physics"}}
THREADED = {
    f"threaded_{name}": {"GODOT_EDITOR_CUSTOM_FEATURES": f"threaded_physics,{name}"}
    for name in ENGINES
}


def notes(run, what):
    """The values that a case passed to `note(what, value)`."""
    return [event.args[1] for event in run.of("noted") if event.args[0] == what]


def is_gone(pid, within=5):
    deadline = time.monotonic() + within
    while time.monotonic() < deadline:
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


def daisy(*arguments, typed=""):
    """In a process of its own, as what a script imports stays imported."""
    command = [sys.executable, "-m", "daisy", *map(str, arguments)]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120)
    assert "Traceback" not in done.stderr, done.stderr
    return done.returncode, done.stdout + done.stderr
