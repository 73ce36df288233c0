"""Response curves, which turn an input from 0 to 1 into a score from 0 to 1."""

import math
from collections.abc import Callable, Sequence
from typing import Annotated, Any

from daisy.decision.origins import DefinitionError
from daisy.decision.words import word

Shape = Annotated[Any, "curve"]


class Curve:
    """A response curve, which turns an input from 0 to 1 into a score from 0 to 1.

    Words such as `linear` and `logistic` make one. As the type of a `daisy.export` field, it is
    edited as a Godot curve resource, which is sampled at 65 points.
    """

    def __init__(self, function: Callable[[float], float]) -> None:
        self._function = function

    def at(self, x: float) -> float:
        """Returns the score for the input `x`. Both are kept between 0 and 1."""
        return min(max(self._function(min(max(x, 0.0), 1.0)), 0.0), 1.0)


def sampled(heights: Sequence[float]) -> Curve:
    """Straight lines between two or more evenly spaced heights."""

    def between(x: float) -> float:
        along = x * (len(heights) - 1)
        left = min(int(along), len(heights) - 2)
        return heights[left] + (heights[left + 1] - heights[left]) * (along - left)

    return Curve(between)


@word("curve")
def linear(slope: float = 1, offset: float = 0) -> Curve:
    """A straight line: the score changes evenly with the input.

    The score is slope * x + offset for an input x from 0 to 1, and is kept between 0 and 1.

    Args:
        slope: How much the score rises from input 0 to input 1. With a negative slope it falls.
        offset: The score at input 0.
    """
    return Curve(lambda x: slope * x + offset)


@word("curve")
def quadratic(exponent: float = 2) -> Curve:
    """A rising curve that stays low at first, and climbs steeply near the end.

    The score is x ^ exponent for an input x from 0 to 1.

    Args:
        exponent: How late the score rises, above 0. With 1 it is a straight line, and below 1 it
            rises early.
    """
    if exponent <= 0:
        raise DefinitionError(f"exponent must be above 0, not {exponent}.")
    return Curve(lambda x: x**exponent)


@word("curve")
def logistic(steepness: float = 10, midpoint: float = 0.5) -> Curve:
    """An S-shaped curve: a soft switch from a low score to a high one.

    The score is 1 / (1 + e ^ (-steepness * (x - midpoint))) for an input x from 0 to 1.

    Args:
        steepness: How sharp the switch is. With a negative number the score falls instead.
        midpoint: The input, from 0 to 1, at which the score is 0.5.
    """
    return Curve(lambda x: (1 + math.tanh(steepness * (x - midpoint) / 2)) / 2)


@word("curve")
def inverse(exponent: float = 1) -> Curve:
    """A falling curve: the score is 1 at input 0, and 0 at input 1.

    The score is 1 - x ^ exponent for an input x from 0 to 1.

    Args:
        exponent: How late the score falls, above 0. With 1 it is a straight line, and below 1 it
            falls early.
    """
    rising = quadratic(exponent)
    return Curve(lambda x: 1 - rising.at(x))
