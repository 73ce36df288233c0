"""Whom the first difference between two replies concerns, and what it is."""

import json
import re
from typing import Any, NamedTuple

from daisy.brain import order_kinds
from daisy.debug import recording_format, wording
from daisy.debug.explanation import of_decision
from daisy.decision.runner import Decision
from daisy.perception.registry import SENSES
from daisy.playback import recording
from daisy.protocol.enums import Awareness, Change, Event, Pace
from daisy.protocol.messages import ToAddon
from daisy.protocol.script_tables import read_json

_FIRST = ("messages", "commands", "events", "knowledge", "alert_levels")
"""The tables that are compared first. Causes come before their effects."""

_COUNTERS = ("number", "ticket", "entry", "route")
"""Columns that hold counters. One NPC's extra order moves them on for all NPCs after it."""

_ENUMS: dict[tuple[str, str], Any] = {
    ("events", "event"): Event,
    ("knowledge", "sense"): SENSES.as_enum(),
    ("knowledge", "news"): Change,
    ("alert_levels", "awareness"): Awareness,
    ("commands", "kind"): order_kinds.as_enum(),
    ("commands", "pace"): Pace,
}

_LAYOUT = recording_format.layout()

_INDENT = " " * len("  recorded: ")

Items = dict[int, list[Any]]
"""A table's rows or a reply's messages, by the row of whoever they concern, or -1."""


class Difference(NamedTuple):
    row: int  # or -1
    then: str
    now: str


def between(layout: dict[str, Any], old: dict[str, Any], new: dict[str, Any]) -> Difference | None:
    """Finds the first difference between two digests.

    `layout` is the old one's, and only what both layouts have is compared.
    """
    names = [name for name in dict.fromkeys([*_FIRST, *_LAYOUT]) if name in layout]
    names = [name for name in names if old.get(name) != new.get(name)]
    found: list[Difference] = []
    for left_out in (_COUNTERS, ()):
        for name in (name for name in names if name not in recording_format.BULKY):
            shared = [c[0] for c in layout[name] if c in _LAYOUT[name] and c[0] not in left_out]
            then, now = _items(layout, name, old, shared), _items(_LAYOUT, name, new, shared)
            found += [
                Difference(row, *_contrast(name, then.get(row, []), now.get(row, [])))
                for row in (then | now)
                if repr(then.get(row)) != repr(now.get(row))
            ][:1]
    found += [
        Difference(-1, name, f"other {name}") for name in names if name in recording_format.BULKY
    ]
    if not found and names and all(layout[name] == _LAYOUT[name] for name in names):
        return Difference(-1, names[0], "the same in another order")
    return min(found, key=lambda each: each.row < 0, default=None)


def _items(layout: dict[str, Any], name: str, reply: dict[str, Any], columns: list[str]) -> Items:
    items: Items = {}
    if name == "messages":
        for kind, row, _, *parts in read_json(reply.get(name, b"[]")):
            items.setdefault(row, []).append([kind, *parts])
    elif name in reply:
        table = vars(recording.table(layout, name, reply[name]))
        for values in zip(*(table[column].tolist() for column in columns), strict=True):
            item = dict(zip(columns, values, strict=True))
            items.setdefault(item.pop("row", -1), []).append(item)
    return items


def _contrast(name: str, then: list[Any], now: list[Any]) -> tuple[str, str]:
    while then and now and repr(then[0]) == repr(now[0]):
        then, now = then[1:], now[1:]
    pair = [each[0] if each else None for each in (then, now)]
    columns = []
    if name != "messages" and then and now:
        columns = [column for column in then[0] if repr(then[0][column]) != repr(now[0][column])]
    old, new = ("nothing" if each is None else _describe(name, each, columns) for each in pair)
    return old, new


def _describe(name: str, item: Any, differing: list[str]) -> str:
    if name == "messages":
        kind, *parts = item
        if kind == ToAddon.DECISION:
            return "\n".join(
                of_decision(Decision(0, *parts), "decides on ").lines(_INDENT)
            ).lstrip()
        text = ", ".join(json.dumps(part, ensure_ascii=False) for part in parts)
        return f"{kind} " + re.sub(r'{"int": "(-?\d+)"}', r"\1", text)
    usual = [column for column in item if (name, column) in _ENUMS or column in ("place", "goal")]
    usual = [column for column in usual if _value(name, column, item[column]) != "nowhere"]
    columns = dict.fromkeys(usual + differing) or item
    values = ", ".join(f"{column} {_value(name, column, item[column])}" for column in columns)
    return f"{'an order' if name == 'commands' else name} with {values}"


def _value(name: str, column: str, value: Any) -> str:
    if isinstance(value, list):
        return wording.place(value)
    kind = _ENUMS.get((name, column))
    return str(kind(value).name.lower() if kind and value in list(kind) else value)
