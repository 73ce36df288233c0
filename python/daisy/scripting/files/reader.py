"""From a file's bytes to YAML's nodes, within limits. No object is ever constructed from a tag."""

import re
from contextlib import suppress
from typing import Any

import yaml

from daisy.decision.origins import DefinitionError, Origin

MOST_CHARACTERS = 200_000
DEEPEST = 60
"""Maximum nesting of YAML. It allows about half as many levels of behaviours."""

TAB_WIDTHS = (4, 2, 8)
"""Godot's editor saves indentation as tabs, each for 4 spaces unless it is set to another size."""

_INDENT = re.compile(r"(?<![^\r\n])[ \t]+")
_latest: dict[str, yaml.Node | None] = {}  # the editor reads a text, and then has it checked


def read(file: str, content: bytes | str, tab_width: int = TAB_WIDTHS[0]) -> yaml.Node:
    if len(content) > 4 * MOST_CHARACTERS or len(text := decode(file, content)) > MOST_CHARACTERS:
        message = f"This file is over the limit of {MOST_CHARACTERS:,} characters. Use subtrees."
        raise DefinitionError(message, Origin(file))
    text, tabs = with_spaces(text, tab_width), text.count("\t")
    try:
        root = _compose(file, text)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        note = f" A tab counts as {tab_width} spaces." * (text.count("\t") < tabs)
        message = _explain(error) + note
        raise DefinitionError(message, Origin(file, mark.line + 1 if mark else 0)) from None
    if root is None:
        raise DefinitionError("This file is empty. Begin with 'behaviour:'.", Origin(file, 1))
    return root


def with_spaces(text: str, tab_width: int) -> str:
    """Expands the tabs that indent lines."""
    text = text.replace("\u00a0", " ")  # web pages and word processors write these for spaces
    return _INDENT.sub(lambda found: found[0].expandtabs(tab_width), text) if "\t" in text else text


def decode(file: str, content: bytes | str) -> str:
    try:
        return str(yaml.reader.Reader(content).prefix(len(content))).removesuffix("\0")
    except yaml.reader.ReaderError as error:
        before = content[: error.position]
        line = len(before.split("\n") if isinstance(before, str) else before.split(b"\n"))
        kind = "plain" if error.encoding == "unicode" else error.encoding.upper()
        message = f"This is not {kind} text: {error.reason}. Save it as UTF-8."
        raise DefinitionError(message, Origin(file, line)) from None


def read_ahead(text: str) -> None:
    """Parses a text that the editor has written with libyaml, so that `read` need not.

    That is ten times as fast, but it does not refuse the same mistakes, and so reads no other text.
    """
    if yaml.__with_libyaml__:
        with suppress(yaml.YAMLError):
            root = yaml.compose(text, yaml.CBaseLoader)
            if root and _depth_of(root) <= DEEPEST:
                _latest.clear()
                _latest[text] = root


def _depth_of(node: yaml.Node) -> int:
    if isinstance(node, yaml.ScalarNode):
        return 0
    inner = [pair[1] for pair in node.value] if isinstance(node, yaml.MappingNode) else node.value
    return 1 + max(map(_depth_of, inner), default=0)


def _compose(file: str, text: str) -> yaml.Node | None:
    if text not in _latest:
        _latest.clear()
        _latest[text] = _Loader(file, text).get_single_node()
    return _latest[text]


class _Loader(yaml.BaseLoader):
    """Refuses what is over the limits or is not plain data, as soon as it is parsed."""

    def __init__(self, file: str, text: str) -> None:
        super().__init__(text)
        self._file, self._depth = file, 0

    def get_event(self) -> Any:
        event = yaml.parser.Parser.get_event(self)  # type: ignore[no-untyped-call]
        self._depth += isinstance(event, yaml.CollectionStartEvent)
        self._depth -= isinstance(event, yaml.CollectionEndEvent)
        if self._depth > DEEPEST:
            message = f"This is nested over {DEEPEST} levels deep. Move a part to subtrees."
        elif type(event) is yaml.AliasEvent:
            message = "Aliases are not read. Put what is shared under subtrees."
        elif getattr(event, "tag", None):
            message = f"Tags are not read. Remove {event.tag}, or use invert for 'not'."
        else:
            return event
        raise DefinitionError(message, Origin(self._file, event.start_mark.line + 1))


def _explain(error: yaml.MarkedYAMLError) -> str:
    if "'\\t'" in str(error.problem):
        return "YAML does not allow tabs here. Use spaces."
    if "'`'" in str(error.problem):
        return "YAML does not allow backticks here. Remove them."
    began = f" (from line {error.context_mark.line + 1})" if error.context_mark else ""
    problem = ", ".join(filter(None, [(error.context or "") + began, error.problem]))
    return f"This is not valid YAML: {problem}. Check the indentation, colons and brackets."
