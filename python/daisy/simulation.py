"""The core: a function from frames to replies."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from daisy.brain import arrival, execution, routing, traffic, walking
from daisy.brain.outbox import Outbox
from daisy.perception import awareness, beings, hearing, memory, planting, reporting, sight
from daisy.perception.bulletin import Bulletin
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

SENSE_PASSES: tuple[Callable[[World, Frame, Bulletin], None], ...] = (
    beings.advance_clocks,
    beings.take_scenery,
    reporting.take_calls,
    beings.take_traits,
    sight.take_hits,
    beings.take_glances,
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


class Simulation:
    """Does no I/O and reads no clock, so the same frames always give the same replies."""

    def __init__(self, world: World | None = None) -> None:
        self.world = world or World()

    def step(self, frame: Frame) -> Reply:
        self.world.make_room(frame.rows)
        out = Outbox()
        for run in PASSES:
            run(self.world, frame, out)
        reply = out.reply(self.world.npcs)
        bulletin = Bulletin()
        for sense in SENSE_PASSES:
            sense(self.world, frame, bulletin)
        bulletin.add_to(reply)
        reply.rest = _rest(self.world)
        return reply

    def snapshot(self) -> dict[str, Any]:
        """Plain data from which `restore` continues identically."""
        return dict(plain.dump(self.world))

    @classmethod
    def restore(cls, snapshot: dict[str, Any]) -> Self:
        return cls(plain.load(World, snapshot))


def _rest(world: World) -> float:
    """How long nothing can happen without news. An exchange costs both sides more than its work."""
    npcs, senses = world.npcs, world.senses
    if len(senses.hearings.ticket) or npcs.queued_at.min(initial=NEVER) < NEVER:
        return 0
    due = np.minimum(npcs.wait_until, npcs.doubt_since) - npcs.clock
    moments = [page.review_at for page in senses.pages.values()]
    moments.append(senses.timers_at if senses.has_reports else NEVER)
    soonest = min(float(due.min(initial=NEVER, where=npcs.running)), min(moments) - senses.time)
    return min(max(soonest, 0), LONGEST_REST)
