"""Finding a game's Python scripts and behaviour files."""

import re
from pathlib import Path

from daisy.protocol import constants

BUNDLE = constants.SERVER_BUNDLE

_IS_BEHAVIOUR = re.compile(rb"(?:^|\r)\W*(behaviou?r|subtrees)\W*:", re.MULTILINE | re.IGNORECASE)
_IS_SCRIPT = re.compile(
    rb"(?:^|\r)\W*class [^(\n]+\([^)]*"
    rb"(Commander|NPCEntity|Sense|"
    rb"Guard|Wildlife|Soldier|Companion|Villager|Strategist|Creature)\b",
    re.MULTILINE,
)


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
