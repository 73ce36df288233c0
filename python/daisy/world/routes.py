"""Every NPC's waypoints, end to end in one table, so that all can be measured at once."""

from dataclasses import dataclass, field

import numpy as np

from daisy.protocol.columns import Floats, Ints, Table, floats, vectors


@dataclass(eq=False)
class Waypoints(Table):
    point: Floats = vectors()
    beyond: Floats = floats()  # metres from here to the end of the route


@dataclass
class Routes:
    waypoints: Waypoints = field(default_factory=Waypoints.blank)
    used: int = 0

    def has_room(self, count: int) -> bool:
        return self.used + count <= len(self.waypoints)

    def append(self, points: list[list[float]], beyond: list[float]) -> int:
        """Stores a route and returns where it starts. Needs `has_room`."""
        start = self.used
        self.used += len(points)
        self.waypoints.point[start : self.used] = points
        self.waypoints.beyond[start : self.used] = beyond
        return start

    def compact(self, starts: Ints, counts: Ints, room: int) -> Ints:
        """Keeps only the given routes, leaves at least `room` free, and returns their starts."""
        self.used = int(counts.sum())
        moved = np.cumsum(counts) - counts
        kept = np.repeat(starts - moved, counts) + np.arange(self.used)
        packed = Waypoints(self.waypoints.point[kept], self.waypoints.beyond[kept])
        self.waypoints = packed.grown(2 * (self.used + room) + 256)
        return moved
