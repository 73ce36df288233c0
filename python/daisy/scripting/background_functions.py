"""Finds the function that `in_background` names, and says how another process can find it too."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from daisy.decision.origins import DefinitionError, Origin, suggest
from daisy.scripting.file_contents import python_text
from daisy.scripting.source_files import LIBRARY_MARK, SCRIPT_PREFIX, SourceFiles

DOTTED_NAME = re.compile(r"[^\W\d]\w*(?:\.[^\W\d]\w*)+")
"""Matches `module.function` and `package.module.function`."""

_ANYWHERE = "Name one that is defined with def at the top level of a file"


class Address(NamedTuple):
    """Where a function is. Its paths are Godot's, so it is the same on every machine."""

    module: str  # the name to import, or "" for a script
    path: str  # the file, or "" if it belongs to an installed package
    name: str  # within the module, with a dot after a class's name
    line: int  # of its definition, or 0


def name_of(function: Any) -> str:
    """Returns the name for files and explanations.

    Raises DefinitionError if no worker could find the function.
    """
    if isinstance(function, str):
        if not (function.isidentifier() or DOTTED_NAME.fullmatch(function)):
            raise DefinitionError(
                f"'{function}' cannot name a function. Write module.function, such as oracle.ask "
                "for the function ask in oracle.py."
            )
        return function
    name = getattr(function, "__qualname__", "<unnamed>")
    is_bound = inspect.ismethod(function) and not isinstance(function.__self__, type)
    if not callable(function) or "<" in name or is_bound:
        raise DefinitionError(
            "in_background runs its function in another process, which cannot find a lambda, a "
            f"partial, an object's method or a nested function. {_ANYWHERE}, and list its "
            "arguments after it."
        )
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise DefinitionError(f"{name} yields, and in_background takes one result. Use return.")
    module = sys.modules.get(function.__module__)
    if module and hasattr(module, LIBRARY_MARK) and not _is_script(module) and "." not in name:
        return f"{module.__name__}.{name}"
    return str(function.__name__)


def locate(library: SourceFiles, function: Any, origin: Origin, script: type) -> Address:
    """`origin` is where the word stands, and `script` the Commander's class.

    Raises DefinitionError if there is no such function.
    """
    if not isinstance(function, str):
        return _of_object(library, function, origin)
    if "." in function:
        return _in_module(library, function, origin)
    known = functions_of(script)
    if function not in known:
        hint = suggest(function, known) if known else ""
        raise DefinitionError(
            f"The Commander's script has no function '{function}'. {hint + ' ' * bool(hint)}"
            f"For a function in another file, write module.{function}.",
            origin,
        )
    return _of_object(library, known[function], origin)


def functions_of(script: type) -> dict[str, Any]:
    """Returns a script's static methods, and the functions at the top level of its file."""
    found: dict[str, Any] = {}
    for kind in reversed(script.__mro__):
        module = sys.modules.get(kind.__module__)
        if module and not _is_daisys(kind):
            found |= {k: v for k, v in vars(module).items() if _is_function(v)}
            found |= {k: v for k, v in vars(kind).items() if isinstance(v, staticmethod)}
    return found


def definitions_in(tree: ast.AST) -> Iterator[tuple[str, ast.stmt]]:
    """Yields the names that a module defines or assigns. Those that it imports do not count."""
    for node in ast.iter_child_nodes(tree):
        match node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                yield name, node
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                yield name, node
            case ast.If() | ast.Try() | ast.ExceptHandler() | ast.With():
                yield from definitions_in(node)


def files_for(module: str, folder: Path) -> tuple[Path, Path]:
    """Returns the two files that a module of that name could have in the folder."""
    stem = folder.joinpath(*module.split("."))
    return stem / "__init__.py", stem.with_name(stem.name + ".py")


def _is_script(module: ModuleType) -> bool:
    return module.__name__.startswith(SCRIPT_PREFIX)


def _is_daisys(thing: Any) -> bool:
    return str(getattr(thing, "__module__", "")).partition(".")[0] == "daisy"


def _is_function(value: Any) -> bool:
    return callable(value) and inspect.isfunction(inspect.unwrap(value)) and not _is_daisys(value)


def _of_object(library: SourceFiles, function: Any, origin: Origin) -> Address:
    name, module = function.__qualname__, sys.modules.get(function.__module__)
    found: Any = module
    for part in name.split("."):
        found = getattr(found, part, None)
    if module is None or not callable(found):
        raise DefinitionError(f"Another process could not find {name}. {_ANYWHERE}.", origin)
    if not hasattr(module, LIBRARY_MARK):
        return Address(module.__name__, "", name, 0)
    file, code = str(module.__file__), getattr(inspect.unwrap(function), "__code__", None)
    paths = (path for path in library.texts if library.file_of(path) == file)
    return Address(
        "" if _is_script(module) else module.__name__,
        next(paths, library.path_of(file)),
        name,
        code.co_firstlineno if code else 0,
    )


def _in_module(library: SourceFiles, dotted: str, origin: Origin) -> Address:
    """Reads the module and does not run it, so a model that it loads stays out of the server."""
    module, _, name = dotted.rpartition(".")
    folders = [Path(library.project)] * bool(library.project) + [Path(origin.file).parent]
    for file in (each for folder in folders for each in files_for(module, folder)):
        path = library.path_of(str(file))
        if library.texts.get(path) is None and not file.is_file():
            continue
        library.note_import(path)
        tree = ast.parse(python_text(str(file), library.text(path)), str(file))
        defined = dict(definitions_in(tree))
        if name not in defined:
            message = f"{path} defines no function '{name}'. {suggest(name, defined)}"
            raise DefinitionError(message, origin)
        return Address(module, path, name, defined[name].lineno)
    raise DefinitionError(
        f"There is no file {module.replace('.', '/')}.py for {dotted}. Put it beside this file or "
        "at the project's root, or name its folders from the root, as in npcs.oracle.ask.",
        origin,
    )
