"""The scripts that are generated whole."""

import ast
import inspect
from collections.abc import Iterator
from dataclasses import fields
from enum import IntEnum
from itertools import pairwise
from types import ModuleType
from typing import Any, get_origin, get_type_hints

from daisy import __version__
from daisy.brain.order_kinds import KINDS
from daisy.perception.registry import SENSES
from daisy.protocol import (
    combat_tables,
    constants,
    crowd_tables,
    enums,
    lod_tables,
    messages,
    perception_tables,
    profile,
    stimulus_tables,
    weapon,
)
from daisy.protocol import frames as frames
from daisy.protocol.columns import Column, columns_of
from daisy.protocol.messages import MessageKind
from daisy.scripting import script_types
from daisy.tools.generator.gdscript import comment, enum, keys_of, literal, script, string_names

_CONSTANT_MODULES = (
    constants,
    frames,
    perception_tables,
    lod_tables,
    crowd_tables,
    combat_tables,
    stimulus_tables,
)
"""Each constant that has a docstring in one of these is generated."""

_ENUM_MODULES = (enums, constants)

_NAME_LISTS: dict[str, type[IntEnum]] = {
    "EVENT_NAMES": enums.Event,
    "SENSE_NAMES": SENSES.as_enum(),
    "KIND_NAMES": enums.Kind,
    "WEAPON_TYPE_NAMES": weapon.WeaponType,
}

_BUILT_RECORDS = (
    messages.ScriptHead,
    messages.NodeFacts,
    messages.NodeName,
    script_types.Weapon,
    script_types.Difficulty,
)
_INDEXED_RECORDS: dict[str, Any] = {
    "Entry": script_types.Knowledge,
    "NodeFacts": messages.NodeFacts,
}
_SENT = (messages.ToServer, messages.DebugNote, messages.DebugQuestion)
_RECEIVED = (messages.ToAddon, messages.DebugNotice)

_COLUMN_TYPES = {"i": "INT", "f": "FLOAT", "b": "BYTE", "u": "BYTE"}
_TYPES = {bool: "bool", int: "int", float: "float", str: "String", dict: "Dictionary"}


def schema() -> str:
    lines = [
        enum(name, keys_of(kind))
        for module in _ENUM_MODULES
        for name, kind in vars(module).items()
        if isinstance(kind, type) and issubclass(kind, IntEnum) and kind is not IntEnum
    ]
    lines += [
        enum("Sense", SENSES.names),
        *_order_kinds(),
        "",
        f"const VERSION := {literal(__version__)}",
    ]
    for module in _CONSTANT_MODULES:
        for name, text in _documented_constants(module):
            lines += [*comment(text), f"const {name} := {literal(getattr(module, name))}"]
    lines += ["", "# The names of an enum's members, by value."]
    for name, kind in _NAME_LISTS.items():
        lines.append(string_names(name, ("" if k == "NONE" else k.lower() for k in keys_of(kind))))
    lines += ["", *comment("The settings of a profile that travel as movement columns.")]
    lines.append(string_names("MOVEMENT_SETTINGS", columns_of(profile.MovementSettings)))
    return script("The enums and constants that the addon shares with the server.", lines)


def layouts() -> str:
    frame, reply = _tables(frames.Frame), _tables(frames.Reply)
    scalars = len(fields(frames.Frame)) - len(frame) - 1
    lines = [
        "# An empty column of each type.",
        "const BYTE: PackedByteArray = []",
        "const INT: PackedInt64Array = []",
        "const FLOAT: PackedFloat64Array = []",
        "const VECTOR: PackedVector3Array = []",
        "",
        *comment("How many entries of a frame are not tables, apart from its tick."),
        f"const FRAME_SCALARS := {scalars}",
        *comment("An empty table of each name that a frame may hold."),
        f"const FRAME := {_dictionary(frame)}",
        *comment("The tables of a reply. Each travels as its columns end to end, in this order."),
        f"const REPLY := {_dictionary(reply)}",
    ]
    return script("The columns of every table.", lines)


def json_messages() -> str:
    lines = ["class Tuples:", *comment("Lists of a fixed shape within messages.", "\t"), ""]
    lines += ["\t" + enum(name, kind._fields) for name, kind in _INDEXED_RECORDS.items()]
    for record in _BUILT_RECORDS:
        name = "".join(f"_{c.lower()}" if c.isupper() else c for c in record.__name__)
        lines += _builder(name.lstrip("_"), [], get_type_hints(record))
    for channel in _SENT:
        lines += _class(channel)
        for kind in channel:
            lines += _builder(kind, [literal(kind)], kind.fields)
    for received in _RECEIVED:
        lines += _class(received)
        header = received.header()
        lines += ["\t" + enum("Header", ["kind", *header])]
        for each in received:
            lines.append("\t" + enum(each.title().replace("_", ""), each.fields, 1 + len(header)))
        lines += ["", *(f"\tconst {each.name} := {literal(each)}" for each in received)]
    return script(
        "The JSON messages. One that the addon sends has a function that builds it, without its "
        "header. One that it receives has a constant for its kind, and an enum of its indexes.",
        lines,
    )


def _order_kinds() -> list[str]:
    kinds = [KINDS.get(number) for number in range(max(KINDS) + 1)]
    numbers = (f"{kind.name.upper()} = {kind.number}" for kind in kinds if kind)
    flags = (f"{flag.name} = {flag.value}" for flag in enums.OrderFlag)
    sums = (int(kind.flags) if kind else 0 for kind in kinds)
    return [
        f"enum OrderKind {{ NONE, {', '.join(numbers)} }}",
        f"enum OrderFlag {{ {', '.join(flags)} }}",
        "",
        *comment("The name and the flags of each kind of order, by its number."),
        string_names("ORDER_KIND_NAMES", (kind.name if kind else "" for kind in kinds)),
        f"const ORDER_FLAGS: Array[int] = {list(sums)}",
    ]


def _documented_constants(module: ModuleType) -> Iterator[tuple[str, str]]:
    for pair in pairwise(ast.parse(inspect.getsource(module)).body):
        match pair:
            case ast.Assign(targets=[ast.Name(id=name)]), ast.Expr(ast.Constant(str(text))):
                if not name.startswith("_"):
                    yield name, text


def _tables(message: type) -> dict[str, str]:
    return {
        each.name: _dictionary(
            {name: _column(column) for name, column in columns_of(each.metadata["table"]).items()}
        )
        for each in fields(message)
        if each.metadata
    }


def _column(column: Column) -> str:
    return "VECTOR" if column.shape else _COLUMN_TYPES[column.dtype.kind]


def _dictionary(entries: dict[str, str]) -> str:
    return "{" + ", ".join(f"{literal(key)}: {value}" for key, value in entries.items()) + "}"


def _class(channel: type[MessageKind]) -> list[str]:
    summary = str(channel.__doc__).splitlines()[0]
    return [f"class {channel.__name__}:", *comment(summary, "\t"), ""]


def _builder(name: str, head: list[str], typed: dict[str, Any]) -> list[str]:
    parameters = ", ".join(f"{field}: {_type(kind)}" for field, kind in typed.items())
    return [
        f"\tstatic func make_{name}({parameters}) -> Array:",
        f"\t\treturn [{', '.join([*head, *typed])}]",
    ]


def _type(kind: Any) -> str:
    kind = get_origin(kind) or kind
    return "Array" if issubclass(kind, list | tuple) else _TYPES.get(kind, "Variant")
