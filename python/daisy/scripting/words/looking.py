"""Words that turn the head, and with it the vision cone, apart from the body."""

from typing import Any

from daisy.decision.nodes import FAILURE, RUNNING, Action, Memo, Node, Status, instant
from daisy.decision.traits import ENDLESS, Endings, Odds, Prominence
from daisy.decision.vector import Vector3
from daisy.decision.words import Number, Place, amount, getter, word
from daisy.protocol.columns import NEVER
from daisy.scripting.scripts import NPCEntity

FOLLOW_INTERVAL = 0.2
"""Seconds between two updates of a watched place that can move."""


def turn_head(npc: NPCEntity, point: Vector3 | None = None, glance_angle: float = 0) -> None:
    """Has the running action look at a point, or else glance about. Pair it with `free_head`."""
    perceivers, state = npc._script_host.world.senses.perceivers, npc._script_state
    state.head_slot = npc._runner.acting if npc._runner else -1
    perceivers.look_point[state.row] = point or NEVER
    perceivers.glance_angle[state.row] = glance_angle
    perceivers.glance_phase[state.row] = state.beat * 1.7 % 60


def free_head(npc: NPCEntity) -> None:
    """Looks ahead again, unless another action has turned the head since."""
    if npc._runner and npc._script_state.head_slot in (npc._runner.acting, -1):
        turn_head(npc)


class _HeadAction(Action):
    _prominence = Prominence.BOOKKEEPING

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        free_head(npc)


class _Watch(_HeadAction):
    _endings = Endings(Odds.NEVER, Odds.SELDOM)

    def __init__(self, place: Any) -> None:
        self.name, self.place = "watch", getter(place)

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        place = self.place(npc)
        if (point := npc.locate(place)) is None:
            memo["why"] = "its place is missing"
            return FAILURE
        turn_head(npc, point)
        if not isinstance(place, Vector3):
            npc.think_in(FOLLOW_INTERVAL)
        return RUNNING


@word()
def watch(place: Place) -> Node:
    """Keeps the NPC's head and vision cone turned toward a place, while its body goes its own way.

    It gives no order, so run it in a `parallel` beside a move. The head turns no farther than the
    profile's Max Look Angle. It keeps running until it is interrupted, and fails if the place is
    missing.

    Args:
        place: The point, node or entry to look at.
    """
    return _Watch(place)


class _Glance(_HeadAction):
    _endings = ENDLESS

    def __init__(self, angle: Any) -> None:
        self.name, self.angle = "glance", amount(angle, "angle")

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        turn_head(npc, glance_angle=min(self.angle(npc), 180))
        return RUNNING


@word()
def glance(angle: Number = 35) -> Node:
    """Has the NPC glance to the left and to the right while it walks, about every five seconds.

    Its vision cone turns with its head. It gives no order, so run it in a `parallel` beside a move.
    It keeps running until it is interrupted.

    Args:
        angle: How far the head turns to each side of the direction that the body faces, in degrees.
    """
    return _Glance(angle)


@word()
def stay_watchful(seconds: Number = 45, gain: Number = 1.5) -> Node:
    """Makes the NPC notice characters faster for a time, as after an alarm.

    Meanwhile an NPC that glances about also does so while it stands. It succeeds at once, and the
    effect goes on whatever the NPC does next.

    Args:
        seconds: How long the NPC stays watchful, in seconds. At 0 it stops being so.
        gain: The factor by which its detection meters fill faster, from 1 up.
    """
    how_long, factor = amount(seconds, "seconds"), amount(gain, "gain", 1)

    def begin(npc: NPCEntity) -> None:
        perceivers, row = npc._script_host.world.senses.perceivers, npc._script_state.row
        perceivers.watchful_until[row] = npc.time + min(how_long(npc), 1e9)
        perceivers.watchful_gain[row] = min(factor(npc), 1e3)

    return instant(begin).named("stay_watchful")
