"""Plain data: what fields, blackboards and memos may hold, and how it is written down.

JSON's own types stand for themselves. Anything else is an object with one key, its tag. The addon's
`command/values.gd` knows those that travel.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from daisy.command.orders import Order
from daisy.command.things import Knowledge, SceneNode, Stop
from daisy.decision.runner import Decision
from daisy.decision.vector import Vector3
from daisy.protocol import constants
from daisy.world.vocabulary import Awareness, Outcome, Pace, Relation, ReportMode, Stance

if TYPE_CHECKING:
    from daisy.command.staff import Staff

DEEPEST = constants.VALUE_DEPTH

LONGEST_LIST = constants.VALUE_LIST_LENGTH
"""Items in one list. A save's reader takes no more."""

MOST_ITEMS = constants.VALUE_ITEMS
"""Items in one value, at any depth. A Vector3 counts as three, and a text by its length."""

CHARACTERS_PER_ITEM = constants.VALUE_CHARACTERS_PER_ITEM

ENUMS: dict[str, Any] = {
    kind.__name__: kind for kind in (Awareness, Outcome, Pace, Relation, ReportMode, Stance)
}
_ATOMS = (int, float, str, Vector3, Knowledge, SceneNode, Stop, Order, Decision, type(None))
_RECORDS: dict[str, Any] = {"entry": Knowledge, "stop": Stop, "decision": Decision}


def plain(value: Any, where: str, depth: int = 0) -> Any:
    """A copy that shares no list or dict with `value`. Raises TypeError if it is not plain."""
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, _ATOMS) or hasattr(value, "receive_order"):
        return value
    if depth < DEEPEST and type(value) in (list, tuple):
        return type(value)(plain(item, where, depth + 1) for item in value)
    if depth < DEEPEST and isinstance(value, dict):
        return {plain(k, where, DEEPEST): plain(v, where, depth + 1) for k, v in value.items()}
    raise TypeError(
        f"{where} cannot hold a {type(value).__name__} there. Use numbers, strings, Vector3s, "
        f"nodes, NPCs, entries and orders, in lists and dicts at most {DEEPEST} deep."
    )


def storable(value: Any, where: str) -> Any:
    """`plain`, for what is about to be kept. Raises ValueError if no save could hold it."""
    if why := excess(value):
        raise ValueError(f"{where} cannot hold {why}. Keep such data in the game, or in a file.")
    return plain(value, where)


def excess(value: Any) -> str:
    """The limit that it is over, or "". The addon's `command/values.gd` counts in the same way."""
    left, waiting = MOST_ITEMS, [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            left -= len(item) // CHARACTERS_PER_ITEM
        elif isinstance(item, list | tuple) and len(item) > LONGEST_LIST:
            return f"a list of {len(item):,} items (the limit is {LONGEST_LIST:,})"
        elif isinstance(item, dict):
            left -= 2 * len(item)
            waiting += [*item, *item.values()] if left >= 0 else []
        elif isinstance(item, list | tuple):
            left -= len(item) - isinstance(item, Vector3)
            waiting += item
        if left < 0:
            return f"so large a value (the limit is {MOST_ITEMS:,} items in all)"
    return ""


def encode(value: Any) -> Any:
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else {"float": str(value)}
    if isinstance(value, int):  # Godot reads every JSON number as a float
        is_ours = ENUMS.get(type(value).__name__) is type(value)
        return {type(value).__name__ if is_ours else "int": str(int(value))}
    if isinstance(value, list):
        return [encode(item) for item in value]
    if isinstance(value, Vector3):
        return {"vector": [encode(float(part)) for part in value]}
    if isinstance(value, SceneNode):
        return {"node": str(value._id)}
    if isinstance(value, Order):
        return {"order": encode(dict(sorted(vars(value).items())))}
    if isinstance(value, dict):
        return {"dict": [[encode(key), encode(item)] for key, item in value.items()]}
    if isinstance(value, tuple):
        tag = next((tag for tag, kind in _RECORDS.items() if type(value) is kind), "tuple")
        return {tag: encode(list(value))}
    if hasattr(value, "receive_order"):
        return {"npc": str(value._post.subject)} if value else None
    return encode(plain(value, "A memo or a field"))


class Decoder:
    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        self._orders: dict[int, Order] = {}  # one order may be held in several places

    def __call__(self, data: Any) -> Any:
        if isinstance(data, list):
            return [self(item) for item in data]
        if not isinstance(data, dict):
            return data
        ((tag, body),) = data.items()
        match tag:
            case "int":
                return int(body)
            case "float":
                return float(body)
            case "vector":
                return Vector3(*self(body))
            case "tuple":
                return tuple(self(body))
            case "dict":
                return dict(self(body))
            case "node":
                return self._staff.node(int(body))
            case "npc":
                return self._staff.by_subject.get(int(body)) or self._staff.node(int(body))
            case "order":
                order = object.__new__(Order)
                vars(order).update(self(body))
                return self._orders.setdefault(order._number, order) if order._number else order
        return ENUMS[tag](int(body)) if tag in ENUMS else _RECORDS[tag](*self(body))
