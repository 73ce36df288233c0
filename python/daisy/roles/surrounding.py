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


def share_out(bearings: list[float], is_open: list[bool]) -> list[float]:
    """Returns a bearing for each, evenly spread over the open directions and in the same order
    round the prey. All are in degrees."""
    count, step = len(bearings), 360 / len(is_open)
    if all(is_open) or not any(is_open):
        order = sorted(range(count), key=lambda at: bearings[at] % 360)
        errors = [math.radians(bearings[at] - 360 * n / count) for n, at in enumerate(order)]
        first = math.degrees(math.atan2(sum(map(math.sin, errors)), sum(map(math.cos, errors))))
        return [first + 360 * order.index(at) / count for at in range(count)]
    free = [at * step for at, each in enumerate(is_open) if each]
    start = max(range(len(free)), key=lambda at: (free[at] - free[at - 1]) % 360)
    free = free[start:] + free[:start]  # it now begins after the widest blocked arc
    seam = free[0] - (free[0] - free[-1]) % 360 / 2
    order = sorted(range(count), key=lambda at: (bearings[at] - seam) % 360)
    return [free[int((order.index(at) + 0.5) / count * len(free))] for at in range(count)]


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
            e.sense == "damage" and e.age < 1 and not e.is_reported for e in npc.knowledge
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
        bearings = [_bearing(each - prey.position) for each in pack]
        error = (share_out(bearings, memo["is_open"])[0] - bearings[0] + 180) % 360 - 180
        metres = (here - prey.position)._replace(y=0).length()
        ring = max(npc.commander.circle_distance, len(pack) * npc.profile.radius * 0.5)
        is_near = metres <= ring + 1.5
        if is_near:
            memo.setdefault("near_at", npc.time)
        if len(pack) == 1 and "cut_off_at" not in memo:
            error, ring = 0, min(ring, metres)
        elif npc.time > memo["since"] + BACKING_OFF:
            ring = min(max(metres, 0.7 * ring), ring)
        goal = prey.position + _way(bearings[0] + max(-LONGEST_ARC, min(error, LONGEST_ARC))) * ring
        self._move(npc, memo, prey, goal._replace(y=here.y) if "cut_off_at" in memo else goal)
        return is_near and (abs(error) <= IN_PLACE or npc.time > memo["near_at"] + CIRCLING)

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
