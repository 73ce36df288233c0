"""Using smart objects and doing jobs. The addon's `kits/village.gd` books and hands them out."""

import math
from typing import Any

from daisy import (
    FAILURE,
    RUNNING,
    SUCCESS,
    Memo,
    NPCEntity,
    Order,
    OrderAction,
    Outcome,
    Pace,
    Stance,
    Status,
    orders,
)
from daisy.decision.words import getter
from daisy.kits import needs
from daisy.protocol.messages import ToAddon
from daisy.scripting.values import encode

ALONE = 0.3
"""What is left of a meeting place's worth with nobody else there."""

ROUGH_SLEEP = {"rest": 0.08}

_DONE = Outcome.COMPLETED


def _tell(npc: NPCEntity, what: str, *arguments: Any, ticket: int = 0) -> None:
    npc._script_host.write(
        ToAddon.VILLAGE, npc._script_state, ticket, what, encode(list(arguments))
    )


def _ask(npc: NPCEntity, memo: Memo, what: str, *arguments: Any) -> None:
    memo.update(step=what, ticket=npc._script_host.queries.begin(npc._script_state.row, 1))
    _tell(npc, what, *arguments, ticket=memo["ticket"])


class UseObject(OrderAction):
    """Reserves a slot, walks there and uses it: until it is interrupted, or with `is_meal` until
    the need is gone."""

    _asks_godot = True

    def __init__(self, purpose: Any, is_meal: bool = False) -> None:
        self.name, self.purpose, self.is_meal = "use", getter(purpose), is_meal

    def enter(self, npc: NPCEntity, memo: Memo) -> None:
        memo["purpose"] = purpose = self.purpose(npc)
        _ask(npc, memo, "reserve", purpose, needs.friends(npc) if purpose == "company" else [])
        memo["booking"] = memo["ticket"]

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        if memo["step"] in ("reserve", "begin", "others"):
            answers = npc._script_host.queries.collect(memo["ticket"])
            if answers is None:
                return RUNNING
            take = self._take_slot if memo["step"] == "reserve" else self._begin
            if not take(npc, memo, answers[0]):
                return FAILURE
        elif "evicted" in npc.events:
            memo["why"] = "it was switched off"
            return FAILURE
        elif "joined" in npc.events and memo["step"] == "use":
            _ask(npc, memo, "others")
            return RUNNING
        if memo["step"] == "use" and self.is_meal and needs.level(npc, memo["purpose"]) < 0.03:
            return SUCCESS
        if memo["step"] == "walk" and memo.get("order") and memo["order"].outcome == _DONE:
            _ask(npc, memo, "begin")
            return RUNNING
        return super().tick(npc, memo)

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        if last:
            return FAILURE
        if memo["step"] == "walk":
            return orders.move_to(memo["slot"])
        stance = Stance.CROUCH if memo["purpose"] == "rest" else Stance.STAND
        return orders.wait(math.inf, facing=memo["object"], stance=stance)

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        """What interrupts it may have booked a slot by now, so this says which booking ends."""
        npc._script_host.queries.drop(memo.get("ticket"))
        _tell(npc, "release", memo.get("booking"))
        if memo.get("step") in ("use", "others"):
            needs.relieve(npc, {})

    def _take_slot(self, npc: NPCEntity, memo: Memo, answer: Any) -> bool:
        if memo["purpose"] == "hunger":
            npc.blackboard["found_no_food"] = answer == "nothing offers it" or None
        if not isinstance(answer, list):
            memo["why"] = f"{memo['purpose']}: {answer}"
            npc.explain("smart object", "", memo["why"])
            return False
        memo.update(step="walk", object=answer[0], slot=answer[1], relief=answer[2])
        npc.explain("smart object", str(answer[0]), f"the best free slot for {memo['purpose']}")
        return True

    def _begin(self, npc: NPCEntity, memo: Memo, others: Any) -> bool:
        if others is None:
            memo["why"] = "it has run out, or is gone"
            return False
        relief = dict(memo["relief"])
        if "company" in relief:
            new = [each for each in others if each not in memo.get("met", ())]
            memo["closest"] = max(needs.meet(npc, new), memo.get("closest", 0))
            memo["met"] = others
            relief["company"] *= 1 + memo["closest"] if others else ALONE
        memo.update(step="use", order=None)
        needs.relieve(npc, relief)
        return True


class SleepRough(OrderAction):
    """At home, for want of a bed. It looks for one again every few hours."""

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        return SUCCESS if npc.hours > memo.get("until", math.inf) else super().tick(npc, memo)

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        if last is None:
            return orders.move_to(npc.home, accept_nearest=True)
        memo["until"] = npc.hours + 3
        needs.relieve(npc, ROUGH_SLEEP)
        return orders.wait(math.inf, stance=Stance.CROUCH)

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        if "until" in memo:
            needs.relieve(npc, {})


class DoJob(OrderAction):
    """Works on the job on its blackboard, until the addon takes that away."""

    _asks_godot = True

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        offer = npc.blackboard.get("job")
        if not offer or memo.setdefault("offer", offer) != offer:
            return SUCCESS
        return super().tick(npc, memo)

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        job, priority = memo["offer"]
        if last is None:
            _tell(npc, "job", job, "taken")
            return orders.move_to(job, pace=Pace.WALK if priority else Pace.RUN, arrival_distance=2)
        if last.outcome != _DONE:
            return FAILURE
        _tell(npc, "job", job, "arrived")
        return orders.wait(math.inf, facing=job)

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        if "offer" in memo:
            _tell(npc, "job", memo["offer"][0], "failed" if status is FAILURE else "paused")
