"""`daisy check`: finds mistakes in behaviour files and Python scripts, without Godot."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from daisy.decision.origins import Origin, Problem
from daisy.scripting import error_reports, project_files
from daisy.scripting.gdscript import scanning
from daisy.scripting.library import Library, classes_in
from daisy.scripting.scripts import Commander, NPCEntity
from daisy.scripting.sense import Sense
from daisy.tools.godot import game_files

_DAISYS_OWN = re.compile(r"(^|/)(\.daisy|addons/daisy|daisy_examples|daisy_manual)(/|$)")


def run(paths: Sequence[Path], role: str, script: Path | None) -> int:
    files = [file for path in paths for file in _files_in(path.expanduser())]
    if not files:
        print("There is no behaviour file or Daisy script here. Name one, or its folder.")
        return 1
    sys.dont_write_bytecode = True  # compiled files would land among those that the game commits
    count = 0
    for file in files:
        for severity, (origin, message) in _findings(file, role, script):
            print(f"{origin}: {severity}: {message}")
            count += 1
    print(f"{_counted(len(files), 'file')} checked, {_counted(count, 'problem')}.")
    return int(count > 0)


def _files_in(path: Path) -> Iterator[Path]:
    """In a folder, only what looks like Daisy's, since checking a script runs it."""
    if not path.is_dir():
        yield path
        return
    for file in filter(_is_source, project_files.walk(path, _skip_folder)):
        is_unreadable = not os.access(file, os.R_OK)  # which its check will say
        if is_unreadable or game_files.is_script(file) or game_files.is_behaviour_file(file):
            yield file
        elif game_files.is_python(file):
            _skip(file, "No class in it names a base class of Daisy's.")
        else:
            _skip(file, "It has no 'behaviour:' or 'subtrees:'.")


def _is_source(file: Path) -> bool:
    return game_files.is_python(file) or game_files.is_yaml(file)


def _skip_folder(folder: Path, reason: str) -> None:
    if not os.access(folder, os.R_OK) or any(map(_is_source, folder.rglob("*"))):
        _skip(folder, reason)


def _skip(path: Path, reason: str) -> None:
    if not _DAISYS_OWN.search(path.as_posix()):
        print(f"{path}: skipped: {reason} Name it to have it checked.")


def _findings(file: Path, role: str, script: Path | None) -> Iterator[tuple[str, Problem]]:
    library = Library()
    roots = (each for each in file.absolute().parents if (each / "project.godot").is_file())
    library.project = str(next(roots, ""))
    scanning.add_to(library)
    library.read(str(file))
    bases: list[type] = [Commander]
    sources = [role, str(script or ""), str(file)]
    if game_files.is_python(file):
        sources = ["", str(file), ""]
        try:
            module = library.module(str(file))
        except error_reports.CAUGHT as error:
            yield from (
                ("error", each) for each in error_reports.problems_in(error, Origin(str(file)))
            )
            return
        bases = [
            base for base in (Commander, NPCEntity, Sense) if classes_in(module, base)
        ] or bases
    elif script:
        library.read(str(script))
    for base in bases:
        definition = library.define(base, sources)
        yield from (("error", each) for each in definition.errors)
        yield from (("warning", each) for each in definition.warnings)


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'s' * (count != 1)}"
