"""Chooses the villagers to whom open jobs go. The addon's `kits/village.gd` books them."""

import math
from typing import Any, NamedTuple

from daisy.protocol.constants import JobPriority, VillageRequest
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.messages import ToAddon
from daisy.scripting.host import ScriptHost
from daisy.scripting.script_state import ScriptState
from daisy.scripting.values import encode

IDLING, SLEEPING = "Idle", "Sleep"
"""The names of the two activities that decide which jobs a villager is offered."""


class Candidate(NamedTuple):
    state: ScriptState
    position: list[float]
    trade: str
    lowest_priority: int  # of the jobs that it would take


def fill_vacancies(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    """Jobs are filled by priority and then in the addon's order, each with the nearest who fit."""
    vacancies = frame.vacancies
    if not len(vacancies.job):
        return
    free = _candidates(host)
    passed_over = set(zip(*(c.tolist() for c in vars(frame.passed_over).values()), strict=True))
    trades: list[Any] = frame.trades.decode()
    for at in vacancies.priority.argsort(kind="stable").tolist():
        job, priority = vacancies.job.item(at), vacancies.priority.item(at)
        assignee, place = vacancies.assignee.item(at), vacancies.position[at].tolist()
        metres = {
            row: math.dist(each.position, place)
            for row, each in free.items()
            if priority <= each.lowest_priority
            and assignee in (0, each.state.subject)
            and trades[at] in ("", each.trade)
            and (job, row) not in passed_over
        }
        for row in sorted(metres, key=metres.__getitem__)[: vacancies.workers.item(at)]:
            offer = encode([job, priority])
            host.outbox.write(
                ToAddon.VILLAGE, free.pop(row).state, 0, VillageRequest.OFFER_JOB, offer
            )


def trade_of(state: ScriptState) -> str:
    return str(state.board.get("personality", {}).get("trade") or "")


def _candidates(host: ScriptHost) -> dict[int, Candidate]:
    """The villagers who are awake, not paused and not borrowed by the game, by row."""
    perceivers, found = host.world.senses.perceivers, {}
    for row in perceivers.is_sensing.nonzero()[0].tolist():
        state = host.states.get(row)
        if state and "needs" in state.board and not state.is_held:
            position = perceivers.position[row].tolist()
            found[row] = Candidate(state, position, trade_of(state), _lowest_priority(state))
    return found


def _lowest_priority(state: ScriptState) -> int:
    """A new job has to outrank the one that it has, and only an emergency wakes it."""
    by_activity = {IDLING: JobPriority.IDLE, SLEEPING: JobPriority.EMERGENCY}
    lowest = by_activity.get(state.activity.partition("/")[0], JobPriority.ASSIGNED)
    match state.board.get("job"):
        case [job, int(priority)] if job:
            return min(lowest, priority - 1)
    return lowest
