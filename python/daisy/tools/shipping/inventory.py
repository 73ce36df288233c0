"""Which of a project's files an exported game needs, and which modules those import."""

import ast
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from daisy.protocol import constants
from daisy.scripting import project_files
from daisy.scripting.background_functions import DOTTED_NAME, files_for
from daisy.tools.godot import SetupError, addon, game_files
from daisy.tools.shipping import packages

DATA_SETTING = constants.PYTHON_DATA_SETTING
TOOLS = ("daisy.batch", "daisy.cli", "daisy.playback", "daisy.testing", "daisy.tools")
"""The parts of Daisy that no game gets."""

_TESTS = ("test_*.py", "*_test.py", "conftest.py")
_QUOTED = re.compile(r"""["']([\w.]+)["']""")


class Import(NamedTuple):
    module: str
    line: int
    is_optional: bool  # it stands in a `try`
    is_conditional: bool  # it stands in an `if`, a function or any other block


@dataclass
class Inventory:
    attachable: list[Path] = field(default_factory=list)
    """Scripts and behaviour files, which Godot reads from the pack."""
    beside: set[Path] = field(default_factory=set)
    """Scripts, the modules that they import and their data, which Python reads from disk."""
    required: dict[str, str] = field(default_factory=dict)
    """The modules from outside the project that those always import, each with its place."""
    in_background: list[tuple[str, Path]] = field(default_factory=list)
    """The project's modules that `in_background` may name, each with the folder that has it."""
    scenes: list[Path] = field(default_factory=list)


def take(project: Path, excluded: list[str], data: list[str], declared: list[str]) -> Inventory:
    """`excluded` are the preset's filters, and `declared` the game's packages."""
    files = [file for file in project_files.walk(project) if not _matches(project, file, excluded)]
    candidates = [f for f in files if game_files.is_python(f) and not _matches(project, f, _TESTS)]
    folders = list(dict.fromkeys([project, *(file.parent for file in candidates)]))
    imports: dict[Path, list[Import]] = {}
    found = Inventory([file for file in files if game_files.is_behaviour_file(file)])
    found.scenes = [file for file in files if file.suffix == ".tscn"]
    for script in candidates:
        reached = _reach(script, folders, imports)
        names = [each.module for file in reached for each in imports[file]]
        if "daisy" in map(_top, names) and not any(name.startswith(TOOLS) for name in names):
            found.attachable.append(script)
            found.beside.update(reached)
    for name, folder in _run_in_background([*found.attachable, *found.beside], project):
        for module in set(_locate(_top(name), [folder])).intersection(candidates):
            found.beside.update(_reach(module, folders, imports))
        found.in_background.append((name, folder))
    installed = packages.needed_for([*packages.OWN, *declared])
    available = {*sys.stdlib_module_names, *packages.modules_of(list(installed))}
    # The modules of a package for another system are not known here.
    has_unknown = not set(map(packages.name_of, declared)) <= installed.keys()
    for file in sorted(found.beside):
        _parse(file, project)
        for each in imports[file]:
            top = _top(each.module)
            where = f"res://{file.relative_to(project).as_posix()}:{each.line}"
            if top == "daisy" or each.is_optional:
                continue
            if top in available:
                if not each.is_conditional:
                    found.required.setdefault(top, where)
            elif not (
                (has_unknown and each.is_conditional) or _locate(top, [file.parent, *folders])
            ):
                raise SetupError(
                    f"{where} imports {top}, which an exported game would lack. Add its package to "
                    f"the project setting {packages.SETTING}, or exclude the file in the preset's "
                    "Resources tab."
                )
    files = [file for file in files if not file.is_relative_to(project / addon.FOLDER)]
    for pattern in data:
        if not (matching := [file for file in files if _matches(project, file, [pattern])]):
            raise SetupError(
                f"{pattern} in the project setting {DATA_SETTING} matches no file. "
                "For all of a folder, write it as in ai/data/*."
            )
        found.beside.update(matching)
    return found


def _run_in_background(files: list[Path], project: Path) -> list[tuple[str, Path]]:
    """The modules that `in_background` may name as module.function, which nothing has to import.

    It goes by the files' text, since a name may reach the word through a parameter or a constant.
    """
    texts = {file: file.read_text("utf-8", errors="replace") for file in files}
    if not any("in_background" in text for text in texts.values()):
        return []
    modules = set()
    for file, text in texts.items():
        written = text if not game_files.is_python(file) else " ".join(_QUOTED.findall(text))
        for name in {each.rpartition(".")[0] for each in DOTTED_NAME.findall(written)}:
            for folder in (project, file.parent):
                if any(each.is_file() for each in files_for(name, folder)):
                    modules.add((name, folder))
    return sorted(modules)


def _reach(script: Path, folders: list[Path], imports: dict[Path, list[Import]]) -> list[Path]:
    """The script, and the project's modules that it leads to. Fills in `imports`."""
    reached = [script]
    for file in reached:
        if file not in imports:
            try:
                imports[file] = list(_imports_in(ast.parse(file.read_bytes()), False, False))
            except (SyntaxError, ValueError):  # which is reported if it turns out to be needed
                imports[file] = [Import("daisy", 0, False, False)] * game_files.is_script(file)
        for top in {_top(each.module) for each in imports[file]}:
            if top != "daisy" and top not in sys.stdlib_module_names:
                nearest = [folders[0], file.parent, *folders]
                reached += [each for each in _locate(top, nearest) if each not in reached]
    return reached


def _locate(name: str, folders: list[Path]) -> list[Path]:
    """A module's file, or all of a package's."""
    for folder in folders:
        if (file := folder / f"{name}.py").is_file():
            return [file]
        if inside := [each for each in project_files.walk(folder / name) if each.suffix == ".py"]:
            return [each for each in inside if not _matches(folder, each, _TESTS)]
    return []


def _imports_in(node: ast.AST, is_optional: bool, is_conditional: bool) -> Iterator[Import]:
    if isinstance(node, ast.Import):
        for each in node.names:
            yield Import(each.name, node.lineno, is_optional, is_conditional)
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        for name in (node.module, *(f"{node.module}.{each.name}" for each in node.names)):
            yield Import(name, node.lineno, is_optional, is_conditional)  # it may take a module
    elif isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
        for child in node.orelse:
            yield from _imports_in(child, is_optional, is_conditional)
    else:
        for inner in ast.iter_child_nodes(node):
            is_in_try = is_optional or isinstance(node, ast.Try)
            yield from _imports_in(inner, is_in_try, not isinstance(node, ast.Module))


def _parse(file: Path, project: Path) -> None:
    try:
        ast.parse(file.read_bytes())
    except (SyntaxError, ValueError) as error:
        where = f"res://{file.relative_to(project).as_posix()}:{getattr(error, 'lineno', 1)}"
        raise SetupError(f"{where}: {getattr(error, 'msg', error)}. Correct it.") from error


def _matches(root: Path, file: Path, patterns: list[str] | tuple[str, ...]) -> bool:
    names = file.relative_to(root).as_posix(), file.name
    return any(
        fnmatch(name, each.strip().removeprefix("res://")) for name in names for each in patterns
    )


def _top(module: str) -> str:
    return module.partition(".")[0]
