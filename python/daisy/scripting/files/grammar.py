"""Reading a behaviour from YAML's nodes. Each word's signature says how to read its arguments."""

import copy
import types
import typing
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import EnumType
from functools import cache
from typing import Annotated, Any, Literal, NoReturn

import yaml

import daisy.scripting.words  # noqa: F401  (it registers the words)
from daisy.decision.curves import Curve
from daisy.decision.nodes import Condition, Node, as_node, as_test
from daisy.decision.origins import DefinitionError, suggest, written_at
from daisy.decision.reserved_words import RESERVED_WORDS
from daisy.decision.utility import Consideration
from daisy.decision.vector import Vector3
from daisy.decision.words import GIVES, WORDS, Test, Text, signature_of
from daisy.scripting.fields import Exported, Field
from daisy.scripting.files.parts import (
    IN_2D,
    Parts,
    is_bare,
    is_empty,
    is_flag,
    is_number,
    is_point,
    shown,
)
from daisy.scripting.gdscript.annotations import annotation_of
from daisy.scripting.gdscript.catalogue import Catalogue, Leaf
from daisy.scripting.gdscript.leaves import gdscript_action, gdscript_condition
from daisy.scripting.script_types import SceneNode

MOST_WORDS = 5000
"""Maximum number of words in a behaviour, after its subtrees have been expanded."""

DEEPEST = 40

# For each kind of argument, what the words that may stand there give.
FITS = {
    "behaviour": {"behaviour", "condition", "like its child"},
    "condition": {"condition", "like its child", "entry", "value"},
    "flag": {"condition", "like its child", "value"},
    "number": {"number", "condition", "like its child", "value"},
    "text": {"value"},
    "place": {"place", "entry", "value"},
    "entry": {"entry", "value"},
    "route": {"value", "points"},
    "points": {"value", "points"},
    "curve": {"curve"},
    "criterion": {"criterion"},
    "value": {"value", "number", "condition", "place", "entry", "points", "like its child"},
}
_FIELD_TYPES: dict[Any, tuple[type, ...]] = {
    "number": (int, float, bool),
    "place": (Vector3, SceneNode),
    "route": (SceneNode,),
    "curve": (Curve,),
    "behaviour": (bool,),
    "flag": (bool,),
    "text": (str,),
    "entry": (),
    "points": (),
    "criterion": (),
}

Scope = dict[str, tuple[yaml.Node, Any]]
"""A subtree's arguments, each with the scope in which it was written."""


@dataclass
class Subtree:
    parameters: dict[str, yaml.Node]  # with their defaults, which may be empty
    body: yaml.Node


class Grammar(Parts):
    def __init__(
        self, file: str, fields: Mapping[str, Field], own: Mapping[str, Any], leaves: Catalogue
    ) -> None:
        """`own` are the nodes that the Commander's script defines, and `leaves` are in GDScript."""
        super().__init__(file)
        self.fields, self.own, self.leaves = fields, own, leaves
        self.subtrees: dict[str, Subtree] = {}
        self.errors: list[DefinitionError] = []
        self._words = self._depth = 0

    def read(self, node: yaml.Node, kind: Any, scope: Scope) -> Any:
        """Reads a YAML node as an argument whose annotation is `kind`."""
        if is_bare(node) and node.value.startswith("$"):
            name = node.value[1:]
            if name and name in scope:
                return self.read(scope[name][0], kind, scope[name][1])
            if kind != Sequence[Text]:  # where a field is a list of one
                return self._field(node, kind, scope)
        base, arguments = typing.get_origin(kind), typing.get_args(kind)
        if base in (types.UnionType, typing.Union):
            return self.read(node, arguments[0], scope)
        if base is Annotated and arguments[0] is str:
            return self.text(node)
        if base is Annotated:
            return self._value(node, arguments[1], scope)
        if base is Literal:
            return self.choice(node, [each for each in arguments if each])
        if base is Sequence:
            return self._all([(each, arguments[0]) for each in self.items(node)], scope)
        if base is Mapping:
            pairs = self.pairs(node)
            found = self._all([(value, arguments[1]) for _, value in pairs.values()], scope)
            return dict(zip(pairs, found, strict=True))
        plain = {str: self.text, bool: self.flag, int: self.whole, float: self.number}
        if kind in plain:
            return plain[kind](node)
        if kind is not Consideration:
            self.pairs(node)
        return self._call(kind, node, node, scope)

    def _all(self, parts: list[tuple[yaml.Node, Any]], scope: Scope) -> list[Any]:
        """Reads every part, going on past a mistake so that one run reports all mistakes."""
        found = []
        for node, kind in parts:
            try:
                found.append(self.read(node, kind, scope))
            except DefinitionError as error:
                self.errors.append(error)
            except Reported:
                pass
        if len(found) < len(parts):
            raise Reported
        return found

    def _field(self, node: yaml.Node, kind: Any, scope: Scope) -> Field:
        name, known = node.value[1:], [*filter(None, scope), *self.fields]
        if name not in self.fields:
            hint = suggest(name, known) if known else "Add it under exports."
            self.refuse(node, f"There is no export or parameter '{name}'. {hint}")
        if typing.get_origin(kind) is not Annotated or typing.get_args(kind)[0] is str:
            self.refuse(node, f"This is fixed when the file is read, so ${name} cannot stand here.")
        field, label = self.fields[name], typing.get_args(kind)[1]
        if isinstance(field, Exported) and not field_fits(field.kind, label):
            self.refuse(node, f"Expected {_a(label)} here, and ${name} is of another type.")
        return field

    def _value(self, node: yaml.Node, label: Any, scope: Scope) -> Any:
        is_word = isinstance(node, yaml.MappingNode) or (
            is_bare(node)
            and (node.value in WORDS or (label == "flag" and node.value in self.leaves))
        )
        if isinstance(label, EnumType):
            if isinstance(node, yaml.MappingNode):
                return self._word(node, "text", scope)
            return label[self.choice(node, [name.lower() for name in label.__members__]).upper()]
        if label in ("place", "value") and is_point(node):
            return self.vector(node)
        if label in ("route", "points", "value") and isinstance(node, yaml.SequenceNode):
            kind = Annotated[Any, "value" if label == "value" else "place"]
            each = self._all([(item, kind) for item in node.value], scope)
            return lambda npc: [item(npc) if callable(item) else item for item in each]
        if label == "value" and isinstance(node, yaml.ScalarNode):
            if is_bare(node) and (is_number(node) or is_flag(node)):
                return self.number(node) if is_number(node) else self.flag(node)
            if not (is_word and node.value in RESERVED_WORDS and GIVES[node.value] in FITS[label]):
                return None if is_empty(node) else node.value
        elif label == "text" and isinstance(node, yaml.ScalarNode):
            return self.text(node)
        elif label == "flag" and not is_word:
            return self.flag(node)
        elif label == "number" and (is_number(node) or not (is_word or _is_name(node))):
            return self.number(node)
        return self._word(node, label, scope)

    def _word(self, node: yaml.Node, label: str, scope: Scope) -> Any:
        key, arguments = node, None
        if isinstance(node, yaml.MappingNode) and node.value:
            (key, arguments), *others = self.pairs(node).values()
            if others:
                self.refuse(
                    others[0][0],
                    f"'{others[0][0].value}' stands beside '{key.value}'. Indent it further if it "
                    "is an argument, or begin both with '-' in a sequence.",
                )
        if not isinstance(key, yaml.ScalarNode) or is_empty(key):
            fix = " Put the list under sequence, steps or selector." * (label == "behaviour")
            self.refuse(
                key, f"Expected {_a(label)} here, not {shown(key)}.{fix * (shown(key) == 'a list')}"
            )
        name, is_node = key.value, label in ("behaviour", "condition")
        if is_node and name in self.subtrees:
            return self._used_at(key, self._subtree(key, arguments, label, scope))
        if name in self.own and (is_node or isinstance(self.own[name], Condition)):
            if arguments is not None and not is_empty(arguments):
                self.refuse(key, f"{name} comes from the script, and takes no arguments.")
            return self._used_at(key, copy.copy(self.own[name]))
        if (leaf := self.leaves.get(name)) and (is_node or leaf.is_condition):
            return self._leaf(leaf, key, arguments, label, scope)
        if name in self.subtrees or (name in self.own and name not in RESERVED_WORDS):
            self.refuse(key, f"Expected {_a(label)} here, and {name} is a behaviour of the game's.")
        if GIVES.get(name) not in FITS[label]:
            fitting = [each for each, gives in GIVES.items() if gives in FITS[label]]
            self._refuse_word(
                key, label, [*fitting, *([*self.subtrees, *self.own, *self.leaves] * is_node)]
            )
        is_test = GIVES[name] == "like its child" and label != "behaviour"
        return self._call(invert if is_test else WORDS[name], key, arguments, scope)

    def _leaf(
        self, leaf: Leaf, key: yaml.Node, arguments: yaml.Node | None, label: str, scope: Scope
    ) -> Any:
        if leaf.problem:
            self.refuse(key, f"{leaf.name} cannot be used. {leaf.problem}")
        if leaf.gives not in FITS[label]:
            self.refuse(key, f"Expected {_a(label)} here, and {leaf.name} is {_a(leaf.gives)}.")
        kinds = {name: annotation_of(each) for name, each in leaf.settings.items()}
        first = next(iter(kinds.values()), None)
        given = self._bind(leaf.name, list(dict.fromkeys([*kinds, "name"])), arguments, first)
        title = self.text(given.pop("name")) if "name" in given.keys() - kinds else ""
        parts = [(node, kinds[name]) for name, node in given.items()]
        values = dict(zip(given, self._deeper(key, lambda: self._all(parts, scope)), strict=True))
        with written_at(self.origin(key)):
            made = (gdscript_condition if leaf.is_condition else gdscript_action)(
                leaf.name, **values
            )
        return made.named(title) if title else made

    def _used_at(self, key: yaml.Node, made: Node) -> Node:
        vars(made)["_used_at"] = (*made._used_at, self.origin(key))
        return made

    def _refuse_word(self, key: yaml.Node, label: str, known: list[str]) -> NoReturn:
        name, hint = key.value, suggest(key.value, known)
        if name in WORDS:
            self.refuse(key, f"Expected {_a(label)} here, and {name} is {_a(GIVES[name])}.")
        if name in self.fields:
            hint = f"Did you mean '${name}'?"
        elif name == "behaviour":
            hint = (
                "That word runs the Commander's role or script, so give it one. "
                "`daisy check` takes it as --role or --script."
            )
        elif name == "not":
            hint = "Did you mean 'invert'?"
        elif name in ("done", "success", "failure") and label == "condition":
            hint = f"It is an event: write 'on: {name}'."
        elif name.split(":")[0] in known:
            hint = "Put a space after the colon."
        elif name.split(" ")[0] in known:
            hint = "Put a colon after the first word."
        elif label == "number" and not hint.startswith("Did"):
            hint = "Give a number, a $field, or a word that gives one, such as board or between."
        elif label == "place" and is_number(key):
            hint = f"Give a point as [x, y, z]. To set another argument, write its name. {IN_2D}"
        self.refuse(key, f"'{name}' is not {_a(label)} that Daisy knows. {hint}")

    def _subtree(
        self, key: yaml.Node, arguments: yaml.Node | None, label: str, scope: Scope
    ) -> Any:
        name, subtree = key.value, self.subtrees[key.value]
        given = self._bind(name, list(subtree.parameters), arguments)
        inner: Scope = {}
        for parameter, default in subtree.parameters.items():
            if parameter not in given and is_empty(default):
                self.refuse(key, f"{name} needs '{parameter}'.")
            inner[parameter] = (given[parameter], scope) if parameter in given else (default, {})
        # The chain of subtrees travels with the scope, since an argument belongs to its caller.
        chain = scope.get("", (key, ()))[1]
        if name in chain:
            self.refuse(key, f"The subtree {name} contains itself. Use repeat for a loop.")
        inner[""] = key, (*chain, name)
        made = self._deeper(key, lambda: self.read(subtree.body, Annotated[Any, label], inner))
        return as_node(made).named(name)

    def _call(
        self, make: Callable[..., Any], key: yaml.Node, arguments: yaml.Node | None, scope: Scope
    ) -> Any:
        title, parameters = make.__name__, _parameters(make)
        is_node = GIVES.get(title) in FITS["behaviour"] and "name" not in parameters
        first = next((kind for kind, _, _ in parameters.values()), None)
        given = self._bind(title, [*parameters, *["name"] * is_node], arguments, first)
        label = self.text(given.pop("name")) if is_node and "name" in given else ""
        for name, (_, is_needed, _) in parameters.items():
            if is_needed and name not in given:
                self.refuse(key, f"{title} needs '{name}'. It takes {', '.join(parameters)}.")
        parts = [(node, parameters[name][0]) for name, node in given.items()]
        values = dict(zip(given, self._deeper(key, lambda: self._all(parts, scope)), strict=True))
        positional: list[Any] = []
        if any(is_spread for _, _, is_spread in parameters.values()):
            for name, (_, _, is_spread) in parameters.items():
                if is_spread:
                    positional += values.pop(name, [])
                    break
                positional.append(values.pop(name, signature_of(make).parameters[name].default))
        with written_at(self.origin(key)):
            made = make(*positional, **values)
        return made.named(label) if label and isinstance(made, Node) else made

    def _bind(
        self, title: str, names: list[str], node: yaml.Node | None, first: Any = None
    ) -> dict[str, yaml.Node]:
        """Matches arguments to parameters.

        A single argument without a name is the first parameter, whose annotation is `first`.
        """
        if node is None or is_empty(node):
            return {}
        if isinstance(node, yaml.MappingNode):
            keys = list(self.pairs(node))
            is_own = keys and (keys[0] in self.subtrees or keys[0] in self.leaves)
            is_word = len(keys) == 1 and (is_own or _is_word_for(keys[0], first))
            if not is_word or keys[0] in names:
                return {name: value for name, (_, value) in self.pairs(node, names).items()}
        if names in ([], ["name"]):
            self.refuse(node, f"{title} takes no arguments.")
        return {names[0]: node}

    def _deeper(self, node: yaml.Node, read: Callable[[], Any]) -> Any:
        self._words, self._depth = self._words + 1, self._depth + 1
        try:
            if self._words > MOST_WORDS or self._depth > DEEPEST:
                limits = f"{MOST_WORDS:,} words, {DEEPEST} deep"
                message = f"With its subtrees put in, this is over the limit of {limits}."
                raise TooLarge(DefinitionError(message, self.origin(node)))
            return read()
        finally:
            self._depth -= 1


def field_fits(field_type: Any, label: Any) -> bool:
    """Returns whether an exported field of that type may stand for that kind of argument."""
    return field_type in _FIELD_TYPES.get(label, [field_type])


def invert(do: Test) -> Any:
    """Stands in for the word `invert` where a condition is wanted."""
    return WORDS["invert"](as_test(do))


class Reported(Exception):
    """A part could not be read, and the reason is already among the errors."""


class TooLarge(Exception):
    """Ends the reading at once. Its argument is the error."""


@cache
def _parameters(make: Any) -> dict[str, tuple[Any, bool, bool]]:
    """Maps each parameter's name to its annotation, whether it is required, and whether it is
    spread like `*children`."""
    found = {}
    for name, each in signature_of(make).parameters.items():
        is_spread = each.kind is each.VAR_POSITIONAL
        kind = Sequence[each.annotation] if is_spread else each.annotation  # type: ignore[name-defined]
        found[name] = kind, each.default is each.empty and not is_spread, is_spread
    return found


def _is_word_for(name: str, kind: Any) -> bool:
    """Returns whether a lone key is a word that is given as an argument with that annotation.

    A later word counts only where it fits, since it may as well be a misspelt parameter.
    """
    if name in RESERVED_WORDS or name not in WORDS or kind is None:
        return name in WORDS
    if typing.get_origin(kind) is Sequence:
        return _is_word_for(name, typing.get_args(kind)[0])
    label = typing.get_args(kind)[1] if typing.get_origin(kind) is Annotated else None
    return GIVES[name] in FITS.get("text" if isinstance(label, EnumType) else label or "", ())


def _is_name(node: yaml.Node) -> bool:
    return is_bare(node) and node.value[:1].isalpha()


def _a(label: Any) -> str:
    names = {"like its child": "behaviour", "points": "set of points"}
    name = names.get(label, label if isinstance(label, str) else label.__name__.lower())
    return f"an {name}" if name[0] in "aeiou" else f"a {name}"
