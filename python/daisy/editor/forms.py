"""The form in which an item's arguments are edited, as rows in JSON's own types."""

import math
from collections.abc import Iterator
from typing import Any

from daisy.editor import values
from daisy.editor.items import Item
from daisy.editor.pages import icon_of
from daisy.editor.schema import Parameter, Shape
from daisy.editor.summaries import summary

Row = dict[str, Any]
"""Its `editor` is "flag", "number", "whole", "text", "choice", "point", "list" or "picker"."""

_OF_EXPORT = {"bool": False, "int": 0, "float": 0.0, "text": "", "vector": [0, 0, 0]}


def form_of(item: Item) -> dict[str, Any]:
    """A list's form adds to it. Any other item's has a row for each of its arguments."""
    signature, rows = item.signature, list(_within(item, 0, True))
    is_keyed = item.parent is not None and item.parent.kind.shape is Shape.MAPPING
    if is_keyed and item.kind.part:
        text = "The name by which this file uses it. Every use follows a change."
        rows.insert(0, _row(item, "Name", text, 0) | {"editor": "key", "value": item.name})
        rows[0]["is_set"] = False
    elif not item.kind.part and (is_keyed or not signature) and item.parent:
        parameter = item.parent.signature and item.parent.signature.parameters.get(item.step)
        rows = list(_rows(item, parameter or Parameter(item.name, item.kind), 0, False))
    return {
        "id": item.id,
        "title": item.title or item.name.replace("_", " "),
        "name": item.name if is_keyed else getattr(item.arguments.get("name"), "text", ""),
        "icon": item.title if item.kind.part else icon_of(item),
        "help": signature.help if signature else "",
        "rows": rows,
    }


def _within(item: Item, depth: int, is_selected: bool) -> Iterator[Row]:
    """The outline has the rows for a word's children, and a view has those for its parts."""
    for name, each in item.arguments.items():
        inner = each.kind.element or each.kind
        is_child = inner.is_behaviour and not item.kind.part
        is_name = name == "name" and name != item.first_parameter
        if item.signature and not is_child and (is_selected or not (is_name or inner.part)):
            yield from _rows(each, item.signature.parameters[name], depth, False)


def _rows(item: Item, parameter: Parameter, depth: int, is_element: bool) -> Iterator[Row]:
    label = parameter.name.replace("_", " ").title()
    row = _row(item, label, parameter.help, depth) | _editor(item, parameter.default)
    row["is_missing"] = parameter.is_required and item.node is None
    if is_element:
        row["is_set"] = True
    if item.parent and item.parent.kind.shape is Shape.MAPPING:
        row["key"], row["has_key_picker"] = item.name, bool(item.parent.kind.names)
    yield row
    kind = item.element_kind
    if kind and not kind.part:
        for each in item.elements:
            inner = Parameter(str(int(each.step) + 1), each.kind, parameter.help)
            yield from _rows(each, inner, depth + 1, True)
    elif item.word:
        yield from _within(item, depth + 1, False)


def _row(item: Item, label: str, text: str, depth: int) -> Row:
    return {"id": item.id, "label": label, "help": text, "depth": depth, "is_set": bool(item.node)}


def _editor(item: Item, default: Any) -> Row:
    kind, each = item.kind, item.element_kind
    has_picker = kind.shape is Shape.VALUE or bool(kind.names and kind.shape is Shape.FIXED)
    if each:
        what = each.label if each.part else kind.names or "item"
        row = {"editor": "list", "value": f"Add {what.title()}", "has_picker": has_picker}
        return row | ({"is_set": False, "adds_parts": True} if each.part else {})
    value = values.constant_of(item) if item.node else default
    if value is None and kind.label == "any" and item.parent and not item.node:
        value = _OF_EXPORT.get(item.parent.arguments["type"].text or "text")
    editor = _editor_for(item, value)
    if editor == "picker":
        shown = item.word or summary(item) or _shown(default)
        return {"editor": editor, "value": shown, "icon": icon_of(item) if item.word else ""}
    choices = list(kind.choices)
    if editor in ("choice", "text"):
        value = str(value or "").lower() if choices else str(value or "")
    return {"editor": editor, "value": value, "choices": choices, "has_picker": has_picker}


def _editor_for(item: Item, value: Any) -> str:
    kind = item.kind
    if item.word or item.field or (item.node and value is None):
        return "picker"
    if kind.choices or kind.label == "text":
        return "choice" if kind.choices else "text"
    if isinstance(value, bool):
        return "flag"
    if isinstance(value, int | float):
        return (
            ("whole" if kind.label == "whole" else "number") if math.isfinite(value) else "picker"
        )
    if isinstance(value, list | tuple) and len(value) == 3:
        return "point" if all(map(math.isfinite, value)) else "picker"
    is_text = isinstance(value, str) and (
        kind.label == "any" or (kind.label == "value" and item.node)
    )
    return "text" if is_text else "picker"


def _shown(default: Any) -> str:
    return "no limit" if default == math.inf else default if isinstance(default, str) else ""
