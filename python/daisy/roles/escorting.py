"""Where a companion stands, and how it gets there."""

import math
from itertools import pairwise

from daisy import (
    FAILURE,
    Memo,
    Node,
    NPCEntity,
    Order,
    OrderAction,
    Outcome,
    Pace,
    Status,
    Vector3,
    action,
    board,
    by_distance,
    by_function,
    by_path,
    by_room,
    cooldown,
    delay,
    find_place,
    orders,
    selector,
    steps,
    succeed,
)

SPOT = board("spot")

CRUMB, MOST_CRUMBS = 1.5, 64
"""Metres between two recorded points of the leader's path, and how many are kept."""

JUMP = 8.0
"""A gap of more than this many metres in that path means that the leader has teleported."""

BUMP = 1.5
"""Metres from the leader at which a companion makes way."""

LINE_OF_FIRE = 25.0, 1.0
"""The length and half the width of the leader's line of fire, in metres."""


def leader(npc: NPCEntity) -> Vector3:
    return npc.locate(npc.commander.leader) or npc.position


def aim(npc: NPCEntity) -> Vector3:
    return (npc.commander.leader and npc.facing_of(npc.commander.leader)) or npc.facing


def post(npc: NPCEntity) -> Vector3 | None:
    """The position at which the companion has been told to stay, if any."""
    found: Vector3 | None = npc.blackboard.get("post")
    return found


def anchor(npc: NPCEntity) -> Vector3:
    return post(npc) or leader(npc)


@action
def note_trail(npc: NPCEntity) -> None:
    """Records the leader's path that the companion has yet to walk, and the leader's heading."""
    trail, there, here = npc.blackboard.get("trail", []), leader(npc), npc.position
    step = there.distance_to(trail[-1]) if trail else math.inf
    if step > JUMP:
        trail, npc.blackboard["heading"] = [there], aim(npc)
    elif step >= CRUMB:
        npc.blackboard["heading"] = (there - trail[-1]).normalized()
        trail.append(there)
    passed = [at for at, point in enumerate(trail) if here.distance_to(point) < 2.5]
    npc.blackboard["trail"] = trail[-1 if post(npc) else max(passed, default=0) :][-MOST_CRUMBS:]


def lags(npc: NPCEntity) -> bool:
    points = [npc.position, *npc.blackboard.get("trail", []), leader(npc)]
    metres = sum(a.distance_to(b) for a, b in pairwise(points))
    is_far = npc.position.distance_to(leader(npc)) > npc.commander.follow_distance + 2
    return (
        not post(npc) and is_far and len(points) > 4 and metres > npc.commander.follow_distance + 4
    )


def clearance(npc: NPCEntity, point: Vector3) -> float:
    """Metres from the line along which the leader aims."""
    offset, way = point - leader(npc), aim(npc)
    ahead = offset.dot(way)
    return abs(offset.dot(way.turned(90))) if 0 < ahead < LINE_OF_FIRE[0] else LINE_OF_FIRE[0]


def has_clear_shot(npc: NPCEntity, point: Vector3) -> bool:
    """Whether the leader is out of the line from `point` to the target, if there is one."""
    target = npc.blackboard.get("target")
    if not (target and npc.weapon("ranged")):
        return True
    offset, shot = leader(npc) - point, target.position - point
    is_between = 0 < offset.dot(shot) < shot.dot(shot)
    return not is_between or abs(offset.dot(shot.normalized().turned(90))) > LINE_OF_FIRE[1]


def station(npc: NPCEntity) -> Vector3:
    """The ideal position: behind the leader, on the side where the companion already is."""
    companion, there = npc.commander, leader(npc)
    heading: Vector3 = npc.blackboard.get("heading") or aim(npc)
    side = heading.turned(90)
    sign = math.copysign(1, (npc.position - there).dot(side))
    behind = there - heading * companion.follow_distance
    return post(npc) or behind + side * (sign * companion.side_distance)


def candidates(npc: NPCEntity) -> list[Vector3]:
    middle, radius = anchor(npc), 2 if post(npc) else npc.commander.follow_distance
    way = Vector3(1).turned(npc.random(0, 360))
    around = [middle + way.turned(30 * at) * (radius + 1.5 * (at % 2)) for at in range(12)]
    return [station(npc), *around]


def is_bumped(npc: NPCEntity) -> bool:
    return SPOT(npc) is not None and leader(npc).distance_to(SPOT(npc)) < BUMP


def is_in_line_of_fire(npc: NPCEntity) -> bool:
    return SPOT(npc) is not None and clearance(npc, SPOT(npc)) < LINE_OF_FIRE[1]


def is_masked(npc: NPCEntity) -> bool:
    return SPOT(npc) is not None and not has_clear_shot(npc, SPOT(npc))


def is_out_of_place(npc: NPCEntity) -> bool:
    """Whether the companion needs a new spot.

    One that was moved off the position that it was told to hold tries to go back now and then.
    """
    if SPOT(npc) is None or "placed" not in npc.blackboard:  # an earlier role may have left a spot
        return True
    was, since = npc.blackboard.get("placed")
    is_off_post = post(npc) and anchor(npc).distance_to(SPOT(npc)) > 1 and npc.time - since > 3
    return bool(anchor(npc).distance_to(was) > 1 or is_off_post)


@action
def note_placed(npc: NPCEntity) -> None:
    npc.blackboard["placed"] = [anchor(npc), npc.time]


def _find(room: float | None) -> Node:
    return find_place(
        "spot",
        candidates,
        by_path(most=lambda npc: 1.5 * npc.commander.follow_distance + 3),
        by_distance(leader, least=BUMP + 0.3),
        by_function(clearance, weight=0, least=LINE_OF_FIRE[1] + 0.4),
        by_function(has_clear_shot, weight=2),
        by_distance(station, weight=-1),
        by_distance(weight=-0.3),
        by_room(least=room),
        start=anchor,
        claim=1.2,
    )


# A companion prefers a spot with room all round, so that it does not stop in a doorway.
_choose = steps(note_placed, selector(_find(1), _find(None), delay(0.5, succeed), memory=True))

choose_spot = selector(
    steps(is_bumped, _choose).named("Yield"),
    steps(is_in_line_of_fire, _choose).named("Clear the line of fire"),
    steps(is_out_of_place, _choose).named("Keep up"),
    cooldown(0.5, steps(is_masked, _choose).named("Find a shot")),
    memory=True,
)


class Go(OrderAction):
    """A move whose goal keeps changing. Each move replaces the last, so the NPC never halts."""

    def goal(self, npc: NPCEntity) -> Vector3 | None:
        raise NotImplementedError

    def order_for(self, npc: NPCEntity, goal: Vector3) -> Order:
        return orders.move_to(goal, pace=Pace.RUN)

    def give_up(self, npc: NPCEntity) -> None:
        raise NotImplementedError

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        goal = self.goal(npc)
        if goal != memo.get("goal"):
            memo.update(goal=goal, order=None)
        return super().tick(npc, memo) if goal else FAILURE

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        if last is None:
            return self.order_for(npc, memo["goal"])
        is_there = last.outcome == Outcome.COMPLETED
        npc.blackboard.update(reached=memo["goal"], is_stuck=None if is_there else True)
        if not is_there:
            self.give_up(npc)
        return FAILURE


class WalkTrail(Go):
    def goal(self, npc: NPCEntity) -> Vector3 | None:
        ahead: list[Vector3] = npc.blackboard.get("trail", [])[:3]
        return ahead[-1] if ahead else None

    def give_up(self, npc: NPCEntity) -> None:
        npc.blackboard["trail"] = None
