"""The tasks of `run.py`."""

import os
import subprocess
import sys
from pathlib import Path

from daisy.godot import SetupError
from daisy.godot.importing import import_if_stale
from daisy.godot.locate import ensure_godot
from daisy.testing import SceneFailed, run_scene
from tools import bench

ROOT = Path(__file__).resolve().parent.parent
DEMO = "res://scenes/demo/demo.tscn"


def demo(godot: Path, arguments: list[str]) -> int:
    has_screen = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    if has_screen and "--headless" not in arguments:
        return subprocess.call([godot, "--path", ROOT, DEMO, *arguments])
    print("There is no window, so a scripted intruder plays the demo.\n")
    run = run_scene(DEMO, project=ROOT, godot=godot, seconds=45, until_idle=False)
    for event in run.of("narrated"):
        print(f"{event.time:5.1f} s  {event.args[0]}")
    return 0


def test(godot: Path, arguments: list[str]) -> int:
    command = [sys.executable, "-m", "pytest", "-n", "auto", "--dist", "loadgroup", *arguments]
    return subprocess.call(command, env={**os.environ, "GODOT": str(godot)})


def lint() -> int:
    scripts = ["addons", "scenes", "tests"]
    commands = [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["gdtoolkit.linter", *scripts],
        ["gdtoolkit.formatter", "--check", *scripts],
    ]
    return max(subprocess.call([sys.executable, "-m", *command]) for command in commands)


def main(task: str, arguments: list[str]) -> int:
    if task == "lint":
        return lint()
    try:
        godot = ensure_godot()
        import_if_stale(godot, ROOT)
        if task == "bench":
            return bench.main(godot, ROOT, arguments)
        return demo(godot, arguments) if task == "demo" else test(godot, arguments)
    except (SetupError, SceneFailed) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
