"""The core: a function from frames to replies."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from daisy.brain import arrival, execution, progress, right_of_way, routing
from daisy.brain.outbox import Outbox
from daisy.lod import crowds, tiers
from daisy.perception import awareness, hearing, injection, memory, perceivers, reporting, sight
from daisy.perception.moving_decks import shift_entries
from daisy.persistence.save_service import Desk
from daisy.protocol.columns import NEVER
from daisy.protocol.frames import Frame, Reply
from daisy.scripting import (
    bindings,
    dispatch,
    hooks,
    moving_decks,
    notifications,
    scheduler,
    snapshots,
)
from daisy.scripting.host import Staff
from daisy.world import plain
from daisy.world.reply_builder import Bulletin
from daisy.world.state import World

LONGEST_REST = 0.1
"""Seconds. Memory and awareness are timed no more finely."""

PASSES: tuple[Callable[[World, Frame, Outbox], None], ...] = (
    execution.advance_clocks,
    execution.take_roster,
    execution.take_orders,
    execution.take_goals,
    arrival.take_damage,
    execution.finish_waits,
    progress.take_poses,
    arrival.judge_arrival,
    arrival.judge_facing,
    progress.judge_progress,
    right_of_way.sort_out_jams,
    progress.judge_stalls,
    routing.take_paths,
    routing.resolve_doubts,
    routing.request_paths,
)

INTAKE_PASSES: tuple[Callable[[World, Frame, Bulletin], None], ...] = (
    perceivers.advance_clocks,
    perceivers.take_scenery,
    reporting.take_calls,
    perceivers.take_traits,
    sight.take_hits,
    shift_entries,
    perceivers.take_glances,
    tiers.review,
    tiers.change,
    crowds.take_plans,
    crowds.take_edits,
    crowds.draw,
)

SENSE_PASSES: tuple[Callable[[World, Frame, Bulletin], None], ...] = (
    sight.look,
    sight.cross_thresholds,
    injection.take_planted,
    hearing.take_answers,
    hearing.take_sounds,
    hearing.make_footsteps,
    reporting.report_when_due,
    hearing.ask,
    memory.forget_when_due,
    awareness.calm_when_due,
)

DECISION_PASSES: tuple[Callable[[Staff, Frame, Reply], None], ...] = (
    notifications.take_falls,
    notifications.take_knowledge,
    notifications.take_answers,
    hooks.take_events,
    notifications.release_secrets,
    dispatch.track_targets,
    scheduler.heed_promotions,
    scheduler.think,
    dispatch.send_commands,
    dispatch.send_enquiries,
    dispatch.send_mail,
)


class Simulation:
    """Does no I/O and reads no clock, so the same frames always give the same replies."""

    def __init__(self, world: World | None = None) -> None:
        self.world = world or World()
        self.staff = Staff(self.world)

    def step(self, frame: Frame) -> Reply:
        world, staff = self.world, self.staff
        staff.note_progress()
        world.make_room(frame.rows)
        staff.bulletin = bulletin = Bulletin()
        bindings.take_mail(staff, frame)
        moving_decks.shift_places(staff, frame)
        hooks.lend_sieve(staff)
        for take in INTAKE_PASSES:
            take(world, frame, bulletin)
        desk = Desk(staff, frame) if len(frame.parcels.kind) else None
        if desk and desk.is_warming_up:  # nobody senses, acts or thinks yet
            execution.take_roster(world, frame, Outbox())
            dispatch.send_mail(staff, frame, reply := Reply())
            return reply
        if desk:
            desk.restore()
        for sense in SENSE_PASSES:
            sense(world, frame, bulletin)
        notifications.take_outcomes(staff, frame)
        frame = hooks.amend_orders(staff, frame)
        out = Outbox()
        for run in PASSES:
            run(world, frame, out)
        reply = out.reply(world.npcs)
        if staff.posts or staff.letters:
            for decide in DECISION_PASSES:
                decide(staff, frame, reply)
        if desk:
            desk.show()
            desk.answer(reply)
        bulletin.add_to(reply)
        reply.rest = min(_rest(world), scheduler.rest(staff))
        return reply

    def snapshot(self) -> dict[str, Any]:
        """Plain data from which `restore` continues identically."""
        return {"world": plain.dump(self.world), "staff": snapshots.dump(self.staff)}

    @classmethod
    def restore(cls, snapshot: dict[str, Any]) -> Self:
        simulation = cls(plain.load(World, snapshot["world"]))
        snapshots.load(simulation.staff, snapshot["staff"])
        return simulation


def _rest(world: World) -> float:
    """How long nothing can happen without news. An exchange costs both sides more than its work."""
    npcs, senses = world.npcs, world.senses
    if len(senses.hearings.ticket) or len(world.scrutiny.changes.row):
        return 0
    if npcs.queued_at.min(initial=NEVER) < NEVER:
        return 0
    due = np.minimum(npcs.wait_until, npcs.doubt_since) - npcs.clock
    moments = [page.review_at for page in senses.pages.values()]
    moments.append(senses.timers_at if senses.has_reports else NEVER)
    soonest = min(float(due.min(initial=NEVER, where=npcs.running)), min(moments) - senses.time)
    return min(max(soonest, 0), LONGEST_REST)
