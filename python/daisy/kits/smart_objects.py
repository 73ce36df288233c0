"""The actions that use smart objects and do jobs. The addon's `kits/village.gd` books both."""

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
from daisy.kits import needs, object_choice
from daisy.kits.job_assignment import trade_of
from daisy.kits.object_choice import Shortage
from daisy.protocol.constants import (
    EVICTED_EVENT,
    JOINED_EVENT,
    BookingFailure,
    JobNews,
    JobPriority,
    VillageRequest,
)
from daisy.protocol.messages import ToAddon
from daisy.scripting.values import encode

ALONE = 0.3
"""The share of a meeting place's relief that a villager gets with nobody else there."""

ROUGH_SLEEP = {"rest": 0.08}

_DONE = Outcome.COMPLETED

_QUESTIONS = {
    "reserve": VillageRequest.RESERVE,
    "begin": VillageRequest.BEGIN_USE,
    "others": VillageRequest.LIST_USERS,
}
"""The steps of `UseObject` in which it waits for the addon, and what it has asked in each."""


def _tell(npc: NPCEntity, what: VillageRequest, *arguments: Any, ticket: int = 0) -> None:
    npc._script_host.outbox.write(
        ToAddon.VILLAGE, npc._script_state, ticket, what, encode(list(arguments))
    )


def _ask(npc: NPCEntity, memo: Memo, step: str, *arguments: Any) -> None:
    memo.update(step=step, ticket=npc._script_host.queries.begin(npc._script_state.row, 1))
    _tell(npc, _QUESTIONS[step], *arguments, ticket=memo["ticket"])


def _warn_of_misspellings(npc: NPCEntity, purpose: str) -> None:
    host = npc._script_host
    trades = (trade_of(state) for state in host.states.values() if "needs" in state.board)
    for text in object_choice.misspellings(host.world.kits, purpose, trades):
        host.outbox.write(ToAddon.WARNING, npc._script_state, text)


class UseObject(OrderAction):
    """Reserves a slot, walks there and uses it: until it is interrupted, or with `is_meal` until
    the need is gone."""

    _asks_godot = True

    def __init__(self, purpose: Any, is_meal: bool = False) -> None:
        self.name, self.purpose, self.is_meal = "use", getter(purpose), is_meal

    def enter(self, npc: NPCEntity, memo: Memo) -> None:
        memo.update(purpose=self.purpose(npc), refused=[])
        self._reserve(npc, memo)

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        if memo["step"] in _QUESTIONS:
            answers = npc._script_host.queries.collect(memo["ticket"])
            if answers is None:
                return RUNNING
            if answers[0] in (BookingFailure.OUTDATED, BookingFailure.REFUSED):
                memo["refused"] += [memo["choice"]] * (answers[0] == BookingFailure.REFUSED)
                self._reserve(npc, memo)
                return RUNNING
            take = self._take_slot if memo["step"] == "reserve" else self._begin
            if not take(npc, memo, answers[0]):
                return FAILURE
        elif EVICTED_EVENT in npc.events:
            memo["why"] = "it was switched off"
            return FAILURE
        elif JOINED_EVENT in npc.events and memo["step"] == "use":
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
        """The release names its booking, because the next action may already have made one."""
        npc._script_host.queries.drop(memo.get("ticket"))
        if "booking" in memo:
            kits = npc._script_host.world.kits
            object_choice.drop_claim(kits, npc._script_state.row, memo["booking"])
            _tell(npc, VillageRequest.RELEASE, memo["booking"])
        if memo.get("step") in ("use", "others"):
            needs.relieve(npc, {})

    def _reserve(self, npc: NPCEntity, memo: Memo) -> None:
        """It asks even if it has found nothing, since the addon may know of newer objects."""
        host, state, purpose = npc._script_host, npc._script_state, memo["purpose"]
        kits, friends = host.world.kits, needs.friends(npc) if purpose == "company" else []
        present = (host.by_subject.get(each._id) for each in friends if each)
        rows = [each._script_state.row for each in present if each]
        object_choice.drop_claim(kits, state.row)
        choice = object_choice.choose(
            kits, state.subject, npc.position, purpose, rows, memo["refused"]
        )
        number, shortage = (0, choice.value) if isinstance(choice, Shortage) else (choice, None)
        _ask(npc, memo, "reserve", purpose, number, "booking" in memo)
        memo.update(booking=memo["ticket"], choice=number, shortage=shortage)
        if number:
            object_choice.claim(kits, state.row, number, memo["ticket"])

    def _take_slot(self, npc: NPCEntity, memo: Memo, answer: Any) -> bool:
        if answer == BookingFailure.NOTHING_CHOSEN:
            answer = memo["shortage"]
        if memo["purpose"] == "hunger":
            npc.blackboard["found_no_food"] = answer == Shortage.NOT_OFFERED or None
        if not isinstance(answer, list):
            if answer == Shortage.NOT_OFFERED:
                _warn_of_misspellings(npc, memo["purpose"])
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
    """Sleeps at home when there is no bed, and looks for a bed again every three hours."""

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
            _tell(npc, VillageRequest.REPORT_JOB, job, JobNews.TAKEN)
            pace = Pace.RUN if priority == JobPriority.EMERGENCY else Pace.WALK
            return orders.move_to(job, pace=pace, arrival_distance=2)
        if last.outcome != _DONE:
            return FAILURE
        _tell(npc, VillageRequest.REPORT_JOB, job, JobNews.ARRIVED)
        return orders.wait(math.inf, facing=job)

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        if "offer" in memo:
            news = JobNews.FAILED if status is FAILURE else JobNews.PAUSED
            _tell(npc, VillageRequest.REPORT_JOB, memo["offer"][0], news)
