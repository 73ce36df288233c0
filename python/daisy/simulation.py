"""The core: a function from frames to replies."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from daisy.brain import arrival, attacks, auto_resolve, execution, progress, right_of_way, routing
from daisy.brain.doors import detours, passing
from daisy.brain.outbox import Outbox
from daisy.kits.passes import KIT_PASSES
from daisy.lod import crowds, tiers
from daisy.perception import (
    attention,
    awareness,
    head_turning,
    injection,
    knowledge_sharing,
    memory,
    perceivers,
    reporting,
    stimuli,
    stimulus_sensing,
    trait_sets,
)
from daisy.perception.moving_decks import shift_entries
from daisy.perception.registry import SENSES, Stage
from daisy.persistence.save_service import SaveService
from daisy.protocol.columns import NEVER
from daisy.protocol.frames import Frame, Reply
from daisy.scripting import (
    bindings,
    dispatch,
    game_senses,
    hooks,
    moving_decks,
    notifications,
    scheduler,
    snapshots,
)
from daisy.scripting.host import ScriptHost
from daisy.world import plain
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.state import World

LONGEST_REST = 0.1
"""Seconds. Memory and awareness are timed no more finely."""

PASSES: tuple[Callable[[World, Frame, Outbox], None], ...] = (
    execution.advance_clocks,
    execution.take_roster,
    execution.take_orders,
    execution.take_goals,
    arrival.take_damage,
    attacks.run,
    auto_resolve.run,
    execution.finish_waits,
    progress.take_poses,
    progress.take_knocks,
    arrival.judge_arrival,
    arrival.judge_facing,
    passing.take_doors,
    passing.serve_doors,
    progress.judge_progress,
    right_of_way.sort_out_jams,
    right_of_way.keep_apart,
    progress.judge_stalls,
    routing.take_early_queries,
    routing.take_paths,
    routing.resolve_doubts,
    routing.request_paths,
    detours.send_detours,
    passing.send_actions,
)

INTAKE_PASSES: tuple[Callable[[World, Frame, ReplyBuilder], None], ...] = (
    perceivers.advance_clocks,
    perceivers.take_scenery,
    reporting.take_calls,
    perceivers.take_traits,
    trait_sets.take_changes,
    stimuli.take_changes,
    *SENSES.passes(Stage.INTAKE),
    shift_entries,
    perceivers.take_transforms,
    head_turning.turn_heads,
    tiers.review,
    tiers.change,
    crowds.take_plans,
    crowds.take_edits,
    crowds.draw,
)

SENSE_PASSES: tuple[Callable[[World, Frame, ReplyBuilder], None], ...] = (
    *SENSES.passes(Stage.SCAN),
    injection.take_planted,
    *SENSES.passes(Stage.STIMULI),
    stimulus_sensing.sense_stimuli,
    reporting.report_when_due,
    *SENSES.passes(Stage.QUERIES),
    memory.forget_when_due,
    knowledge_sharing.confirm_from_pools,  # before the review, whose timer it shares
    attention.review,
    awareness.calm_when_due,
)

DECISION_PASSES: tuple[Callable[[ScriptHost, Frame, Reply], None], ...] = (
    notifications.take_falls,
    notifications.take_reloads,
    notifications.take_knowledge,
    notifications.take_answers,
    hooks.take_events,
    notifications.release_held_writes,
    dispatch.track_targets,
    scheduler.heed_promotions,
    scheduler.think,
    dispatch.track_swamped,
    dispatch.send_commands,
    dispatch.send_queries,
    dispatch.send_messages,
)


class Simulation:
    """Does no I/O and reads no clock, so the same frames always give the same replies."""

    def __init__(self, world: World | None = None) -> None:
        self.world = world or World()
        self.host = ScriptHost(self.world)

    def step(self, frame: Frame) -> Reply:
        world, host = self.world, self.host
        host.execution.note_progress()
        world.make_room(frame.rows)
        host.reply_builder = reply_builder = ReplyBuilder()
        bindings.take_messages(host, frame)
        moving_decks.shift_places(host, frame)
        hooks.install_perception_filter(host)
        game_senses.install_rules(host)
        for take in INTAKE_PASSES:
            take(world, frame, reply_builder)
        save_service = SaveService(host, frame) if len(frame.chunks.kind) else None
        if save_service and save_service.is_warming_up:  # nobody senses, acts or thinks yet
            execution.take_roster(world, frame, Outbox())
            dispatch.send_messages(host, frame, reply := Reply())
            return reply
        if save_service:
            save_service.restore()
        for sense in SENSE_PASSES:
            sense(world, frame, reply_builder)
        game_senses.warn_of_overflow(host)
        notifications.take_outcomes(host, frame)
        frame = hooks.amend_weapons(host, hooks.amend_orders(host, frame))
        out = Outbox()
        for run in PASSES:
            run(world, frame, out)
        reply = out.reply(world.npcs)
        for run_kit in KIT_PASSES:
            run_kit(host, frame, reply)
        if host.states or host.outbox.messages:
            for decide in DECISION_PASSES:
                decide(host, frame, reply)
        if save_service:
            save_service.show()
            save_service.answer(reply)
        reply_builder.add_to(reply)
        reply.rest = min(_rest(world), scheduler.rest(host))
        return reply

    def snapshot(self) -> dict[str, Any]:
        """Plain data from which `restore` continues identically."""
        return {"world": plain.dump(self.world), "host": snapshots.dump(self.host)}

    @classmethod
    def restore(cls, snapshot: dict[str, Any]) -> Self:
        simulation = cls(plain.load(World, snapshot["world"]))
        snapshots.load(simulation.host, snapshot["host"])
        return simulation


def _rest(world: World) -> float:
    """How long nothing can happen without news. An exchange costs both sides more than its work."""
    npcs, senses = world.npcs, world.senses
    if len(senses.hearings.ticket) or len(world.lod.changes.row) or world.doors.actions:
        return 0
    if npcs.queued_at.min(initial=NEVER) < NEVER:
        return 0
    due = np.minimum(npcs.wait_until, npcs.doubt_since) - npcs.clock
    moments = [page.review_at for page in senses.pages.values()]
    moments.append(senses.timers_at if senses.has_reports else NEVER)
    soonest = min(float(due.min(initial=NEVER, where=npcs.running)), min(moments) - senses.time)
    return min(max(soonest, 0), LONGEST_REST)
