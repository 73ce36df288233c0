"""Plain data: what fields, blackboards and memos may hold, and the codec's JSON back end.

JSON's own types stand for themselves. Anything else is an object with one key, its tag from
`codec.py`. Whole numbers, endless floats and dicts, which Godot's JSON would spoil, have tags too.
The addon's `scripting/values.gd` knows the tags that travel.
"""

import math
from typing import Any

import numpy as np

from daisy.decision.vector import Vector3
from daisy.protocol import constants
from daisy.scripting import codec
from daisy.scripting.context import Context
from daisy.scripting.orders import Order
from daisy.scripting.script_types import SceneNode

DEEPEST = constants.VALUE_DEPTH

LONGEST_LIST = constants.VALUE_LIST_LENGTH
"""Maximum number of items in one list. A save's reader takes no more."""

MOST_ITEMS = constants.VALUE_ITEMS
"""Maximum number of items in one value, at any depth.

A Vector3 counts as three, and a text by its length.
"""

CHARACTERS_PER_ITEM = constants.VALUE_CHARACTERS_PER_ITEM

_ATOMS: tuple[type, ...] = (int, float, str, type(None), SceneNode, Order, *codec.RECORDS.values())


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
    """Like `plain`, for a value that is to be kept. Raises ValueError if no save could hold it."""
    if why := excess(value):
        raise ValueError(f"{where} cannot hold {why}. Keep such data in the game, or in a file.")
    return plain(value, where)


def excess(value: Any, most: int = MOST_ITEMS) -> str:
    """Describes the limit that the value exceeds, or returns "".

    The addon's `values.gd` counts in the same way.
    """
    left, waiting = most, [value]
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
            return f"so large a value (the limit is {most:,} items in all)"
    return ""


def encode(value: Any) -> Any:
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else {"float": str(value)}
    if isinstance(value, int) and type(value) not in codec.ENUMS.values():
        return {"int": str(int(value))}  # Godot reads every JSON number as a float.
    if isinstance(value, list):
        return [encode(item) for item in value]
    if isinstance(value, dict):
        return {"dict": [[encode(key), encode(item)] for key, item in value.items()]}
    if isinstance(value, np.generic):
        return encode(value.item())
    tag, body = codec.split(value)
    if isinstance(value, Vector3):  # Godot's Vector3 has floats, whatever a script has put in.
        body = [float(part) for part in body]
    return {tag: str(body) if isinstance(body, int) else encode(body)} if tag else None


class Decoder:
    """The reverse of `encode`. It does not check the data, which comes from Daisy itself."""

    def __init__(self, host: Context) -> None:
        self._builder = codec.Builder(
            lambda number: host.scene.node(number),
            lambda number: host.by_subject.get(number) or host.scene.node(number),
        )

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
            case "dict":
                return dict(self(body))
        return self._builder.join(tag, self(body) if isinstance(body, list) else int(body))
