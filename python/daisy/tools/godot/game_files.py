"""Finding a game's Python scripts and behaviour files."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from daisy.protocol import constants

BUNDLE = constants.SERVER_BUNDLE

_IS_BEHAVIOUR = re.compile(rb"(?:^|\r)\W*(behaviou?r|subtrees)\W*:", re.MULTILINE | re.IGNORECASE)
_IS_SCRIPT = re.compile(
    rb"(?:^|\r)\W*class [^(\n]+\([^)]*"
    rb"(Commander|NPCEntity|Guard|Wildlife|Soldier|Companion|Villager|Strategist)\b",
    re.MULTILINE,
)


def walk(root: Path, skip: Callable[[Path, str], object] = lambda *_: None) -> Iterator[Path]:
    """The files that Godot sees, less those of virtual environments and earlier exports.

    `skip` is told of each folder that is left out, and why.
    """
    for folder, inner, names in os.walk(root):
        inner.sort()
        for name in list(inner):
            if reason := _reason_to_skip(Path(folder, name)):
                inner.remove(name)
                skip(Path(folder, name), reason)
        yield from (Path(folder, name) for name in sorted(names))


def is_yaml(file: Path) -> bool:
    return file.suffix.lower() in (".yaml", ".yml")


def is_python(file: Path) -> bool:
    return file.suffix.lower() == ".py"


def is_behaviour_file(file: Path) -> bool:
    return is_yaml(file) and _mentions(file, _IS_BEHAVIOUR)


def is_script(file: Path) -> bool:
    return is_python(file) and _mentions(file, _IS_SCRIPT)


def _mentions(file: Path, words: re.Pattern[bytes]) -> bool:
    """The words are ASCII, so without zero bytes they look the same in any encoding."""
    return bool(words.search(file.read_bytes().replace(b"\0", b"")))


def _reason_to_skip(folder: Path) -> str:
    if not os.access(folder, os.R_OK | os.X_OK):
        return "It cannot be read."
    if (folder / "pyvenv.cfg").exists() or folder.name == BUNDLE:
        return "It is a Python installation."
    if folder.name.startswith(".") or (folder / ".gdignore").exists():
        return "Godot ignores it."
    return "It is a link." if folder.is_symlink() else ""
