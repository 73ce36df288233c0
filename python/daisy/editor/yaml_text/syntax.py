"""YAML as a tree that remembers its comments and layout. An edit copies, and changes no node."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

Position = tuple[int, int]
"""A line from 1 and a column from 0, as in an `ExactOrigin`."""

_SAFE = re.compile(r"[\w$][\w .!?'/()+-]*(?<! )|[-+.]\w[\w.+-]*")
_UNPRINTABLE = re.compile("[\x7f-\xa0\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_COMMENT = re.compile(r"#.*")


@dataclass(slots=True, eq=False)
class Scalar:
    value: str
    source: str
    """As it is written, with any quotes."""
    is_bare: bool = True
    at: Position | None = None
    margin: int = 0
    """The column of the block entry in which `source` was written."""


@dataclass(slots=True, eq=False)
class Entry:
    """An item of a list, or a key with its value."""

    value: Node
    key: Scalar | None = None
    above: tuple[str, ...] = ()
    """Blank lines and loose comments above it. They stay in place if it goes."""
    lead: tuple[str, ...] = ()
    """The comments directly above it, without their indentation. They go where it goes."""
    comment: str = ""
    """The rest of its line."""
    gap: str = " "
    """What stands between its colon or dash and its value, unless that is a block below."""
    indent: int | None = None
    """How far its value is indented, if that is a block below it."""
    before: str | None = None
    """Within brackets: the spaces, line breaks and comments before it."""
    margin: int | None = None
    """Its column in the source."""
    source: tuple[str, ...] = ()
    """Its lines, from its key or dash on. Empty once it has been changed."""

    def holding(self, value: Node) -> Entry:
        return replace(self, value=value, source=())

    def under(self, key: Scalar | None) -> Entry:
        """Returns the entry for another place, with its own comments and another key or none."""
        lead = (*self.lead, *comments_in(self.gap))
        return Entry(self.value, key, lead=lead, comment=self.comment)

    def renamed(self, key: str) -> Entry:
        return replace(self, key=scalar(key), source=())


@dataclass(slots=True, eq=False)
class Collection:
    is_mapping: bool
    entries: tuple[Entry, ...]
    is_flow: bool | None = None
    """Whether it stands in brackets. None leaves that to the printer."""
    at: Position | None = None
    margin: int = 0
    source: str = ""
    """Its text, if it stands in brackets and has not been changed."""
    tail: str = ""
    """What stands before its closing bracket."""
    spans_lines: bool = False
    below: tuple[str, ...] = ()
    """Loose comments that were above a last entry which has been removed."""

    def index_of(self, key: str) -> int | None:
        keys = (entry.key and entry.key.value for entry in self.entries)
        return next((index for index, each in enumerate(keys) if each == key), None)

    def get(self, key: str) -> Entry | None:
        index = self.index_of(key)
        return None if index is None else self.entries[index]

    def replaced(self, index: int, entry: Entry) -> Collection:
        return self._of(*self.entries[:index], entry, *self.entries[index + 1 :])

    def inserted(self, index: int, entry: Entry) -> Collection:
        return self._of(*self.entries[:index], entry, *self.entries[index:])

    def without(self, index: int) -> Collection:
        gone, rest = self.entries[index], list(self.entries[index + 1 :])
        loose, before = gone.above if comments_in(*gone.above) else (), gone.before or ""
        changed = self
        if rest:
            if "#" in before:
                before += (rest[0].before or "").lstrip()
            is_inherited = "#" in before or (index == 0 and "#" not in (rest[0].before or ""))
            rest[0] = replace(
                rest[0],
                above=(*loose, *rest[0].above),
                before=before if is_inherited else rest[0].before,
            )
        else:
            tail = before + self.tail.lstrip(", ") if "#" in before else self.tail
            changed = replace(self, below=(*loose, *self.below), tail=tail)
        return changed._of(*self.entries[:index], *rest)

    def _of(self, *entries: Entry) -> Collection:
        return replace(self, entries=entries, source="")


Node = Scalar | Collection

EMPTY = Scalar("", "")


def scalar(value: str, quoted: bool = False) -> Scalar:
    """Makes a scalar, in quotes if it needs them or `quoted` asks for them."""
    if not quoted and _SAFE.fullmatch(value) and value != "null":
        return Scalar(value, value)
    source = json.dumps(value, ensure_ascii=False)
    return Scalar(value, _UNPRINTABLE.sub(lambda m: f"\\u{ord(m[0]):04x}", source), False)


def mapping(pairs: Iterable[tuple[str, Node]], is_flow: bool | None = None) -> Collection:
    return Collection(True, tuple(Entry(value, scalar(key)) for key, value in pairs), is_flow)


def sequence(values: Iterable[Node], is_flow: bool | None = None) -> Collection:
    return Collection(False, tuple(map(Entry, values)), is_flow)


def is_empty(node: Node | None) -> bool:
    return node is None or (
        isinstance(node, Scalar) and node.is_bare and node.value in ("", "~", "null")
    )


def as_mapping(node: Node | None) -> Collection | None:
    return node if isinstance(node, Collection) and node.is_mapping else None


def as_sequence(node: Node | None) -> Collection | None:
    return node if isinstance(node, Collection) and not node.is_mapping else None


def says_the_same(one: Node | None, other: Node | None) -> bool:
    """Compares two nodes, whatever their layout."""
    if isinstance(one, Scalar) and isinstance(other, Scalar):
        is_equal = one.value.rstrip("\n") == other.value.rstrip("\n")
        return is_equal or (is_empty(one) and is_empty(other))
    if not (isinstance(one, Collection) and isinstance(other, Collection)):
        return one is other
    return (one.is_mapping, len(one.entries)) == (other.is_mapping, len(other.entries)) and all(
        says_the_same(a.key, b.key) and says_the_same(a.value, b.value)
        for a, b in zip(one.entries, other.entries, strict=True)
    )


def comments_in(*texts: str) -> list[str]:
    """Returns the comments in texts that hold nothing else but white space and punctuation."""
    return [found for text in texts for found in _COMMENT.findall(text)]


def comments_of(node: Node) -> Iterator[str]:
    if isinstance(node, Collection):
        for entry in node.entries:
            yield from comments_in(entry.before or "", *entry.above, *entry.lead)
            yield from comments_in(entry.gap, entry.comment)
            yield from comments_of(entry.value)
        yield from comments_in(node.tail, *node.below)
