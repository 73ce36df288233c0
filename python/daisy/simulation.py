"""The core: a function from frames to replies."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from daisy.brain import arrival, execution, routing, traffic, walking
from daisy.brain.outbox import Outbox
from daisy.command import briefing, dispatch, habits, keeping, news, shifting, thinking
from daisy.command.staff import Staff
from daisy.perception import awareness, beings, hearing, memory, planting, reporting, sight
from daisy.perception.bulletin import Bulletin
from daisy.perception.shifting import shift_entries
from daisy.saving.desk import Desk
from daisy.scale import crowds, tiers
from daisy.world import plain
from daisy.world.columns import NEVER
from daisy.world.messages import Frame, Reply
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
    walking.take_poses,
    arrival.judge_arrival,
    arrival.judge_facing,
    walking.judge_progress,
    traffic.sort_out_jams,
    walking.judge_stalls,
    routing.take_paths,
    routing.resolve_doubts,
    routing.request_paths,
)

INTAKE_PASSES: tuple[Callable[[World, Frame, Bulletin], None], ...] = (
    beings.advance_clocks,
    beings.take_scenery,
    reporting.take_calls,
    beings.take_traits,
    sight.take_hits,
    shift_entries,
    beings.take_glances,
    tiers.review,
    tiers.change,
    crowds.take_plans,
    crowds.take_edits,
    crowds.draw,
)

SENSE_PASSES: tuple[Callable[[World, Frame, Bulletin], None], ...] = (
    sight.look,
    sight.cross_thresholds,
    planting.take_planted,
    hearing.take_answers,
    hearing.take_sounds,
    hearing.make_footsteps,
    reporting.report_when_due,
    hearing.ask,
    memory.forget_when_due,
    awareness.calm_when_due,
)

DECISION_PASSES: tuple[Callable[[Staff, Frame, Reply], None], ...] = (
    news.take_falls,
    news.take_knowledge,
    news.take_answers,
    habits.take_events,
    news.release_secrets,
    dispatch.track_targets,
    thinking.heed_promotions,
    thinking.think,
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
        briefing.take_mail(staff, frame)
        shifting.shift_places(staff, frame)
        habits.lend_sieve(staff)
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
        news.take_outcomes(staff, frame)
        frame = habits.amend_orders(staff, frame)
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
        reply.rest = min(_rest(world), thinking.rest(staff))
        return reply

    def snapshot(self) -> dict[str, Any]:
        """Plain data from which `restore` continues identically."""
        return {"world": plain.dump(self.world), "staff": keeping.dump(self.staff)}

    @classmethod
    def restore(cls, snapshot: dict[str, Any]) -> Self:
        simulation = cls(plain.load(World, snapshot["world"]))
        keeping.load(simulation.staff, snapshot["staff"])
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
