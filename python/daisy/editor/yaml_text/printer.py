"""Writes a syntax tree as text. What has not been changed is copied from its source."""

import re
from collections.abc import Iterable

from daisy.editor.yaml_text.parser import Parsed
from daisy.editor.yaml_text.syntax import (
    Collection,
    Entry,
    Node,
    Scalar,
    comments_in,
    scalar,
)

INDENT = 2
WIDTH = 100
"""A line of brackets that gains an entry and would pass this column is written as a block."""

_FLOW_PUNCTUATION = re.compile(r"[][{},?\n]|^:")


def text_of(parsed: Parsed) -> str:
    root = parsed.root
    if isinstance(root, Scalar) or (root.is_flow and not _needs_block(root)):
        return parsed.head + _inline(root, 0) + parsed.tail
    margin = next((entry.margin for entry in root.entries if entry.margin is not None), 0)
    return parsed.head + "\n".join(_block(root, margin)) + parsed.tail


def _block(node: Collection, margin: int) -> list[str]:
    lines: list[str] = []
    for entry in node.entries:
        shift = margin - (margin if entry.margin is None else entry.margin)
        lines += _shifted(entry.above, shift)
        lines += [" " * margin + each for each in comments_in(entry.before or "", *entry.lead)]
        lines += _entry(entry, margin, shift)
    return [*lines, *(" " * margin + each for each in comments_in(node.tail)), *node.below]


def _entry(entry: Entry, margin: int, shift: int) -> list[str]:
    pad = " " * margin
    if entry.source:
        return [pad + entry.source[0], *_shifted(entry.source[1:], shift)]
    head, value = pad + (f"{entry.key.source}:" if entry.key else "-"), entry.value
    notes = [pad + each for each in comments_in(entry.gap)]
    if isinstance(value, Collection) and _is_block(value, entry, len(head)):
        if entry.key or entry.indent is not None:
            least = int(value.is_mapping or not entry.key)  # a list may stand level with its key
            indent = INDENT if entry.indent is None else max(entry.indent, least)
            return [*notes, head + entry.comment, *_block(value, margin + indent)]
        gap = " " if "\n" in entry.gap else entry.gap
        return notes + _compact(value, head + gap, entry.comment)
    text = _inline(value, margin)
    if not text:
        return [*notes, head + entry.comment]
    lines = (head + _moved(entry.gap, shift) + text).split("\n")
    lines[entry.gap.count("\n") if text[0] in "|>" else -1] += entry.comment
    return [*lines, *(value.below if isinstance(value, Collection) else ())]


def _compact(value: Collection, head: str, comment: str) -> list[str]:
    """Writes a block that begins on its dash's line. Its first comments go above the dash."""
    lines, pad = _block(value, len(head)), " " * head.index("-")
    first = next(at for at, line in enumerate(lines) if line.strip()[:1] not in ("", "#"))
    above = [pad + each for each in comments_in(*lines[:first], comment)]
    return [*above, head + lines[first][len(head) :], *lines[first + 1 :]]


def _is_block(node: Collection, holder: Entry, column: int) -> bool:
    if node.source or not node.entries:
        return False
    if node.is_flow is False or _needs_block(node):
        return True
    if node.is_flow is None and node.is_mapping and len(node.entries) == 1 and not holder.key:
        return True
    return not node.spans_lines and _has_grown(node) and column + len(_flow(node, 0)) >= WIDTH


def _has_grown(node: Node) -> bool:
    if isinstance(node, Scalar) or node.source:
        return False
    return any(entry.before is None or _has_grown(entry.value) for entry in node.entries)


def _needs_block(node: Node) -> bool:
    """Returns whether the node would lose comments, or be hard to read, within brackets."""
    if isinstance(node, Scalar) or node.source:
        return False
    if node.spans_lines or not node.entries:
        return _has_block_comments(node)
    if node.is_flow is False and (len(node.entries) > 1 or not node.is_mapping):
        return True
    return _has_block_comments(node) or any(_needs_block(each.value) for each in node.entries)


def _has_block_comments(node: Node) -> bool:
    if isinstance(node, Scalar) or node.source:
        return False
    return bool(node.below) or any(
        comments_in(*entry.above, *entry.lead, entry.comment) or _has_block_comments(entry.value)
        for entry in node.entries
    )


def _inline(node: Node, margin: int) -> str:
    if isinstance(node, Scalar):
        return _moved(node.source, margin - node.margin)
    return _flow(node, margin)


def _flow(node: Node, margin: int) -> str:
    if isinstance(node, Scalar):
        is_unfit = _FLOW_PUNCTUATION.search(node.source) if node.is_bare else "\n" in node.source
        return scalar(node.value, quoted=True).source if is_unfit else node.source
    shift = margin - node.margin
    if node.source:
        return _moved(node.source, shift)
    befores = [entry.before for entry in node.entries[1:] if entry.before is not None]
    usual = next((each for each in befores if "#" not in each), " ")
    parts = []
    for index, entry in enumerate(node.entries):
        before = entry.before if entry.before is not None else usual * bool(index)
        key = f"{_flow(entry.key, margin)}:{_moved(entry.gap, shift)}" if entry.key else ""
        value = _flow(entry.value, margin) or ("" if entry.key else "~")
        parts.append(_moved(before or " " * bool(index), shift) + key + value)
    tail = _moved(node.tail if parts else node.tail.removeprefix(","), shift)
    return ("{%s}" if node.is_mapping else "[%s]") % (",".join(parts) + tail)


def _moved(text: str, shift: int) -> str:
    first, *rest = text.split("\n")
    return "\n".join([first, *_shifted(rest, shift)])


def _shifted(lines: Iterable[str], shift: int) -> list[str]:
    if shift >= 0:
        return [" " * shift + line if line else line for line in lines]
    return [line[min(-shift, len(line) - len(line.lstrip(" "))) :] for line in lines]


def snippet(entry: Entry) -> str:
    """Writes an entry as a list of one item, which is how the clipboard holds it."""
    return "\n".join([*_block(Collection(False, (entry.under(None),), False), 0), ""])
