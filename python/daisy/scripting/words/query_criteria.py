"""The parts of position queries: ways to make points, and to filter and score them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from daisy.decision.origins import DefinitionError
from daisy.decision.vector import Vector3
from daisy.decision.words import (
    Anything,
    Entry,
    Getter,
    Number,
    Place,
    Value,
    amount,
    getter,
    name_of,
    word,
)
from daisy.scripting.queries import MOST_POINTS
from daisy.scripting.script_types import SceneNode
from daisy.scripting.scripts import NPCEntity

Points = Annotated[Any, "points"]
Rule = Annotated[Any, "criterion"]

EYE = Vector3(0, 1.6, 0)
GOLDEN_ANGLE = 137.508
KNEE = Vector3(0, 0.7, 0)

Line = tuple[Vector3, Vector3]


def _around(name: str, centre: Any, offsets: Callable[[NPCEntity], list[Vector3]]) -> Value:
    where = getter(centre)

    def read(npc: NPCEntity) -> list[Vector3]:
        middle = npc.position if centre is None else npc.locate(where(npc))
        return [middle + offset for offset in offsets(npc)] if middle else []

    return Value(name, read)


def _count(count: int) -> range:
    if not 1 <= count <= MOST_POINTS:
        raise DefinitionError(f"A query takes from 1 to {MOST_POINTS} points, not {count}.")
    return range(count)


@word("points")
def ring(radius: Number, around: Place = None, count: int = 12) -> Value:
    """Points on a circle around a place, or around the NPC."""
    metres, indices = amount(radius, "radius"), _count(count)

    def offsets(npc: NPCEntity) -> list[Vector3]:
        first = Vector3(metres(npc)).turned(npc.random(0, 360))
        return [first.turned(360 * at / count) for at in indices]

    return _around("ring", around, offsets)


@word("points")
def disc(radius: Number, around: Place = None, count: int = 16) -> Value:
    """Points spread evenly within a circle."""
    metres, indices = amount(radius, "radius"), _count(count)

    def offsets(npc: NPCEntity) -> list[Vector3]:
        rim = Vector3(metres(npc)).turned(npc.random(0, 360))
        return [rim.turned(GOLDEN_ANGLE * at) * math.sqrt((at + 1) / count) for at in indices]

    return _around("disc", around, offsets)


@word("points")
def grid(spacing: Number, around: Place = None, across: int = 5) -> Value:
    """A square of points, `across` of them along each side."""
    metres, half = amount(spacing, "spacing"), (across - 1) / 2
    cells = [
        Vector3(at % across - half, 0, at // across - half) for at in _count(across * abs(across))
    ]
    return _around("grid", around, lambda npc: [cell * metres(npc) for cell in cells])


@word("points")
def stops_of(node: Anything) -> Value:
    """The markers below a node, or the points of a Path3D."""
    which = getter(node)

    def read(npc: NPCEntity) -> list[Vector3]:
        found = which(npc)
        stops = found.stops if isinstance(found, SceneNode) else ()
        return [stop.position for stop in stops if stop.is_waypoint]

    return Value(name_of(node), read)


@dataclass
class Criterion:
    """A filter or a score for points.

    `measure` takes the NPC, the points, and the metres of path to each. Alternatively `lines` takes
    the NPC and the points, and gives equally many lines for each point. The measure is then the
    share of those lines that match `is_clear`.
    """

    name: str
    measure: Callable[[NPCEntity, list[Vector3], list[float]], Sequence[float] | None] | None
    weight: Getter
    least: Getter
    most: Getter
    lines: Callable[[NPCEntity, list[Vector3]], list[Line]] | None = None
    is_clear: bool = True


def _criterion(name: str, measure: Any, weight: Any, least: Any, most: Any) -> Criterion:
    low = amount(-math.inf if least is None else least, "least", -math.inf)
    high = amount(math.inf if most is None else most, "most", -math.inf)
    return Criterion(name, measure, amount(weight, "weight", -math.inf), low, high)


@word("criterion")
def by_distance(
    to: Anything = None, weight: Number = 0, least: Number = None, most: Number = None
) -> Criterion:
    """Metres from the NPC, from a place, or from the nearest of a list of places."""
    where = getter(to)

    def measure(npc: NPCEntity, points: list[Vector3], _: Any) -> list[float] | None:
        places = npc.position if to is None else where(npc)
        is_list = type(places) in (list, tuple) and not any(
            isinstance(p, int | float) for p in places
        )
        others = [p for p in map(npc.locate, places if is_list else [places]) if p]
        return [min(map(point.distance_to, others)) for point in points] if others else None

    return _criterion(
        "distance" + (f" to {name_of(to)}" if to else ""), measure, weight, least, most
    )


@word("criterion")
def by_path(weight: Number = 0, least: Number = None, most: Number = None) -> Criterion:
    """Metres along the navmesh from the query's `start`."""
    return _criterion("path length", lambda npc, points, metres: metres, weight, least, most)


@word("criterion")
def by_heading(
    entry: Entry, weight: Number = 1, least: Number = None, most: Number = None
) -> Criterion:
    """From 1 straight ahead of where the entry's subject was going, to -1 behind it."""
    which = getter(entry)

    def measure(npc: NPCEntity, points: list[Vector3], _: Any) -> list[float] | None:
        found = which(npc)
        if found is None:
            return None
        return [(point - found.position).normalized().dot(found.heading) for point in points]

    return _criterion("heading", measure, weight, least, most)


@word("criterion")
def by_chance(weight: Number = 1) -> Criterion:
    """A random number for each point."""
    return by_function(lambda npc, _: npc.random(), weight, name="chance")


@word("criterion")
def by_influence(
    layer: str,
    weight: Number = -1,
    least: Number = None,
    most: Number = None,
    on_way_to: Place = None,
) -> Criterion:
    """An influence map's value there. With `on_way_to`, its sum over each metre of the straight
    lines from the NPC to there and on to that place."""
    where = getter(on_way_to)

    def measure(npc: NPCEntity, points: list[Vector3], _: Any) -> list[float] | None:
        found = npc.influence(layer)
        if on_way_to is None:
            return found.sample(points)
        goal = npc.locate(where(npc))
        return goal and [found.along(npc.position, point, goal) for point in points]

    return _criterion(layer, measure, weight, least, most)


@word("number")
def influence(layer: str, at: Place = None) -> Value:
    """An influence map's value at a place, or where the NPC stands."""
    where = getter(at)

    def read(npc: NPCEntity) -> float | None:
        point = npc.position if at is None else npc.locate(where(npc))
        return point and npc.influence(layer).at(point)

    return Value(layer if at is None else f"{layer} at {name_of(at)}", read)


def by_function(
    function: Callable[[Any, Vector3], float],
    weight: Number = 1,
    least: Number = None,
    most: Number = None,
    name: str = "",
) -> Criterion:
    """Any measure of an NPC and a point."""

    def measure(npc: NPCEntity, points: list[Vector3], _: Any) -> list[float]:
        return [function(npc, point) for point in points]

    return _criterion(name or name_of(function), measure, weight, least, most)


def _sight_line(name: str, place: Any, height: Any, weight: Any) -> Criterion:
    found = _criterion(f"{name} {name_of(place)}", None, weight or 0, 1 if weight is None else 0, 1)
    where, metres = getter(place), amount(height, "height")

    def lines(npc: NPCEntity, points: list[Vector3]) -> list[Line]:
        feet, lift = npc.locate(where(npc)), Vector3(0, metres(npc), 0)
        return [(feet + EYE, point + lift) for point in points] if feet else []

    found.lines = lines
    return found


@word("criterion")
def visible_from(place: Place, height: Number = 1, weight: Number = None) -> Criterion:
    """Keeps the points at which a character of that height is in clear line from the place.

    With a weight, it scores the points instead.
    """
    return _sight_line("visible from", place, height, weight)


@word("criterion")
def hidden_from(place: Place, height: Number = 1, weight: Number = None) -> Criterion:
    """The opposite of `visible_from`."""
    found = _sight_line("hidden from", place, height, weight)
    found.is_clear = False
    return found


@word("criterion")
def by_room(reach: Number = 1.5, weight: Number = 1, least: Number = None) -> Criterion:
    """The share of eight directions in which nothing solid is within reach. In a doorway, and just
    in front of one, it is below 1."""
    found, metres = _criterion("room", None, weight, least, 1), amount(reach, "reach")

    def lines(npc: NPCEntity, points: list[Vector3]) -> list[Line]:
        ways = [Vector3(metres(npc)).turned(45 * at) for at in range(8)]
        return [(point + KNEE, point + KNEE + way) for point in points for way in ways]

    found.lines = lines
    return found
