"""The parts of a `find_place` query: words that make its points, and criteria that filter and score
them."""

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
    """Points on a circle, turned at random, for `find_place` to choose from.

    There are none if the NPC does not know where the centre is.

    Args:
        radius: The radius of the circle, in metres.
        around: The place at the centre. If it is left out, it is the NPC.
        count: The number of points, from 1 to 64.
    """
    metres, indices = amount(radius, "radius"), _count(count)

    def offsets(npc: NPCEntity) -> list[Vector3]:
        first = Vector3(metres(npc)).turned(npc.random(0, 360))
        return [first.turned(360 * at / count) for at in indices]

    return _around("ring", around, offsets)


@word("points")
def disc(radius: Number, around: Place = None, count: int = 16) -> Value:
    """Points spread evenly within a circle, turned at random, for `find_place` to choose from.

    There are none if the NPC does not know where the centre is.

    Args:
        radius: The radius of the circle, in metres.
        around: The place at the centre. If it is left out, it is the NPC.
        count: The number of points, from 1 to 64.
    """
    metres, indices = amount(radius, "radius"), _count(count)

    def offsets(npc: NPCEntity) -> list[Vector3]:
        rim = Vector3(metres(npc)).turned(npc.random(0, 360))
        return [rim.turned(GOLDEN_ANGLE * at) * math.sqrt((at + 1) / count) for at in indices]

    return _around("disc", around, offsets)


@word("points")
def grid(spacing: Number, around: Place = None, across: int = 5) -> Value:
    """Points in a square grid, for `find_place` to choose from.

    There are none if the NPC does not know where the centre is.

    Args:
        spacing: The distance between neighbouring points, in metres.
        around: The place at the centre. If it is left out, it is the NPC.
        across: The number of points along each side, from 1 to 8.
    """
    metres, half = amount(spacing, "spacing"), (across - 1) / 2
    cells = [
        Vector3(at % across - half, 0, at // across - half) for at in _count(across * abs(across))
    ]
    return _around("grid", around, lambda npc: [cell * metres(npc) for cell in cells])


@word("points")
def stops_of(node: Anything) -> Value:
    """The positions of the markers below a node, or the points of a Path3D.

    There are none if the node is missing or has no route.

    Args:
        node: The Path3D, or the node with Marker3Ds below it. It is usually an exported field.
    """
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
    """Filters or scores points by their distance in a straight line.

    It has no effect if the NPC does not know where the place is.

    Args:
        to: The place to measure from, or a list of places of which the nearest counts. If it is
            left out, it is the NPC.
        weight: How much the distance counts. Above 0 prefers far points, below 0 near ones, and 0
            only filters.
        least: Points that are nearer than this many metres are dropped.
        most: Points that are farther than this many metres are dropped.
    """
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
    """Filters or scores points by the length of the path to them.

    The path follows the navmesh from the query's `start`.

    Args:
        weight: How much the length counts. Above 0 prefers long paths, below 0 short ones, and 0
            only filters.
        least: Points whose path is shorter than this many metres are dropped.
        most: Points whose path is longer than this many metres are dropped.
    """
    return _criterion("path length", lambda npc, points, metres: metres, weight, least, most)


@word("criterion")
def by_heading(
    entry: Entry, weight: Number = 1, least: Number = None, most: Number = None
) -> Criterion:
    """Filters or scores points by whether they lie where a character was going.

    The measure is 1 for a point straight ahead of the character's last known position, and -1 for
    one straight behind. Ahead is the direction in which the character was moving, or facing if it
    stood still. It has no effect if the entry is missing.

    Args:
        entry: The entry of the character, such as `hostile`.
        weight: How much the measure counts. Above 0 prefers points where the character was going,
            and below 0 points the other way.
        least: Points whose measure is below this, from -1 to 1, are dropped.
        most: Points whose measure is above this, from -1 to 1, are dropped.
    """
    which = getter(entry)

    def measure(npc: NPCEntity, points: list[Vector3], _: Any) -> list[float] | None:
        found = which(npc)
        if found is None:
            return None
        return [(point - found.position).normalized().dot(found.heading) for point in points]

    return _criterion("heading", measure, weight, least, most)


@word("criterion")
def by_chance(weight: Number = 1) -> Criterion:
    """Gives each point a random score, so that the choice varies.

    Args:
        weight: How much chance counts beside the other criteria.
    """
    return by_function(lambda npc, _: npc.random(), weight, name="chance")


@word("criterion")
def by_influence(
    layer: str,
    weight: Number = -1,
    least: Number = None,
    most: Number = None,
    on_way_to: Place = None,
) -> Criterion:
    """Filters or scores points by the value of an influence map.

    The map holds only what the NPC knows.

    Args:
        layer: The name of the map: threat, territory, resources or one of the game's own.
        weight: How much the value counts. Above 0 prefers high values, and below 0 low ones.
        least: Points whose value is below this are dropped.
        most: Points whose value is above this are dropped.
        on_way_to: A place to go on to. If it is given, the value is summed over each metre of the
            straight lines from the NPC to the point and on to this place.
    """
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
    """The value of an influence map at a place.

    The map holds only what the NPC knows. The value is missing if the NPC does not know where the
    place is.

    Args:
        layer: The name of the map: threat, territory, resources or one of the game's own.
        at: The place to read the map at. If it is left out, it is where the NPC stands.
    """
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
    """Returns a criterion for the word `find_place` that filters or scores points by a function of
    yours.

    Args:
        function: Takes the NPC and a point, and returns the point's measure as a number.
        weight: How much the measure counts. Above 0 prefers high values, and below 0 low ones.
        least: Points whose measure is below this are dropped.
        most: Points whose measure is above this are dropped.
        name: The criterion's name in explanations. The default is that of the function.
    """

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
    """Keeps the points that can be seen from a place.

    It casts one ray to each point, from 1.6 metres above the place. It has no effect if the NPC
    does not know where the place is.

    Args:
        place: The point, node or entry to look from.
        height: How far above each point the ray ends, in metres.
        weight: If it is given, no point is dropped, and this is how much being visible counts.
    """
    return _sight_line("visible from", place, height, weight)


@word("criterion")
def hidden_from(place: Place, height: Number = 1, weight: Number = None) -> Criterion:
    """Keeps the points that cannot be seen from a place.

    It casts one ray to each point, from 1.6 metres above the place. It has no effect if the NPC
    does not know where the place is.

    Args:
        place: The point, node or entry to hide from.
        height: How far above each point the ray ends, in metres.
        weight: If it is given, no point is dropped, and this is how much being hidden counts.
    """
    found = _sight_line("hidden from", place, height, weight)
    found.is_clear = False
    return found


@word("criterion")
def by_room(reach: Number = 1.5, weight: Number = 1, least: Number = None) -> Criterion:
    """Filters or scores points by how much room there is around them.

    The measure is the share of eight directions in which nothing is within reach. In a doorway, and
    just in front of one, it is below 1.

    Args:
        reach: How far each direction must be clear, in metres.
        weight: How much room counts. Above 0 prefers open places, and below 0 tight ones.
        least: Points with a smaller share of clear directions than this, from 0 to 1, are dropped.
    """
    found, metres = _criterion("room", None, weight, least, 1), amount(reach, "reach")

    def lines(npc: NPCEntity, points: list[Vector3]) -> list[Line]:
        ways = [Vector3(metres(npc)).turned(45 * at) for at in range(8)]
        return [(point + KNEE, point + KNEE + way) for point in points for way in ways]

    found.lines = lines
    return found
