"""The page of words, in the groups and the order of the behaviour editor's palette."""

import inspect
from collections.abc import Iterator
from typing import Any

from daisy.decision.words import WORDS, Part, signature_of
from daisy.editor import schema, word_groups
from daisy.editor.schema import Kind, Parameter, Shape, Signature
from tools.reference import docstrings
from tools.reference.links import guide_link
from tools.reference.pages import Entry, Page, Row, Section, table
from tools.reference.python_classes import Verbatim, source_of

_INTRODUCTION = f"""\
Behaviours are built from these words. The behaviour editor's palette has the same groups and the
same help. {guide_link("Building behaviours from words", "guides/words.md")} shows how they fit
together.

Python imports a word from `daisy`, and a
{guide_link("behaviour file", "guides/behaviour-files.md")} uses the same names and arguments:
`flee(distance=20)` is `flee: {{distance: 20}}`. A word that needs
no arguments can stand without brackets. In a file, each behaviour and condition also takes a `name`
for explanations.

An NPC *thinks* when its behaviour is ticked: at once on news, and otherwise twice a second by
default. A condition *holds* when it succeeds. A value is *missing* when there is nothing to give,
as for `hostile` while the NPC knows of none. Units are metres, seconds and degrees."""

_TYPES = {
    "behaviour": "A word that runs, and then succeeds or fails. A condition counts as one.",
    "condition": "A word that holds or does not, at once. An entry or another value also counts, "
    "and holds unless it is missing, false, 0 or empty.",
    "entry": "A knowledge entry: one thing that the NPC has seen, heard or been told of.",
    "place": "A point such as `[4, 0, -2]`, a node, or an entry.",
    "route": "A `Path3D`, a node with a `Path3D` or `Marker3D`s below it, or a list of places.",
    "points": "The candidates of a position query: a word such as `ring`, or a list of places.",
    "criterion": "A test or a score for the points of a position query.",
    "curve": "Maps an input from 0 to 1 to a score from 0 to 1.",
    "value": "Anything that a blackboard can hold.",
    "number, flag, text": "A number, true or false, or a text.",
}
_FIXED_NOTE = """\
An argument of one of these types can be a constant, an exported field such as `$speed`, a word that
gives that type or, in Python, a function of the NPC. An argument whose type says *fixed*, and one
that is the name of something, takes a constant only."""

_LABELS = {"whole": "whole number", "like its child": "behaviour, or a condition if its child is"}
_NAMES = {"key": "blackboard key", "sound": "name of a kind"}


def page() -> Page:
    types = table(("Type", "What it is"), _TYPES.items())
    sections = [Section("Types", text=f"{types}\n\n{_FIXED_NOTE}")]
    for group in word_groups.all_groups():
        words = [WORDS[name] for name in group.words.split()]
        pieces = dict.fromkeys(each for word in words for each in _with_parts(word))
        sections.append(Section(group.title, list(map(entry_of, pieces)), group.introduction))
    return Page("words.md", "Words", _INTRODUCTION, "the words' docstrings", sections=sections)


def entry_of(make: Any) -> Entry:
    """`make` is a word, or the class of a part such as `State`."""
    signature, written = schema.signature_for(make), signature_of(make).parameters
    parameters = [signature.parameters[name] for name in written]
    rows = [
        Row(each.name, (_type_of(each.kind), _default_of(each)), _markdown(each.help, written))
        for each in parameters
    ]
    shown = [
        each.replace(annotation=each.empty, default=_shown(signature.parameters[name]))
        if each.default is not each.empty
        else each.replace(annotation=each.empty)
        for name, each in written.items()
    ]
    return Entry(
        make.__name__,
        f"{make.__name__}{inspect.Signature(shown)}",
        _markdown(signature.help, [make.__name__, *written]),
        source_of(make),
        _sort_of(make, signature),
        columns=("Argument", "Type", "Default", "Meaning"),
        rows=rows,
    )


def _shown(parameter: Parameter) -> Verbatim:
    """Returns a default as a behaviour would write it: a word stands without quotes."""
    default = parameter.default
    is_text = isinstance(default, str) and (parameter.kind.label == "text" or default not in WORDS)
    return Verbatim(f'"{default}"' if is_text else default)


def _with_parts(make: Any) -> Iterator[Any]:
    yield make
    parts = {each.__name__.lower(): each for each in Part.__subclasses__()}
    for parameter in schema.signature_for(make).parameters.values():
        if part := (parameter.kind.element or parameter.kind).part:
            yield from _with_parts(parts[part.name])


def _sort_of(make: Any, signature: Signature) -> str:
    if isinstance(make, type):
        return "In a file, write it as a mapping of its arguments."
    return f"Type: {_LABELS.get(signature.gives, signature.gives)}."


def _type_of(kind: Kind) -> str:
    if kind.part:
        return _markdown(f"`{kind.label.capitalize()}`", ())
    if kind.element:
        element = _type_of(kind.element)
        return f"{element} for each {kind.names}" if kind.names else f"list: {element}"
    if kind.choices:
        return " or ".join(f"`{each}`" for each in kind.choices)
    if kind.names:
        return _NAMES.get(kind.names, f"{kind.names} name")
    return "fixed " * (kind.shape is Shape.FIXED) + _LABELS.get(kind.label, kind.label)


def _default_of(parameter: Parameter) -> str:
    if parameter.is_required:
        return "required"
    return "" if parameter.default in (None, "", ()) else f"`{_shown(parameter)}`".replace('"', "")


def _markdown(text: str, own_names: Any) -> str:
    """Links the names of words, apart from those that mean this word or one of its arguments."""

    def candidates(name: str) -> list[str]:
        return [] if name in own_names else [f"words.{name}", *docstrings.classes_named(name)]

    return docstrings.to_markdown(text, candidates)
