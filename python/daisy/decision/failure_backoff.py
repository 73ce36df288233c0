"""How long utility and GOAP leave out what has failed.

A setback is a list: until when it is left out, and how often it has failed in a row.
"""

import math

DOUBLINGS = 4


def clean() -> list[float]:
    return [-math.inf, 0]


def after_failure(failure: list[float], now: float, seconds: float) -> list[float]:
    """The time doubles, or a hopeless favourite would keep anything slower from finishing."""
    return [now + seconds * 2 ** min(failure[1], DOUBLINGS), failure[1] + 1]


def reordered(old: list[list[float]], moved: dict[int, int], count: int) -> list[list[float]]:
    kept = {new: old[index] for index, new in moved.items()}
    return [kept.get(index) or clean() for index in range(count)]
