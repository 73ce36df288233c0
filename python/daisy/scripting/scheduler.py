"""Who thinks in this tick: whoever has news or a timer, and the rest at intervals."""

import numpy as np

from daisy.protocol.columns import NEVER, Flags
from daisy.protocol.enums import Role, Tier
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.perception_tables import ROUND
from daisy.scripting import knowledge_view, notifications, script_runner
from daisy.scripting.host import Staff
from daisy.scripting.scripts import NPCEntity, Script
from daisy.world.senses import Senses


def think(staff: Staff, frame: Frame, reply: Reply) -> None:
    """Commanders come first. Past the quota, the longest wait does."""
    beings = staff.world.senses.beings
    waits = beings.clock - np.minimum(staff.wake_at, staff.poll_at)
    rows = ((waits >= 0) & _are_able(staff)).nonzero()[0]
    if not len(rows):
        return
    if len(rows) > staff.quota:
        rows = rows[(-waits[rows]).argsort(kind="stable")[: staff.quota]]
    due = sorted((row for row in rows.tolist() if row in staff.posts), key=staff.npcs.__contains__)
    staff.wake_at[rows] = staff.poll_at[rows] = NEVER
    knowledge_view.prepare(staff, [row for row in due if row in staff.npcs])
    told = len(staff.bulletin.parts("knowledge"))
    for row, now in zip(due, beings.clock[due].tolist(), strict=True):
        script = staff.script_at(row)
        if script._post.inbox or script._post.timers:
            _run_hooks(script, now)
        if isinstance(script, NPCEntity):
            _behave(staff, script, now)
    for part in staff.bulletin.parts("knowledge")[told:]:  # from reports that were just made
        notifications.tell(staff, part)


def heed_promotions(staff: Staff, frame: Frame, reply: Reply) -> None:
    """A thought that was put off for want of watchers is not put off any longer."""
    beings = staff.world.senses.beings
    for told in staff.bulletin.parts("tiers"):
        rows = told.row[(told.tier <= Tier.HIGH.value) & (staff.poll_at[told.row] < NEVER)]
        staff.poll_at[rows] = np.minimum(staff.poll_at[rows], beings.clock[rows] + ROUND)


def rest(staff: Staff) -> float:
    """Seconds for which no script needs a frame. Those that merely poll wait for the next one."""
    if not staff.posts:
        return NEVER
    if staff.enquiries.probes:
        return 0
    left = staff.wake_at - staff.world.senses.beings.clock
    return max(float(left.min(initial=NEVER, where=_are_able(staff))), 0)


def _are_able(staff: Staff) -> Flags:
    beings = staff.world.senses.beings
    result: Flags = beings.is_sensing | (beings.running & (beings.role == Role.COMMANDER.value))
    return result


def _run_hooks(script: Script, now: float) -> None:
    post = script._post
    inbox, post.inbox = post.inbox, []
    for name, due in sorted(post.timers.items(), key=lambda timer: timer[1]):
        if due <= now:
            del post.timers[name]
            inbox.append(["on_timer", name])
    for hook, *arguments in inbox:
        if not post.is_failed:
            script_runner.run(script, getattr(script, hook), *arguments)
    if post.timers:
        script._staff.wake(post.row, min(post.timers.values()) - now)


def _behave(staff: Staff, npc: NPCEntity, now: float) -> None:
    post, runner = npc._post, npc._runner
    if runner is None or npc._commander is None:
        return
    if post.is_held or post.is_failed:
        runner.events = []
        return
    script_runner.run(npc, runner.tick, now, behaving=True)
    if runner.has_changed:
        runner.has_changed = False
        script_runner.show_activity(npc, runner.wake_at <= now)
    if runner.wake_at < NEVER:
        staff.wake(post.row, runner.wake_at - now)
    interval = npc._commander._post.interval if runner.interval is None else runner.interval
    least = staff.world.senses.beings.think_interval.item(post.row)
    interval = max(interval, least) if least >= 0 else 0
    staff.poll_at[post.row] = now + _until_poll(staff.world.senses, post.beat, interval)


def _until_poll(senses: Senses, beat: int, interval: float) -> float:
    """Each NPC has a beat of its own, so that a crowd that was woken together does not stay
    together. Slow beats fall on whole rounds, since much of the cost is per tick."""
    interval = min(max(interval, 0.001), 3600)
    left = interval - (senses.time + senses.lag + 0.001 + beat * 0.618 * interval) % interval
    return left + (-(senses.time + left) % ROUND if interval > 2 * ROUND else 0)
