"""Who thinks in this tick: whoever has news or a timer, and the rest at intervals."""

import numpy as np

from daisy.decision import waiting
from daisy.decision.inputs import Inputs
from daisy.protocol.columns import NEVER, Flags
from daisy.protocol.enums import Role, Tier
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.perception_tables import ROUND
from daisy.scripting import allies, knowledge_view, notifications, script_runner
from daisy.scripting.host import ScriptHost
from daisy.scripting.orders import Order
from daisy.scripting.script_types import Knowledge
from daisy.scripting.scripts import NPCEntity, Script
from daisy.world.senses import Senses


def think(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    """Runs the scripts that are due, Commanders first.

    If more are due than the quota allows, those that have waited longest run.
    """
    perceivers = host.world.senses.perceivers
    waits = perceivers.clock - np.minimum(host.schedule.wake_at, host.schedule.poll_at)
    rows = ((waits >= 0) & _are_able(host)).nonzero()[0]
    host.schedule.has_backlog = len(rows) > host.schedule.quota
    if not len(rows):
        return
    if host.schedule.has_backlog:
        rows = rows[(-waits[rows]).argsort(kind="stable")[: host.schedule.quota]]
    due = sorted((row for row in rows.tolist() if row in host.states), key=host.npcs.__contains__)
    host.schedule.wake_at[rows] = host.schedule.poll_at[rows] = NEVER
    host.schedule.changed.update(due)
    knowledge_view.prepare(host, [row for row in due if row in host.npcs])
    told = len(host.reply_builder.parts("knowledge"))
    for row, now in zip(due, perceivers.clock[due].tolist(), strict=True):
        script = host.script_at(row)
        if script._script_state.inbox or script._script_state.timers:
            _run_hooks(script, now)
        if isinstance(script, NPCEntity):
            _behave(host, script, now)
    for part in host.reply_builder.parts("knowledge")[told:]:  # from reports that were just made
        notifications.tell(host, part)


def heed_promotions(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    """Brings forward the next poll of NPCs that have moved up to the high tier or above."""
    perceivers = host.world.senses.perceivers
    for told in host.reply_builder.parts("tiers"):
        for row in told.row[told.tier == Tier.INSPECTED.value].tolist():
            if row in host.npcs:  # it may only wait, and have no poll
                host.schedule.poll_at[row] = min(
                    host.schedule.poll_at[row], host.clock(row) + ROUND
                )
        rows = told.row[(told.tier <= Tier.HIGH.value) & (host.schedule.poll_at[told.row] < NEVER)]
        host.schedule.poll_at[rows] = np.minimum(
            host.schedule.poll_at[rows], perceivers.clock[rows] + ROUND
        )


def rest(host: ScriptHost) -> float:
    """Returns the seconds for which no script needs a frame.

    Scripts that merely poll wait for the next frame.
    """
    if not host.states:
        return NEVER
    if host.queries.probes:
        return 0
    left = host.schedule.wake_at - host.world.senses.perceivers.clock
    return max(float(left.min(initial=NEVER, where=_are_able(host))), 0)


def _are_able(host: ScriptHost) -> Flags:
    perceivers = host.world.senses.perceivers
    result: Flags = perceivers.is_sensing | (
        perceivers.running & (perceivers.role == Role.COMMANDER.value)
    )
    return result


def _run_hooks(script: Script, now: float) -> None:
    state = script._script_state
    inbox, state.inbox = state.inbox, []
    for name, due in sorted(state.timers.items(), key=lambda timer: timer[1]):
        if due <= now:
            del state.timers[name]
            inbox.append(["on_timer", name])
    for hook, *arguments in inbox:
        if not state.is_failed:
            script_runner.run(script, getattr(script, hook), *arguments)
    if state.timers:
        script._script_host.schedule.wake(state.row, min(state.timers.values()) - now)


def _behave(host: ScriptHost, npc: NPCEntity, now: float) -> None:
    state, runner = npc._script_state, npc._runner
    if runner is None or npc._commander is None:
        return
    if state.is_held or state.is_failed:
        runner.events = []
        return
    if state.seen_allies is not None:
        allies.look(host, state)
    assert isinstance(runner, script_runner.NpcRunner)
    is_uneventful = not runner.events
    think = runner.think if runner.watcher else runner.tick
    if script_runner.run(npc, think, now, behaving=True) is False:
        return
    if runner.has_changed:
        runner.has_changed = is_uneventful = False
        script_runner.show_activity(npc, runner.wake_at <= now)
    if runner.wake_at < NEVER:
        host.schedule.wake(state.row, runner.wake_at - now)
    interval = npc._commander._script_state.interval if runner.interval is None else runner.interval
    least = host.world.senses.perceivers.think_interval.item(state.row)
    if is_uneventful and least >= 0 and _only_waits(host, npc, runner):
        return
    interval = max(interval, least) if least >= 0 else 0
    host.schedule.poll_at[state.row] = now + _until_poll(host.world.senses, state.beat, interval)


def _only_waits(host: ScriptHost, npc: NPCEntity, runner: script_runner.NpcRunner) -> bool:
    """Whether the NPC need not think again until it has news."""
    state = npc._script_state
    if runner.watcher or runner.events or state.seen_allies is not None:
        return False
    inputs = waiting.inputs_of_tick(runner.behaviour.root, runner)
    if inputs != Inputs.KNOWLEDGE:
        return inputs == Inputs.NEWS
    # An entry or an NPC on a blackboard is looked up again whenever it is read.
    values = (*state.board.values(), *host.states[state.commander].board.values())
    return knowledge_view.knows_nothing(host, state.row) and not any(
        isinstance(each, Knowledge | Script | Order) for each in values
    )


def _until_poll(senses: Senses, beat: int, interval: float) -> float:
    """Returns the seconds until an NPC's next poll.

    Each NPC has a phase of its own, its beat, so that a crowd that was woken together does not stay
    together. Long intervals end on whole rounds, since much of the cost is per tick.
    """
    interval = min(max(interval, 0.001), 3600)
    left = interval - (senses.time + senses.lag + 0.001 + beat * 0.618 * interval) % interval
    return left + (-(senses.time + left) % ROUND if interval > 2 * ROUND else 0)
