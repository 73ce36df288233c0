"""Runs one scene under the addon's `testing/harness.gd`."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from daisy.testing.results import SceneEvent, SceneFailed, SceneRun
from daisy.tools.godot import SetupError, addon, output
from daisy.tools.godot.importing import import_if_stale
from daisy.tools.godot.locate import ensure_godot

HARNESS = "testing/harness.gd"
CLOCK_STEP = 0.25
"""Game seconds for which the harness adds a byte to its clock file."""

LOCKSTEP = {
    "daisy/lockstep": True,
    "navigation/world/map_use_async_iterations": False,
    "navigation/world/region_use_async_iterations": False,
    "navigation/avoidance/thread_model/avoidance_use_multiple_threads": False,
}

# Godot 4.6 leaks the locals of any coroutine whose node is freed during an `await`, as happens when
# a run is cut off at its time limit. The matching warning is still in `SceneRun.warnings`.
ALWAYS_ALLOWED = r"\d+ resources still in use at exit"


def run_scene(
    scene: str,
    *,
    project: Path | str = ".",
    seed: int = 0,
    seconds: float = 30,
    until_idle: bool = True,
    allow: Sequence[str] = (),
    properties: Mapping[str, Any] | None = None,
    settings: Mapping[str, Any] | None = None,
    track: bool = False,
    record_npcs: bool = True,
    record: Path | str | None = None,
    real_time: bool = False,
    timeout: float = 120,
    progress: Callable[[float], Any] | None = None,
    env: Mapping[str, str] | None = None,
    godot: Path | None = None,
) -> SceneRun:
    """Runs a scene in headless Godot, and returns what happened.

    In pytest, the fixture `daisy_scene` takes the same arguments and finds the project by itself.
    An engine error, a script error, a Python traceback or a crash raises `SceneFailed`.

    Args:
        scene: The scene's `res://` path.
        project: The folder that holds `project.godot`.
        seed: Seeds Godot's global generator, and through it the scripts' random numbers.
        seconds: The limit in game time. Reaching it is no failure.
        until_idle: Whether to stop as soon as there have been orders and all have ended.
        allow: Regular expressions for the errors that you expect.
        properties: Values that are set before the scene enters the tree, by node path and property,
            as in `{"Guard/NPCEntity:profile:walk_speed": 2}`. A tuple of two or three numbers is a
            vector.
        settings: Project settings for this run. Those that Godot reads at start-up cannot be set
            here.
        track: Whether to record each NPC's position and yaw on every tick, in `SceneRun.poses`.
        record_npcs: Whether to record the NPCs' signals. `track` and `until_idle` need it.
        record: A file to write a recording of the run to.
        real_time: Whether to run as a game does, at 60 Hz and without waiting for the server.
            Otherwise the run is as fast as possible, and repeats exactly.
        timeout: Real seconds after which Godot counts as frozen.
        progress: A function that is called with the game time as it passes.
        env: Further environment variables for Godot.
        godot: The Godot executable. By default Daisy finds one, or installs one.
    """
    if not seconds >= 0:
        raise ValueError(f"seconds must be 0 or more, not {seconds}")
    patterns = [
        re.compile(p) for p in (ALWAYS_ALLOWED, *([allow] if isinstance(allow, str) else allow))
    ]
    project = Path(project).absolute()
    if not (project / addon.FOLDER / HARNESS).is_file():
        raise SetupError(
            f"{project} is not a Godot project with the Daisy addon. Run `daisy init` on it, "
            "or name the game's folder with the pytest setting daisy_project."
        )
    godot = godot or ensure_godot()
    import_if_stale(godot, project)
    # A busy test machine must not make a healthy server look hung.
    usual = {"daisy/server_timeout": 30, "daisy/hot_reload": False}  # nor an edit change a run
    settings = {**usual, **({} if real_time else LOCKSTEP), **(settings or {})}
    with tempfile.TemporaryDirectory() as scratch:
        log, printed, clock = (Path(scratch, name) for name in ("events", "output", "clock"))
        clock.touch()
        options = {
            "scene": scene,
            "log": str(log),
            "clock": str(clock) if progress else "",
            "seed": seed,
            "seconds": seconds,
            "until_idle": until_idle,
            "track": track,
            "record_npcs": record_npcs,
            "properties": {name: _literal(value) for name, value in (properties or {}).items()},
            "settings": {name: _literal(value) for name, value in settings.items()},
        }
        Path(scratch, "options").write_text(json.dumps(options))
        command = [str(godot), "--headless", "--path", str(project)]
        command += [] if real_time else ["--fixed-fps", "60"]
        command += ["--script", f"res://{addon.FOLDER.as_posix()}/{HARNESS}"]
        command += ["--", f"--daisy-test={Path(scratch, 'options')}"]
        command += [f"--daisy-record={Path(record).absolute()}"] if record else []
        watch = (lambda: progress(clock.stat().st_size * CLOCK_STEP)) if progress else None
        ending = _run(command, {**_python_for(project), **(env or {})}, printed, timeout, watch)
        text = printed.read_text(encoding="utf-8", errors="replace")
        errors = output.errors_in(text)
        unexpected = [each for each in errors if not any(p.search(each) for p in patterns)]
        if unexpected or ending:
            headline = unexpected[0] if unexpected else ending
            raise SceneFailed(f"{scene}: {headline}\n\nGodot's output:\n{text[-8000:]}")
        lines = log.read_text(encoding="utf-8").splitlines()
    events = [SceneEvent(**json.loads(line)) for line in lines]
    return SceneRun(
        events=[each for each in events if each.kind not in ("pose", "time_limit", "known")],
        poses=[each for each in events if each.kind == "pose"],
        reached_time_limit=any(each.kind == "time_limit" for each in events),
        errors=errors,
        warnings=output.warnings_in(text),
        output=text,
        kinds=frozenset(each.reason for each in events if each.kind == "known"),
        npcs=frozenset(each.npc for each in events if each.npc),
    )


def _python_for(project: Path) -> dict[str, str]:
    """A fresh clone of a game names no Python. The one that runs the tests will do."""
    is_chosen = os.environ.get("DAISY_PYTHON") or (project / ".daisy" / "python").is_file()
    return {} if is_chosen else {"DAISY_PYTHON": sys.executable}


def _run(
    command: list[str],
    env: Mapping[str, str],
    printed: Path,
    timeout: float,
    watch: Callable[[], Any] | None,
) -> str:
    """Returns what was wrong with the way Godot ended, or "". Calls `watch` now and then."""
    deadline = time.monotonic() + timeout
    with (
        printed.open("wb") as file,
        subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=subprocess.STDOUT,
            env={**os.environ, **env},
        ) as godot,
    ):
        waiter = threading.Thread(target=godot.wait)  # with a timeout, `wait` polls and is late
        waiter.start()
        try:
            while waiter.is_alive() and time.monotonic() < deadline:
                waiter.join(0.2)
                if watch:
                    watch()
            code = godot.returncode
        finally:
            godot.kill()
    if code is None:
        return f"Godot was still running after {timeout} s of real time"
    return f"Godot exited with code {code}" if code else ""


def _literal(value: Any) -> str:
    """As Godot's `str_to_var` reads it. A tuple of two or three numbers is a vector."""
    if isinstance(value, tuple) and len(value) in (2, 3):
        return f"Vector{len(value)}({', '.join(map(str, value))})"
    return json.dumps(value, ensure_ascii=False)
