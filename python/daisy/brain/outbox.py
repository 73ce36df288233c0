"""Collects what the passes of one tick have to tell Godot."""

from daisy.brain.geometry import Point
from daisy.protocol.columns import Table
from daisy.protocol.enums import Event
from daisy.protocol.frames import (
    KEEP_ROUTE,
    AvoidancePriorities,
    Events,
    Motions,
    Points,
    Reply,
)
from daisy.world.state import Npcs


class Outbox:
    def __init__(self) -> None:
        self.tables: dict[str, Table] = {}  # whole tables of the reply, by name
        self.avoidance_priorities: dict[int, float] = {}
        self._events: list[tuple[int, int, int]] = []
        self._motions: dict[int, list[Point] | None] = {}  # None: only the speed changes

    def tell(self, row: int, order: int, event: Event) -> None:
        self._events.append((row, order, event))

    def walk(self, row: int, points: list[Point]) -> None:
        self._motions[row] = points

    def halt(self, row: int) -> None:
        self._motions[row] = []

    def change_speed(self, row: int) -> None:
        self._motions.setdefault(row, None)

    def reply(self, npcs: Npcs) -> Reply:
        reply = Reply()
        vars(reply).update(self.tables)
        if self._events:
            reply.events = Events.from_rows(self._events)
        if self.avoidance_priorities:
            reply.avoidance_priorities = AvoidancePriorities.from_rows(
                list(self.avoidance_priorities.items())
            )
        motions = []
        points: list[tuple[Point]] = []
        for row, route in self._motions.items():
            if npcs.trip[row]:  # the ledger itself halts an NPC whose order has ended
                count = KEEP_ROUTE if route is None else len(route)
                motions.append((row, npcs.trip[row], npcs.route[row], npcs.speed[row], count))
                points.extend((point,) for point in route or ())
        if motions:
            reply.motions = Motions.from_rows(motions)
            reply.points = Points.from_rows(points)
        return reply
