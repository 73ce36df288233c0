"""Position queries: make points, then filter and score them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from daisy.command.enquiries import MOST_POINTS
from daisy.command.scripts import NPCEntity
from daisy.command.things import SceneNode
from daisy.decision.nodes import FAILURE, RUNNING, SUCCESS, Action, Memo, Node, Status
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
    spoken,
    word,
)

Points = Annotated[Any, "points"]
Rule = Annotated[Any, "criterion"]

EYE = Vector3(0, 1.6, 0)
GOLDEN_ANGLE = 137.508
RUNNERS_UP = 3
"""Points that an explanation lists beside the best."""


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
    """`measure` takes the NPC, the points, and the metres of path to each. For a line of sight,
    `eye` is where it begins and `height` where it ends, and it measures 1 if it `is_clear`."""

    name: str
    measure: Callable[[NPCEntity, list[Vector3], list[float]], Sequence[float] | None] | None
    weight: Getter
    least: Getter
    most: Getter
    eye: Getter | None = None
    height: Any = None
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
    found.eye, found.height = getter(place), amount(height, "height")
    return found


@word("criterion")
def visible_from(place: Place, height: Number = 1, weight: Number = None) -> Criterion:
    """A figure of that height there is in clear line. A must, unless it has a weight."""
    return _sight_line("visible from", place, height, weight)


@word("criterion")
def hidden_from(place: Place, height: Number = 1, weight: Number = None) -> Criterion:
    """The opposite of `visible_from`."""
    found = _sight_line("hidden from", place, height, weight)
    found.is_clear = False
    return found


class _FindPlace(Action):
    """Asks for the ways first, which puts the points on the navmesh, and then for the lines of
    sight to those that are left. In the memo, each spot is a point, metres and its measures."""

    _asks_godot = True

    def __init__(
        self, into: str, among: Any, criteria: Sequence[Any], start: Any, snap: Any
    ) -> None:
        self.name, self.into, self.among = f"find {into}", into, getter(among)
        self.criteria: list[Criterion] = [spoken(each) for each in criteria]
        if not all(isinstance(each, Criterion) for each in self.criteria):
            raise DefinitionError(
                "After its points, find_place takes only by_distance and its like."
            )
        self.start, self.snap = getter(start), amount(snap, "snap")

    def enter(self, npc: NPCEntity, memo: Memo) -> None:
        points = [point for point in map(npc.locate, self.among(npc) or ()) if point]
        start = npc.locate(self.start(npc)) or npc.position
        memo["points"] = sorted(points, key=start.distance_to)[:MOST_POINTS]
        memo["dropped"] = {}
        memo["ticket"] = npc._staff.enquiries.ask_ways(npc._post.row, start, memo["points"])

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        answers = npc._staff.enquiries.collect(memo["ticket"])
        if answers is None:
            return RUNNING
        if "spots" in memo:
            self._take_lines(npc, memo, answers)
        else:
            self._take_ways(npc, memo, answers)
            if self._ask_lines(npc, memo):
                return RUNNING
        return self._choose(npc, memo)

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        npc._staff.enquiries.drop(memo.get("ticket"))

    def _take_ways(self, npc: NPCEntity, memo: Memo, answers: list[Any]) -> None:
        snap = self.snap(npc)
        pairs = zip(memo["points"], answers, strict=True)
        memo["spots"] = [[*way, {}] for point, way in pairs if point.distance_to(way[0]) <= snap]
        memo["dropped"]["out of reach"] = len(answers) - len(memo["spots"])
        for index, criterion in enumerate(self.criteria):
            if criterion.measure and memo["spots"]:
                points, metres, _ = (list(each) for each in zip(*memo["spots"], strict=True))
                self._sift(npc, memo, index, criterion.measure(npc, points, metres))

    def _ask_lines(self, npc: NPCEntity, memo: Memo) -> bool:
        lines, memo["asked"] = [], []
        for index, criterion in enumerate(self.criteria):
            feet = npc.locate(criterion.eye(npc)) if criterion.eye else None
            if feet:
                lift = Vector3(0, criterion.height(npc), 0)
                lines += [(feet + EYE, spot[0] + lift) for spot in memo["spots"]]
                memo["asked"].append(index)
        if lines:
            memo["ticket"] = npc._staff.enquiries.ask_lines(npc._post.row, lines)
        return bool(lines)

    def _take_lines(self, npc: NPCEntity, memo: Memo, answers: list[bool]) -> None:
        rest = iter(answers)
        for index in memo["asked"]:
            for spot in memo["spots"]:
                spot[2][index] = float(next(rest) == self.criteria[index].is_clear)
        for index in memo["asked"]:
            self._sift(npc, memo, index, [spot[2][index] for spot in memo["spots"]])

    def _sift(self, npc: NPCEntity, memo: Memo, index: int, values: Sequence[float] | None) -> None:
        """A criterion about a place that is not known has no values, and is left out."""
        if values is None:
            return
        criterion, kept = self.criteria[index], []
        for spot, value in zip(memo["spots"], values, strict=True):
            spot[2][index] = float(value)
            if criterion.least(npc) <= value <= criterion.most(npc):
                kept.append(spot)
        memo["dropped"][f"fail '{criterion.name}'"] = len(values) - len(kept)
        memo["spots"] = kept

    def _choose(self, npc: NPCEntity, memo: Memo) -> Status:
        spots = memo["spots"]
        dropped = {why: f"{count} points" for why, count in memo["dropped"].items() if count}
        if not spots:
            whys = ", ".join(f"{count} {why}" for why, count in dropped.items())
            memo["why"] = whys or "there are no points"
            npc.explain(self.name, "", "no point is left", dropped)
            return FAILURE
        scores = [0.0] * len(spots)
        for index in spots[0][2]:
            values, weight = [spot[2][index] for spot in spots], self.criteria[index].weight(npc)
            low, span = min(values), max(values) - min(values) or 1
            scores = [s + weight * (v - low) / span for s, v in zip(scores, values, strict=True)]
        best, *others = sorted(range(len(spots)), key=lambda at: -scores[at])
        npc.blackboard[self.into] = spots[best][0]
        details = "".join(f", {self.criteria[k].name} {v:.1f}" for k, v in spots[best][2].items())
        losers = {str(spots[at][0]): f"score {scores[at]:.2f}" for at in others[:RUNNERS_UP]}
        npc.explain(
            self.name, str(spots[best][0]), f"score {scores[best]:.2f}{details}", losers | dropped
        )
        return SUCCESS


@word()
def find_place(
    into: str, among: Points, *criteria: Rule, start: Place = None, snap: Number = 2
) -> Node:
    """Puts the best point on the blackboard, or fails. Each is moved up to `snap` metres to where
    it can be reached from `start`, which is the NPC unless it is given."""
    return _FindPlace(into, among, criteria, start, snap)
