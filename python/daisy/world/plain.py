"""Converts state to numbers, strings, bytes, lists and dicts, and back by its type annotations."""

from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from daisy.protocol.columns import Table

T = TypeVar("T")


def dump(value: Any) -> Any:
    """Fields with `init=False` are left out: their owner derives them from the others."""
    if isinstance(value, Table):
        return value.to_bytes()
    if is_dataclass(value):
        return {each.name: dump(getattr(value, each.name)) for each in fields(value) if each.init}
    if isinstance(value, dict):
        return [[key, dump(item)] for key, item in value.items()]
    if isinstance(value, list):
        return [dump(item) for item in value]
    return value


def load(kind: type[T], data: Any) -> T:
    """The reverse of `dump`. Fields and columns that an old recording lacks take their defaults."""
    return cast(T, _load(kind, data))


def _load(kind: Any, data: Any) -> Any:
    if get_origin(kind) is dict:
        return {key: _load(get_args(kind)[1], item) for key, item in data}
    if get_origin(kind) is list:
        return [_load(get_args(kind)[0], item) for item in data]
    if isinstance(kind, type) and issubclass(kind, Table):
        table = kind.from_old_bytes(data)
        return table.grown(len(table))
    if isinstance(kind, type) and is_dataclass(kind):
        hints = _hints(kind)
        return kind(**{name: _load(hints[name], data[name]) for name in data if name in hints})
    return data


@cache
def _hints(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind)
