"""A behaviour as pages of rows, in JSON's own types. The addon's views draw them.

A page is what one view shows: a stretch of tree, a machine, a utility or a goap. It has the id of
the item at its root.
"""

from contextlib import suppress
from typing import Any

from daisy.decision.words import WORDS
from daisy.editor import schema, values
from daisy.editor.items import File, Item
from daisy.editor.summaries import cause, details, gist, is_branch, summary

Row = dict[str, Any]
"""Has an `id`, `cells`, an `icon` and `children`. It may have `opens`, the id of a page; `holds`,
if something can be dropped on it; `to`, a transition's target; and `curve`, heights to plot."""

VIEWS = ("machine", "utility", "goap")
SAMPLES = 33

_COLUMNS = {
    "tree": ["Word", "Arguments"],
    "machine": [],
    "utility": ["Option", "Does", "Curve"],
    "goap": ["Name", "Needs", "Wants or gives", "Does"],
}


class Pages:
    def __init__(self, file: File) -> None:
        self.pages: dict[str, dict[str, Any]] = {}
        self.rows: dict[str, tuple[Row, str]] = {}  # by id, each with its page's id
        self._page(file.arguments["behaviour"], "Behaviour", "")
        self.subtrees = [self._subtree(each) for each in file.subtrees.values()]
        self.exports = [
            self._row(each, "", "export", each.name, details(each))
            for each in file.exports.values()
        ]

    def to_json(self) -> dict[str, Any]:
        return {"pages": self.pages, "subtrees": self.subtrees, "exports": self.exports}

    def _subtree(self, item: Item) -> Row:
        row = self._row(item, "", "subtree", item.name, summary(item.arguments["parameters"]))
        row["opens"] = self._page(item.arguments["do"], item.name, "")
        return row

    def _page(self, root: Item, title: str, parent: str) -> str:
        view = view_of(root)
        page = {"id": root.id, "view": view, "title": title, "parent": parent}
        self.pages[root.id] = page | {"columns": _COLUMNS[view]}
        if view == "tree":
            self.pages[root.id]["rows"] = [self._branch(root, root.id)] if root.node else []
        else:
            self.pages[root.id]["rows"] = getattr(self, f"_{view}")(root)
        return root.id

    def _row(self, item: Item, page: str, icon: str, *cells: str) -> Row:
        row = {"id": item.id, "icon": icon, "cells": list(cells), "children": []}
        self.rows[item.id] = row, page
        return row

    def _branch(self, item: Item, page: str) -> Row:
        signature, own_name = item.signature, item.arguments.get("name")
        name = own_name.text if own_name and item.first_parameter != "name" else ""
        title = item.word or summary(item) or "nothing"
        row = self._row(item, page, icon_of(item), f"{name} ({title})" if name else title)
        row["cells"].append(details(item))
        if view_of(item) != "tree":
            row["opens"] = self._page(item, name or title, page)
            return row
        if signature and signature.group == schema.SUBTREES:
            row["opens"] = item.file.subtrees[item.word].arguments["do"].id
        for each in filter(is_branch, item.arguments.values()):
            row["holds"] = True
            within = each.elements if each.element_kind else [each] * bool(each.node)
            row["children"] += [self._branch(child, page) for child in within]
        return row

    def _runner(self, part: Item, page: str, *cells: str) -> Row:
        """Makes the row of a state, an option or a step, and the page of what it does."""
        name = part.arguments["name"].text or "unnamed"
        row = self._row(part, page, part.title, name, *cells)
        row["opens"], row["holds"] = self._page(part.arguments["do"], name, page), True
        return row

    def _machine(self, root: Item) -> list[Row]:
        rows, shared = [], root.arguments["any_state"]
        for state in root.arguments["states"].elements:
            rows.append(self._runner(state, root.id, gist(state.arguments["do"]) or "idle"))
            self._transitions(rows[-1], state.arguments["transitions"], root.id)
        rows.append(self._row(shared, root.id, "any_state", "Any state", ""))
        self._transitions(rows[-1], shared, root.id)
        return rows

    def _transitions(self, row: Row, listed: Item, page: str) -> None:
        row["transitions"] = listed.id
        for each in listed.elements:
            row["children"].append(self._row(each, page, "transition", cause(each)))
            row["children"][-1]["to"] = each.arguments["to"].text

    def _utility(self, root: Item) -> list[Row]:
        rows = []
        for option in root.arguments["options"].elements:
            weight, does = summary(option.arguments["weight"]), gist(option.arguments["do"])
            rows.append(self._runner(option, root.id, does, weight and f"weight {weight}"))
            for each in option.arguments["considerations"].elements:
                given = {name: summary(part) for name, part in each.arguments.items()}
                span = f"from {given['low'] or 0} to {given['high'] or 1}, "
                span += given["curve"] or "linear"
                row = self._row(each, root.id, "consideration", given["input"], span, "")
                curve = each.arguments["curve"]
                row.update(holds=True, curve=_heights(curve), curve_field=curve.field)
                rows[-1]["children"].append(row)
        return rows

    def _goap(self, root: Item) -> list[Row]:
        groups = {
            name: self._row(root.arguments[name], root.id, "group", title, "", "", "")
            for name, title in (("goals", "Goals"), ("steps", "Steps"), ("facts", "Sensed facts"))
        }
        for name, group in groups.items():
            group["holds"] = True
            for each in root.arguments[name].elements:
                given = {key: summary(part) for key, part in each.arguments.items()}
                if name == "goals":
                    rank = given["priority"] and f"priority {given['priority']}"
                    cells = given["name"], given["when"], given["wants"], rank
                    row = self._row(each, root.id, "goal", *cells)
                elif name == "steps":
                    does = gist(each.arguments["do"]) + (
                        given["cost"] and f", cost {given['cost']}"
                    )
                    row = self._runner(each, root.id, given["needs"], given["gives"], does)
                else:
                    row = self._row(each, root.id, "condition", each.name, summary(each), "", "")
                group["children"].append(row)
        return list(groups.values())


def view_of(item: Item) -> str:
    is_word = item.signature is not None and item.signature.group != schema.SUBTREES
    return item.word if item.word in VIEWS and is_word else "tree"


def icon_of(item: Item) -> str:
    return category(item.signature) if item.signature else "value" if item.field else "leaf"


def category(signature: schema.Signature) -> str:
    """Returns what sort of word this is, for its icon."""
    if signature.group in (schema.SUBTREES, schema.LEAVES):
        return "subtree" if signature.group == schema.SUBTREES else "leaf"
    if signature.name in VIEWS:
        return signature.name
    kinds = [each.kind for each in signature.parameters.values()]
    if any(kind.element and kind.element.is_behaviour for kind in kinds):
        return "composite"
    if any(kind.is_behaviour for kind in kinds):
        return "decorator"
    return {"behaviour": "action", "condition": "condition"}.get(signature.gives, "value")


def _heights(curve: Item) -> list[float]:
    """Samples a curve. It is empty if only the inspector has it, or if it has a mistake."""
    given = {name: values.constant_of(each) for name, each in curve.arguments.items() if each.node}
    is_curve = curve.node is None or (curve.signature and curve.signature.gives == "curve")
    with suppress(ArithmeticError, TypeError, ValueError):
        if is_curve:
            made = WORDS[curve.word or "linear"](**given)
            heights = [made.at(at / (SAMPLES - 1)) for at in range(SAMPLES)]
            return [round(each, 3) for each in heights] if all(e >= 0 for e in heights) else []
    return []
