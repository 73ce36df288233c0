"""Godot's import step, without which a project's `class_name`s do not resolve."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from daisy.tools.godot import SetupError

TIMEOUT = 600


def import_if_stale(godot: Path, project: Path) -> str:
    """Imports the project if a file has changed since the last time. Returns Godot's output."""
    stamp = project / ".godot" / "daisy_imported"
    stamp.parent.mkdir(exist_ok=True)
    with _lock(stamp.with_suffix(".lock")):
        if stamp.exists() and stamp.stat().st_mtime >= max(_change_times(project), default=0):
            return ""
        run = subprocess.run(
            [godot, "--headless", "--path", project, "--import"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT,
        )
        if run.returncode:
            raise SetupError(f"Godot could not import {project}:\n{run.stdout}")
        stamp.touch()
        return run.stdout


def _change_times(project: Path) -> Iterator[float]:
    """Of the files that Godot looks at."""
    for folder, children, files in os.walk(project):
        if ".gdignore" in files:
            children.clear()
            continue
        children[:] = [name for name in children if not name.startswith((".", "__pycache__"))]
        for name in files:
            if not name.startswith(".") and not name.endswith((".py", ".md")):
                with suppress(OSError):
                    yield Path(folder, name).stat().st_mtime


@contextmanager
def _lock(folder: Path) -> Iterator[None]:
    """Keeps parallel test workers from importing at once."""
    while True:
        try:
            folder.mkdir()
            break
        except FileExistsError:
            with suppress(OSError):
                if time.time() - folder.stat().st_mtime > TIMEOUT / 5:
                    folder.rmdir()  # its holder was killed
            time.sleep(0.1)
    try:
        yield
    finally:
        with suppress(OSError):
            folder.rmdir()
