"""The fields of scripts: those that the inspector shows, and those that a script keeps."""

import copy
import inspect
import math
import types
import typing
from enum import Enum
from functools import cache
from typing import Annotated, Any, Literal

from daisy.decision.curves import Curve, sampled
from daisy.decision.inputs import Inputs
from daisy.decision.origins import DefinitionError, here, suggest
from daisy.decision.vector import Vector3
from daisy.decision.words import Value
from daisy.scripting.script_types import SceneNode
from daisy.scripting.values import encode, plain, storable

TYPES: dict[str, type] = {
    "bool": bool,
    "int": int,
    "float": float,
    "text": str,
    "vector": Vector3,
    "node": SceneNode,
    "curve": Curve,
}

_FIXES = {
    "bool": "Give it true or false.",
    "int": "Give it a whole number.",
    "float": "Give it a number.",
    "text": "Give it a string.",
    "vector": "Give it a Vector3.",
    "node": "Assign a node in the inspector, or give set_field a Node3D or a NodePath.",
    "curve": "Give it a Curve.",
}


class Field(Value):
    """A declared field. In a behaviour it stands for its value on the NPC's script or Commander."""

    def __init__(self, default: Any) -> None:
        super().__init__("", self._read)
        self.default, self.origin = default, here()
        self.owner: type = object

    def __set_name__(self, owner: type, name: str) -> None:
        self.owner, self.name = owner, name

    def __get__(self, script: Any, owner: type) -> Any:
        if script is None:
            return self
        values = script._script_state.values
        value = values[self.name] if self.name in values else self._initial(script)
        if type(value) in (list, dict) and script._script_host.execution.script is not script:
            return plain(value, self.name)
        return value

    def __set__(self, script: Any, value: Any) -> None:
        raise NotImplementedError

    def _initial(self, script: Any) -> Any:
        raise NotImplementedError

    def _read(self, npc: Any) -> Any:
        for script in (npc._commander, npc):
            if isinstance(script, self.owner):
                return getattr(script, self.name)
        owner = self.owner.__name__
        raise TypeError(
            f"{self.name} is a field of {owner}, which this NPC lacks. "
            f"To use a behaviour of {owner}, derive your class from {owner}."
        )


class Kept(Field):
    def __set__(self, script: Any, value: Any) -> None:
        script._check_is_running(f"set {self.name}")
        script._script_state.values[self.name] = storable(
            value, f"The field {self.name} of {script.name}"
        )

    def _initial(self, script: Any) -> Any:
        return script._script_state.values.setdefault(self.name, copy.deepcopy(self.default))


class Exported(Field):
    _inputs = Inputs.NEWS

    def __init__(self, default: Any, span: Any, doc: str, unit: str, kind: Any = None) -> None:
        super().__init__(default)
        self.span, self.doc, self.unit, self.kind = span, doc, unit, kind
        self.choices: dict[str, Any] = {}
        self.label = ""  # of an annotation such as Faction, which says what the text names

    def __set__(self, script: Any, value: Any) -> None:
        raise AttributeError(
            f"{self.name} is exported, so only the game sets it. Copy it to a state() field."
        )

    def _initial(self, script: Any) -> Any:
        settings = script._script_state.settings
        if script._script_host.queries.is_first_release:
            settings = getattr(script, "_first_release_values", {}) | settings
        value = self.convert(settings[self.name]) if self.name in settings else self.default
        script._script_state.values[self.name] = value
        return value

    def settle(self) -> None:
        """Works out the field's type. Raises DefinitionError if the inspector cannot show it."""
        try:
            self._settle()
        except (ValueError, TypeError, NameError) as error:
            raise DefinitionError(f"The field {self.name} {error}", self.origin) from error

    def _settle(self) -> None:
        kind = self.kind or inspect.get_annotations(self.owner, eval_str=True).get(self.name)
        if typing.get_origin(kind) in (types.UnionType, typing.Union):
            kind = next(each for each in typing.get_args(kind) if each is not type(None))
        if typing.get_origin(kind) is Annotated and typing.get_args(kind)[0] is str:
            kind, self.label = str, str(typing.get_args(kind)[1])
        kind = kind or type(self.default)
        if typing.get_origin(kind) is Literal:
            self.choices, kind = {str(each): each for each in typing.get_args(kind)}, str
        elif isinstance(kind, type) and issubclass(kind, Enum):
            self.choices, kind = {each.name.lower(): each for each in kind}, str
        elif kind not in TYPES.values():
            raise TypeError(
                "has a type that the inspector cannot show. Annotate it as bool, int, float, str, "
                "Vector3, SceneNode, Curve, an Enum or a Literal."
            )
        self.kind = kind
        if self.span is not None and not (
            kind in (int, float)
            and len(self.span) in (2, 3)
            and -math.inf < self.span[0] < self.span[1] < math.inf
        ):
            raise ValueError("has a bad range. Give a number one like (0, 10) or (0, 10, 0.5).")
        if self.default is None and kind not in (SceneNode, Curve):
            self.default = next(iter(self.choices.values()), kind())
        self.default = self.convert(self.default)

    def convert(self, value: Any) -> Any:
        """Converts a value that Godot sent.

        Raises ValueError with the end of a sentence if it does not fit.
        """
        kind = self.kind
        if self.choices:
            if value in self.choices.values():
                return next(each for each in self.choices.values() if each == value)
            if str(value).lower() not in {name.lower() for name in self.choices}:
                raise ValueError(f"cannot be {value!r}. {suggest(str(value), self.choices)}")
            return next(v for k, v in self.choices.items() if k.lower() == str(value).lower())
        if kind is Curve and isinstance(value, list) and len(value) > 1:
            return sampled(value)
        if kind is Vector3 and isinstance(value, tuple | list) and len(value) == 3:
            return Vector3(*map(float, value))
        if kind in (int, float) and type(value) in (int, float) and not math.isnan(value):
            if self.span and not self.span[0] <= value <= self.span[1]:
                raise ValueError(f"must be from {self.span[0]} to {self.span[1]}, not {value}.")
            if kind is float or float(value).is_integer():
                return kind(value)
        if type(value) is kind or (value is None and kind in (SceneNode, Curve)):
            return value
        label = next(label for label, each in TYPES.items() if each is kind)
        raise ValueError(f"must be of the type {label}, not {value!r}. {_FIXES[label]}")

    def describe(self) -> dict[str, Any]:
        """Returns what the inspector needs to show the field."""
        default = None if self.kind is Curve else self.default
        return {
            "name": self.name,
            "type": next(label for label, each in TYPES.items() if each is self.kind),
            "default": encode(next((k for k, v in self.choices.items() if v == default), default)),
            "range": list(self.span or ()),
            "choices": list(self.choices),
            "unit": self.unit,
            "doc": self.doc,
        }


def export(
    default: Any = None, *, range: tuple[float, ...] | None = None, doc: str = "", unit: str = ""
) -> Any:
    """Declares a field that the inspector shows under Fields, and that is saved with the scene.

    Assign it in the body of a `Commander` or an `NPCEntity` class:
    `pause: float = export(2.0, unit="s")`. The field's type is its annotation, or else that of its
    default. It can be `bool`, `int`, `float`, `str`, `Vector3`, `SceneNode`, `Curve`, an enum or a
    `Literal`. Only the game sets the field. A script reads it as `self.pause`, and in the class
    body it can be a word's argument: `patrol(pause=pause)`.

    Args:
        default: The value until the inspector sets another.
        range: The least and the greatest value of a number, and perhaps a step, as in
            `(0, 10, 0.5)`.
        doc: The field's tooltip.
        unit: The unit that the inspector shows after a number, such as "m".
    """
    return Exported(default, range, doc, unit)


def state(default: Any = None) -> Any:
    """Declares a field in which a script keeps its own data, and which saved games include.

    Assign it in the body of a `Commander` or an `NPCEntity` class: `alarms: int = state(0)`. Each
    node gets its own copy of `default`. The field holds what a `Blackboard` can hold, and only the
    script itself may set it.
    """
    return Kept(storable(default, "A state() field"))


@cache
def fields_of(script: type) -> dict[str, Field]:
    """Returns a script's fields, inherited ones included, in the order of first declaration."""
    names = dict.fromkeys(name for each in reversed(script.__mro__) for name in vars(each))
    found = {name: inspect.getattr_static(script, name) for name in names}
    return {name: each for name, each in found.items() if isinstance(each, Field)}


def exports_of(script: type) -> dict[str, Exported]:
    return {name: each for name, each in fields_of(script).items() if isinstance(each, Exported)}
