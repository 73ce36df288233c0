"""Loads the game's scripts as an exported game will, so that none ships broken.

They run in a process of their own, from the files that ship, in an empty working directory. The
rest of the project and the packages that do not ship are out of their reach.
"""

import errno
import os
import pickle
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Any

from daisy.decision.origins import Origin, Problem
from daisy.scripting import error_reports, game_modules
from daisy.scripting.gdscript import scanning
from daisy.scripting.library import Library
from daisy.scripting.source_files import PROJECT
from daisy.tools.godot import SetupError, game_files
from daisy.tools.shipping import interpreter, inventory, packages, scene_scripts

SECONDS = 120

_SOURCE = Path(__file__).resolve().parents[3]
_HAS_SUBCLASS = re.compile(rb"^class \w+\(", re.MULTILINE)


@dataclass(frozen=True)
class _Rehearsal:
    project: Path
    folder: Path  # what res:// stands for
    found: inventory.Inventory
    uses: list[scene_scripts.Use]
    declared: list[str]


def check(project: Path, game: Path, found: inventory.Inventory, declared: list[str]) -> list[str]:
    """`game` holds the files that ship. Returns warnings; raises SetupError."""
    uses = list(scene_scripts.uses_in(project, found.scenes))
    for use in uses:
        for path in (use.script, use.behaviour_file):
            file = project / path.removeprefix(PROJECT)
            if path.startswith(PROJECT) and file not in found.attachable:
                raise SetupError(
                    f"{use.scene} uses {path}, which is missing, excluded or no file of Daisy's. "
                    "Correct that, or exclude the scene in the preset's Resources tab."
                )
    rehearsal = _Rehearsal(project, game, found, uses, declared)
    try:
        failures = _run(rehearsal)
        also_here = _run(replace(rehearsal, folder=project)) if failures else {}
    except subprocess.TimeoutExpired:
        return [f"The scripts took over {SECONDS} s to load, so they are exported unchecked."]
    for what, problem in failures.items():
        if what not in also_here:
            raise SetupError(
                f"{problem.rstrip('.')}. That works in the project, and would fail in the exported "
                f"game. List each data file in the project setting {inventory.DATA_SETTING}, and "
                f"open it relative to __file__. List each package in {packages.SETTING}."
            )
        if what.endswith(".tscn"):  # a broken file that no scene names may be a draft
            raise SetupError(f"{also_here[what]} {what} uses that file.")
    return []


def _run(rehearsal: _Rehearsal) -> dict[str, str]:
    """Returns the first problem of each scene, script or module that does not load."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        exchange, empty = Path(scratch, "exchange"), Path(scratch, "empty")
        exchange.write_bytes(pickle.dumps(rehearsal))
        empty.mkdir()
        start = f"import sys; sys.path.insert(0, sys.argv[1]); import {__name__} as it; it._main()"
        options = ["-P", "-X", "utf8", "-X", f"pycache_prefix={sys.pycache_prefix or ''}"]
        run = subprocess.run(
            [sys.executable, *options, "-c", start, _SOURCE, exchange],
            cwd=rehearsal.project if rehearsal.folder == rehearsal.project else empty,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=SECONDS,
        )
        failures = pickle.loads(exchange.read_bytes())
    if not isinstance(failures, dict):
        said = run.stderr.strip().rpartition("\n")[2] or f"exit code {run.returncode}"
        raise SetupError(f"Python ended while it loaded the scripts ({said}). Run `daisy check`.")
    return failures


def _main() -> None:
    exchange = Path(sys.argv[2])
    rehearsal: _Rehearsal = pickle.loads(exchange.read_bytes())
    library = Library()
    library.project = str(rehearsal.project)
    scanning.add_to(library)
    for file in rehearsal.found.attachable:  # these come from the pack
        library.read(library.path_of(str(file)))
    loads = list(_loads(rehearsal, library))
    library.project = str(rehearsal.folder)
    if rehearsal.folder != rehearsal.project:
        _hide_packages(rehearsal.declared)
        _hide_project(rehearsal.project, rehearsal.folder)
    failures: dict[str, str] = {}
    for what, load in loads:
        try:
            problems = load()
        except error_reports.CAUGHT as error:
            problems = error_reports.problems_in(error, Origin(what))
        if isinstance(problems, list) and problems:
            failures.setdefault(what, _in_godots_terms(library, problems[0]))
    exchange.write_bytes(pickle.dumps(failures))
    os._exit(0)  # a script may have started threads


def _loads(rehearsal: _Rehearsal, library: Library) -> Iterator[tuple[str, Callable[[], Any]]]:
    """Yields what is to be loaded, each with a function that raises or returns its problems."""

    def define(base: type, *sources: str) -> list[Problem]:
        return library.define(base, sources).errors

    def import_module(name: str, folder: Path) -> None:
        library.add_folders(str(rehearsal.folder / folder.relative_to(rehearsal.project)))
        game_modules.import_module(library, name)

    for scene, base, role, *files in rehearsal.uses:
        if base and all(path.startswith(PROJECT) for path in files if path):
            yield scene, partial(define, base, role, *files)
    for file in filter(game_files.is_python, rehearsal.found.attachable):
        if _HAS_SUBCLASS.search(file.read_bytes()):  # the game's code may attach it
            path = library.path_of(str(file))
            yield path, partial(library.module, path)
    for name, folder in rehearsal.found.in_background:
        yield name, partial(import_module, name, folder)


def _in_godots_terms(library: Library, problem: Problem) -> str:
    folder = library.project + os.sep
    return library.say(problem).replace(repr(folder)[1:-1], PROJECT).replace(folder, PROJECT)


def _hide_packages(declared: list[str]) -> None:
    shipped = packages.needed_for([*packages.OWN, *declared]).keys()
    owners = metadata.packages_distributions().items()
    hidden = {name for name, each in owners if shipped.isdisjoint(map(packages.normal, each))}
    for name in (hidden - {"daisy"}) | interpreter.LEFT_OUT:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]  # importing it then raises


def _hide_project(project: Path, game: Path) -> None:
    reachable = (game, project / ".godot", _SOURCE, Path(sys.prefix), Path(sys.base_prefix))
    reachable_inside = [each for each in reachable if each.is_relative_to(project)]

    def refuse(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            file = Path(os.fsdecode(arguments[0]))
            if file.is_relative_to(project) and not any(map(file.is_relative_to, reachable_inside)):
                raise FileNotFoundError(errno.ENOENT, "Players do not have this path", str(file))

    sys.addaudithook(refuse)
