"""The stand-in's side of movement: orders and poses go out, and routes and events come in."""

import math
from typing import Any

from daisy.decision.vector import Vector3
from daisy.protocol.columns import columns_of
from daisy.protocol.enums import Condition, Event, OrderFlag, Outcome
from daisy.protocol.frames import KEEP_ROUTE, MovementSettings, Reply
from daisy.testing.flat.nodes import Character, FlatNode
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.orders import FlatOrder, locate
from daisy.testing.flat.outbox import Outbox
from daisy.testing.flat.space import Space, length_of
from daisy.testing.flat.tables import rows_of

POSE_PERIOD = 0.2
"""Seconds between two reports of every NPC's pose."""

ELSEWHERE = 2.0
"""Metres from its last known position at which a character cannot be interacted with."""

USUAL_RAMP = 0.2
"""Seconds in which an NPC reaches its speed, unless its profile has an acceleration."""

_UP = Vector3(0, 1, 0)


class Motion:
    def __init__(self, outbox: Outbox, space: Space, npcs: dict[int, FlatNPC]) -> None:
        self._outbox, self._space, self._npcs = outbox, space, npcs
        self._poses_at = POSE_PERIOD

    def apply(self, reply: Reply) -> None:
        points = [Vector3(*point) for point in reply.points.point.tolist()]
        for motion in rows_of(reply.motions):
            route, points = points[: max(motion.count, 0)], points[max(motion.count, 0) :]
            npc = self._npcs.get(motion.row)
            if npc and npc._order and npc._trip == motion.trip:
                _take_motion(npc, npc._order, motion, route)
        for event in rows_of(reply.events):
            npc = self._npcs.get(event.row)
            if npc and npc._order and npc._order._id == event.order:
                self._take_event(npc, npc._order, Event(event.event))

    def answer_queries(self, reply: Reply) -> None:
        for query in rows_of(reply.queries):
            npc = self._npcs.get(query.row)
            if npc and npc._order and npc._trip:
                self._answer(npc, npc._order, query.ticket, Vector3(*query.goal))
        for query in rows_of(reply.early_queries):
            npc = self._npcs.get(query.row)
            if npc and npc._order and npc._order._command == query.number:
                npc._order._ticket = query.ticket
                self._answer(npc, npc._order, query.ticket, npc._order._goal())
        for probe in rows_of(reply.probes):
            npc = self._npcs.get(probe.row)
            path = self._find_path(npc, Vector3(*probe.start), Vector3(*probe.goal)) if npc else []
            end, metres = (path[-1], length_of(path)) if path else ((math.inf,) * 3, math.inf)
            self._outbox.add("probed", ticket=probe.ticket, end=end, length=metres)

    def advance(self, character: Character, seconds: float) -> None:
        body = character._body
        order = character._order if isinstance(character, FlatNPC) else None
        was_moving, gaze = body.is_moving, order and order._gaze()
        if was_moving:
            body.walk(seconds, _acceleration_of(character))
        ahead = locate(gaze) if gaze else body.route[body.cursor] if body.is_moving else None
        if not isinstance(character, FlatNPC):
            body.turn_toward(ahead or body.position, 180)
            return
        body.turn_head(character.profile.head_turn_speed * seconds)
        if ahead and math.isfinite(ahead.x):
            has_turned = body.turn_toward(ahead, character.profile.turn_speed * seconds)
            character._must_report |= has_turned and bool(order and order._is_tracked)
        character._must_report |= was_moving and not body.is_moving

    def report_settings(self, npc: FlatNPC) -> None:
        settings = {name: getattr(npc.profile, name) for name in columns_of(MovementSettings)}
        is_down = npc._condition != Condition.AWAKE
        self._outbox.add("settings", row=npc._row, paused=is_down, **settings)

    def report_order(self, npc: FlatNPC) -> None:
        order = npc._order or FlatOrder("none")
        if npc._order and npc._stance != order.stance:
            npc._stance = order.stance
            npc._note_change()
        npc._has_new_order, npc._must_report = False, True
        offset = order.offset.length() if order._has(OrderFlag.KEEPS_UP) else 0
        is_at_character = isinstance(order.target, Character) and not offset
        is_timed = order._has(OrderFlag.HAS_NO_PLACE) or order._is_channelling
        self._outbox.add(
            "orders",
            row=npc._row,
            order=order._id,
            trip=npc._trip,
            kind=order._number,
            pace=order.pace,
            stance=order.stance,
            nearest=order.accept_nearest,
            goal=order._goal(),
            arrival=order.arrival_distance,
            girth=order.target._radius if is_at_character else 0,  # type: ignore[union-attr]
            offset=offset,
            ticket=order._ticket,
            seconds=order.duration,
            spent=self._outbox.time - order._timed_from if is_timed else 0,
        )

    def report_poses(self) -> None:
        is_due = self._outbox.time >= self._poses_at - 1e-6
        self._poses_at += POSE_PERIOD * is_due
        for npc in self._npcs.values():
            if is_due or npc._must_report:
                npc._must_report = False
                self._report_pose(npc)

    def survey(self, npc: FlatNPC, centre: Vector3, radius: float) -> list[float]:
        return [] if npc.profile.flies else self._space.triangles_near(centre, radius)

    def can_reach(self, npc: FlatNPC, feet: Vector3, point: Vector3) -> bool:
        """Whether no wall keeps its hand from that point."""
        return self._space.is_passable(feet + _UP * (0.6 * npc.profile.height), point)

    def _report_pose(self, npc: FlatNPC) -> None:
        body, order = npc._body, npc._order
        ahead = body.route[min(body.cursor, len(body.route) - 1)] if body.route else body.position
        progress = {"route": body.route_id, "cursor": body.cursor, "ahead": ahead}
        self._outbox.add("poses", row=npc._row, position=body.position, **progress)
        if order and order._is_tracked and order.place:
            goal = order._goal()
            is_real = math.isfinite(goal.x)
            in_line = is_real and self._is_in_line(npc, order, body.position, False)
            aim = abs(body.angle_to(locate(order.place))) if is_real else 180
            self._outbox.add("goals", row=npc._row, position=goal, in_line=in_line, aim=aim)

    def _find_path(
        self, npc: FlatNPC, start: Vector3, goal: Vector3, ticket: int = 0
    ) -> list[Vector3]:
        if npc.profile.flies and self._space.is_passable(start, goal):
            return [start, goal]
        return self._space.for_query(ticket).find_path(start, goal)

    def _is_in_line(self, npc: FlatNPC, order: FlatOrder, feet: Vector3, only_nodes: bool) -> bool:
        if not order._has(OrderFlag.TOUCHES) or order.target is None:
            return True
        if isinstance(order.place, FlatNode):
            return self.can_reach(npc, feet, order._goal() + _UP * 0.1)
        return only_nodes or self.can_reach(npc, feet, order._goal() + _UP)

    def _answer(self, npc: FlatNPC, order: FlatOrder, ticket: int, goal: Vector3) -> None:
        path = self._find_path(npc, npc.position, goal, ticket)
        is_cut_off = bool(path) and not self._is_in_line(npc, order, path[-1], True)
        answer = {"count": len(path), "start": npc.position, "walled_off": is_cut_off}
        self._outbox.add("paths", row=npc._row, ticket=ticket, **answer)
        self._outbox.rows["points"] += [{"point": point} for point in path]

    def _take_event(self, npc: FlatNPC, order: FlatOrder, event: Event) -> None:
        if event == Event.REPATHED:
            npc._emit("order_repathed", order)
        elif event == Event.TURNING:
            order._is_turning = True
        elif event in (Event.INTERACTING, Event.DONE) and _has_left(order):
            npc._end(Outcome.STUCK, "target_lost")
        elif event == Event.INTERACTING:
            order._is_channelling, order._timed_from = True, self._outbox.time
            npc._emit("interaction_started", order)
        elif event == Event.DONE:
            npc._settle(Outcome.COMPLETED, "")
        else:
            npc._settle(Outcome.STUCK, event.name.lower())


def _acceleration_of(character: Character) -> float:
    if not isinstance(character, FlatNPC):
        return math.inf
    usual = max(character._body.speed, character.profile.walk_speed) / USUAL_RAMP
    return float(character.profile.acceleration or usual)


def _take_motion(npc: FlatNPC, order: FlatOrder, motion: Any, route: list[Vector3]) -> None:
    if motion.count == KEEP_ROUTE:
        npc._body.speed = motion.speed
    elif route:
        order._is_turning = False
        npc._body.follow(route, motion.speed, motion.route)
    else:
        npc._body.halt()


def _has_left(order: FlatOrder) -> bool:
    """Whether the character to interact with is no longer at its last known position."""
    if not order._has(OrderFlag.TOUCHES) or order.target is None:
        return False
    return not locate(order.target).distance_to(order._goal()) <= ELSEWHERE
