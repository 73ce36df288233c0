"""Puts a value into a file, in the shortest form of each word around it that says the same."""

from dataclasses import replace

from daisy.editor.items import EditError, File, Item, keyed, reads_as_text
from daisy.editor.schema import Shape
from daisy.editor.yaml_text import syntax
from daisy.editor.yaml_text.syntax import EMPTY, Collection, Entry, Node, Scalar, scalar

_SECTIONS = ("version", "exports", "subtrees", "behaviour")


def put(item: Item, node: Node | None) -> File:
    """Returns the file with `node` in the item's place, whose comments stay. None removes it."""
    return put_entry(item, (item.entry or Entry(node)).holding(node) if node else None)


def put_entry(item: Item, entry: Entry | None) -> File:
    parent = item.parent
    if parent is None:
        return File(entry.value if entry else EMPTY, item.file.context)
    if item.is_element:
        return put(parent, _with_element(parent, int(item.step), entry))
    return put(parent, with_argument(parent, item.step, entry))


def insert(collection: Item, index: int, entry: Entry) -> File:
    """Returns the file with one more element in a list or a mapping."""
    return put(collection, elements_of(collection).inserted(index, entry))


def elements_of(item: Item) -> Collection:
    """Returns a list's or a mapping's node in its full form, which may be new and empty."""
    if item.field and not item.elements:
        raise EditError(f"This list is ${item.field}. Change it where the subtree is used.")
    is_mapping, each = item.kind.shape is Shape.MAPPING, item.element_kind
    found = keyed(item.node) if is_mapping else syntax.as_sequence(item.node)
    if found and (found.entries or any(syntax.comments_of(found))):
        return found
    is_long = bool(each and (each.is_behaviour or each.part))
    entries = (Entry(item.node),) if item.node and not (found or is_mapping) else ()
    return Collection(is_mapping, entries, False if is_long else None)


def _with_element(item: Item, index: int, entry: Entry | None) -> Node | None:
    is_alone = item.kind.shape is Shape.LIST and not syntax.as_sequence(item.node)
    if entry and is_alone and not (syntax.as_sequence(entry.value) or _has_comments(entry)):
        return entry.value
    if entry:
        return elements_of(item).replaced(index, entry)
    rest = elements_of(item).without(index)
    return rest if rest.entries or any(syntax.comments_of(rest)) else None


def with_argument(item: Item, name: str, entry: Entry | None) -> Node:
    """Returns the node of a word or a part with one argument changed, added or removed."""
    if item.signature is None:
        raise EditError(f"Daisy does not know '{item.word}'. Replace it first.")
    first, named = item.first_parameter, item.named_arguments
    alone = None if named else item.arguments[first].entry if first else None
    if not named and (name == first or not (entry or alone)):
        if entry is None or (_can_stand_alone(item, entry.value) and not _has_comments(entry)):
            return _around(item, entry.value if entry else EMPTY)
        alone = None
    if named is None:
        given = [(first, alone.value)] if alone and not syntax.is_empty(alone.value) else []
        is_part = item.kind.label in ("state", "option", "step", "subtree", "file")
        named = syntax.mapping(given, False if is_part else None)
    index = named.index_of(name)
    if entry is None and item.kind.label == "file" and name == "behaviour" and index is not None:
        entry = named.entries[index].holding(EMPTY)
    if entry is None:
        named = named if index is None else named.without(index)
    elif index is None:
        named = _inserted(item, named, entry.under(scalar(name)), _place_for(item, named, name))
    else:
        named = named.replaced(index, replace(entry, key=named.entries[index].key))
    is_needed = named.entries or item.kind.part or any(syntax.comments_of(named))
    return _around(item, named if is_needed else EMPTY)


def _inserted(item: Item, named: Collection, entry: Entry, index: int) -> Collection:
    """A new section of a file stands between blank lines."""
    if item.kind.label == "file" and index < len(named.entries):
        following = named.entries[index]
        named = named.replaced(index, replace(following, above=following.above or ("",)))
        entry = replace(entry, above=("",) * bool(index))
    return named.inserted(index, entry)


def _place_for(item: Item, named: Collection, name: str) -> int:
    """Returns where a new argument goes: before the blocks, which read best at the end."""
    keys = [entry.key.value if entry.key else "" for entry in named.entries]
    if item.kind.label == "file":
        later = _SECTIONS[_SECTIONS.index(name) + 1 :]
    else:
        names = list(item.arguments)
        blocks = [each for each in names if _is_block(item.arguments[each])]
        later = tuple(blocks[blocks.index(name) + 1 :] if name in blocks else blocks)
    return next((index for index, key in enumerate(keys) if key in later), len(keys))


def _is_block(item: Item) -> bool:
    kind = item.kind.element or item.kind
    return kind.is_behaviour or bool(kind.part)


def _can_stand_alone(item: Item, node: Node) -> bool:
    pairs = syntax.as_mapping(node)
    return not (pairs and item.reads_as_named(pairs))


def _has_comments(entry: Entry) -> bool:
    return bool(syntax.comments_in(*entry.lead, entry.comment))


def _around(item: Item, arguments: Node) -> Node:
    """Returns the item's node with other arguments, in whichever form they are."""
    if item.kind.part:
        return arguments
    call = syntax.as_mapping(item.node)
    if call is None:
        word = item.node if isinstance(item.node, Scalar) else scalar(item.word)
        return word if arguments is EMPTY else Collection(True, (Entry(arguments, word),))
    call = call.replaced(0, call.entries[0].holding(arguments))
    is_bare = arguments is EMPTY and len(call.entries) == 1 and not any(syntax.comments_of(call))
    return scalar(item.word) if is_bare and not reads_as_text(item.word, item.kind) else call
