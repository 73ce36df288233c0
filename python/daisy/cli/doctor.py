"""`daisy doctor`: says what is wrong with a set-up. It changes nothing itself."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from daisy import __version__
from daisy.protocol.constants import PYTHON_VARIABLE
from daisy.tools.godot import SetupError, activation, addon, locate
from daisy.tools.godot.project_file import ProjectFile
from daisy.tools.shipping import environment, packages

FIX = "Run `daisy init` on the project."
NOTICE = (
    "This runs the project's copy of Daisy, on the Python that the project names. "
    "Use it only on a project that you trust."
)


def run(project: Path) -> int:
    print(NOTICE, file=sys.stderr, flush=True)
    checks: dict[str, Callable[[Path], str]] = {
        "project": _check_project,
        "addon": _check_addon,
        "server": _check_server,
        "godot": _check_godot,
    }
    problems = 0
    for name, check in checks.items():
        try:
            print(f"ok       {name:8} {check(project)}")
        except SetupError as error:
            print(f"PROBLEM  {name:8} {error}")
            problems += 1
            if not (project / "project.godot").is_file():
                break
    return 1 if problems else 0


def _check_project(project: Path) -> str:
    settings = ProjectFile(project)
    if activation.autoload(settings) != activation.RUNTIME:
        raise SetupError(f"The Daisy autoload is missing, so NPCs cannot act. {FIX}")
    if activation.PLUGIN not in activation.plugins(settings):
        raise SetupError(f"The Daisy plugin is not enabled. {FIX}")
    cache = project / ".godot" / "global_script_class_cache.cfg"
    if not cache.is_file() or "NPCEntity" not in cache.read_text(errors="replace"):
        return "switched on; before running it, open it in Godot or run `godot --headless --import`"
    return "the plugin and the autoload are on"


def _check_addon(project: Path) -> str:
    version = _addon_version(project)
    if damaged := addon.damaged_files(project):
        names = ", ".join(damaged[:3]) + (" and more" if len(damaged) > 3 else "")
        raise SetupError(f"Missing or edited in {addon.FOLDER.as_posix()}: {names}. {FIX}")
    if version != __version__:
        return f"version {version}; `daisy init` would replace it with {__version__}"
    return f"version {version}"


def _addon_version(project: Path) -> str:
    path = project / addon.FOLDER / "plugin.cfg"
    text = path.read_text(errors="replace") if path.is_file() else ""
    if match := re.search(r'version="(.*)"', text):
        return match[1]
    raise SetupError(f"The addon is missing from {addon.FOLDER.as_posix()}. {FIX}")


def _check_server(project: Path) -> str:
    boot = project / addon.FOLDER / "server" / "boot.py"
    if not boot.is_file():
        raise SetupError(f"The server is missing from {addon.FOLDER.as_posix()}. {FIX}")
    python = _find_python(project)
    try:
        check = subprocess.run(
            [python, "-B", boot, "--check", *packages.declared(project)],
            capture_output=True,
            text=True,
            timeout=60,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SetupError(f"{python} does not run ({error}). {FIX}") from error
    if check.returncode:
        last = check.stderr.strip().rpartition("\n")[2]
        before, marker, problem = last.partition("daisy-problem: ")
        raise SetupError(problem if marker else f"It fails to start on {python}: {before}. {FIX}")
    if (version := check.stdout.strip()) != _addon_version(project):
        raise SetupError(f"It is version {version}, which is not the addon's. {FIX}")
    return f"starts on {python}"


def _find_python(project: Path) -> str:
    """In the order of the addon's `python_finder.gd`."""
    note = project / activation.LOCAL / "python"
    if chosen := os.environ.get(PYTHON_VARIABLE):
        candidates = [chosen]
        problem = f"DAISY_PYTHON names {chosen}, which does not exist. Correct or unset it."
    elif note.is_file():
        candidates = [note.read_text(encoding="utf-8", errors="replace").strip()]
        problem = f"The project's Python, {candidates[0]}, does not exist. {FIX}"
    else:
        folders = (project.absolute() / name for name in (environment.FOLDER, ".venv"))
        candidates = [*(str(environment.python_in(each)) for each in folders), *_on_path()]
        problem = f"No Python was found. {FIX}"
    for candidate in candidates:
        if found := shutil.which(candidate):
            return found
    raise SetupError(problem)


def _on_path() -> list[str]:
    """Avoids the stubs of Windows and macOS, as `python_finder.gd` does."""
    paths = [
        shutil.which(name, path=each)
        for name in ("python3", "python")
        for each in os.get_exec_path()
    ]
    is_mac = sys.platform == "darwin"
    found = [each for each in paths if each and not (is_mac and each == "/usr/bin/python3")]
    return sorted(found, key=lambda each: "windowsapps" in each.lower())


def _check_godot(project: Path) -> str:
    found = locate.find_godot()
    return str(found or "not in $GODOT or on PATH; only tests need that (see `daisy godot`)")
