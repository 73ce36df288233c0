"""A behaviour file's syntax tree, read by the words' signatures.

Unlike the grammar, this accepts any YAML, so that a file with mistakes can be shown and mended.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from daisy.decision.reserved_words import RESERVED_WORDS
from daisy.decision.words import GIVES, WORDS
from daisy.editor import schema
from daisy.editor.schema import Kind, Parameter, Shape, Signature
from daisy.editor.yaml_text.syntax import (
    Collection,
    Entry,
    Node,
    Position,
    Scalar,
    as_mapping,
    as_sequence,
    is_empty,
)
from daisy.scripting.fields import Field
from daisy.scripting.files.grammar import FITS
from daisy.scripting.files.parts import spells_number


class EditError(ValueError):
    """An edit that cannot be made. Its message is for the user."""


@dataclass(frozen=True)
class Context:
    """What the Commander's role or script adds to a file's words."""

    fields: Mapping[str, Field] = field(default_factory=dict)
    leaves: Mapping[str, Signature] = field(default_factory=dict)


class Item:
    """One place in a file, which may be empty.

    Its `id` is the path of argument names and indices that leads to it, such as
    "behaviour/children/2/do". An id does not depend on the form in which a word is written.
    """

    def __init__(self, parent: Item | None, step: str, kind: Kind, entry: Entry | None) -> None:
        self.parent, self.step, self.kind, self.entry = parent, step, kind, entry
        self.node = None if entry is None or is_empty(entry.value) else entry.value
        self.id: str = f"{parent.id}/{step}".lstrip("/") if parent else ""
        self.file: File = parent.file if parent else self  # type: ignore[assignment]

    @property
    def name(self) -> str:
        """The name of the argument, or the key of the mapping's entry."""
        is_keyed = self.parent and self.parent.kind.shape is Shape.MAPPING
        return self.entry.key.value if is_keyed and self.entry and self.entry.key else self.step

    @property
    def text(self) -> str:
        return self.node.value if isinstance(self.node, Scalar) else ""

    @property
    def field(self) -> str:
        """The name after `$`, if the item reads a field or a subtree's parameter."""
        is_bare = isinstance(self.node, Scalar) and self.node.is_bare
        return self.text[1:] if is_bare and self.text.startswith("$") else ""

    @property
    def written_at(self) -> Position | None:
        """Where its word, or else its value, stands in the text that was read."""
        call = as_mapping(self.node) if self.word else None
        node = call.entries[0].key if call else self.node
        return node.at if node else None

    @property
    def is_point(self) -> bool:
        listed = as_sequence(self.node)
        first = listed.entries[0].value if listed and listed.entries else None
        is_numeric = isinstance(first, Scalar) and spells_number(first.value)
        return is_numeric and self.kind.label in ("place", "value", "any")

    @cached_property
    def word(self) -> str:
        """The name of the word that stands here, known or not, or ""."""
        node, label = self.node, self.kind.label
        if self.kind.shape is not Shape.VALUE or self.field:
            return ""
        if isinstance(node, Collection):
            key = node.entries[0].key if node.entries else None
            return key.value if key else ""
        if node is None or reads_as_text(node.value, self.kind):
            return ""
        if label == "flag" and node.is_bare and node.value in self.file.context.leaves:
            return node.value
        if label in ("value", "flag"):
            return node.value * (node.is_bare and GIVES.get(node.value) in FITS[label])
        is_name = node.is_bare and node.value[0].isalpha() and not spells_number(node.value)
        return node.value * (label != "number" or is_name)

    @cached_property
    def signature(self) -> Signature | None:
        return self.file.look_up(self.word, self.kind) if self.word else self.kind.part

    @property
    def written_arguments(self) -> Entry | None:
        """The entry that holds a word's or a part's arguments, in whichever form."""
        if self.kind.part:
            return self.entry if self.node else None
        call = as_mapping(self.node)
        return call.entries[0] if call and call.entries and self.word else None

    @cached_property
    def named_arguments(self) -> Collection | None:
        """The mapping of arguments. None if there are none, or one stands without its name."""
        held = self.written_arguments
        pairs = as_mapping(held.value if held else None)
        return pairs if pairs and self.signature and self.reads_as_named(pairs) else None

    def reads_as_named(self, pairs: Collection) -> bool:
        """Returns whether a mapping would be this item's arguments, and not its first one."""
        names = self.signature.parameters if self.signature else {}
        keys = [entry.key.value for entry in pairs.entries if entry.key]
        if self.kind.label == "subtree":
            return any(key in names for key in keys)
        if self.kind.part and self.kind.label != "consideration":
            return True
        if len(keys) != 1 or keys[0] in names:
            return True
        first = next((each.kind.element or each.kind for each in names.values()), schema.TEXT)
        fits = first.shape is Shape.VALUE and GIVES.get(keys[0]) in FITS[first.label]
        leaf = self.file.context.leaves.get(keys[0])
        fits |= bool(leaf and leaf.group == schema.GDSCRIPT)
        return not (fits or keys[0] in RESERVED_WORDS or keys[0] in self.file.subtrees)

    @property
    def first_parameter(self) -> str:
        """The parameter whose argument may be written without its name, or ""."""
        if self.signature is None or self.kind.part:
            return self.signature.alone if self.signature else ""
        names = list(self.signature.parameters)
        return "" if names in ([], ["name"]) else names[0]

    @cached_property
    def arguments(self) -> dict[str, Item]:
        """An item for each parameter, whether or not its argument is given."""
        if self.signature is None:
            return {}
        named, held = self.named_arguments, self.written_arguments
        if named:
            given = {entry.key.value: entry for entry in named.entries[::-1] if entry.key}
        else:
            given = {self.first_parameter: Entry(held.value)} if held else {}
        kinds = {name: each.kind for name, each in self.signature.parameters.items()}
        if self.signature.gives == "like its child" and not self.kind.is_behaviour:
            kinds[self.first_parameter] = schema.CONDITION
        return {name: Item(self, name, kind, given.get(name)) for name, kind in kinds.items()}

    @property
    def element_kind(self) -> Kind | None:
        """The kind of its elements, if the item is a list or a mapping."""
        if self.kind.label in ("route", "points", "value") and as_sequence(self.node):
            each = schema.ANYTHING if self.kind.label == "value" else schema.PLACE
            return None if self.is_point else each
        is_parameter = self.field and self.kind.element != Kind(Shape.VALUE, "text")
        return None if is_parameter else self.kind.element

    @cached_property
    def elements(self) -> list[Item]:
        kind, node = self.element_kind, self.node
        if kind is None or node is None:
            return []
        entries: tuple[Entry, ...] = (Entry(node),)  # a single item may stand without its list
        if self.kind.shape is Shape.MAPPING:
            entries = keyed(node).entries
        elif listed := as_sequence(node):
            entries = listed.entries
        return [Item(self, str(index), kind, entry) for index, entry in enumerate(entries)]

    @property
    def is_element(self) -> bool:
        return self.parent is not None and self.parent.element_kind is not None

    @property
    def children(self) -> list[Item]:
        return self.elements or list(self.arguments.values())

    def walk(self) -> Iterator[Item]:
        """Yields the item and all that is written within it, outermost first."""
        due = [self]
        while due:
            item = due.pop()
            yield item
            due += [child for child in item.children[::-1] if child.entry]

    def ancestors(self) -> Iterator[Item]:
        """Yields the item, and then those that hold it."""
        item: Item | None = self
        while item:
            yield item
            item = item.parent

    def enclosing(self, label: str) -> Item | None:
        """Returns the nearest word or part of that name that holds the item, or is the item."""
        return next((each for each in self.ancestors() if each.title == label), None)

    @property
    def title(self) -> str:
        """The name of the word, or of the kind of part."""
        return self.kind.label if self.kind.part else self.word


class File(Item):
    def __init__(self, root: Node, context: Context) -> None:
        super().__init__(None, "", schema.FILE, Entry(root))
        self.root, self.context = root, context
        self._signatures: dict[str, Signature] = {}

    def at(self, path: str) -> Item:
        item: Item = self
        for step in filter(None, path.split("/")):
            if step in item.arguments:
                item = item.arguments[step]
            elif step.isdecimal() and int(step) < len(item.elements):
                item = item.elements[int(step)]
            else:
                raise EditError("That part of the behaviour is no longer there.")
        return item

    def ids_of(self, earlier: File, ids: Sequence[str]) -> list[str]:
        """Returns the ids that items of an earlier file have in this edit of it."""
        if not ids:
            return []
        wanted = [item for item in earlier.walk() if item.id in ids and item.node]
        # An item that has been moved or changed still has its position in the earlier text.
        now = {(item.kind, item.written_at): item.id for item in list(self.walk())[::-1]}
        found = (now.get((item.kind, item.written_at)) for item in wanted)
        return list(filter(None, found))

    @cached_property
    def subtrees(self) -> dict[str, Item]:
        return {item.name: item for item in self.arguments["subtrees"].elements}

    @cached_property
    def exports(self) -> dict[str, Item]:
        return {item.name: item for item in self.arguments["exports"].elements}

    def look_up(self, name: str, kind: Kind) -> Signature | None:
        """Finds a name as the grammar does: among subtrees, then leaves, then words."""
        if kind.is_node and name in self.subtrees:
            return self._subtree_signature(name)
        leaf = self.context.leaves.get(name)
        if leaf and (kind.is_node or leaf.gives == "condition"):
            return leaf
        return schema.word_signature(name) if name in WORDS else None

    def _subtree_signature(self, name: str) -> Signature:
        """A parameter takes what may stand where the subtree first uses it."""
        if name in self._signatures:
            return self._signatures[name]
        subtree = self.subtrees[name]
        notes = " ".join(each.lstrip("# ") for each in subtree.entry.lead) if subtree.entry else ""
        parameters = {
            each.name: Parameter(each.name, schema.ANYTHING, "", not each.node, each.text or None)
            for each in subtree.arguments["parameters"].elements
        }
        # A subtree that contains itself finds this draft.
        self._signatures[name] = draft = Signature(
            name, "behaviour", schema.SUBTREES, notes or "A subtree of this file.", parameters
        )
        body = Item(subtree, "do", schema.BEHAVIOUR, subtree.arguments["do"].entry)
        for use in list(body.walk())[::-1] if parameters else ():
            if use.field in parameters:
                parameters[use.field] = replace(parameters[use.field], kind=use.kind)
        is_test = body.signature and body.signature.gives in ("condition", "like its child")
        self._signatures[name] = replace(draft, gives="condition") if is_test else draft
        return self._signatures[name]


def reads_as_text(word: str, kind: Kind) -> bool:
    """Returns whether a word needs a colon after it, where that kind is wanted."""
    return kind.label == "text" or (kind.label == "value" and word not in RESERVED_WORDS)


def keyed(node: Node | None) -> Collection:
    """Reads a mapping. A subtree's parameters may be a list of names instead."""
    if pairs := as_mapping(node):
        return pairs
    listed = as_sequence(node) or Collection(False, (Entry(node),) if node else ())
    entries = [
        replace(entry, key=entry.value, value=Scalar("", ""), source=(), gap=" ")
        for entry in listed.entries
        if isinstance(entry.value, Scalar)
    ]
    return replace(listed, is_mapping=True, entries=tuple(entries), source="")
