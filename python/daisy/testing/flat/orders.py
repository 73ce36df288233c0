"""An order as the stand-in's ledger holds it."""

import math
from dataclasses import dataclass, field
from typing import Any

from daisy.brain import order_kinds
from daisy.decision.vector import Vector3
from daisy.protocol.enums import OrderFlag, Outcome, Pace, Stance
from daisy.testing.flat.body import FORWARD
from daisy.testing.flat.nodes import Character, FlatNode

NOWHERE = Vector3(math.inf, math.inf, math.inf)

Place = Vector3 | FlatNode


def locate(place: Place) -> Vector3:
    """It is not finite for a node that has been freed."""
    if isinstance(place, Vector3):
        return place
    return NOWHERE if place.is_freed or place.position is None else place.position


@dataclass(eq=False, repr=False)
class FlatOrder:
    """Stands in for a `DaisyOrder`: what an NPC was told to do, and how that ended.
    `FlatNPC.orders` lists them."""

    kind: str
    """The name of the function that made the order, such as "move_to"."""
    place: Place | None = None
    """The point or the node that the order is aimed at.

    If a behaviour aims at a character who is no ally, this is a point: their last known position.
    """
    target: FlatNode | None = None
    """The node that the order is about, or None for a plain point."""
    action: str = ""
    """For an interaction, the name of the work, such as "use"."""
    duration: float = 0
    """The seconds that a wait, or the work of an interaction, lasts."""
    pace: Pace = Pace.WALK
    """Whether the NPC walks or runs."""
    stance: Stance = Stance.STAND
    """Whether the NPC stands or crouches."""
    facing: Place | None = None
    offset: Vector3 = field(default_factory=Vector3)
    arrival_distance: float = 0
    accept_nearest: bool = False
    fire_at: Place | None = None
    weapon: str = ""
    lethal: bool = True
    outcome: Outcome = Outcome.PENDING
    """How the order ended, or `Outcome.PENDING` until it has."""
    reason: str = ""
    """Why the order got stuck, was cancelled or was refused, such as "no_path". Otherwise empty."""
    time: float = 0
    """The `FlatWorld.time` at which the order was given."""

    def __post_init__(self) -> None:
        self._number = 0 if self.kind == "none" else order_kinds.named(self.kind).number
        self._flags = order_kinds.flags_of(self._number)
        self._id = 0
        self._command = 0  # the server's number for it, if a script gave it
        self._ticket = 0  # of the path search that began with that command
        self._fire_subject: FlatNode | None = None
        self._aimed_at: Vector3 | None = None  # where the NPC believes its attack's target to be
        self._is_turning = False  # toward what it will interact with
        self._is_channelling = False
        self._timed_from = 0.0  # when its wait or its channel began

    def __repr__(self) -> str:
        place = "" if self.place is None else f" {self.place}"
        ending = ": ".join(filter(None, [self.outcome.name.lower(), self.reason]))
        return f"<{self.kind}{place} at {self.time:.2f} s, {ending}>"

    @property
    def is_from_commander(self) -> bool:
        return self._command != 0

    @property
    def _is_moving(self) -> bool:
        return self._has(OrderFlag.MOVES)

    @property
    def _is_attacking(self) -> bool:
        fires = self.fire_at is not None and self._has(OrderFlag.MAY_FIRE)
        return fires or self._has(OrderFlag.ATTACKS)

    @property
    def _is_tracked(self) -> bool:
        """Whether the server is told of its goal with each pose."""
        return isinstance(self.place, FlatNode) or self._has(OrderFlag.TURNS)

    def _has(self, flag: OrderFlag) -> bool:
        return flag in self._flags

    def _goal(self) -> Vector3:
        if self._has(OrderFlag.KEEPS_UP) and isinstance(self.place, FlatNode):
            front = self.place.facing if isinstance(self.place, Character) else FORWARD
            yaw = math.degrees(math.atan2(-front.x, -front.z))
            return locate(self.place) + self.offset.turned(yaw)
        return Vector3() if self.place is None else locate(self.place)

    def _gaze(self) -> Any:
        """What the NPC faces in place of its way, or None."""
        if self._aimed_at and self._is_attacking:
            return self._aimed_at
        if self._is_turning or self._has(OrderFlag.FACES):
            return self.place
        return self.facing if self.fire_at is None else self.fire_at
