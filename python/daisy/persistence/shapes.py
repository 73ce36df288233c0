"""Checking that data from a save has the shape that its readers rely on.

A shape is a type; a `range` or a `frozenset` of allowed values; `[shape]` for a list of any length;
a tuple of shapes for a list of that length; a dict of shapes by key; or a predicate.
"""

from collections.abc import Callable
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

LARGEST = 1e12
MOST_LISTS = 3_000_000
"""Maximum number of lists and maps in either share of a save.

10,000 guards with a Commander each have under a million.
"""

ID = range(-(1 << 63), 1 << 63)
COUNT = range(1 << 48)


class DamagedError(ValueError):
    """The data is not what Daisy writes."""


def check(value: Any, shape: Any, what: str) -> None:
    if isinstance(shape, dict) and type(value) is dict and value.keys() == shape.keys():
        for key, item in value.items():
            check(item, shape[key], f"{what}/{key}")
    elif not fits(value, shape):
        raise DamagedError(f"{what} is not as Daisy writes it")


def fits(value: Any, shape: Any) -> bool:
    if isinstance(shape, type):
        return isinstance(value, shape)
    if isinstance(shape, range):
        return type(value) is int and value in shape
    if isinstance(shape, frozenset):
        return type(value) is str and value in shape
    if isinstance(shape, list):
        return type(value) is list and all(fits(item, shape[0]) for item in value)
    if isinstance(shape, tuple):
        is_row = type(value) is list and len(value) == len(shape)
        return is_row and all(map(fits, value, shape))
    if isinstance(shape, dict):
        is_map = type(value) is dict and value.keys() == shape.keys()
        return is_map and all(fits(item, shape[key]) for key, item in value.items())
    return bool(shape(value))


def shape_of(annotation: Any) -> Any:
    """The shape of the values that a field with this type annotation holds."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is list:
        return list if arguments[0] is Any else [shape_of(arguments[0])]
    if origin is dict:
        return mapping(*map(shape_of, arguments))
    if origin in (Union, UnionType):
        shapes = [shape_of(each) for each in arguments if each is not NoneType]
        either = shapes[0] if len(shapes) == 1 else lambda v: any(fits(v, s) for s in shapes)
        return maybe(either) if NoneType in arguments else either
    return {Any: object, int: ID, float: number}.get(annotation, origin or annotation)


def maybe(shape: Any) -> Callable[[Any], bool]:
    return lambda value: value is None or fits(value, shape)


def mapping(keys: Any, items: Any) -> Callable[[Any], bool]:
    return lambda value: (
        type(value) is dict and all(fits(k, keys) and fits(v, items) for k, v in value.items())
    )


def number(value: Any) -> bool:
    return type(value) is float or fits(value, ID)


def moment(value: Any) -> bool:
    """Checks a point in time, which may be infinite."""
    return number(value) and value == value


def finite(value: Any) -> bool:
    return number(value) and abs(value) < LARGEST


def amount(value: Any) -> bool:
    return finite(value) and value >= 0
