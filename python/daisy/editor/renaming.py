"""Renaming. Every use of the name in the file follows."""

import keyword
from collections.abc import Callable
from functools import partial

from daisy.decision.machines import RESULTS
from daisy.decision.words import WORDS
from daisy.editor import rewriting, values
from daisy.editor.items import EditError, File, Item
from daisy.editor.schema import SUBTREES, Shape
from daisy.editor.yaml_text import syntax
from daisy.editor.yaml_text.syntax import Node, scalar

Change = tuple[str, Callable[[Item], File]]
"""An item's id, and what to do to it."""


def rename(item: Item, name: str) -> File:
    """Renames a subtree, export, parameter, part or word, or the key, event or fact in `item`."""
    name = name.strip()
    if "name" in item.arguments and not _is_keyed(item):
        item = item.arguments["name"]
    if not name and item.parent and item.parent.word and item.step == "name":
        return rewriting.put(item, None)
    if not name:
        raise EditError("A name cannot be empty.")
    if not _is_keyed(item) and (item.word or item.field or item.kind.label != "text"):
        raise EditError(f"{item.title or 'This'} has no name of its own. Wrap it in a sequence.")
    changes = _for_key(item, name) if _is_keyed(item) else _for_text(item, name)
    file = item.file
    # Innermost first, so that each id still leads to its item.
    for path, change in sorted(changes, key=lambda each: -each[0].count("/")):
        file = change(file.at(path))
    return file


def identifier(name: str, what: str, taken: list[str]) -> str:
    """Returns a name for a subtree, a field or a parameter: "Ring time" gives "ring_time"."""
    name = "_".join(name.lower().split()) if " " in name.strip() else name.strip()
    if not name.isidentifier() or keyword.iskeyword(name) or name.startswith("_"):
        raise EditError(f"'{name}' cannot name {what}. Use letters, digits and underscores.")
    if name in taken:
        raise EditError(f"The name '{name}' is taken. Choose another.")
    return name


def subtree_names(file: File) -> list[str]:
    """Returns the names that a new subtree cannot have."""
    return [*WORDS, *file.subtrees, *file.context.leaves, "do", "parameters", "name"]


def field_names(file: File) -> list[str]:
    """Returns the names that a new export or parameter cannot have."""
    parameters = [each.name for tree in file.subtrees.values() for each in _parameters(tree)]
    return [*file.exports, *file.context.fields, *parameters]


def _parameters(subtree: Item | None) -> list[Item]:
    return subtree.arguments["parameters"].elements if subtree else []


def _is_keyed(item: Item) -> bool:
    return item.parent is not None and item.parent.kind.shape is Shape.MAPPING


def _for_text(item: Item, name: str) -> list[Change]:
    old, part = item.text, item.parent
    uses = [item]
    if item.step == "name" and part and part.kind.part and part.parent and name != old:
        if name in [each.arguments["name"].text for each in part.parent.elements]:
            raise EditError(f"Another {part.title} is named {name}. Choose another name.")
        if part.title == "state" and name in RESULTS:
            raise EditError(f"A transition to '{name}' ends the machine. Choose another name.")
        uses += [each.arguments["to"] for each in transitions_to(part)]
    elif item.kind.names in ("key", "fact", "event") and old:
        return _for_shared_name(item.file, item.kind.names, old, name)
    return [(each.id, _setting(values.constant(name, each.kind))) for each in uses]


def transitions_to(state: Item) -> list[Item]:
    machine = state.parent and state.parent.parent
    if state.title != "state" or machine is None or machine.word != "machine":
        return []
    lists = [each.arguments["transitions"] for each in machine.arguments["states"].elements]
    ways = [way for each in (machine.arguments["any_state"], *lists) for way in each.elements]
    name = state.arguments["name"].text
    return [way for way in ways if name and way.arguments["to"].text == name]


def _for_shared_name(file: File, names: str, old: str, name: str) -> list[Change]:
    """A fact that no condition reads is a key of the blackboard, so those two go together."""
    kinds = ("key", "fact") if names in ("key", "fact") else (names,)
    changes: list[Change] = []
    for each in file.walk():
        if each.kind.names in kinds and each.kind.shape is Shape.FIXED and each.text == old:
            changes.append((each.id, _setting(values.constant(name, each.kind))))
        elif each.name == old and each.parent and each.parent.kind.names in kinds:
            changes.append((each.id, partial(with_key, name=name)))
    return changes


def _for_key(item: Item, name: str) -> list[Change]:
    old, file, label = item.name, item.file, item.kind.label
    changes: list[Change] = []
    if name == old or item.parent is None:
        return []
    if item.parent.kind.names == "fact":
        return _for_shared_name(file, "fact", old, name)
    if label == "subtree":
        name = identifier(name, "a subtree", subtree_names(file))
        return _renamed_subtree(item, name)
    if label == "export":
        name = identifier(name, "a field", field_names(file))
        changes += [(each.id, _setting(scalar("$" + name))) for each in field_uses(file, old)]
    elif item.parent.step == "parameters" and (subtree := item.enclosing("subtree")):
        taken = [*(each.name for each in _parameters(subtree)), *file.exports, *file.context.fields]
        name = identifier(name, "a parameter", taken)
        return _renamed_parameter(item, subtree, name)
    return [*changes, (item.id, partial(with_key, name=name))]


def field_uses(file: File, name: str) -> list[Item]:
    """Returns the items that read a field, which a subtree's parameter may hide."""
    return [
        each
        for each in file.walk()
        if each.field == name
        and name not in [p.name for p in _parameters(each.enclosing("subtree"))]
    ]


def _calls(file: File, name: str) -> list[Item]:
    found = (each for each in file.walk() if each.word == name)
    return [each for each in found if each.signature and each.signature.group == SUBTREES]


def _renamed_subtree(subtree: Item, name: str) -> list[Change]:
    """The file has both names while its calls change, or it would read some as arguments."""
    calls = sorted((each.id for each in _calls(subtree.file, subtree.name)), key=len, reverse=True)

    def change(item: Item) -> File:
        section = item.file.arguments["subtrees"]
        twin = syntax.Entry(item.node or syntax.EMPTY, scalar(name))
        file = rewriting.insert(section, len(section.elements), twin)
        for path in calls:
            file = rewriting.put(file.at(path), with_word(file.at(path), name))
        file = rewriting.put(file.arguments["subtrees"].elements[-1], None)
        return with_key(file.at(item.id), name)

    return [(subtree.id, change)]


def _renamed_parameter(parameter: Item, subtree: Item, name: str) -> list[Change]:
    old = parameter.name
    uses = [each.id for each in subtree.arguments["do"].walk() if each.field == old]
    calls = sorted((each.id for each in _calls(subtree.file, subtree.name)), key=len, reverse=True)

    def change(item: Item) -> File:
        file = item.file
        for path in uses:
            file = rewriting.put(file.at(path), scalar("$" + name))
        for path in calls:
            call = file.at(path)
            pairs, held = syntax.as_mapping(call.node), call.written_arguments
            named = call.named_arguments
            if pairs and held and named and (index := named.index_of(old)) is not None:
                named = named.replaced(index, named.entries[index].renamed(name))
                file = rewriting.put(call, pairs.replaced(0, held.holding(named)))
        return with_key(file.at(item.id), name)

    return [(parameter.id, change)]


def with_word(item: Item, name: str) -> Node:
    """Returns the item's node with another word before the same arguments."""
    call = syntax.as_mapping(item.node)
    return call.replaced(0, call.entries[0].renamed(name)) if call else scalar(name)


def with_key(item: Item, name: str) -> File:
    """Changes the key of one entry of a mapping."""
    if item.parent is None or item.entry is None or name == item.name:
        return item.file
    if name in [each.name for each in item.parent.elements]:
        raise EditError(f"'{name}' is already here. Choose another name.")
    if listed := syntax.as_sequence(item.parent.node):  # parameters, as a list of names
        index = int(item.step)
        entry = listed.entries[index].holding(scalar(name))
        return rewriting.put(item.parent, listed.replaced(index, entry))
    return rewriting.put_entry(item, item.entry.renamed(name))


def _setting(node: Node) -> Callable[[Item], File]:
    return partial(rewriting.put, node=node)
