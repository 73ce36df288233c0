"""A stand-in for Godot, for testing the core alone: a plane, a pit with no navmesh, and glue."""

import math
from dataclasses import dataclass, field

import msgpack

from daisy.brain import order_kinds
from daisy.protocol import wire
from daisy.protocol.columns import Table
from daisy.protocol.enums import Event
from daisy.protocol.frames import (
    KEEP_ROUTE,
    Frame,
    Goals,
    Gone,
    Hurt,
    Orders,
    PathPoints,
    Paths,
    Poses,
    Settings,
)
from daisy.simulation import Simulation

OrderKind = order_kinds.as_enum()
MOVING = (OrderKind.MOVE_TO, OrderKind.FOLLOW, OrderKind.INTERACT)
MOVEMENT_SETTINGS = {
    "walk_speed": 3,
    "run_speed": 6,
    "crouch_speed": 1.5,
    "turn_speed": 540,
    "radius": 0.4,
    "flies": 0,
    "arrival_distance": 0.5,
    "arrival_height": 1.5,
    "follow_distance": 2,
    "interact_reach": 1.5,
    "facing_tolerance": 5,
    "stuck_distance": 0.25,
    "stuck_time": 2,
    "crowd_patience": 30,
    "opens_doors": 1,
}
PIT = 50  # there is no navmesh beyond this x


def pack_frame(frame):
    parts = [(k, v) for k, v in vars(frame).items() if not isinstance(v, Table) or len(v)]
    return msgpack.packb({k: v.to_bytes() if isinstance(v, Table) else v for k, v in parts})


@dataclass
class Body:
    position: list = field(default_factory=lambda: [0.0, 0.0, 0.0])
    route: list = field(default_factory=list)
    route_id: int = 0
    cursor: int = 0
    speed: float = 0
    order: int = 0
    trip: int = 0
    glued: bool = False
    goal: tuple | None = None

    def pose(self):
        ahead = self.route[min(self.cursor, len(self.route) - 1)] if self.route else self.position
        return self.position, self.route_id, self.cursor, ahead, False


class Flatland:
    def __init__(self, quota=16):
        self.simulation = Simulation()
        self.quota, self.navigation_busy, self.has_navmesh = quota, False, True
        self.bodies, self.rows, self.time, self.last_order = {}, 0, 0.0, 0
        self.frames, self.replies, self.events, self.asked = [], [], [], []
        self._news = {"gone": {}, "settings": {}, "orders": {}, "hurt": {}}
        self._queries, self.revision = [], 0

    def tune(self, row, walk_speed=3.0, paused=False):
        self.bodies.setdefault(row, Body())
        self.rows = max(self.rows, row + 1)
        self._news["settings"][row] = (
            *(MOVEMENT_SETTINGS | {"walk_speed": walk_speed}).values(),
            row,
            paused,
        )

    def remove(self, row):
        del self.bodies[row]
        for table in self._news.values():
            table.pop(row, None)
        self._news["gone"][row] = (row,)

    def order(self, row, kind, goal=(0, 0, 0), seconds=0, nearest=False):
        body = self.bodies[row]
        self.last_order += 1
        body.order = self.last_order
        body.trip = (body.trip or body.order) if kind in MOVING else 0
        if not body.trip:
            body.route, body.route_id = [], 0
        self._news["orders"][row] = (
            row,
            body.order,
            body.trip,
            kind,
            0,
            0,
            nearest,
            goal,
            0,
            0,
            0,
            seconds,
            0,
            0,
        )
        body.goal = goal if kind != OrderKind.NONE else None

    def move_goal(self, row, goal):
        self.bodies[row].goal = goal

    def hurt(self, row):
        self._news["hurt"][row] = (row,)

    def run(self, seconds, dt=0.05):
        for _ in range(round(seconds / dt)):
            self.tick(dt)

    def tick(self, dt):
        self.time += dt
        for body in self.bodies.values():
            self._walk(body, dt)
        frame = Frame(dt, self.rows, self.quota, self.navigation_busy, self.revision)
        for name, table in zip(self._news, (Gone, Settings, Orders, Hurt), strict=True):
            setattr(frame, name, table.from_rows(list(self._news[name].values())))
            self._news[name].clear()
        poses = [(row, *b.pose(), False, (0, 0, 0)) for row, b in self.bodies.items()]
        frame.poses = Poses.from_rows(poses)
        goals = [(row, b.goal, True, 0) for row, b in self.bodies.items() if b.goal]
        frame.goals = Goals.from_rows(goals)
        self._answer(frame)
        self.frames.append(pack_frame(frame))
        reply = self.simulation.step(wire.decode_frame(self.frames[-1]))
        self.replies.append(wire.encode_reply(reply))
        self._apply(reply)

    def _walk(self, body, dt):
        budget = 0 if body.glued else body.speed * dt
        while budget > 0 and body.cursor < len(body.route):
            ahead = body.route[body.cursor]
            distance = math.dist(body.position, ahead)
            share = min(budget / distance, 1) if distance else 1
            body.position = [a + (b - a) * share for a, b in zip(body.position, ahead, strict=True)]
            body.cursor += share == 1
            budget -= distance

    def _answer(self, frame):
        paths, points = [], []
        for row, ticket, (x, _, z), *_ in self._queries:
            start = self.bodies.get(row, Body()).position
            path = [start, [min(x, PIT), 0, start[2]], [min(x, PIT), 0, z]] * self.has_navmesh
            paths.append((row, ticket, len(path), start, False))
            points += [(point, False) for point in path]
        frame.paths, frame.points = Paths.from_rows(paths), PathPoints.from_rows(points)

    def _apply(self, reply):
        self._queries = _rows(reply.queries)
        self.asked += [row for row, *_ in self._queries]
        points = reply.points.point.tolist()
        for row, trip, route_id, speed, count in _rows(reply.motions):
            body = self.bodies[row]
            assert trip == body.trip
            body.speed = speed
            if count != KEEP_ROUTE:
                body.route, body.route_id, body.cursor = points[:count], route_id, 1
                del points[:count]
        for row, order, event in _rows(reply.events):
            self.events.append((self.time, order, Event(event)))
            if event < Event.REPATHED:
                body = self.bodies[row]
                body.trip, body.route, body.route_id = 0, [], 0


def _rows(table):
    return list(zip(*(column.tolist() for column in vars(table).values()), strict=True))
