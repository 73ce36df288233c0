"""Measuring points and routes. Distances are across the ground unless they are called heights."""

import math
from collections.abc import Container
from itertools import accumulate, pairwise

import numpy as np

from daisy.protocol.columns import Flags, Floats

Point = list[float]


def across(a: Point, b: Point) -> float:
    return math.hypot(a[0] - b[0], a[2] - b[2])


def is_near(a: Point, b: Point, distance: float, height: float) -> bool:
    return across(a, b) <= distance and abs(a[1] - b[1]) <= height


def lengths(offsets: Floats) -> Floats:
    result: Floats = np.hypot(offsets[:, 0], offsets[:, 2])
    return result


def are_near(a: Floats, b: Floats, distance: Floats, height: Floats) -> Flags:
    """`is_near`, row by row."""
    offsets = a - b
    return (lengths(offsets) <= distance) & (np.abs(offsets[:, 1]) <= height)


def distances_to_end(route: list[Point], flies: bool) -> list[float]:
    measure = math.dist if flies else across
    legs = [measure(a, b) for a, b in pairwise(reversed(route))]
    return list(accumulate(legs, initial=0.0))[::-1]


def cut_short(
    route: list[Point], goal: Point, distance: float, height: float, links: Container[int] = ()
) -> list[Point]:
    """The route up to where it first comes within `distance` of the goal, on the goal's floor.

    The legs numbered in `links` are never cut.
    """
    for index, (a, b) in enumerate(pairwise(route)):
        share = None if index in links else _entry(a, b, goal, distance)
        if share is not None:
            stop = [start + (end - start) * share for start, end in zip(a, b, strict=True)]
            if abs(stop[1] - goal[1]) <= height:
                return [*route[: index + 1], stop]
    return route


def _entry(a: Point, b: Point, centre: Point, radius: float) -> float | None:
    """How far from `a` (0) to `b` (1) the leg enters the circle, if it does."""
    x, z = a[0] - centre[0], a[2] - centre[2]
    outside = x * x + z * z - radius * radius
    if outside <= 0:
        return 0.0
    dx, dz = b[0] - a[0], b[2] - a[2]
    squared = dx * dx + dz * dz
    toward = -(x * dx + z * dz)
    discriminant = toward * toward - squared * outside
    if toward <= 0 or discriminant < 0:
        return None
    share = (toward - math.sqrt(discriminant)) / squared
    return share if share <= 1 else None
