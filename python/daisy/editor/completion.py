"""What can be typed at the caret of the text view."""

import re
from contextlib import suppress

from daisy.decision.origins import DefinitionError
from daisy.editor import choices
from daisy.editor.choices import Names
from daisy.editor.document import Document, context_of
from daisy.editor.items import File, Item
from daisy.editor.schema import BEHAVIOUR, Shape
from daisy.editor.yaml_text import syntax

_MARKER = "daisy_caret"
_OPENERS = re.compile(r"[][{}]")


def complete(before: str, after: str, script: type, known: Names) -> list[str]:
    """Lists what fits between two texts. The addon narrows that to what has been typed.

    The unfinished name is replaced by a marker, and the file says what is wanted in its place.
    """
    line, _, rest = after.partition("\n")
    start = re.sub(r"\$?\w*$", "", before) + _MARKER
    end = re.sub(r"^\w*", "", line)
    for ending in (end, ": " + end, end + _closers(start), ": " + end + _closers(start)):
        for following in (rest, ""):
            with suppress(DefinitionError, ExceptionGroup):
                if found := _at_marker(
                    Document(f"{start}{ending}\n{following}", script).file, known
                ):
                    return list(dict.fromkeys(found))
    empty = File(syntax.mapping([]), context_of(script))
    if re.search(r"(^|\n)\w*$", before):
        return [f"{name}: " for name in empty.arguments]
    return [each.name for each in choices.words_for(empty, BEHAVIOUR)]


def _closers(text: str) -> str:
    """Returns the brackets that would close those that are open on the last line."""
    open_: list[str] = []
    for each in _OPENERS.findall(text.rpartition("\n")[2]):
        open_ = [*open_, {"[": "]", "{": "}"}[each]] if each in "[{" else open_[:-1]
    return "".join(open_[::-1])


def _at_marker(file: File, known: Names) -> list[str]:
    for item in list(file.walk())[::-1]:
        named = item.named_arguments
        if named and named.get(_MARKER):
            missing = [f"{name}: " for name, each in item.arguments.items() if not each.entry]
            first = item.arguments.get(item.first_parameter) if len(named.entries) == 1 else None
            return missing + (_words(first) if first and not first.element_kind else [])
        if item.name == _MARKER and item.parent and item.parent.kind.names:
            return _others(choices.names_for(item, item.parent.kind.names, known))
        if _MARKER in (item.text, item.word):
            return _for_value(item, known)
    return []


def _for_value(item: Item, known: Names) -> list[str]:
    kind, parent = item.kind, item.parent
    found = [*kind.choices, *["true", "false"] * (kind.label == "flag")]
    if kind.names:
        found += _others(choices.names_for(item, kind.names, known))
    if kind.shape is Shape.VALUE:
        found += [f"${name}" for name in choices.fields_for(item)]
        found += _words(item) if kind.label != "text" else []
    if parent and parent.element_kind and not syntax.as_sequence(parent.node):
        parent = parent.parent
    for each in (item if kind.part else None, parent):  # it may be the name of an argument
        if each and not each.named_arguments and not each.element_kind:
            found += [f"{name}: " for name in each.arguments]
    return found


def _words(item: Item) -> list[str]:
    return [each.name for each in choices.words_for(item.file, item.kind)]


def _others(names: list[str]) -> list[str]:
    return [name for name in names if name != _MARKER]
