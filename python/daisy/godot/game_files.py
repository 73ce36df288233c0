"""Finding a game's Python scripts and behaviour files."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

BUNDLE = "daisy-server"

_IS_BEHAVIOUR = re.compile(r"^\W*(behaviou?r|subtrees)\W*:", re.MULTILINE)
_IS_SCRIPT = re.compile(
    r"^class \w+\(.*(Commander|NPCEntity|Guard|Wildlife|Soldier|Companion|Villager|Strategist)\b",
    re.MULTILINE,
)


def walk(root: Path) -> Iterator[Path]:
    """The files that Godot sees, less those of virtual environments and earlier exports."""
    for folder, inner, names in os.walk(root):
        inner[:] = sorted(each for each in inner if _is_searched(Path(folder, each)))
        yield from (Path(folder, name) for name in sorted(names))


def is_behaviour_file(file: Path) -> bool:
    return file.suffix in (".yaml", ".yml") and bool(_IS_BEHAVIOUR.search(_text_of(file)))


def is_script(file: Path) -> bool:
    return file.suffix == ".py" and bool(_IS_SCRIPT.search(_text_of(file)))


def _text_of(file: Path) -> str:
    return file.read_text("utf-8-sig", errors="replace")


def _is_searched(folder: Path) -> bool:
    is_hidden = any((folder / name).exists() for name in (".gdignore", "pyvenv.cfg"))
    return not (is_hidden or folder.name.startswith(".") or folder.name == BUNDLE)
