"""Runs Godot with a window, on a virtual screen where there is one, and with default settings."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from daisy.testing import SceneFailed
from daisy.tools.godot import SetupError

TIMEOUT = 1200
"""Seconds. Software rendering is slow."""

_SETTINGS_FOLDERS = {
    "win32": ("APPDATA",),
    "darwin": ("HOME",),
    "linux": ("XDG_CONFIG_HOME", "XDG_DATA_HOME"),
}


def run(
    godot: Path,
    size: tuple[int, int],
    arguments: Sequence[str | Path],
    home: Path,
    env: Mapping[str, str] | None = None,
) -> str:
    """Returns what Godot printed. Its settings and `user://` are in the folder `home`."""
    folders = {name: str(home / name) for name in _SETTINGS_FOLDERS.get(sys.platform, ())}
    # Without this, Mesa optimises shaders for longer than it runs them.
    variables = {**os.environ, **folders, "GALLIVM_PERF": "nopt", **(env or {})}
    window = ["--resolution", f"{size[0]}x{size[1]}", "--position", "0,0", "--single-window"]
    command = [*_virtual_screen(size), godot, "--audio-driver", "Dummy", *window, *arguments]
    home.mkdir(parents=True, exist_ok=True)
    log = home / "output.txt"
    with log.open("wb") as file:
        process = psutil.Popen(
            command, stdin=subprocess.DEVNULL, stdout=file, stderr=subprocess.STDOUT, env=variables
        )
    try:
        code = process.wait(TIMEOUT)
        problem = f"Godot exited with code {code}." if code else ""
    except psutil.TimeoutExpired:
        problem = f"Godot was still running after {TIMEOUT} s."
    finally:
        with suppress(psutil.NoSuchProcess):
            for each in (*process.children(recursive=True), process):
                each.terminate()
    printed = log.read_text(encoding="utf-8", errors="replace")
    if problem:
        raise SceneFailed(f"{problem} Its output:\n{printed[-8000:]}")
    return printed


def _virtual_screen(size: tuple[int, int]) -> list[str]:
    if sys.platform == "linux" and shutil.which("xvfb-run"):
        return ["xvfb-run", "-a", "-s", f"-screen 0 {size[0]}x{size[1]}x24"]
    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        return []
    raise SetupError(
        "There is no screen. On Debian or Ubuntu, install the packages xvfb, xauth, libgl1 and "
        "libgl1-mesa-dri for a virtual one."
    )
