"""How guards share a faint clue and a chase. Each knows the others' tasks, not their entries."""

from typing import Any, NamedTuple

from daisy import (
    RUNNING,
    Awareness,
    Knowledge,
    Memo,
    Node,
    NPCEntity,
    Order,
    Outcome,
    Pace,
    SceneNode,
    Status,
    Vector3,
    board,
    orders,
)
from daisy.decision.nodes import Run
from daisy.decision.traits import ENDLESS, Prominence
from daisy.roles.asking import Asking
from daisy.roles.speech import Remark
from daisy.scripting import duties
from daisy.scripting.words import order_actions

CLUE = board("clue")  # the entry that the guard is acting on

SAME_CLUE = 5.0
"""Metres within which two guards' faint clues count as one. Each only guesses where a sound was."""

SAME_MOMENT = 0.5
"""Seconds within which two guards have noticed a clue together. Otherwise the earlier one goes."""

FRESH = 2.5
"""Seconds for which a quarry's last known position is good enough to cut it off."""

CLOSING = 2.0, 3.5
"""Metres beyond the catch distance within which a guard stops cutting off, and beyond which it
begins."""

MOST_CHASERS, FARTHEST = 6, 40.0
"""Maximum number of guards that share a chase, and their metres from the quarry. Any others run
straight at it."""

ABREAST = 2.5
"""Metres to the side of the quarry at which a guard aims to arrive."""

LONGEST_LEAD = 2.0
"""The most seconds that a guard aims ahead of a fleeing quarry."""

AIM_INTERVAL = 0.4
"""Seconds between two choices of where to aim."""


class _Bid(NamedTuple):
    place: Vector3
    began: float  # on the Commander's clock
    metres: float
    beat: int  # breaks a tie


class _Pursuit(NamedTuple):
    quarry: SceneNode
    position: Vector3
    side: int  # 1 to cut it off on the left, -1 on the right, and 0 to run straight at it


def has_teammates(npc: NPCEntity) -> bool:
    return bool(npc.commander.shares_work and len(npc.commander._script_state.squad) > 1)


class Volunteer(Asking):
    """Tells the squad how far the guard is from its faint clue, for as long as it is on that."""

    _prominence, _endings = Prominence.BOOKKEEPING, ENDLESS

    def enter(self, npc: NPCEntity, memo: Memo) -> None:
        clue = CLUE(npc)
        if clue and clue.alarm < Awareness.ALERT and has_teammates(npc):
            memo.update(began=npc.commander.time, metres=npc.position.distance_to(clue.position))
            self.ask_ways(npc, memo, npc.position, [clue.position])

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        if "began" in memo and (place := npc.locate(CLUE(npc))):
            if answers := self.collect(npc, memo):
                end, metres = answers[0]
                memo["metres"] = metres + 10 * max(end.distance_to(place) - 1.5, 0)
            bid = _Bid(place, memo["began"], memo["metres"], npc._script_state.beat)
            duties.post(npc, "clue", list(bid))
            npc.think_in(duties.LASTS / 2)
        return RUNNING

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        super().exit(npc, memo, status)
        duties.withdraw(npc, "clue")


def count_better_placed(npc: NPCEntity) -> int:
    """The number of squadmates who have a better claim to go to the guard's faint clue."""
    if not (posted := duties.own(npc, "clue")):
        return 0
    own, others = _Bid(*posted), map(_Bid._make, duties.of_others(npc, "clue"))
    return sum(
        each.began < own.began if abs(each.began - own.began) > SAME_MOMENT else each[2:] < own[2:]
        for each in others
        if each.place.distance_to(own.place) <= SAME_CLUE
    )


def is_best_placed(npc: NPCEntity) -> bool:
    return count_better_placed(npc) == 0


def is_next_best_placed(npc: NPCEntity) -> bool:
    return bool(npc.commander.covers and count_better_placed(npc) == 1)


def is_quarry_watched(npc: NPCEntity) -> bool:
    """Whether the guard or a squadmate has the quarry in sight, so that no search is needed.

    The guard's own sight is a glimpse, as of a figure in the dark, or it would be chasing.
    """
    if not (quarry := _quarry(npc)):
        return False
    if quarry.is_in_sight and npc.commander.plans_search:
        return True
    return has_teammates(npc) and [quarry.subject] in duties.of_others(npc, "sighting")


def _another_is_nearer(npc: NPCEntity) -> bool:
    """Tells the squad of the guard's chase. Returns whether another takes the straight way."""
    quarry = _quarry(npc) if has_teammates(npc) else None
    if not (quarry and quarry.subject) or npc.position.distance_to(quarry.position) > FARTHEST:
        return False
    before = duties.own(npc, "chase")
    if not before and len(_chasers(npc, quarry)) >= MOST_CHASERS:
        return False
    duties.post(npc, "sighting", [quarry.subject if quarry.is_in_sight else None], FRESH)
    side, nearer = _Pursuit(*before).side if before else 0, _nearer(npc, quarry)
    least = npc.commander.catch_distance + CLOSING[side == 0]
    is_caught = nearer and nearer[0].position.distance_to(quarry.position) <= least - 1
    if not nearer or npc.position.distance_to(quarry.position) <= least or (is_caught and not side):
        side = 0
    elif side == 0:
        lean = (npc.position - quarry.position).dot(_left_of(nearer[0], quarry)) / ABREAST
        side = 1 if lean >= sum(each.side for each in _chasers(npc, quarry)) else -1
    duties.post(npc, "chase", list(_Pursuit(quarry.subject, npc.position, side)), 1)
    npc.think_in(AIM_INTERVAL - npc.time % AIM_INTERVAL + 0.001)
    return side != 0


class _CutOff(Asking):
    """Runs to where the quarry is heading, and to one side of the guards that are nearer to it.

    In the memo, `seen` is the quarry's position and time at the last aim.
    """

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        if not (quarry := _quarry(npc)):
            return RUNNING
        goal = None
        if answers := self.collect(npc, memo):
            # A point counts only if the quarry could run about straight to it.
            start = memo["seen"][0]
            ends = (end for end, way in answers if way <= 1.3 * start.distance_to(end) + 1)
            goal = next(ends, quarry)
        elif "order" not in memo or memo["order"].outcome != Outcome.PENDING:
            goal = quarry
        if goal and not _is_heading_for(memo.get("order"), goal):
            order = orders.move_to(goal, pace=Pace.RUN, accept_nearest=True, arrival_distance=1)
            memo["order"] = npc.receive_order(order)
        if "ticket" not in memo and npc.time // AIM_INTERVAL != memo.get("beat"):
            memo["beat"] = npc.time // AIM_INTERVAL
            self.ask_ways(npc, memo, quarry.position, self._aims(npc, memo, quarry))
        return RUNNING

    def _aims(self, npc: NPCEntity, memo: Memo, quarry: Knowledge) -> list[Vector3]:
        """The points to aim at, best first."""
        was, then = memo.get("seen", (quarry.position, quarry.time))
        if quarry.time > then + 0.05:
            memo["velocity"] = (quarry.position - was) / (quarry.time - then)
        memo["seen"] = [quarry.position, quarry.time]
        way, speed = quarry.position - npc.position, npc.profile.run_speed
        velocity = memo.get("velocity", Vector3())._replace(y=0)
        velocity *= min(2 * speed / (velocity.length() or 1), 1)  # it may have been teleported
        ahead = quarry.position + velocity * min(quarry.age + way.length() / speed, LONGEST_LEAD)
        posted, nearer = duties.own(npc, "chase"), _nearer(npc, quarry)
        if not (posted and nearer):
            return [ahead]
        side = _Pursuit(*posted).side
        lanes = 1 + sum(each.side == side for each in nearer)
        return [ahead + _left_of(nearer[0], quarry) * (side * lanes * ABREAST), ahead]


class _Chase(order_actions._Chase):
    """A chase that cuts the quarry off while another guard is nearer.

    Saves know a node by the name of its class, so this has that of the plain chase.
    """

    _cut_off, _call_out = _CutOff(), Remark("flanking")

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        cuts_off = _another_is_nearer(npc)
        if cuts_off != ("cut_off" in memo) and npc._runner:
            self.exit(npc, memo, RUNNING)
            memo.clear()
            npc._runner.has_changed = True
            if cuts_off:
                self._call_out.tick(npc, {})
        if cuts_off:
            return self._cut_off.tick(npc, memo.setdefault("cut_off", {}))
        return super().tick(npc, memo)

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        self._cut_off.exit(npc, memo.get("cut_off", {}), status)

    def _doing(self, run: Run) -> list[str]:
        return ["cut off" if "cut_off" in run.memory[self._slot] else self.name]


def chase_together(distance: Any) -> Node:
    """Chases the guard's clue to within that many metres."""
    options = {"pace": Pace.RUN, "arrival_distance": distance, "accept_nearest": True}
    return _Chase(orders.move_to, CLUE, options).named("chase")


def _is_heading_for(order: Order | None, goal: Vector3 | Knowledge) -> bool:
    if order is None or order.outcome != Outcome.PENDING:
        return False
    if isinstance(goal, Knowledge):
        return isinstance(order.place, Knowledge)
    return isinstance(order.place, Vector3) and goal.distance_to(order.place) < 1


def _quarry(npc: NPCEntity) -> Knowledge | None:
    clue = CLUE(npc)
    latest = npc.latest(clue) if clue and clue.is_about_a_character else None
    return latest if latest and latest.age < FRESH else None


def _chasers(npc: NPCEntity, quarry: Knowledge) -> list[_Pursuit]:
    others = map(_Pursuit._make, duties.of_others(npc, "chase"))
    return [each for each in others if each.quarry == quarry.subject]


def _nearer(npc: NPCEntity, quarry: Knowledge) -> list[_Pursuit]:
    """The squadmates who chase the same quarry from nearer, the nearest first."""
    to_quarry = quarry.position.distance_to
    nearer = (e for e in _chasers(npc, quarry) if to_quarry(e.position) < to_quarry(npc.position))
    return sorted(nearer, key=lambda each: to_quarry(each.position))


def _left_of(leader: _Pursuit, quarry: Knowledge) -> Vector3:
    return (quarry.position - leader.position)._replace(y=0).normalized().turned(90)
