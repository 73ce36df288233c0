"""How long utility and GOAP leave out what has failed.

A setback is a list: until when it is left out, and how often it has failed in a row.
"""

import math

DOUBLINGS = 4


def clean() -> list[float]:
    return [-math.inf, 0]


def after_failure(setback: list[float], now: float, seconds: float) -> list[float]:
    """Returns the setback after one more failure.

    The time doubles, or an option that scores best and always fails would keep anything slower from
    finishing.
    """
    return [now + seconds * 2 ** min(setback[1], DOUBLINGS), setback[1] + 1]


def reordered(old: list[list[float]], moved: dict[int, int], count: int) -> list[list[float]]:
    kept = {new: old[index] for index, new in moved.items()}
    return [kept.get(index) or clean() for index in range(count)]
