"""Adds to PyYAML's nodes the text that lies between them."""

import re
from typing import NamedTuple

import yaml

from daisy.editor.yaml_text.syntax import Collection, Entry, Node, Scalar

_BLANKS = re.compile(
    r"(?:\s+|#.*|&\S+(?= *(?:#.*)?\n))*"
)  # an anchor means nothing without aliases
_COLON = re.compile(r"\s*:?")
_COMMA = re.compile(r"^((?:\s|#.*\n)*),")


class Parsed(NamedTuple):
    head: str
    """What stands before the root, such as the file's opening comment."""
    root: Node
    tail: str


def parse(text: str, root: yaml.Node) -> Parsed:
    """`root` is what PyYAML has composed from `text`, whose lines end in a line feed alone."""
    start = root.start_mark.index
    if _is_block(root) and not text[text.rfind("\n", 0, start) + 1 : start].strip():
        start -= root.start_mark.column
    node, end = _Parser(text).node(root, start, 0)
    return Parsed(text[:start], node, text[end:])


def _is_block(node: yaml.Node) -> bool:
    return isinstance(node, yaml.CollectionNode) and not node.flow_style


class _Parser:
    """Each method returns what it has read, and the index at which that ends."""

    def __init__(self, text: str) -> None:
        self.text = text

    def node(self, node: yaml.Node, after: int, margin: int) -> tuple[Node, int]:
        """Reads a node. A block collection takes in the comments from the index `after` on."""
        if isinstance(node, yaml.ScalarNode):
            return self._scalar(node, margin)
        return self._block(node, after) if _is_block(node) else self._flow(node, margin)

    def _scalar(self, node: yaml.Node, margin: int) -> tuple[Scalar, int]:
        mark = node.start_mark
        source = self.text[mark.index : node.end_mark.index].rstrip()
        value = node.value if isinstance(node, yaml.ScalarNode) else source  # a key may be a list
        is_bare = not getattr(node, "style", None)
        found = Scalar(value, source, is_bare, (mark.line + 1, mark.column), margin)
        return found, mark.index + len(source)

    def _block(self, node: yaml.Node, after: int) -> tuple[Collection, int]:
        is_mapping, entries = isinstance(node, yaml.MappingNode), []
        for each in node.value:
            key, value = each if is_mapping else (None, each)
            entry, after = self._block_entry(key, value, after)
            entries.append(entry)
        at = node.start_mark.line + 1, node.start_mark.column
        return Collection(is_mapping, tuple(entries), False, at), after

    def _block_entry(
        self, key_node: yaml.Node | None, value_node: yaml.Node, after: int
    ) -> tuple[Entry, int]:
        text, start = self.text, self._skip(_BLANKS, after)
        margin = self._column(start)
        key, head_end = None, start + 1
        if key_node:
            key, head_end = self._scalar(key_node, margin)
            head_end = self._skip(_COLON, head_end)
        above = text[after:start].split("\n")[int(self._column(after) > 0) : -1]
        lead: list[str] = []
        while above and above[-1].startswith(" " * margin + "#"):
            lead.insert(0, above.pop()[margin:])
        head_line_end = self._line_end(head_end)
        is_block = _is_block(value_node)
        value_start = self._skip(_BLANKS, head_end) if is_block else value_node.start_mark.index
        is_later = is_block and value_start > head_line_end
        value, end = self.node(value_node, head_line_end if is_later else head_end, margin)
        end = max(end, head_end)
        comment = text[head_end:head_line_end] if is_later else ""
        if not is_block:
            comment = text[end : self._line_end(end)]
        end = self._line_end(end)
        entry = Entry(
            value,
            key,
            tuple(above),
            tuple(lead),
            comment,
            gap=" " if is_later else text[head_end:value_start] or " ",
            indent=self._column(value_start) - margin if is_later else None,
            margin=margin,
            source=tuple(text[start:end].split("\n")),
        )
        return entry, end

    def _flow(self, node: yaml.Node, margin: int) -> tuple[Collection, int]:
        text, mark, is_mapping = self.text, node.start_mark, isinstance(node, yaml.MappingNode)
        first_key = node.value[0][0] if is_mapping and node.value else None
        has_brackets = not (first_key and first_key.start_mark.index == mark.index)  # not [a: b]
        end, entries = mark.index + has_brackets, []
        for each in node.value:
            key_node, value_node = each if is_mapping else (None, each)
            before = _COMMA.sub(r"\1", text[end : (key_node or value_node).start_mark.index])
            key, key_end = self._scalar(key_node, margin) if key_node else (None, end)
            value, end = self.node(value_node, end, margin)
            gap = text[self._skip(_COLON, key_end) : value_node.start_mark.index] if key else ""
            if value_node.start_mark.index == end and text[end] == " ":  # as in {place: , pace: }
                end += 1
            entries.append(Entry(value, key, gap=gap or " ", before=before))
        tail = text[end : node.end_mark.index - 1] if has_brackets else ""
        end = node.end_mark.index if has_brackets else end
        source = text[mark.index : end]
        found = Collection(
            is_mapping,
            tuple(entries),
            True,
            (mark.line + 1, mark.column),
            margin,
            source if has_brackets else "",
            tail,
            "\n" in source,
        )
        return found, end

    def _skip(self, pattern: re.Pattern[str], index: int) -> int:
        found = pattern.match(self.text, index)
        return found.end() if found else index

    def _column(self, index: int) -> int:
        return index - self.text.rfind("\n", 0, index) - 1

    def _line_end(self, index: int) -> int:
        end = self.text.find("\n", index)
        return len(self.text) if end < 0 else end
