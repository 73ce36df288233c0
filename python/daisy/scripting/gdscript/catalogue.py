"""Which GDScript leaves a game has, and the settings that each takes.

The catalogue is JSON, and lies among the texts of the game's files. It therefore reaches snapshots,
recordings and hot reload as a script does. A running game describes its loaded classes
(`leaves/catalogue.gd`), and tools that have no Godot read the sources (`scanning.py`).
"""

import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Any

from daisy.decision.origins import suggest
from daisy.decision.reserved_words import RESERVED_WORDS
from daisy.decision.vector import Vector3
from daisy.protocol.constants import LEAF_CATALOGUE
from daisy.scripting.file_contents import Content
from daisy.scripting.source_files import SourceFiles

_WORD_BREAK = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")

_CONSTANTS: dict[str, tuple[tuple[type, ...], str]] = {
    "bool": ((bool,), "true or false"),
    "int": ((int, float), "a whole number"),
    "float": ((int, float), "a number"),
    "text": ((str,), "a text"),
    "choice": ((str,), "the name of one of its choices"),
    "resource": ((str,), "a path that begins with res://"),
    "vector": ((Vector3,), "a point"),
    "node": ((str,), "a node, or a path from the NPC's body"),
    "list": ((list, tuple), "a list"),
}
"""By the kind of a setting: the types of the constants that it takes, and how to ask for one."""


@dataclass(frozen=True)
class Setting:
    """An exported variable."""

    name: str
    kind: str = "any"  # or a key of _CONSTANTS
    choices: list[str] = field(default_factory=list)
    least: float | None = None
    most: float | None = None
    # A running game leaves these two out. The default is also None if it is not a literal.
    default: Any = None
    help: str = ""

    def fault_of(self, value: Any) -> str:
        """Returns why a constant does not fit, as a sentence, or ""."""
        if self.kind not in _CONSTANTS or value is None:
            return ""
        types, wanted = _CONSTANTS[self.kind]
        if (
            not isinstance(value, types)
            or (isinstance(value, bool) and self.kind != "bool")
            or (self.kind == "int" and not float(value).is_integer())  # type: ignore[arg-type]
            or (self.kind == "resource" and not str(value).startswith(("res://", "uid://")))
        ):
            return f"{self.name} takes {wanted}, not {value!r}."
        if self.kind == "choice" and self.choice_for(str(value)) is None:
            return f"{self.name} cannot be '{value}'. {suggest(str(value), self.choices)}"
        least = -math.inf if self.least is None else self.least
        most = math.inf if self.most is None else self.most
        if isinstance(value, int | float) and not least <= value <= most:
            bound = f"at most {most:g}" if value > most else f"at least {least:g}"
            return f"{self.name} must be {bound}, not {value:g}."
        return ""

    def choice_for(self, text: str) -> str | None:
        """Case and separators do not count, since Godot rewrites the names of an enum."""
        return next((each for each in self.choices if _letters(each) == _letters(text)), None)


@dataclass(frozen=True)
class Leaf:
    """A class that extends DaisyAction or DaisyCondition."""

    class_name: str
    path: str
    is_condition: bool
    settings: dict[str, Setting] = field(default_factory=dict)
    help: str = ""
    problem: str = ""  # why no behaviour can use it, as sentences

    @property
    def name(self) -> str:
        return word_for(self.class_name)

    @property
    def gives(self) -> str:
        return "condition" if self.is_condition else "behaviour"


Catalogue = Mapping[str, Leaf]
"""By the name that behaviours use."""

NO_LEAVES: Catalogue = {}


def word_for(class_name: str) -> str:
    """Returns the name that behaviours use, such as cast_spell for CastSpell."""
    return _WORD_BREAK.sub("_", class_name).lower()


def of(files: SourceFiles) -> Catalogue:
    text = files.texts.get(LEAF_CATALOGUE)
    return _read(text) if text else NO_LEAVES


def attached_to(script: type, leaves: Catalogue) -> type:
    """Returns a subclass of a Commander's script whose behaviour files can name the leaves."""
    usable = {name: leaf for name, leaf in leaves.items() if name not in RESERVED_WORDS}
    return type(script.__name__, (script,), {"_gdscript_leaves": usable})


def usable_by(script: type) -> Catalogue:
    return getattr(script, "_gdscript_leaves", NO_LEAVES)


def text_of(leaves: Iterable[Leaf]) -> bytes:
    listed = [
        asdict(leaf) | {"settings": [asdict(each) for each in leaf.settings.values()]}
        for leaf in leaves
    ]
    return json.dumps(listed).encode()


@lru_cache(maxsize=4)
def _read(text: Content) -> Catalogue:
    found: dict[str, Leaf] = {}
    for described in json.loads(text):
        described["settings"] = {each["name"]: Setting(**each) for each in described["settings"]}
        leaf = Leaf(**described)
        twin = found.get(leaf.name)
        if twin and not (twin.problem or leaf.problem):
            problem = f"Both {twin.path} and {leaf.path} give this name. Rename one of the classes."
            leaf = Leaf(**described | {"problem": problem})
        if twin is None or twin.problem or not described.get("problem"):
            found[leaf.name] = leaf
    return found


def _letters(text: str) -> str:
    return re.sub(r"[\s_]", "", text).lower()
