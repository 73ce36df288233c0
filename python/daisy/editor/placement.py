"""Where a word or a part goes when it is dropped on, above or below an item."""

from dataclasses import dataclass, replace

from daisy.editor import rewriting, values
from daisy.editor.items import EditError, File, Item
from daisy.editor.schema import Kind, Shape
from daisy.editor.yaml_text import syntax
from daisy.editor.yaml_text.syntax import Entry, Node, scalar
from daisy.scripting.files.grammar import FITS

_NODES = FITS["behaviour"]
_RUNNERS = ("state", "option", "step")
"""The parts that have a `do`. A behaviour that is dropped among them becomes a new one."""


@dataclass(frozen=True)
class Piece:
    entry: Entry
    gives: str
    """What its word gives, or the name of its kind of part."""
    name: str = ""


def piece_of(item: Item) -> Piece:
    if item.entry is None or item.node is None:
        raise EditError("There is nothing here.")
    gives = item.signature.gives if item.signature else item.kind.label
    node = replace(item.node)  # a copy, so that it can be told from the original
    key = item.entry.key if item.kind.label in ("subtree", "export") else None
    return Piece(item.entry.holding(node).under(key), gives, item.word)


def place(piece: Piece, target: Item, where: str) -> tuple[File, Node]:
    """Puts a piece "into", "before" or "after" the target, or else as near to it as it fits.

    Returns the new file, and the node that the piece has become.
    """
    for item in target.ancestors():
        may_enter = where == "into" or (item is not target and item.kind.part is not None)
        if may_enter and (found := _into(piece, item)):
            return found
        is_before = item is target and (where == "before" or (may_enter and _is_placeholder(item)))
        if found := _beside(piece, item, is_before):
            return found
    what = piece.name or f"A {piece.gives}"
    raise EditError(f"{what} does not fit here. {_ADVICE.get(piece.gives, _AS_ARGUMENT)}")


_AS_ARGUMENT = "It is an argument: select a word that takes it, and pick it in the form."
_ADVICE = {
    "state": "Put it in a machine.",
    "transition": "Put it on a state.",
    "option": "Put it in a utility.",
    "consideration": "Put it on an option.",
    "goal": "Put it in a goap.",
    "step": "Put it in a goap.",
    **dict.fromkeys(_NODES, "Select a behaviour first."),
}


def _is_placeholder(item: Item) -> bool:
    """New parts and files begin with `idle`. It never ends, so nothing after it would run."""
    return item.word == "idle" and not item.written_arguments


def _end_of(listed: Item) -> int:
    return len(listed.elements) - any(map(_is_placeholder, listed.elements[-1:]))


def _takes(kind: Kind, piece: Piece) -> bool:
    if kind.part:
        is_input = kind.label == "consideration" and piece.gives in FITS["number"]
        return kind.label == piece.gives or is_input
    if kind.shape is not Shape.VALUE:
        return False
    if piece.gives in _NODES:
        return kind.is_node and piece.gives in FITS[kind.label]
    return not kind.is_node and piece.gives in FITS[kind.label]


def _into(piece: Piece, item: Item) -> tuple[File, Node] | None:
    node = piece.entry.value
    if item.element_kind:
        return _insert(piece, item, len(item.elements))
    is_free = item.node is None or (_is_placeholder(item) and not item.is_element)
    if is_free and _takes(item.kind, piece):
        return fill(item, piece.entry), node
    slots = list(item.arguments.values())
    if item.kind.label == "option" and piece.gives != "behaviour":
        slots = [item.arguments["considerations"], *slots]
    for slot in slots:
        if slot.kind.element and (found := _insert(piece, slot, _end_of(slot))):
            return found
        if not _takes(slot.kind, piece):
            continue
        if slot.node and slot.kind.is_behaviour:
            return _into(piece, slot) or _beside(piece, slot, False)
        if slot.node and slot.kind.is_node:
            return _into(piece, slot) or (fill(slot, _pair("all_of", slot, piece, False)), node)
        return fill(slot, piece.entry), node
    return None


def _beside(piece: Piece, item: Item, is_before: bool) -> tuple[File, Node] | None:
    if item.is_element and item.parent:
        return _insert(piece, item.parent, int(item.step) + (not is_before))
    if not (item.kind.is_behaviour and _takes(item.kind, piece)):
        return None
    if item.node is None:
        return fill(item, piece.entry), piece.entry.value
    first = piece.gives if is_before else piece_of(item).gives
    word = "sequence" if first == "condition" else "steps"
    return rewriting.put(item, _pair(word, item, piece, is_before).value), piece.entry.value


def _pair(word: str, item: Item, piece: Piece, is_before: bool) -> Entry:
    """Makes a word that holds the item and the piece, for a place that takes only one."""
    entries = (Entry(item.node or syntax.EMPTY), piece.entry.under(None))
    both = syntax.Collection(False, entries[::-1] if is_before else entries, word == "all_of")
    return Entry(syntax.mapping([(word, both)]))


def _insert(piece: Piece, collection: Item, index: int) -> tuple[File, Node] | None:
    kind, entry = collection.element_kind, piece.entry
    if kind is None or collection.field:
        return None
    if collection.kind.shape is Shape.MAPPING:
        if not (entry.key and kind.label == piece.gives):
            return None
        name = values.unused_name(entry.key.value, [e.name for e in collection.elements], "_")
        return rewriting.insert(collection, index, entry.under(scalar(name))), entry.value
    if kind.label in _RUNNERS and piece.gives in _NODES:
        name = (piece.name or kind.label).replace("_", " ").capitalize()
        entry = Entry(values.named_part(kind.label, name, entry))
    elif not _takes(kind, piece):
        return None
    entry = _named_apart(entry, collection)
    return rewriting.insert(collection, index, entry.under(None)), entry.value


def _named_apart(entry: Entry, collection: Item) -> Entry:
    """Gives a part a name that its new siblings do not have."""
    pairs, kind = syntax.as_mapping(entry.value), collection.element_kind
    index = pairs.index_of("name") if pairs and kind and kind.part else None
    if pairs is None or index is None:
        return entry
    name = getattr(pairs.entries[index].value, "value", "")
    free = values.unused_name(name, [each.arguments["name"].text for each in collection.elements])
    if free == name:
        return entry
    return entry.holding(pairs.replaced(index, pairs.entries[index].holding(scalar(free))))


def fill(slot: Item, entry: Entry) -> File:
    """Puts an entry's value in a slot, which keeps its own comments and gains the entry's."""
    own = slot.entry or Entry(entry.value)
    lead = (*own.lead, *entry.lead, *syntax.comments_in(entry.comment * bool(own.comment)))
    merged = replace(own.holding(entry.value), lead=lead, comment=own.comment or entry.comment)
    return rewriting.put_entry(slot, merged)
