"""Points and directions, for scripts."""

import math
from typing import Any, NamedTuple

from daisy.decision.trigonometry import cos_and_sin


class Vector3(NamedTuple):
    """A point or a direction, as in Godot: in metres, with y up and -z forward."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __add__(self, other: Any) -> "Vector3":
        return Vector3(self.x + other[0], self.y + other[1], self.z + other[2])

    def __sub__(self, other: Any) -> "Vector3":
        return Vector3(self.x - other[0], self.y - other[1], self.z - other[2])

    def __mul__(self, factor: Any) -> "Vector3":
        return Vector3(self.x * factor, self.y * factor, self.z * factor)

    def __rmul__(self, factor: Any) -> "Vector3":
        return self.__mul__(factor)

    def __truediv__(self, divisor: float) -> "Vector3":
        return self * (1 / divisor)

    def __neg__(self) -> "Vector3":
        return self * -1

    def __str__(self) -> str:
        return f"({self.x:.1f}, {self.y:.1f}, {self.z:.1f})"

    def length(self) -> float:
        return math.hypot(*self)

    def distance_to(self, other: "Vector3") -> float:
        return math.dist(self, other)

    def dot(self, other: "Vector3") -> float:
        return self.x * other[0] + self.y * other[1] + self.z * other[2]

    def normalized(self) -> "Vector3":
        """Returns the vector scaled to length 1, or zero if it is zero."""
        return self / (self.length() or 1)

    def turned(self, degrees: float) -> "Vector3":
        """Returns the vector turned to the left about the y axis."""
        cos, sin = cos_and_sin(math.radians(degrees))
        return Vector3(self.x * cos + self.z * sin, self.y, self.z * cos - self.x * sin)
