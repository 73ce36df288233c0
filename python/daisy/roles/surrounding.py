"""How a pack spreads round its prey, and whose turn it is to attack."""

import math
from typing import NamedTuple

from daisy import (
    FAILURE,
    RUNNING,
    SUCCESS,
    Knowledge,
    Memo,
    NPCEntity,
    Outcome,
    Pace,
    SceneNode,
    Status,
    Vector3,
    Weapon,
    orders,
)
from daisy.decision.nodes import Run
from daisy.roles.asking import Asking
from daisy.roles.enemies import TARGET
from daisy.roles.tactics import close_weapon
from daisy.scripting import duties

DIRECTIONS = 24
"""Number of directions from the prey that are checked for room."""

IN_PLACE = 10.0
"""Degrees from its place in the ring within which a creature may attack."""

LONGEST_ARC = 50.0
"""Degrees round the prey that one move covers, so that it does not lead through the prey."""

THIN = 30.0
"""Degrees round the prey up to which an obstacle does not part the ring."""

ROOM = 3.5
"""The room that a creature takes in a ring, in its own radii."""

PROWL = 25.0
"""Degrees by which a creature's place keeps ahead of it while it cannot reach its prey."""

CIRCLING = 4.0
"""Seconds near its prey after which a creature attacks although it has not reached its place."""

BACKING_OFF = 1.5
"""Seconds after an attack in which a creature returns to the ring. Later it gives less ground."""

STEP, CHECK_INTERVAL = 0.2, 0.5
"""Seconds between two thoughts, and between two checks of the way or of the room round the prey."""

_KNEE = Vector3(0, 0.5, 0)


class Hunter(NamedTuple):
    """What a hunting creature tells its pack, as its duty."""

    prey: SceneNode | None
    position: Vector3


def weapon_for(npc: NPCEntity, can_reach: bool = True) -> Weapon | None:
    from_afar = npc.weapon("ranged") or npc.weapon("thrown")
    return (close_weapon(npc) if can_reach else None) or from_afar


def open_arcs(is_open: list[bool]) -> list[tuple[float, float]]:
    """The stretches round the prey that have room, each as its first bearing and its length.

    All are in degrees. A creature can go round something thin, so that does not end an arc.
    """
    step = 360 / len(is_open)
    free = [at * step for at, each in enumerate(is_open) if each]
    gaps = [(free[at] - free[at - 1]) % 360 or 360 for at in range(len(free))]
    starts = [at for at, gap in enumerate(gaps) if gap > THIN + step]
    ends = [free[at - 1] for at in starts[1:] + starts[:1]]
    arcs = [
        (free[at] - step / 2, (end - free[at]) % 360 + step)
        for at, end in zip(starts, ends, strict=True)
    ]
    return arcs or [(0.0, 360.0)]


def share_out(bearings: list[float], start: float, length: float) -> float:
    """Spreads the bearings evenly over an arc, in the same order. Returns the first one's place."""
    count, seam = len(bearings), start - (360 - length) / 2
    order = sorted(range(count), key=lambda at: (bearings[at] - seam) % 360)
    if length == 360:  # a whole ring is turned so that they have the least way to go
        errors = [
            math.radians(bearings[at] - 360 * (n + 0.5) / count) for n, at in enumerate(order)
        ]
        start = math.degrees(math.atan2(sum(map(math.sin, errors)), sum(map(math.cos, errors))))
    return start + length * (order.index(0) + 0.5) / count


def find_place_in_ring(
    offsets: list[Vector3], is_open: list[bool], spacing: float
) -> tuple[float, int]:
    """Returns the bearing and the rank of the first of a pack, given their offsets from the prey.

    Each stays in the open arc that it is nearest to, and keeps `spacing` degrees from the next.
    Those for whom that leaves no room wait in the ranks behind.
    """
    arcs = open_arcs(is_open)

    def arc_of(offset: Vector3) -> tuple[float, float]:
        return min(
            arcs, key=lambda arc: abs(_turn(_bearing(offset), arc[0] + arc[1] / 2)) - arc[1] / 2
        )

    own, arc = offsets[0], arc_of(offsets[0])
    sharing = sorted(
        (each for each in offsets if len(arcs) == 1 or arc_of(each) == arc), key=Vector3.length
    )
    room = max(round(arc[1] / spacing), 1)
    rank = sharing.index(own) // room
    others = [each for each in sharing[rank * room :][:room] if each is not own]
    return share_out([_bearing(each) for each in (own, *others)], *arc), rank


class Surround(Asking):
    """Closes in on the prey, takes a place in the ring round it, and succeeds when it may attack.

    It fails once the prey has been out of reach for the Commander's `patience`, or the creature is
    hurt meanwhile. In the memo, `doing` is its activity, and `cut_off_at` is since when the prey
    has been out of reach.
    """

    def __init__(self) -> None:
        self.name = "surround"

    def enter(self, npc: NPCEntity, memo: Memo) -> None:
        memo.update(since=npc.time, is_open=[True] * DIRECTIONS, doing="approach", checks=0)

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        prey = TARGET(npc) and npc.latest(TARGET(npc))
        if not prey:
            return FAILURE
        if memo.get("rank", 0) == 0:  # those behind have time
            npc.think_in(STEP)
        self._check_surroundings(npc, memo, prey)
        is_cut_off = "cut_off_at" in memo
        weapon = weapon_for(npc, not is_cut_off)
        npc.blackboard["weapon"] = weapon and (weapon.name or weapon.type)
        if is_cut_off and not weapon and self._has_had_enough(npc, memo):
            npc.blackboard["out_of_reach"] = [prey.position, npc.time]
            memo["why"] = "it cannot reach its prey"
            return FAILURE
        metres = npc.position.distance_to(prey.position)
        is_far = metres > npc.commander.circle_distance + 5 or memo.get("is_round_a_corner")
        if not is_cut_off and (is_far or prey.age > 1.5):
            self._approach(npc, memo, prey)
            return RUNNING
        self._show(npc, memo, "prowl" if is_cut_off else "surround")
        is_placed = self._take_place(npc, memo, prey)
        is_ready = is_placed and weapon and weapon.is_ready and "is_round_a_corner" in memo
        return SUCCESS if is_ready and self._has_turn(npc, memo, prey) else RUNNING

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        super().exit(npc, memo, status)
        duties.withdraw(npc, "turn")

    def _doing(self, run: Run) -> list[str]:
        return [run.memory[self._slot].get("doing", self.name)]

    def _show(self, npc: NPCEntity, memo: Memo, doing: str) -> None:
        if memo["doing"] != doing and npc._runner:
            memo.update(doing=doing, goal=None)
            npc._runner.has_changed = True

    def _check_surroundings(self, npc: NPCEntity, memo: Memo, prey: Knowledge) -> None:
        """Asks in turn for the way to the prey, and for the room round it."""
        if answers := self.collect(npc, memo):
            if memo["checks"] % 2:
                self._take_way(npc, memo, *answers[0])
            else:
                memo["is_open"] = answers
        if "ticket" in memo or npc.time < memo.get("check_at", 0):
            return
        memo["checks"] += 1
        if memo["checks"] % 2:
            memo["asked"] = [npc.position, prey.position]
            self.ask_ways(npc, memo, npc.position, [prey.position])
        else:
            memo["check_at"] = npc.time + CHECK_INTERVAL
            middle, metres = prey.position + _KNEE, 0.8 * npc.commander.circle_distance
            ways = (_way(360 * at / DIRECTIONS) * metres + _KNEE for at in range(DIRECTIONS))
            self.ask_lines(npc, memo, [(middle, middle + way) for way in ways])

    def _take_way(self, npc: NPCEntity, memo: Memo, end: Vector3, metres: float) -> None:
        (start, place), weapon = memo["asked"], close_weapon(npc)
        memo["is_round_a_corner"] = metres > 1.3 * start.distance_to(place) + 1
        if end.distance_to(place) <= (weapon.max_range if weapon else 1.5):
            memo.pop("cut_off_at", None)
        else:
            memo.setdefault("cut_off_at", npc.time)

    def _has_had_enough(self, npc: NPCEntity, memo: Memo) -> bool:
        is_hurt = any(
            e.sense == "damage" and e.age < 1 and not e.is_reported for e in npc._attended
        )
        return is_hurt or npc.time >= memo["cut_off_at"] + npc.commander.patience

    def _approach(self, npc: NPCEntity, memo: Memo, prey: Knowledge) -> None:
        self._show(npc, memo, "approach")
        duties.withdraw(npc, "turn")
        is_there = npc.position.distance_to(prey.position) < 2
        if memo.get("goal") is None or not (is_there or memo["order"].outcome == Outcome.PENDING):
            order = orders.move_to(prey, pace=Pace.RUN, arrival_distance=1.5, accept_nearest=True)
            memo.update(goal=prey.position, order=npc.receive_order(order))

    def _take_place(self, npc: NPCEntity, memo: Memo, prey: Knowledge) -> bool:
        """Heads for its place in the ring. Returns whether it stands well enough to attack."""
        here, hunters = npc.position, map(Hunter._make, duties.of_others(npc, "hunt"))
        pack = [here, *(each.position for each in hunters if each.prey == prey.subject)]
        offsets = [(each - prey.position)._replace(y=0) for each in pack]
        ring, width = npc.commander.circle_distance, ROOM * npc.profile.radius
        place, rank = find_place_in_ring(offsets, memo["is_open"], math.degrees(width / ring))
        memo["rank"] = rank
        bearing, metres = _bearing(offsets[0]), offsets[0].length()
        error, is_near = _turn(bearing, place), rank == 0 and metres <= ring + 1.5
        if is_near:
            memo.setdefault("near_at", npc.time)
        is_placed = is_near and (abs(error) <= IN_PLACE or npc.time > memo["near_at"] + CIRCLING)
        if "cut_off_at" in memo:
            error += PROWL
        elif len(pack) == 1:
            error, ring, is_placed = 0, min(ring, metres), is_near
        elif rank == 0 and npc.time > memo["since"] + BACKING_OFF:
            ring = min(max(metres, 0.7 * ring), ring)
        way = _way(bearing + max(-LONGEST_ARC, min(error, LONGEST_ARC)))
        goal = prey.position + way * (ring + rank * width)
        self._move(npc, memo, prey, goal._replace(y=here.y) if "cut_off_at" in memo else goal)
        return is_placed

    def _move(self, npc: NPCEntity, memo: Memo, prey: Knowledge, goal: Vector3) -> None:
        metres, old = npc.position.distance_to(goal), memo.get("goal")
        is_busy = "order" in memo and memo["order"].outcome == Outcome.PENDING
        if old and old.distance_to(goal) < 0.4 and is_busy:
            return
        if metres < 0.45 or (old and old.distance_to(goal) < 0.4):  # it is as near as it can get
            order = orders.wait(2, facing=prey)
        else:
            options = {"arrival_distance": 0.2, "accept_nearest": True, "facing": prey}
            order = orders.move_to(goal, pace=Pace.RUN if metres > 2 else Pace.WALK, **options)
        memo.update(goal=goal, order=npc.receive_order(order))

    def _has_turn(self, npc: NPCEntity, memo: Memo, prey: Knowledge) -> bool:
        """Those who have waited longest go first."""
        own = [memo["since"], npc._script_state.beat]
        duties.post(npc, "turn", [prey.subject, own], 2.5 * STEP)
        waiting = sum(
            whose == prey.subject and theirs < own
            for whose, theirs in duties.of_others(npc, "turn")
        )
        return bool(waiting + len(npc.holders("attack", prey)) < npc.commander.most_attackers)


def _bearing(offset: Vector3) -> float:
    return math.degrees(math.atan2(offset.x, offset.z))


def _way(bearing: float) -> Vector3:
    return Vector3(math.sin(math.radians(bearing)), 0, math.cos(math.radians(bearing)))


def _turn(start: float, end: float) -> float:
    """Degrees from one bearing to another, from -180 to 180."""
    return (end - start + 180) % 360 - 180
