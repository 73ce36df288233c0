"""Where to build and which way to march, by a script's influence maps."""

from collections.abc import Sequence

from daisy import Commander, Vector3

APART = 2.5
"""Metres between two things that stand still."""


def site(
    side: Commander, kind: str, base: Vector3, front: Vector3, radius: float, taken: list[Vector3]
) -> Vector3:
    """Economy goes to resources and away from threats, and the rest toward threats. With nothing
    on the maps, `front` is where danger is expected."""
    way = (front - base).normalized() if front != base else Vector3(0, 0, -1)
    rings = [share * radius for share in (0.4, 0.7, 1)]
    points = [base + way.turned(18 * step) * metres for metres in rings for step in range(20)]
    free = [point for point in points if all(point.distance_to(each) > APART for each in taken)]
    points = free or points
    threat = side.influence("threat", reach=3 * radius).sample(points)
    resources = side.influence("resources").sample(points)
    scores = []
    for point, danger, wealth in zip(points, threat, resources, strict=True):
        exposure = danger + 0.1 * (point - base).dot(way) / radius
        scores.append(wealth - exposure if kind == "economy" else exposure)
    return points[scores.index(max(scores))]


def approach(side: Commander, start: Vector3, goal: Vector3, detour: float) -> Vector3:
    """The waypoint, up to `detour` metres to either side, that meets the least threat."""
    threat, middle = side.influence("threat"), (start + goal) / 2
    aside = (goal - start).normalized().turned(90) * detour
    points = [middle + aside * share for share in (0, 0.5, -0.5, 1, -1)]
    return min(
        points, key=lambda via: threat.along(start, via, goal) + 0.05 * via.distance_to(middle)
    )


def weakest(side: Commander, places: Sequence[Vector3]) -> Vector3:
    """Returns the place that is least defended."""
    threat = side.influence("threat").sample(places)
    return places[threat.index(min(threat))]
