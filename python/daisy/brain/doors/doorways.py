"""The geometry of routes and doorways."""

import math
from collections.abc import Container, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from daisy.brain.geometry import Point, across
from daisy.world.doors import Door

JAMB = 0.3
"""Metres beside a doorway within which a route still counts as going through it."""

BELOW_SILL = 0.6
"""Metres under its sill within which a route counts as being on the door's floor."""

LEAF_CLEARANCE = 0.15
"""Metres that a body keeps from the tip of an open leaf."""

USUAL_THICKNESS = 0.3
"""Metres. The distances that NPCs keep from a door's plane allow for a panel this thick."""


class Crossing(NamedTuple):
    leg: int
    share: float  # of the leg, from 0 to 1
    door: Door
    side: int  # that it comes from


def depth_of(door: Door, point: Point) -> float:
    """Metres from the door's plane, along its normal."""
    return sum((point[axis] - door.centre[axis]) * door.normal[axis] for axis in (0, 2))


def extra_depth(door: Door) -> float:
    """Metres by which each face of a thick panel stands out farther than that of a usual one."""
    return max(door.thickness - USUAL_THICKNESS, 0) / 2


def side_of(door: Door, point: Point) -> int:
    return 1 if depth_of(door, point) >= 0 else -1


def is_on_floor_of(door: Door, point: Point) -> bool:
    return -BELOW_SILL <= point[1] - door.centre[1] <= door.height


def crossings(doors: Iterable[Door], route: list[Point]) -> list[Crossing]:
    """Where the route goes through doorways, in its own order."""
    found = []
    for door in _near(doors, route):
        for leg, (a, b) in enumerate(pairwise(route)):
            before, after = depth_of(door, a), depth_of(door, b)
            if (before >= 0) != (after >= 0):
                point = _between(a, b, share := before / (before - after))
                if (
                    is_on_floor_of(door, point)
                    and across(point, door.centre) < door.width / 2 + JAMB
                ):
                    found.append(Crossing(leg, share, door, side_of(door, a)))
    return sorted(found, key=lambda each: each[:2])


def cut_before(
    route: list[Point], at: Crossing, metres: float, links: Container[int]
) -> list[Point]:
    """The route up to that many metres before the crossing. It never ends within a link."""
    leg, share = at.leg, at.share
    while leg >= 0:
        a, b = route[leg], route[leg + 1]
        length = across(a, b)
        if length * share > metres:
            stop = a if leg in links else _between(a, b, share - metres / length)
            return [*route[: leg + (leg not in links)], stop]
        metres, leg, share = metres - length * share, leg - 1, 1.0
    return route[:1]


def round_leaves(
    doors: Iterable[Door], route: list[Point], radius: float, links: Container[int]
) -> list[Point]:
    """Leads the route round the open leaves that it runs into. No navmesh knows of those."""
    leaves = [(door, leaf) for door in _near(doors, route) for leaf in door.leaves]
    result = route[:1]
    for leg, b in enumerate(route[1:]):
        for door, (hinge, tip) in leaves if leg not in links else ():
            result += _round_leaf(door, hinge, tip, result[-1], b, radius + LEAF_CLEARANCE)
        result.append(b)
    return result


def is_behind_leaf(door: Door, point: Point, waypoint: Point) -> bool:
    return any(_round_leaf(door, hinge, tip, point, waypoint, 0) for hinge, tip in door.leaves)


def is_in_the_way(door: Door, point: Point, radius: float) -> bool:
    """Whether the door would hit a body that stands there, if it closed."""
    if not is_on_floor_of(door, point):
        return False
    depth = depth_of(door, point)
    radius += extra_depth(door)
    if abs(depth) < radius + JAMB and across(point, door.centre) < door.width / 2 + radius:
        return True
    return any(
        depth * depth_of(door, tip) > 0 and across(point, hinge) < across(hinge, tip) + radius
        for hinge, tip in door.leaves
    )


def _round_leaf(
    door: Door, hinge: Point, tip: Point, a: Point, b: Point, room: float
) -> list[Point]:
    length = across(hinge, tip)
    x, z = (tip[0] - hinge[0]) / length, (tip[2] - hinge[2]) / length
    before, after = ((p[0] - hinge[0]) * z - (p[2] - hinge[2]) * x for p in (a, b))
    if before * after >= 0:
        return []
    point = _between(a, b, before / (before - after))
    along = (point[0] - hinge[0]) * x + (point[2] - hinge[2]) * z
    if not (0 < along < length + room and is_on_floor_of(door, point)):
        return []
    sides = (math.copysign(min(room, abs(each)), each) for each in (before, after))
    return [[tip[0] + x * room + z * s, point[1], tip[2] + z * room - x * s] for s in sides]


def _near(doors: Iterable[Door], route: list[Point]) -> Iterator[Door]:
    xs, _, zs = zip(*route, strict=True)
    west, east, north, south = min(xs), max(xs), min(zs), max(zs)
    for door in doors:
        (x, _, z), reach = door.centre, 2 * door.width + 1
        if west - reach < x < east + reach and north - reach < z < south + reach:
            yield door


def _between(a: Point, b: Point, share: float) -> Point:
    return [start + (end - start) * share for start, end in zip(a, b, strict=True)]
