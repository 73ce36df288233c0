"""A behaviour that is written in Python, as the file that would say the same.

It is only for showing: a function of the game's own stands there by its name.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import Enum
from typing import Any

from daisy.decision.machines import Transition
from daisy.decision.nodes import Node
from daisy.decision.words import Call, name_of, spoken
from daisy.editor import schema, values
from daisy.editor.schema import Kind, Shape
from daisy.editor.yaml_text import parser, printer, syntax
from daisy.editor.yaml_text.syntax import scalar
from daisy.scripting import background_functions
from daisy.scripting.fields import Field

LINE = -1
"""A transcribed node's position has this line, and the node's slot as its column."""


def transcribe(root: Node) -> syntax.Collection:
    """`root` is a Behaviour's."""
    return syntax.mapping([("behaviour", _node(root))], is_flow=False)


def text_of(tree: syntax.Collection) -> str:
    return printer.text_of(parser.Parsed("", tree, "\n"))


def _node(node: Node) -> syntax.Node:
    call = vars(node).get("_call")
    if not isinstance(call, Call):
        return replace(scalar(node.name), at=(LINE, node._slot))
    word, pairs = call.make.__name__, _arguments(call, iter(node.children))
    is_own_name = not node._label.startswith(word.partition("_")[0])
    if node._label and is_own_name and "name" not in dict(pairs):
        pairs.insert(0, ("name", scalar(node._label)))
    return replace(_word(word, pairs), at=(LINE, node._slot))


def _word(word: str, pairs: list[tuple[str, syntax.Node]]) -> syntax.Node:
    return syntax.mapping([(word, syntax.mapping(pairs))]) if pairs else scalar(word)


def _arguments(call: Call, children: Iterator[Node]) -> list[tuple[str, syntax.Node]]:
    """`children` are the running copies of the behaviours among the arguments, in their order."""
    given, parameters = call.arguments(), schema.signature_for(call.make).parameters
    if isinstance(given.get("do"), Transition):  # a state that does nothing
        given["transitions"] = given.pop("do"), *given.get("transitions", ())
    if "do" in parameters:
        given["do"] = given.get("do") or "idle"
    pairs = [(name, given[name]) for name in parameters if given.get(name) is not None]
    return [(name, _value(value, parameters[name].kind, children)) for name, value in pairs]


def _value(value: Any, kind: Kind, children: Iterator[Node]) -> syntax.Node:
    if kind.is_behaviour and (child := next(children, None)):
        return _node(child)
    if kind.shape is Shape.MAPPING and kind.element and isinstance(value, Mapping):
        return syntax.mapping((str(k), _value(v, kind.element, children)) for k, v in value.items())
    if kind.element:
        value = value if isinstance(value, list | tuple) else [value]
        return syntax.sequence([_value(each, kind.element, children) for each in value])
    if kind.names == "function":
        return scalar(background_functions.name_of(value))
    value = spoken(value)
    if isinstance(value, Field):
        return scalar(f"${value.name}")
    if isinstance(call := getattr(value, "_call", None), Call):
        is_part = isinstance(call.make, type)
        pairs = _arguments(call, children if is_part else iter(()))
        return syntax.mapping(pairs, False) if is_part else _word(call.make.__name__, pairs)
    if isinstance(value, Enum):
        return scalar(value.name.lower())
    if isinstance(value, list | tuple):
        return syntax.sequence([_value(each, schema.ANYTHING, children) for each in value], True)
    if isinstance(value, str) or (isinstance(value, int | float) and math.isfinite(value)):
        return values.constant(value, kind)
    return scalar(name_of(value) if callable(value) or isinstance(value, float) else "in Python")
