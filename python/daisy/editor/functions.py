"""The game's functions that the picker of `in_background` offers."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from daisy.scripting import background_functions
from daisy.scripting.source_files import SourceFiles


def names_for(library: SourceFiles, script: type, sources: list[str]) -> list[str]:
    """Lists the script's own, and those of the modules beside the file and at the project's root.

    `sources` are the Commander's role, its script and the behaviour file. No module is run.
    """
    _, own, file = (Path(library.file_of(each)) if each else None for each in sources)
    folders = [Path(library.project)] * bool(library.project) + ([file.parent] if file else [])
    modules = (each for folder in folders for each in sorted(folder.glob("*.py")) if each != own)
    names = [*background_functions.functions_of(script), *(n for m in modules for n in _in(m))]
    return [each for each in dict.fromkeys(names) if not each.rpartition(".")[2].startswith("_")]


def _in(file: Path) -> Iterator[str]:
    if file.stem.isidentifier() and not file.stem.startswith(("test_", "conftest")):
        with suppress(OSError, SyntaxError, ValueError):  # it is reported once it is used
            for name, node in background_functions.definitions_in(ast.parse(file.read_bytes())):
                if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                    yield f"{file.stem}.{name}"
