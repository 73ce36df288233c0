"""Checks of the plain values that a test gives the stand-in."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

from daisy.protocol.settings import ABOVE_ZERO

_TYPES: dict[type, str] = {
    bool: "True or False",
    Real: "a number",
    str: "text",
    Mapping: "a dict",
}


def check_number(what: str, value: Any, least: float = 0, most: float = math.inf) -> None:
    if not (isinstance(value, Real) and least <= float(value) <= most and value < math.inf):
        span = f"to {most:g}" if most < math.inf else "up"
        span = "above 0" if least == ABOVE_ZERO.least else f"from {least:g} {span}"
        raise ValueError(f"The {what} must be a number {span}, not {value!r}.")


def check_type(what: str, value: Any, present: Any) -> None:
    """A setting that holds a flag, a number, text or a dict takes only another such value."""
    kind = next((each for each in _TYPES if isinstance(present, each)), object)
    if not isinstance(value, kind):
        raise TypeError(f"The {what} must be {_TYPES[kind]}, not {value!r}.")


def as_settings(what: str, value: Any) -> Mapping[str, Any]:
    if not isinstance(value, Mapping | None):
        raise TypeError(f"Give `{what}` as a dict of names and values, not {value!r}.")
    return value or {}
