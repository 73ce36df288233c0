"""What each word takes and what its help says, read from its Python definition."""

from __future__ import annotations

import inspect
import re
import types
import typing
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, EnumType
from functools import cache
from typing import Annotated, Any, Literal

from daisy.decision.words import GIVES, WORDS, name_of, signature_of
from daisy.editor.word_groups import title_for
from daisy.scripting.fields import TYPES
from daisy.scripting.files.grammar import FITS
from daisy.scripting.gdscript.annotations import annotation_of
from daisy.scripting.gdscript.catalogue import Leaf


class Shape(Enum):
    VALUE = "value"
    """A constant, a field or a word."""
    FIXED = "fixed"
    """A constant alone."""
    LIST = "list"
    MAPPING = "mapping"
    PART = "part"
    """Named arguments with no word before them, such as a state."""


@dataclass(frozen=True)
class Kind:
    """What may stand in one place of a behaviour file."""

    shape: Shape
    label: str = ""
    """A key of FITS, "whole", "any", or a part's name such as "state"."""
    names: str = ""
    """What its text names, such as "event". For a mapping, what its keys name."""
    choices: tuple[str, ...] = ()
    element: Kind | None = None
    part: Signature | None = None

    @property
    def is_behaviour(self) -> bool:
        return self.shape is Shape.VALUE and self.label == "behaviour"

    @property
    def is_node(self) -> bool:
        """Whether a subtree or a script's leaf may stand here."""
        return self.shape is Shape.VALUE and self.label in ("behaviour", "condition")


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Kind
    help: str = ""
    is_required: bool = False
    default: Any = None


@dataclass(frozen=True, eq=False)
class Signature:
    """A word, a subtree, a script's leaf or a part."""

    name: str
    gives: str
    group: str
    help: str
    parameters: dict[str, Parameter]
    alone: str = ""
    """For a part: the parameter that may stand in its place, with no mapping around it."""


BEHAVIOUR = Kind(Shape.VALUE, "behaviour")
CONDITION = Kind(Shape.VALUE, "condition")
ANYTHING = Kind(Shape.VALUE, "value")
PLACE = Kind(Shape.VALUE, "place")
TEXT = Kind(Shape.FIXED, "text")
NUMBER = Kind(Shape.FIXED, "number")

SUBTREES, LEAVES, GDSCRIPT = "Subtrees", "Role or script", "GDScript"

_FIXED = {str: "text", bool: "flag", int: "whole", float: "number"}
_NAME = Parameter("name", TEXT, "A name of your own, for explanations and the NPC's activity.")
_ARGUMENT = re.compile(r"^    \*?(\w+): (.*(?:\n {5,}.*)*)", re.MULTILINE)


def word_signature(name: str) -> Signature:
    return signature_for(WORDS[name])


def kind_of(annotation: Any) -> Kind:
    base, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if base in (types.UnionType, typing.Union):
        return kind_of(arguments[0])
    if base is Annotated and arguments[0] is str:
        return Kind(Shape.FIXED, "text", arguments[1])
    if base is Annotated and isinstance(arguments[1], EnumType):
        return Kind(Shape.VALUE, "text", choices=tuple(map(str.lower, arguments[1].__members__)))
    if base is Annotated:
        return Kind(Shape.VALUE, arguments[1])
    if base is Literal:
        return Kind(Shape.FIXED, "text", choices=tuple(filter(None, arguments)))
    if base is Sequence:
        return Kind(Shape.LIST, element=kind_of(arguments[0]))
    if base is Mapping:
        names = kind_of(arguments[0]).names
        return Kind(Shape.MAPPING, names=names, element=kind_of(arguments[1]))
    if annotation in _FIXED:
        return Kind(Shape.FIXED, _FIXED[annotation])
    return _part(signature_for(annotation))


def split_help(doc: str | None) -> tuple[str, dict[str, str]]:
    """Returns a docstring's text, and the sentence that its `Args:` has for each parameter."""
    text, _, arguments = inspect.cleandoc(doc or "").partition("\nArgs:\n")
    paragraphs = (" ".join(each.split()) for each in text.strip().split("\n\n"))
    helps = {name: " ".join(each.split()) for name, each in _ARGUMENT.findall(arguments)}
    return "\n\n".join(paragraphs), helps


@cache
def signature_for(make: Any) -> Signature:
    """`make` is a word, or the class of a part."""
    (text, helps), parameters = split_help(make.__doc__), {}
    for name, each in signature_of(make).parameters.items():
        kind, has_default = kind_of(each.annotation), each.default is not each.empty
        is_spread = each.kind is each.VAR_POSITIONAL
        parameters[name] = Parameter(
            name,
            Kind(Shape.LIST, element=kind) if is_spread else kind,
            helps.get(name, ""),
            not (has_default or is_spread),
            _shown_default(each.default) if has_default else None,
        )
    name = make.__name__.lower()
    if isinstance(make, type):
        return Signature(name, name, "", text, parameters, "input" * (name == "consideration"))
    if GIVES[name] in FITS["behaviour"]:
        parameters.setdefault("name", _NAME)
    return Signature(name, GIVES[name], title_for(name), text, parameters)


def leaf_signature(leaf: Leaf) -> Signature:
    parameters = {
        name: Parameter(name, kind_of(annotation_of(each)), each.help, False, each.default)
        for name, each in leaf.settings.items()
    }
    parameters.setdefault("name", _NAME)
    text = leaf.help or f"The class {leaf.class_name} in {leaf.path}."
    return Signature(leaf.name, leaf.gives, GDSCRIPT, text, parameters)


def _shown_default(default: Any) -> Any:
    if isinstance(default, Enum):
        return default.name.lower()
    return name_of(default) if callable(default) else default


def _part(signature: Signature) -> Kind:
    return Kind(Shape.PART, signature.name, part=signature)


def _section(name: str, text: str, alone: str, *parameters: Parameter) -> Kind:
    return _part(Signature(name, name, "", text, {each.name: each for each in parameters}, alone))


EXPORT = _section(
    "export",
    "A field that the Commander shows in the inspector. Words read it as `$name`.",
    "default",
    Parameter(
        "type",
        Kind(Shape.FIXED, "text", choices=tuple(TYPES)),
        "The field's type. Without one, it has the type of its default.",
    ),
    Parameter("default", Kind(Shape.FIXED, "any"), "Its value until the inspector sets another."),
    Parameter("range", Kind(Shape.LIST, element=NUMBER), "Its least value, its most, and a step."),
    Parameter("choices", Kind(Shape.LIST, element=TEXT), "The texts that the inspector offers."),
    Parameter("unit", TEXT, "The unit that the inspector shows after the number, such as m."),
    Parameter("doc", TEXT, "The field's tooltip in the inspector."),
)
SUBTREE = _section(
    "subtree",
    "A word of your own. Use it by its name, anywhere in this file.",
    "do",
    Parameter(
        "parameters",
        Kind(Shape.MAPPING, element=ANYTHING),
        "The subtree's arguments, each with a default if it has one. Words read one as `$name`.",
    ),
    Parameter("do", BEHAVIOUR, "What the subtree runs.", True),
)
FILE = _section(
    "file",
    "A behaviour file.",
    "",
    Parameter("version", Kind(Shape.FIXED, "whole"), "The version of the file's format."),
    Parameter("exports", Kind(Shape.MAPPING, element=EXPORT), "Fields for the inspector."),
    Parameter("subtrees", Kind(Shape.MAPPING, element=SUBTREE), "Words of your own."),
    Parameter("behaviour", BEHAVIOUR, "What each NPC of the squad runs.", True),
)
