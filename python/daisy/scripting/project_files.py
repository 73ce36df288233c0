"""Lists the files of a Godot project."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from daisy.protocol.constants import SERVER_BUNDLE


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


def _reason_to_skip(folder: Path) -> str:
    if not os.access(folder, os.R_OK | os.X_OK):
        return "It cannot be read."
    if (folder / "pyvenv.cfg").exists() or folder.name == SERVER_BUNDLE:
        return "It is a Python installation."
    if folder.name.startswith(".") or (folder / ".gdignore").exists():
        return "Godot ignores it."
    return "It is a link." if folder.is_symlink() else ""
