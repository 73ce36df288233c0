"""A function that is far too slow for a tick."""

import itertools
import math

from daisy import Vector3


def shortest_tour(start: Vector3, stops: list[Vector3]) -> list[Vector3]:
    """Tries every order of the stops."""

    def length(tour: tuple[Vector3, ...]) -> float:
        return sum(itertools.starmap(math.dist, itertools.pairwise((start, *tour))))

    return list(min(itertools.permutations(stops), key=length))
