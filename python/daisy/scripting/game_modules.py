"""The game's own modules that scripts import.

They are run from the library's texts, like the scripts, so that they can be reloaded and recorded.
"""

import linecache
import sys
from collections.abc import Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from daisy.scripting import error_reports
from daisy.scripting.file_contents import Content, python_text
from daisy.scripting.source_files import LIBRARY_MARK, SourceFiles

_names: set[str] = set()  # the names of the game's modules in sys.modules


def execute(library: SourceFiles, module: ModuleType, content: Content) -> None:
    """Runs a script or a helper. What it imports, then or later, comes from the same library."""
    _prepare(library)
    file = str(module.__file__)
    text = python_text(file, content)
    linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file  # for debuggers
    setattr(module, LIBRARY_MARK, library)
    exec(compile(text, file, "exec", dont_inherit=True), vars(module))


def import_module(library: SourceFiles, name: str) -> ModuleType:
    """Imports a module as a script of that library would."""
    _prepare(library)
    exec(
        "__import__(name)", {LIBRARY_MARK: library, "name": name}
    )  # `_importer` reads these globals
    return sys.modules[name]


def loaded() -> dict[str, ModuleType]:
    return {name: sys.modules[name] for name in _names if name in sys.modules}


def unload() -> None:
    for name in _names:
        sys.modules.pop(name, None)
    _names.clear()


def put_back(modules: dict[str, ModuleType]) -> None:
    unload()
    sys.modules.update(modules)
    _names.update(modules)


def _prepare(library: SourceFiles) -> None:
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder)
    if any(getattr(each, LIBRARY_MARK, library) is not library for each in loaded().values()):
        unload()


class _Loader(Loader):
    def __init__(self, library: SourceFiles) -> None:
        self._library = library

    def exec_module(self, module: ModuleType) -> None:
        library = self._library
        path = library.path_of(str(module.__file__))
        library.note_import(path)
        _names.add(module.__name__)
        execute(library, module, library.text(path))


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        library = _importer()
        if library is None or name.partition(".")[0] == "daisy":
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None:
            return _among_texts(library, name, list(path or library.folders))
        file = Path(spec.origin or "")
        if not (spec.origin or spec.loader) and _is_games(library, _folder_of(spec)):
            _names.add(name)  # a folder without __init__.py, which holds on to its modules
        elif isinstance(spec.loader, SourceFileLoader) and _is_games(library, file):
            spec.loader = _Loader(library)
        return spec


def _importer() -> SourceFiles | None:
    frame: FrameType | None = sys._getframe(2)
    while frame and frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame.f_globals.get(LIBRARY_MARK) if frame else None


def _folder_of(spec: ModuleSpec) -> Path:
    return Path(next(iter(spec.submodule_search_locations or [""])))


def _is_games(library: SourceFiles, file: Path) -> bool:
    return error_reports.is_users(str(file)) and any(map(file.is_relative_to, library.folders))


def _among_texts(library: SourceFiles, name: str, folders: list[str]) -> ModuleSpec | None:
    """Finds a module among the recorded texts, for a recording played away from its project."""
    for folder in folders:
        stem = Path(folder, name.rpartition(".")[2])
        for file in (stem / "__init__.py", stem.with_suffix(".py")):
            if library.texts.get(library.path_of(str(file))) is not None:
                inside = [str(stem)] if file.parent == stem else None
                return spec_from_file_location(
                    name, file, loader=_Loader(library), submodule_search_locations=inside
                )
        if any(Path(library.file_of(each)).is_relative_to(stem) for each in library.texts):
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [str(stem)]
            _names.add(name)
            return spec
    return None
