"""New pieces of a behaviour file: constants, and words with arguments to begin with."""

import math
import re
from collections.abc import Collection as Names
from typing import Any

from daisy.decision.words import WORDS
from daisy.editor.items import EditError, Item
from daisy.editor.schema import Kind, Shape, Signature
from daisy.editor.yaml_text import syntax
from daisy.editor.yaml_text.syntax import Collection, Entry, Node, Scalar, scalar
from daisy.scripting.files.grammar import FITS
from daisy.scripting.files.parts import FLAGS, number_from, spells_number

_STARTERS = {"number": "1", "whole": "1", "place": "home", "entry": "lead", "flag": "true"}


def constant(value: Any, kind: Kind) -> Node:
    """Makes the node for a flag, a number, a point or a text, which stays text."""
    if isinstance(value, bool):
        return scalar(str(value).lower())
    if isinstance(value, int | float):
        return scalar(number_text(value))
    if isinstance(value, list | tuple):
        return syntax.sequence([scalar(number_text(each)) for each in value], is_flow=True)
    is_ambiguous = kind.label in ("value", "any") and (
        value in WORDS
        or value.lower() in FLAGS
        or re.match(r"[-+.]*\d", value)
        or spells_number(value)
    )
    return scalar(value, quoted=bool(is_ambiguous) or value.startswith("$"))


def number_text(value: float) -> str:
    if math.isnan(value) or value == -math.inf:
        raise EditError("Give a number such as 2.5.")
    return f"{value:.12g}"


def constant_of(item: Item) -> Any:
    """Returns the flag, number, point or text that an item holds, or None."""
    node, label = item.node, item.kind.label
    if item.is_point and isinstance(node, Collection):
        parts = [getattr(entry.value, "value", "") for entry in node.entries]
        is_whole = len(parts) == 3 and all(map(spells_number, parts))
        return [number_from(each) for each in parts] if is_whole else None
    if not isinstance(node, Scalar) or item.word or item.field:
        return None
    is_open = label in ("value", "any") and node.is_bare
    if (is_open or label == "flag") and node.value.lower() in FLAGS:
        return FLAGS[node.value.lower()]
    if (is_open or label in ("number", "whole")) and spells_number(node.value):
        return number_from(node.value)
    return node.value


def fits(signature: Signature, kind: Kind) -> bool:
    """Returns whether a word may stand where that kind is wanted."""
    return kind.shape is Shape.VALUE and signature.gives in FITS[kind.label]


def starter(kind: Kind) -> Node | None:
    """Returns a value with which an argument can begin, unless only the author can tell."""
    if kind.choices:
        return scalar(kind.choices[0])
    if kind.label == "points":
        return syntax.mapping([("ring", scalar("5"))])
    return scalar(_STARTERS[kind.label]) if kind.label in _STARTERS else None


def named_part(label: str, name: str, does: Entry | None = None) -> Node:
    """Makes a state, an option, a goal or a step, with all that it must have."""
    entries = [Entry(scalar(name), scalar("name"))]
    if does or label in ("option", "step"):
        entries.append((does or Entry(scalar("idle"))).under(scalar("do")))
    if label in ("goal", "step"):
        facts = syntax.mapping([("is_done", scalar("true"))])
        entries.append(Entry(facts, scalar("wants" if label == "goal" else "gives")))
    return Collection(True, tuple(entries), is_flow=False)


def unused_name(stem: str, taken: Names[str], separator: str = " ") -> str:
    name, stem, count = stem, re.sub(r"[ _]\d+$", "", stem), 1
    while name in taken:
        count += 1
        name = f"{stem}{separator}{count}"
    return name
