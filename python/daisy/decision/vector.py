"""Points and directions, for scripts."""

import math
from numbers import Real
from typing import Any, NamedTuple

from daisy.decision.trigonometry import cos_and_sin


class Vector3(NamedTuple):
    """A point or a direction, in metres, with Godot's axes: +Y is up, and a node faces along its
    -Z.

    A vector is a named tuple. It cannot be changed, and it unpacks as `x, y, z = vector`. Scripts
    use it in 2D games too, where Godot's x and y become its x and z, converted to metres.

    ```python
    from daisy import Vector3

    guard, player = Vector3(1, 0, 0), Vector3(4, 0, -4)
    assert guard.distance_to(player) == 5

    toward = (player - guard).normalized()
    two_metres_on = guard + toward * 2
    to_the_left = guard + toward.turned(90) * 2
    on_the_roof = player._replace(y=6)
    ```
    """

    x: float = 0.0
    """The part along the X axis."""
    y: float = 0.0
    """The part along the Y axis, which is the height."""
    z: float = 0.0
    """The part along the Z axis."""

    def __add__(self, other: Any) -> "Vector3":
        """Returns the sum. `b` is a vector or any three numbers."""
        return Vector3(self.x + other[0], self.y + other[1], self.z + other[2])

    def __sub__(self, other: Any) -> "Vector3":
        """Returns the difference, which points from `b` to `a`. `b` is a vector or any three
        numbers."""
        return Vector3(self.x - other[0], self.y - other[1], self.z - other[2])

    def __radd__(self, other: Any) -> "Vector3":
        """Returns the sum, with a tuple of three numbers in front."""
        # Python asks here before it joins any sequence with this one, also for `list += vector`.
        match other:
            case tuple((Real(), Real(), Real())):
                return self.__add__(other)
        return NotImplemented

    def __rsub__(self, other: Any) -> "Vector3":
        """Returns the difference, with any three numbers in front."""
        return (-self).__add__(other)

    def __mul__(self, factor: Any) -> "Vector3":
        """Returns the vector scaled by a number."""
        return Vector3(self.x * factor, self.y * factor, self.z * factor)

    def __rmul__(self, factor: Any) -> "Vector3":
        """Returns the vector scaled by a number that stands in front."""
        return self.__mul__(factor)

    def __truediv__(self, divisor: float) -> "Vector3":
        """Returns the vector divided by a number."""
        return self * (1 / divisor)

    def __neg__(self) -> "Vector3":
        """Returns the vector that points the opposite way."""
        return self * -1

    def __str__(self) -> str:
        return f"({self.x:.1f}, {self.y:.1f}, {self.z:.1f})"

    def length(self) -> float:
        """Returns the length of the vector."""
        return math.hypot(*self)

    def distance_to(self, other: "Vector3") -> float:
        """Returns the distance to the point `other` in a straight line, height included."""
        return math.dist(self, other)

    def dot(self, other: "Vector3") -> float:
        """Returns the dot product. For two directions of length 1, it is 1 if they are the same, 0
        at a right angle and -1 if they are opposite."""
        return self.x * other[0] + self.y * other[1] + self.z * other[2]

    def normalized(self) -> "Vector3":
        """Returns the vector scaled to length 1, or zero if it is zero."""
        return self / (self.length() or 1)

    def turned(self, degrees: float) -> "Vector3":
        """Returns the vector turned about the Y axis: to the left, which is anticlockwise seen from
        above."""
        cos, sin = cos_and_sin(math.radians(degrees))
        return Vector3(self.x * cos + self.z * sin, self.y, self.z * cos - self.x * sin)
