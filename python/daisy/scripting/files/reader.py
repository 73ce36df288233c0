"""From a file's bytes to YAML's nodes, within limits. No object is ever constructed from a tag."""

import re
from typing import Any

import yaml

from daisy.decision.origins import DefinitionError, Origin

MOST_CHARACTERS = 200_000
DEEPEST = 60
"""Maximum nesting of YAML. It allows about half as many levels of behaviours."""

TAB_WIDTHS = (4, 2, 8)
"""Godot's editor saves indentation as tabs, each for 4 spaces unless it is set to another size."""

_INDENT = re.compile(r"(?<![^\r\n])[ \t]+")


def read(file: str, content: bytes | str, tab_width: int = TAB_WIDTHS[0]) -> yaml.Node:
    if len(content) > 4 * MOST_CHARACTERS or len(text := _decode(file, content)) > MOST_CHARACTERS:
        message = f"This file is over the limit of {MOST_CHARACTERS:,} characters. Use subtrees."
        raise DefinitionError(message, Origin(file))
    # Web pages and word processors put these in the place of spaces.
    text = text.replace("\u00a0", " ")
    text, as_saved = _INDENT.sub(lambda found: found[0].expandtabs(tab_width), text), text
    try:
        _check_events(file, text)
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        message = _explain(error) + f" A tab counts as {tab_width} spaces." * (text != as_saved)
        raise DefinitionError(message, Origin(file, mark.line + 1 if mark else 0)) from None
    if root is None:
        raise DefinitionError("This file is empty. Begin with 'behaviour:'.", Origin(file, 1))
    return root


def _decode(file: str, content: bytes | str) -> str:
    try:
        return str(yaml.reader.Reader(content).prefix(len(content))).removesuffix("\0")
    except yaml.reader.ReaderError as error:
        before = content[: error.position]
        line = len(before.split("\n") if isinstance(before, str) else before.split(b"\n"))
        kind = "plain" if error.encoding == "unicode" else error.encoding.upper()
        message = f"This is not {kind} text: {error.reason}. Save it as UTF-8."
        raise DefinitionError(message, Origin(file, line)) from None


def _check_events(file: str, text: str) -> None:
    depth = 0
    event: Any
    for event in yaml.parse(text, yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > DEEPEST:
            message = f"This is nested over {DEEPEST} levels deep. Move a part to subtrees."
        elif type(event) is yaml.AliasEvent:
            message = "Aliases are not read. Put what is shared under subtrees."
        elif getattr(event, "tag", None):
            message = f"Tags are not read. Remove {event.tag}, or use invert for 'not'."
        else:
            continue
        raise DefinitionError(message, Origin(file, event.start_mark.line + 1))


def _explain(error: yaml.MarkedYAMLError) -> str:
    if "'\\t'" in str(error.problem):
        return "YAML does not allow tabs here. Use spaces."
    if "'`'" in str(error.problem):
        return "YAML does not allow backticks here. Remove them."
    began = f" (from line {error.context_mark.line + 1})" if error.context_mark else ""
    problem = ", ".join(filter(None, [(error.context or "") + began, error.problem]))
    return f"This is not valid YAML: {problem}. Check the indentation, colons and brackets."
