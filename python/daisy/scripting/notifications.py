"""Passing on to scripts what has happened: outcomes, falls, knowledge and answers."""

import numpy as np

from daisy.decision.vector import Vector3
from daisy.perception import memory, squad_pool
from daisy.perception.registry import registry_of
from daisy.protocol import perception_tables
from daisy.protocol.enums import Awareness, Change, Outcome
from daisy.protocol.frames import Frame, Reply
from daisy.scripting import blackboards, knowledge_view, order_lifecycle, script_runner
from daisy.scripting.host import ScriptHost
from daisy.scripting.orders import BY_COMMANDER
from daisy.scripting.queries import MOST_POINTS
from daisy.scripting.script_state import ScriptState
from daisy.scripting.script_types import Knowledge

EVENTS = {Change.NOTICED: "noticed", Change.LOST: "lost_sight"}


def take_outcomes(host: ScriptHost, frame: Frame) -> None:
    host.knowledge_views.clear()
    if not len(frame.outcomes.row):
        return
    columns = (column.tolist() for column in vars(frame.outcomes).values())
    for row, number, order_id, outcome, why in zip(*columns, strict=True):
        state, reason = host.states.get(row), host.scene.names["reasons"][why]
        if state is None:
            continue
        host.schedule.changed.add(row)
        if state.carried and state.carried._number == -order_id:
            vars(state.carried).update(outcome=Outcome(outcome), reason=reason)
            host.queue(row, "on_order_ended", state.carried)
            state.carried = None
        if number and number == state.sent:
            state.sent = 0
            is_silenced = (
                host.world.senses.perceivers.condition[row] and outcome >= Outcome.CANCELLED
            )
            if state.order and state.order._number == number and not is_silenced:
                order_lifecycle.end(host, state, Outcome(outcome), reason)


def take_falls(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    """Handles NPCs that fell or got up.

    A Commander is not told: its order for a fallen NPC stays pending, as if it were under way.
    """
    for row, condition in zip(frame.traits.row.tolist(), frame.traits.condition, strict=True):
        state = host.states.get(row)
        if state is None or state.is_down == bool(condition):
            continue
        if condition:
            script_runner.interrupt(host.npcs[row])
        if not (condition and state.order and state.order._giver == BY_COMMANDER):
            order_lifecycle.end(host, state, Outcome.CANCELLED, "fell")
        state.is_down, state.is_known_down, state.held_writes = bool(condition), False, []
        host.schedule.wake(row)


def take_reloads(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    if len(reply.volleys.row):
        for row in reply.volleys.row[reply.volleys.reloads].tolist():
            if row in host.npcs and not host.queries.is_first_release:
                host.states[row].reloaded_at = host.clock(row)
                host.schedule.wake(row)


def take_knowledge(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    for alert_levels in host.reply_builder.parts("alert_levels"):
        for row in alert_levels.row.tolist():
            if row in host.npcs:
                host.schedule.wake(row)
    for told in host.reply_builder.parts("knowledge"):
        tell(host, told)


def tell(host: ScriptHost, told: perception_tables.Knowledge) -> None:
    news = Change(told.news[0])  # one part has one kind of news
    rows, registry = told.row.tolist(), registry_of(host.world.senses)
    if news == Change.UPDATED:  # an entry that the NPC has dismissed counts again
        for row, entry in zip(rows, told.entry.tolist(), strict=True):
            if row in host.npcs and entry in host.states[row].dismissed:
                host.schedule.wake(row)
    if news in (Change.UPDATED, Change.REPORTED):
        return
    for index, row in enumerate(rows):
        if row in host.npcs:
            delay = knowledge_view.SWAMPED_DELAY * knowledge_view.is_swamped(host, row)
            host.schedule.wake(row, delay)
            if news in EVENTS:
                host.npcs[row]._hear(EVENTS[news], delay)
            if news == Change.NOTICED and (event := registry.all[told.sense[index]].event):
                host.npcs[row]._hear(event)
    if news == Change.NOTICED:
        hooked = [
            at for at, row in enumerate(rows) if row in host.commanders or row in host.scripted
        ]
        _hand_over_all(host, [rows[at] for at in hooked], told, hooked)
        for commander in dict.fromkeys(told.row[told.is_pooled].tolist()):
            _tell_squad(host, commander, told)


def _tell_squad(host: ScriptHost, commander: int, told: perception_tables.Knowledge) -> None:
    """Passes news from a pool on. Those who are already fighting find it when they next think."""
    senses = host.world.senses
    members = squad_pool.members_of(senses, commander)
    members = members[senses.perceivers.awareness[members] < Awareness.COMBAT.value]
    for row in members.tolist():
        if row in host.npcs:
            host.npcs[row]._hear(EVENTS[Change.NOTICED], knowledge_view.SWAMPED_DELAY)
    pooled = (told.is_pooled & (told.row == commander)).nonzero()[0]
    for row in (row for row in members.tolist() if row in host.scripted):
        own = memory.topic_numbers(senses, memory.slots_of(senses, np.array([row])))
        new = pooled[~np.isin(told.topic[pooled], own)].tolist()
        _hand_over_all(host, [row] * len(new), told, new)


def _hand_over_all(
    host: ScriptHost, rows: list[int], told: perception_tables.Knowledge, indices: list[int]
) -> None:
    """Queues the hooks of each row for the matching entry, unless that is already forgotten."""
    if not rows:
        return
    entries = host.world.senses.entries
    slots = np.isin(entries.entry, told.entry[indices]).nonzero()[0]
    slot_of = dict(zip(entries.entry[slots].tolist(), slots.tolist(), strict=True))
    columns = zip(rows, told.entry[indices].tolist(), told.reporter[indices].tolist(), strict=True)
    left = [
        (row, slot_of[number], reporter) for row, number, reporter in columns if number in slot_of
    ]
    made = knowledge_view.entries_at(host, [each[0] for each in left], [each[1] for each in left])
    for (row, _, reporter), entry in zip(left, made, strict=True):
        _hand_over(host, host.states[row], entry, reporter)


def take_answers(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    queries, probed = host.queries, frame.probed
    if not queries.open:
        return
    rows = []
    ways = zip(probed.ticket.tolist(), probed.end.tolist(), probed.length.tolist(), strict=True)
    for ticket, point, length in ways:
        ticket, index = divmod(ticket, MOST_POINTS)
        rows.append(queries.answer(ticket, index, [Vector3(*point), length]))
    end = 0
    for page, count in zip(frame.casts.page.tolist(), frame.casts.count.tolist(), strict=True):
        end += count
        if page < 0:  # a ticket's rays; the others are those of sight
            for index, is_blocked in enumerate(frame.hits.blocked[end - count : end].tolist()):
                rows.append(queries.answer(-page, index, not is_blocked))
    for row in rows:
        if row is not None:
            host.schedule.wake(row)


def release_held_writes(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    if host.world.senses.are_timers_due:
        host.schedule.changed.update(host.holding_writes)
        for row in list(host.holding_writes):
            blackboards.release(host, host.states[row])
            if not host.states[row].held_writes:
                del host.holding_writes[row]


def _hand_over(host: ScriptHost, state: ScriptState, entry: Knowledge, reporter: int) -> None:
    if state.row in host.npcs:
        host.queue(state.row, "on_noticed", entry)
        return
    fallen = host.by_subject.get(entry.subject._id) if entry.subject else None
    if entry.sense == "body" and fallen and fallen._script_state.commander == state.row:
        fallen._script_state.is_known_down = fallen._script_state.is_down
        if fallen._script_state.is_down:
            order_lifecycle.end(host, fallen._script_state, Outcome.CANCELLED, "fell")
    if reporter in host.by_subject:
        host.queue(state.row, "on_report", host.by_subject[reporter], entry)
