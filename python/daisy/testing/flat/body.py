"""Moves and turns one body, as the addon does a plain node without avoidance."""

import math
from dataclasses import dataclass, field

from daisy.decision.vector import Vector3

FORWARD = Vector3(0.0, 0.0, -1.0)

CREEP = 0.5
"""Metres per second under which braking for a goal does not take a body."""


@dataclass(eq=False)
class Body:
    position: Vector3
    facing: Vector3 = FORWARD  # level, and of length 1
    velocity: Vector3 = field(default_factory=Vector3)
    route: list[Vector3] = field(default_factory=list)
    route_id: int = 0  # the server's ticket for the route, or 0
    cursor: int = 0  # the index of the waypoint that it is heading for
    speed: float = 0.0  # metres per second
    look_angle: float = 0.0  # degrees that its head is turned to the left
    look_goal: float = 0.0

    @property
    def is_moving(self) -> bool:
        return self.cursor < len(self.route)

    def follow(self, route: list[Vector3], speed: float, route_id: int = 0) -> None:
        """The route's first point is where the body stood when the route was searched for."""
        self.route, self.speed, self.route_id, self.cursor = route, speed, route_id, 1

    def halt(self) -> None:
        self.route, self.route_id, self.cursor, self.velocity = [], 0, 0, Vector3()

    def walk(self, seconds: float, acceleration: float = math.inf) -> None:
        """It speeds up, and brakes for the end of its route. It takes corners at once."""
        ahead = [self.position, *self.route[self.cursor :]]
        stoppable = math.sqrt(2 * acceleration * (sum(map(math.dist, ahead, ahead[1:])) + 1e-9))
        speed = min(
            self.velocity.length() + acceleration * seconds, self.speed, max(stoppable, CREEP)
        )
        start, metres = self.position, speed * seconds
        while metres > 0 and self.is_moving:
            offset = self.route[self.cursor] - self.position
            if (distance := offset.length()) <= metres:
                self.position, self.cursor = self.route[self.cursor], self.cursor + 1
            else:
                self.position += offset * (metres / distance)
            metres -= distance
        self.velocity = (self.position - start) / seconds if self.is_moving else Vector3()

    def turn_head(self, most_degrees: float) -> None:
        self.look_angle += max(-most_degrees, min(self.look_goal - self.look_angle, most_degrees))

    def angle_to(self, place: Vector3) -> float:
        """Degrees to the left that it has to turn to face the place."""
        x, z = place.x - self.position.x, place.z - self.position.z
        if math.hypot(x, z) < 0.01:
            return 0.0
        front = self.facing
        return math.degrees(math.atan2(front.z * x - front.x * z, front.x * x + front.z * z))

    def turn_toward(self, place: Vector3, most_degrees: float) -> bool:
        """Returns whether this is the step that completes the turn."""
        angle = self.angle_to(place)
        if abs(angle) < 0.1:
            return False
        self.facing = self.facing.turned(max(-most_degrees, min(angle, most_degrees)))
        return abs(angle) <= most_degrees
