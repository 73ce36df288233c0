"""The edits that the editor offers. Each takes an item, and gives a new file."""

import keyword
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from daisy.decision.origins import DefinitionError
from daisy.editor import placement, renaming, rewriting, schema, values
from daisy.editor.items import EditError, File, Item, reads_as_text
from daisy.editor.placement import Piece
from daisy.editor.schema import Kind, Shape, Signature
from daisy.editor.yaml_text import parser, printer, syntax
from daisy.editor.yaml_text.syntax import Collection, Entry, Node, scalar
from daisy.scripting.files import reader
from daisy.scripting.scripts import Commander

_DEFAULTS = {"bool": "false", "float": "1", "int": "1"}
_PART_KEYS = {
    "transition": {"to"},
    "goal": {"wants"},
    "step": {"gives", "needs", "cost", "at"},
    "consideration": {"input"},
    "option": {"considerations", "weight", "combine"},
    "state": {"transitions", "min_time", "final", "do", "name"},
}
"""The keys by which a pasted mapping is known as a part, in the order in which they are tried."""


class Edited(NamedTuple):
    file: File
    selected: str
    """The id of the item that the edit has made or changed."""


def set_constant(item: Item, value: Any) -> Edited:
    """An empty text removes the argument."""
    if value == "":
        return remove(item) if not item.is_element else Edited(item.file, item.id)
    if item.step == "name" and item.parent and item.parent.kind.part:
        return rename(item, value)
    return Edited(rewriting.put(item, values.constant(value, item.kind)), item.id)


def set_field(item: Item, name: str) -> Edited:
    return Edited(rewriting.put(item, scalar("$" + name)), item.id)


def set_new_field(item: Item, name: str, type: str, is_draft: bool = False) -> Edited:
    """Exports a field, whose default is the constant that the item holds, and uses it there.

    A name that `is_draft`, such as a scene node's, is made into one that a field can have.
    """
    if is_draft:
        name = re.sub(r"^[\W\d_]+|\W", "", name) or type
        taken = [*renaming.field_names(item.file), *dir(Commander), *keyword.kwlist]
        name = values.unused_name(name, taken, "_")
    name = renaming.identifier(name, "a field", renaming.field_names(item.file))
    default = values.constant_of(item)
    details: Node = syntax.mapping([("type", scalar(type))])
    if default is not None and type not in ("node", "curve"):
        details = values.constant(default, Kind(Shape.FIXED, "any"))
    elif type in _DEFAULTS:
        details = scalar(_DEFAULTS[type])
    exports = set_field(item, name).file.arguments["exports"]
    entry = Entry(details, scalar(name))
    return Edited(rewriting.insert(exports, len(exports.elements), entry), item.id)


def set_word(item: Item, word: str, first: Any = None) -> Edited:
    """Puts a word in the item's place. It keeps the arguments that both words have.

    `first` is a constant for its first parameter.
    """
    signature = _look_up(item.file, word, item.kind)
    if not values.fits(signature, item.kind):
        raise EditError(f"{word} cannot stand here. Pick one from the list.")
    if item.written_arguments and (item.signature is None or _is_alike(item, signature)):
        file = rewriting.put(item, renaming.with_word(item, word))
    else:
        file = rewriting.put(item, _bare(word, item.kind))
        for name, old in item.arguments.items():
            new = signature.parameters.get(name)
            if old.entry and old.node and new and new.kind == old.kind:
                file = placement.fill(file.at(item.id).arguments[name], old.entry.under(None))
    if first is not None:
        file = set_constant(next(iter(file.at(item.id).arguments.values())), first).file
    return Edited(_completed(file.at(item.id)), item.id)


def _bare(word: str, kind: Kind) -> Node:
    return syntax.mapping([(word, syntax.EMPTY)]) if reads_as_text(word, kind) else scalar(word)


def _is_alike(item: Item, other: Signature) -> bool:
    """Returns whether the item's arguments, as they are written, mean the same to another word."""
    given = [each for each in item.arguments.values() if each.node]
    if given and not item.named_arguments and given[0].step != next(iter(other.parameters), ""):
        return False
    kinds = {name: each.kind for name, each in other.parameters.items()}
    return all(kinds.get(each.step) == each.kind for each in given)


def _completed(item: Item) -> File:
    """Gives each required argument that is missing a value to begin with, where there is one."""
    file = item.file
    for name, parameter in item.signature.parameters.items() if item.signature else ():
        slot = file.at(item.id).arguments[name]
        is_wanted = parameter.is_required and name != "target"  # only the author can tell whom
        if is_wanted and not slot.node and (node := values.starter(slot.kind)):
            file = rewriting.put(slot, node)
    return file


def add_word(item: Item, word: str, where: str = "into") -> Edited:
    signature = _look_up(item.file, word, schema.BEHAVIOUR)
    # A word is completed on its own, since it may become a part's argument.
    alone = rewriting.put(item.file.arguments["behaviour"], scalar(word))
    node = _completed(alone.arguments["behaviour"]).arguments["behaviour"].node or scalar(word)
    return _placed(Piece(Entry(node), signature.gives, word), item, where)


def add_element(item: Item, name: str = "") -> Edited:
    """Adds an element to a list or a mapping, such as a state to a machine's states."""
    if item.element_kind is None and item.kind.label in ("route", "points"):
        return Edited(rewriting.put(item, syntax.sequence([scalar("home")])), f"{item.id}/0")
    kind, index, key = item.element_kind, len(item.elements), None
    if kind is None:
        raise EditError("This is not a list.")
    node = values.starter(kind) or scalar("idle" if kind.is_behaviour else "text")
    if kind.part:
        node = _new_part(item, kind.label, name)
    elif kind.is_node and not kind.is_behaviour:
        node = scalar("sees_hostile")
    if item.kind.shape is Shape.MAPPING:
        taken = [each.name for each in item.elements]
        if kind.label == "subtree":
            taken = renaming.subtree_names(item.file)
        elif kind.label == "export" or item.step == "parameters":
            taken, node = renaming.field_names(item.file), node if kind.part else syntax.EMPTY
        stem = {"export": "field", "value": "parameter"}.get(kind.label, item.kind.names)
        key = scalar(values.unused_name(name or stem or kind.label, taken, "_"))
    return Edited(rewriting.insert(item, index, Entry(node, key)), f"{item.id}/{index}")


def _new_part(collection: Item, label: str, name: str) -> Node:
    if label in ("subtree", "export", "consideration"):
        return scalar({"subtree": "idle", "export": "1", "consideration": "own_health"}[label])
    if label == "transition":
        return _transition(name or "success")
    taken = [each.arguments["name"].text for each in collection.elements]
    return values.named_part(label, values.unused_name(name or label.capitalize(), taken))


def _transition(to: str) -> Node:
    return syntax.mapping([("to", scalar(to)), ("on", scalar("done"))], is_flow=True)


def connect(item: Item, to: str) -> Edited:
    """Adds a transition to a list of them, or leads an existing one elsewhere."""
    if item.title == "transition":
        return Edited(rewriting.put(item.arguments["to"], scalar(to)), item.id)
    return add_element(item, to)


def set_cause(item: Item, word: str = "", on: str = "", after: float | None = None) -> Edited:
    """Makes a condition, an event or a time the only cause of a transition."""
    file = item.file
    if word:
        file = set_word(item.arguments["when"], word).file
    for name, value in (("after", after or ""), ("on", on), *[("when", "")] * (not word)):
        file = set_constant(file.at(item.id).arguments[name], value).file
    return Edited(file, item.id)


def set_key(item: Item, name: str) -> Edited:
    """Changes one key of a mapping. A key that defines a name takes its uses along."""
    if item.parent and item.parent.kind.names and name.strip():
        return Edited(renaming.with_key(item, name.strip()), item.id)
    return rename(item, name)


def rename(item: Item, name: str) -> Edited:
    return Edited(renaming.rename(item, name), item.id)


def remove(item: Item) -> Edited:
    """Removes an item. A state takes the transitions that lead to it along."""
    file, parent = item.file, item.parent
    if parent is None:
        raise EditError("Select what to delete.")
    for way in renaming.transitions_to(item)[::-1]:
        file = rewriting.put(file.at(way.id), None)
    file = rewriting.put(file.at(item.id), None)
    if not item.is_element:
        return Edited(file, parent.id if item.kind.is_behaviour else item.id)
    index = min(int(item.step), len(parent.elements) - 2)
    return Edited(file, f"{parent.id}/{index}" if index >= 0 else parent.id)


def move(item: Item, to: str, where: str = "into") -> Edited:
    target = item.file.at(to)
    if item in target.ancestors() or item.node is None:
        raise EditError("An item cannot be moved into itself.")
    piece, original = placement.piece_of(item), item.node
    if item.kind.part and "name" in item.arguments:  # or the copy would be given another name
        file = rewriting.put(item.arguments["name"], scalar("\0"))
        original, target = file.at(item.id).node or original, file.at(to)
    file, node = placement.place(piece, target, where)
    left = (each for each in file.walk() if each.node is original and each.kind == item.kind)
    if found := next(left, None):
        file = rewriting.put(found, None)
    return Edited(file, _id_of(file, node))


def shift(item: Item, by: int) -> Edited:
    """Moves an element up or down its list."""
    index = int(item.step) + by if item.is_element else -1
    if not (item.parent and item.entry and 0 <= index < len(item.parent.elements)):
        return Edited(item.file, item.id)
    rest = rewriting.elements_of(item.parent).without(int(item.step))
    entry = replace(item.entry, above=(), before=None)
    return Edited(
        rewriting.put(item.parent, rest.inserted(index, entry)), f"{item.parent.id}/{index}"
    )


def wrap(item: Item, word: str) -> Edited:
    """Puts the item within a new word, such as `cooldown` or `selector`."""
    piece = Piece(Entry(item.node or scalar("idle")), placement.piece_of(item).gives, item.word)
    outer = set_word(rewriting.put(item, scalar("idle")).at(item.id), word).file.at(item.id)
    kinds = [each.kind.element or each.kind for each in outer.arguments.values()]
    if not any(kind.is_node or kind.part for kind in kinds):
        raise EditError(f"{word} holds no other word. Pick one such as sequence or cooldown.")
    return Edited(placement.place(piece, outer, "into")[0], item.id)


def extract(item: Item, name: str) -> Edited:
    """Makes a subtree of the item, and uses that in its place."""
    if not (item.kind.is_node and item.node):
        raise EditError("Only a behaviour or a condition can become a subtree.")
    name = renaming.identifier(name, "a subtree", renaming.subtree_names(item.file))
    around = item.enclosing("subtree")
    known = [each.name for each in around.arguments["parameters"].elements] if around else []
    used = list(dict.fromkeys(each.field for each in item.walk() if each.field in known))
    body, call = item.node, scalar(name)
    if used:
        parameters = syntax.sequence(map(scalar, used), is_flow=True)
        body = syntax.mapping([("parameters", parameters), ("do", body)], is_flow=False)
    section = item.file.arguments["subtrees"]
    file = rewriting.insert(section, len(section.elements), Entry(body, scalar(name)))
    file = rewriting.put(file.at(item.id), call)
    for each in used:
        file = set_field(file.at(item.id).arguments[each], each).file
    return Edited(file, item.id)


def copy(item: Item) -> str:
    """Returns the item as text for the clipboard."""
    entry = placement.piece_of(item).entry
    if entry.key:
        entry = replace(entry, value=Collection(True, (Entry(entry.value, entry.key),)))
    return printer.snippet(entry)


def paste(item: Item, text: str, where: str = "into") -> Edited:
    """Adds the words or parts that a text holds, which may have been copied from anywhere."""
    text = reader.with_spaces(text.replace("\r\n", "\n"), reader.TAB_WIDTHS[0])
    try:
        parsed = parser.parse(text, reader.read("", text))
    except DefinitionError as error:
        raise EditError(f"The clipboard holds no behaviour. {error}") from None
    listed = syntax.as_sequence(parsed.root)
    entries = list(listed.entries if listed and listed.entries else [Entry(parsed.root)])
    lead = (*syntax.comments_in(parsed.head), *entries[0].lead)
    entries[0], edited = replace(entries[0], lead=lead), Edited(item.file, item.id)
    for index, entry in enumerate(entries):
        target = edited.file.at(edited.selected)
        edited = _placed(_pasted(entry, target), target, "after" if index else where)
    return edited


def duplicate(item: Item) -> Edited:
    return _placed(placement.piece_of(item), item, "after")


def _pasted(entry: Entry, target: Item) -> Piece:
    pairs = syntax.as_mapping(entry.value)
    keys = {each.key.value for each in pairs.entries if each.key} if pairs else set()
    if target.kind.label in ("subtree", "export") and pairs and len(keys) == 1:
        return Piece(pairs.entries[0], target.kind.label)
    labels = [label for label, telling in _PART_KEYS.items() if keys & telling]
    if labels and keys <= {"name", "do"} and target.enclosing("utility"):
        is_machine = next(e.word for e in target.ancestors() if e.word in ("machine", "utility"))
        labels = ["state" if is_machine == "machine" else "option"]
    if labels:
        return Piece(entry.under(None), labels[0])
    word = Item(target.file, "pasted", schema.BEHAVIOUR, entry)
    if not (word.signature or word.field):
        raise EditError("The clipboard holds no behaviour. Copy an item first.")
    return placement.piece_of(word)


def _placed(piece: Piece, target: Item, where: str) -> Edited:
    file, node = placement.place(piece, target, where)
    return Edited(file, _id_of(file, node))


def _id_of(file: File, node: Node) -> str:
    found = (each.id for each in file.walk() if each.node is node and not each.element_kind)
    return next(found, "behaviour")


def _look_up(file: File, word: str, kind: Kind) -> Signature:
    signature = file.look_up(word, kind)
    if signature is None:
        raise EditError(f"Daisy knows no word '{word}'.")
    return signature


EDITS: dict[str, Callable[..., Edited]] = {
    each.__name__: each
    for each in (
        *(set_constant, set_field, set_new_field, set_word, set_cause, set_key),
        *(add_word, add_element, connect, rename, remove, move, shift, wrap, extract),
        *(paste, duplicate),
    )
}
"""By the names that the addon sends. Each takes the item and then its own arguments by name."""
