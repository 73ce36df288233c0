"""How long utility and GOAP leave out what has failed.

A setback is a list: until when it is left out, and how often it has failed in a row.
"""

import math

DOUBLINGS = 4


def clean() -> list[float]:
    return [-math.inf, 0]


def after_failure(setback: list[float], now: float, seconds: float) -> list[float]:
    """The time doubles, or a hopeless favourite would keep anything slower from finishing."""
    return [now + seconds * 2 ** min(setback[1], DOUBLINGS), setback[1] + 1]
