"""The stand-in's physics and navigation: rays against boxes, and shortest paths round them."""

import copy
import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, product

from daisy.decision.vector import Vector3

CLEARANCE = 0.5
"""Metres that paths keep from walls and from the floor's edge, as on a default navmesh."""

HEADROOM = 2.0
"""Metres above the floor from which a box does not obstruct walking."""

_EPSILON = 1e-6

Point = tuple[float, float]
"""A position on the floor: x and z."""

_Rectangle = tuple[Point, Point]


@dataclass(frozen=True, eq=False)
class FlatWall:
    """A wall of a `FlatWorld`, which is a box along the axes. `FlatWorld.add_wall` makes one."""

    low: Vector3
    """The corner with the lowest x, y and z."""
    high: Vector3
    """The corner with the highest x, y and z."""
    is_transparent: bool = False
    """Whether sight and sound pass through the wall. It blocks walking either way."""


def entry(
    low: Sequence[float], high: Sequence[float], start: Sequence[float], end: Sequence[float]
) -> float | None:
    """The share of the segment at which it enters the box, or None. Grazing does not count."""
    first, last = 0.0, 1.0
    for least, most, a, b in zip(low, high, start, end, strict=True):
        least, most = least + _EPSILON, most - _EPSILON
        if (a <= least and b <= least) or (a >= most and b >= most):
            return None
        if a != b:
            one, two = (least - a) / (b - a), (most - a) / (b - a)
            first, last = max(first, min(one, two)), min(last, max(one, two))
    return first if first < last else None


def length_of(path: Sequence[Vector3]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(path))


class Space:
    """A rectangular floor at y = 0, centred on the origin, and the walls on it."""

    def __init__(self, width: float, depth: float) -> None:
        self.walls: list[FlatWall] = []
        self.doors: list[FlatWall] = []  # those that are not open; paths lead through them
        self.detours: dict[int, list[FlatWall]] = {}  # by ticket, the doors that a path avoids
        self.revision = 0  # rises whenever the walls change
        self._half = (width / 2 - CLEARANCE, depth / 2 - CLEARANCE)
        self._obstacles: list[_Rectangle] = []
        self._graph: dict[Point, list[Point]] | None = None
        self._searched: tuple[Point, dict[Point, tuple[float, list[Point]]]] | None = None

    def set_walls(self, walls: list[FlatWall]) -> None:
        self.walls, self.revision = walls, self.revision + 1
        self._obstacles = [
            (
                (wall.low.x - CLEARANCE, wall.low.z - CLEARANCE),
                (wall.high.x + CLEARANCE, wall.high.z + CLEARANCE),
            )
            for wall in walls
            if wall.low.y < HEADROOM and wall.high.y > 0
        ]
        self._graph = self._searched = None

    def for_query(self, ticket: int) -> "Space":
        """The space in which that path is searched for."""
        if ticket not in self.detours:
            return self
        other = copy.copy(self)
        other.set_walls(self.walls + self.detours[ticket])
        return other

    def count_opaque(self, start: Sequence[float], end: Sequence[float]) -> int:
        """The number of walls on a line that block sight and sound."""
        opaque = (wall for wall in self.walls + self.doors if not wall.is_transparent)
        return sum(entry(wall.low, wall.high, start, end) is not None for wall in opaque)

    def first_opaque(self, start: Sequence[float], end: Sequence[float]) -> float:
        """The share of a line that lies before the first wall that blocks sight, or 1."""
        opaque = (wall for wall in self.walls + self.doors if not wall.is_transparent)
        shares = (entry(wall.low, wall.high, start, end) for wall in opaque)
        return min((share for share in shares if share is not None), default=1.0)

    def is_passable(self, start: Sequence[float], end: Sequence[float]) -> bool:
        """Whether a hand could move along a line: no wall is on it, transparent or not."""
        return all(
            entry(wall.low, wall.high, start, end) is None for wall in self.walls + self.doors
        )

    def is_on_floor(self, point: Sequence[float]) -> bool:
        return all(
            abs(at) <= half + CLEARANCE for at, half in zip(point[::2], self._half, strict=True)
        )

    def find_path(self, start: Sequence[float], goal: Sequence[float]) -> list[Vector3]:
        """The shortest path. As in Godot, it ends at the nearest point if the goal is cut off."""
        origin = next(self._free_points_near((start[0], start[2])), None)
        if origin is None:
            return []
        reached = self._search_from(origin)
        for end in self._free_points_near((goal[0], goal[2])):
            by_length = sorted(reached, key=lambda via: reached[via][0] + math.dist(via, end))
            if last := next((via for via in by_length if self._is_walkable(via, end)), None):
                return [Vector3(x, 0.0, z) for x, z in (*reached[last][1], end)]
        return []

    def triangles_near(self, centre: Vector3, radius: float) -> list[float]:
        """Covers the walkable floor in that square. Returns the corners as x, y, z, x and so on."""
        xs, zs = (
            self._cuts(axis, middle - radius, middle + radius)
            for axis, middle in enumerate((centre.x, centre.z))
        )
        corners: list[float] = []
        for near, far in pairwise(zs):
            spans = groupby(pairwise(xs), lambda x: self._is_free((sum(x) / 2, (near + far) / 2)))  # noqa: B023
            for run in (list(span) for is_free, span in spans if is_free):
                left, right = run[0][0], run[-1][1]
                corners += [left, 0, near, right, 0, near, right, 0, far]
                corners += [left, 0, near, right, 0, far, left, 0, far]
        return corners

    def _cuts(self, axis: int, low: float, high: float) -> list[float]:
        """The bounds, and where the floor or an obstacle begins or ends between them."""
        edges = [corner[axis] for box in self._obstacles for corner in box]
        edges += [-self._half[axis], self._half[axis]]
        return sorted({low, high, *(each for each in edges if low < each < high)})

    def _is_walkable(self, start: Point, end: Point) -> bool:
        return all(entry(low, high, start, end) is None for low, high in self._obstacles)

    def _is_free(self, point: Point) -> bool:
        is_on_floor = abs(point[0]) <= self._half[0] and abs(point[1]) <= self._half[1]
        return is_on_floor and self._is_walkable(point, point)

    def _free_points_near(self, point: Point) -> Iterator[Point]:
        """Nearest first. Each region's nearest point shares its x and z with `point` or an edge."""
        if self._is_free(point):
            yield point
        xs, zs = (
            sorted({point[axis], half, -half, *(c[axis] for box in self._obstacles for c in box)})
            for axis, half in enumerate(self._half)
        )
        yield from filter(self._is_free, sorted(product(xs, zs), key=lambda p: math.dist(p, point)))

    def _visibility_graph(self) -> dict[Point, list[Point]]:
        if self._graph is None:
            corners = [
                corner
                for low, high in self._obstacles
                for corner in product((low[0], high[0]), (low[1], high[1]))
                if self._is_free(corner)
            ]
            self._graph = {a: [b for b in corners if self._is_walkable(a, b)] for a in corners}
        return self._graph

    def _search_from(self, origin: Point) -> dict[Point, tuple[float, list[Point]]]:
        """Dijkstra's search: the length and the path to each corner that can be reached."""
        if self._searched and self._searched[0] == origin:  # a position query asks for many goals
            return self._searched[1]
        graph = self._visibility_graph()
        reached = {origin: (0.0, [origin])}
        visible = (corner for corner in graph if self._is_walkable(origin, corner))
        frontier = sorted((math.dist(origin, corner), [origin, corner]) for corner in visible)
        while frontier:
            metres, path = heapq.heappop(frontier)
            if path[-1] not in reached:
                reached[path[-1]] = metres, path
                for corner in (each for each in graph[path[-1]] if each not in reached):
                    step = math.dist(path[-1], corner)
                    heapq.heappush(frontier, (metres + step, [*path, corner]))
        self._searched = origin, reached
        return reached
