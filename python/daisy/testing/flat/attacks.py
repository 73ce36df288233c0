"""The stand-in's side of attacks: aims go out and volleys come in, as in `combat/attacks.gd`."""

import math
from dataclasses import dataclass
from typing import Any

from daisy.protocol.combat_tables import ATTACK_ANGLE
from daisy.protocol.enums import Condition, Event, OrderFlag, VolleyEnd
from daisy.protocol.frames import Reply
from daisy.testing.flat.nodes import Character, FlatNode
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.orders import NOWHERE, FlatOrder, locate
from daisy.testing.flat.outbox import Outbox
from daisy.testing.flat.strikes import AttackTarget, Strikes
from daisy.testing.flat.tables import rows_of
from daisy.testing.flat.volley import Volley, begin_reload
from daisy.testing.flat.weapons import Arm

_REPORTED_SETTINGS = "type", "min_range", "max_range", "reaction_time"


@dataclass
class _Engagement:
    """An unbroken series of orders to attack one target."""

    number: int = 0  # never used twice, and 0 once the NPC has stopped attacking
    order: FlatOrder | None = None
    arm: Arm | None = None  # the weapon that the server chose last
    target: AttackTarget | None = None  # as of the last tick
    volley: Volley | None = None
    is_turning: bool = False  # as the server was last told
    needs_report: bool = False  # a change cannot wait for the next round's report
    end: VolleyEnd = VolleyEnd.NONE  # how the last volley ended, until the server has been told
    ended_in: int = 0  # the number that the engagement had then
    failure: Event = Event.DONE


class Attacks:
    def __init__(self, outbox: Outbox, strikes: Strikes, npcs: dict[int, FlatNPC]) -> None:
        self._outbox, self._strikes, self._npcs = outbox, strikes, npcs
        self._engagements: dict[FlatNPC, _Engagement] = {}
        self._cooling: dict[Arm, FlatNPC] = {}  # scripts are told when these are nearly ready
        self._sightings: dict[FlatNPC, dict[Any, bool]] = {}  # until knowledge changes

    def interrupt(self, npc: FlatNPC) -> None:
        """Calls off the wind-up of an NPC that has been hurt, if its weapon allows that."""
        engagement = self._engagements.get(npc)
        is_current = engagement and engagement.order is npc._order
        if engagement and is_current and engagement.volley and engagement.volley.can_be_interrupted:
            self._end_volley(npc, engagement, Event.INTERRUPTED)

    def apply(self, reply: Reply) -> None:
        if len(reply.knowledge):
            self._sightings.clear()
        for row in rows_of(reply.volleys):
            if npc := self._npcs.get(row.row):
                self._take_volley(npc, row)

    def advance(self) -> None:
        for npc in self._npcs.values():
            if npc._order and npc._order._is_attacking and npc not in self._engagements:
                self._engagements[npc] = _Engagement()
        for npc, engagement in list(self._engagements.items()):
            order = npc._order if npc._order and npc._order._is_attacking else None
            if engagement.order is not npc._order or bool(order) != bool(engagement.number):
                self._change_order(npc, engagement, order)
            if order:
                self._track(npc, engagement, order)
            elif npc.is_freed or not engagement.needs_report:
                del self._engagements[npc]
        for arm in [each for each in self._cooling if each.is_nearly_ready(self._outbox.time)]:
            self._cooling.pop(arm)._note_change()

    def report(self, is_round: bool) -> None:
        for npc, engagement in self._engagements.items():
            is_due = engagement.needs_report or is_round
            if is_due and engagement.order is npc._order and not engagement.volley:
                self._report(npc, engagement)

    def _take_volley(self, npc: FlatNPC, row: Any) -> None:
        engagement = self._engagements.get(npc)
        arm = next((each for each in npc._arms if each.slot == row.slot), None)
        if arm is None:  # the next report tells the server that the weapon is gone
            return
        if not row.checks_line and row.delay == math.inf:
            begin_reload(npc, arm)
            self._note_arms(npc)
        elif engagement and engagement.number == row.engagement and not engagement.volley:
            due_at = self._outbox.time + row.delay
            engagement.arm = arm
            engagement.volley = Volley(
                self._strikes, npc, arm, due_at, row.checks_line, row.reloads
            )

    def _change_order(self, npc: FlatNPC, engagement: _Engagement, order: FlatOrder | None) -> None:
        """A volley ends at once with its order, unless the next order attacks the same target."""
        if not (order and self._carries_on(npc, engagement, order)):
            if engagement.volley:
                self._end_volley(npc, engagement, Event.DONE)
            engagement.number = next(self._outbox.ids) if order else 0
            engagement.arm = engagement.target = None
        engagement.order = npc._order
        engagement.needs_report = bool(npc._order or engagement.end)

    def _carries_on(self, npc: FlatNPC, engagement: _Engagement, order: FlatOrder) -> bool:
        if not (engagement.target and engagement.order) or engagement.end:
            return False
        is_held = engagement.arm is not None and engagement.arm.is_called(order.weapon)
        is_same_target = self._locate(npc, order).node is engagement.target.node
        return is_same_target and (is_held or order.weapon == engagement.order.weapon)

    def _track(self, npc: FlatNPC, engagement: _Engagement, order: FlatOrder) -> None:
        before = engagement.target
        target = engagement.target = self._locate(npc, order)
        if target.is_lost:
            engagement.needs_report |= not (before and before.is_lost)
            if engagement.volley:
                self._end_volley(npc, engagement, Event.TARGET_LOST)
            return
        order._aimed_at = target.feet
        if engagement.volley:
            if (ending := engagement.volley.advance(target, self._outbox.time)) is not None:
                self._end_volley(npc, engagement, ending)
        elif engagement.is_turning and abs(npc._body.angle_to(target.feet)) <= ATTACK_ANGLE:
            engagement.needs_report = True

    def _locate(self, npc: FlatNPC, order: FlatOrder) -> AttackTarget:
        is_attack = order._has(OrderFlag.ATTACKS)
        place = order.place if is_attack else order.fire_at
        node = order.target if is_attack else order._fire_subject
        assert place is not None
        if isinstance(place, FlatNode):
            node = place
        elif node is None or node.is_freed:
            return AttackTarget(None, place, False)
        elif not (is_in_sight := self._sightings_of(npc).get(node)):
            return AttackTarget(node, NOWHERE if is_in_sight is None else place, False)
        is_down = isinstance(node, Character) and node._condition != Condition.AWAKE
        return AttackTarget(node, NOWHERE if is_down else locate(node), True)

    def _sightings_of(self, npc: FlatNPC) -> dict[Any, bool]:
        """For each character that the NPC or its Commander knows of, whether the NPC sees it."""
        if npc not in self._sightings:
            reported = npc.commander.get_knowledge() if npc.commander else []
            found = self._sightings[npc] = {entry.subject: False for entry in reported}
            for entry in npc.get_knowledge():
                found[entry.subject] = found.get(entry.subject) or entry.is_in_sight
        return self._sightings[npc]

    def _end_volley(self, npc: FlatNPC, engagement: _Engagement, failure: Event) -> None:
        assert engagement.volley and engagement.order
        end, engagement.volley = engagement.volley.stop(), None
        engagement.end = VolleyEnd.NOT_BEGUN if not end and failure != Event.DONE else end
        engagement.ended_in, engagement.failure = engagement.number, failure
        ends_order = engagement.end and engagement.order._has(OrderFlag.ATTACKS)
        engagement.needs_report |= bool(end == VolleyEnd.STRUCK or ends_order)
        if end == VolleyEnd.STRUCK:
            self._note_arms(npc)

    def _note_arms(self, npc: FlatNPC) -> None:
        npc._note_change()
        now = self._outbox.time
        self._cooling |= {arm: npc for arm in npc._arms if not arm.is_nearly_ready(now)}

    def _report(self, npc: FlatNPC, engagement: _Engagement) -> None:
        target, order = engagement.target or AttackTarget(None, NOWHERE, False), npc._order
        angle = 0.0 if target.is_lost else abs(npc._body.angle_to(target.feet))
        self._outbox.add(
            "aims",
            row=npc._row,
            life=npc._life,
            order=order._id if order else 0,
            engagement=engagement.number,
            subject=target.node._id if target.node else 0,
            metres=math.inf if target.is_lost else target.metres_from(npc.position),
            angle=angle,
            reaction_time=npc.difficulty.reaction_time,
            weapons=len(npc._arms),
            volley=engagement.end,
            is_same_engagement=engagement.ended_in == engagement.number,
            failure=engagement.failure,
        )
        for arm in npc._arms:
            self._outbox.add(
                "weapons",
                slot=arm.slot,
                is_asked_for=arm.is_called(order.weapon if order else ""),
                has_ammo=arm.has_ammo,
                needs_reload=arm.is_empty,
                ready_in=arm.ready_at - self._outbox.time,
                **{name: getattr(arm.weapon, name) for name in _REPORTED_SETTINGS},
            )
        engagement.is_turning = angle > ATTACK_ANGLE
        engagement.needs_report, engagement.end = False, VolleyEnd.NONE
