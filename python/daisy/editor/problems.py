"""Puts each mistake that Daisy finds in a file on the item that it is about."""

import bisect
import re
from typing import Any

import yaml

from daisy.decision.origins import Origin, Problem
from daisy.editor.document import Document
from daisy.editor.items import File, Item
from daisy.editor.pages import Pages
from daisy.editor.yaml_text import syntax
from daisy.editor.yaml_text.syntax import Position
from daisy.scripting import error_reports
from daisy.scripting.files import builder, reader

_LONG_LIST = re.compile(r"Use one of: .{90,}")
_PLAINER = {
    "Expected a behaviour here, not nothing.": "Nothing runs here. Add a word from the palette."
}


def in_unused_subtrees(document: Document) -> list[Problem]:
    """The game checks a subtree where it is used. This checks each one that needs no arguments."""
    file, found = document.file, []
    unused = file.subtrees.keys() - {item.word for item in file.walk()} if file.subtrees else ()
    for name in sorted(unused):
        root = reader.read(document.name, document.plain)
        if all(each.node for each in file.subtrees[name].arguments["parameters"].elements):
            call = yaml.ScalarNode("", name, root.start_mark)
            pairs = [(key, call if key.value == "behaviour" else was) for key, was in root.value]
            try:
                builder.from_nodes(
                    document.script, document.name, yaml.MappingNode("", pairs, root.start_mark)
                )
            except error_reports.CAUGHT as error:
                found += error_reports.problems_in(error, Origin(document.name))
    return found


def positions(file: File) -> dict[Position, Item]:
    """Maps each place that an origin may name to its item."""
    found: dict[Position, Item] = {}
    for item in file.walk():
        is_alone = item.elements and item.elements[0].node is item.node
        if item.entry is None or is_alone:
            continue
        held = [item.entry.value, item.entry.key]
        for pairs in (syntax.as_mapping(item.node) if item.word else None, item.named_arguments):
            held += [entry.key for entry in pairs.entries] if pairs else []
        for node in held:
            if node and node.at and (node.at not in found or _is_shorthand(found[node.at], item)):
                found[node.at] = item
    return found


def _is_shorthand(outer: Item, inner: Item) -> bool:
    """Returns whether `outer` is a list or a part that begins where the word `inner` does."""
    return bool(inner.word and not outer.word and outer.node is inner.node)


def place(problems: list[tuple[Problem, bool]], file: File, pages: Pages) -> list[dict[str, Any]]:
    """Lists problems, each with whether it is an error, and marks their rows.

    A row gets a `problem`, and the rows that lead to its page get `has_problem_within`.
    """
    items, listed = positions(file) if problems else {}, []
    places = sorted(items)
    for problem, is_error in problems:
        at = problem.origin.line, getattr(problem.origin, "column", 10**6)
        index = bisect.bisect_right(places, at) - 1
        item = items[places[index]] if index >= 0 else file
        text = _PLAINER.get(problem.message) or _LONG_LIST.sub(
            "Pick one from the list.", problem.message
        )
        text = text.replace("no export or", "no field or").replace(
            "under exports", "with + beside Fields"
        )
        holders = [each.id for each in item.ancestors() if each.id in pages.rows]
        for row, _ in (pages.rows[each] for each in holders[1:]):
            if "opens" in row:
                row["has_problem_within"] = True
        if holders:
            row = pages.rows[holders[0]][0]
            row["problem"] = " ".join(filter(None, [row.get("problem"), text]))
            row["is_error"] = is_error or row.get("is_error", False)
        listed.append({"id": item.id, "line": at[0], "text": text, "is_error": is_error})
    return listed
