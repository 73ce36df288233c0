"""How near points are to a viewer, and whether they are on a screen."""

from typing import NamedTuple

import numpy as np

from daisy.protocol.columns import Floats
from daisy.protocol.lod_tables import SIDES, Sides, Viewers


class ViewDistances(NamedTuple):
    """Distances in metres, one for each point."""

    nearest: Floats
    """The distance to the nearest viewer."""
    on_screen: Floats
    """The distance to the nearest viewer that has the point on screen, or infinity."""


def measure(
    viewers: Viewers, sides: Sides, points: Floats, size: Floats | float, margin: Floats | float
) -> ViewDistances:
    """Measures with each screen widened by `size` metres and the share `margin` of the distance."""
    x, y, z = np.ascontiguousarray(points.T)
    nearest = np.full(len(points), np.inf, np.float32)
    on_screen = nearest.copy()
    for index, (eye_x, eye_y, eye_z) in enumerate(viewers.position):
        distance = np.sqrt((x - eye_x) ** 2 + (y - eye_y) ** 2 + (z - eye_z) ** 2)
        np.minimum(nearest, distance, out=nearest)
        outside = np.full(len(points), -np.inf, np.float32)
        for side in range(index * SIDES, (index + 1) * SIDES):
            a, b, c = sides.normal[side]
            np.maximum(outside, a * x + b * y + c * z - np.float32(sides.offset[side]), out=outside)
        distance[outside > size + margin * distance] = np.inf
        np.minimum(on_screen, distance, out=on_screen)
    return ViewDistances(nearest, on_screen)
