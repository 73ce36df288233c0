"""Finds a project's GDScript leaves in its sources, for tools that run without the game."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from daisy.protocol.constants import LEAF_CATALOGUE
from daisy.scripting import project_files
from daisy.scripting.gdscript import catalogue, declarations
from daisy.scripting.gdscript.catalogue import Leaf
from daisy.scripting.gdscript.declarations import Declarations
from daisy.scripting.source_files import PROJECT, SourceFiles

_IS_CONDITION = {"DaisyAction": False, "DaisyCondition": True}
_ADDON = PROJECT + "addons/daisy/"


def add_to(files: SourceFiles) -> None:
    """Reads the leaves of `files.project`, as they are now."""
    leaves = leaves_in(Path(files.project)) if files.project else []
    files.add(LEAF_CATALOGUE, catalogue.text_of(leaves) if leaves else None)


def leaves_in(project: Path) -> list[Leaf]:
    texts = {}
    for file in project_files.walk(project):
        path = PROJECT + file.relative_to(project).as_posix()
        if file.suffix == ".gd" and not path.startswith(_ADDON):
            with suppress(OSError):
                texts[path] = _read(file, file.stat().st_mtime_ns)
    return sorted(_Scripts(texts).leaves(), key=lambda each: each.name)


@lru_cache(maxsize=1 << 14)
def _read(file: Path, modified_at: int) -> str:
    return file.read_text("utf-8-sig", errors="replace")


class _Scripts:
    """Parses a script only once it names a leaf or its file, so a large project is read quickly."""

    def __init__(self, texts: dict[str, str]) -> None:
        self._texts = texts
        self._parsed: dict[str, Declarations] = {}

    def leaves(self) -> Iterator[Leaf]:
        # Each holds a base's class name and path, whether it is a condition, and its ancestry.
        bases: list[tuple[str, str, bool, list[Declarations]]] = [
            (name, "", is_condition, []) for name, is_condition in _IS_CONDITION.items()
        ]
        seen = set()
        for base_name, base_path, is_condition, ancestry in bases:
            for path in self._extending(base_name, base_path):
                if path not in seen:
                    seen.add(path)
                    own = self._parse(path)
                    bases.append((own.class_name, path, is_condition, [*ancestry, own]))
                    if not own.is_abstract:
                        yield self._leaf(path, is_condition, [*ancestry, own])

    def _extending(self, name: str, base_path: str) -> Iterator[str]:
        signs = list(filter(None, [name, posixpath.basename(base_path)]))
        for path, text in self._texts.items():
            if any(sign in text for sign in signs):
                base = self._parse(path).base
                if base and (base == name or _resolved(base, path) == base_path):
                    yield path

    def _parse(self, path: str) -> Declarations:
        if path not in self._parsed:
            self._parsed[path] = declarations.read(self._texts[path])
        return self._parsed[path]

    def _leaf(self, path: str, is_condition: bool, ancestry: list[Declarations]) -> Leaf:
        own, stem = ancestry[-1], Path(path).stem
        if not own.class_name:
            title = stem.title().replace("_", "")
            problem = f"{path} has no class name. Add the line 'class_name {title}' to it."
            return Leaf(stem, path, is_condition, help=problem, problem=problem)
        constants = {name: value for each in ancestry for name, value in each.constants.items()}
        enums = {name: value for each in ancestry for name, value in each.enums.items()}
        settings = {
            variable.name: declarations.setting_of(variable, constants, enums)
            for each in ancestry
            for variable in each.variables
        }
        return Leaf(own.class_name, path, is_condition, settings, own.help)


def _resolved(base: str, extender: str) -> str | None:
    """Returns the path that an `extends` in quotes names."""
    if base[0] not in "\"'":
        return None
    base, folder = base[1:-1], posixpath.dirname(extender.removeprefix(PROJECT))
    is_absolute = base.startswith(PROJECT)
    return base if is_absolute else PROJECT + posixpath.normpath(posixpath.join(folder, base))
