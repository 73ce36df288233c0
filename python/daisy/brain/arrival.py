"""Reaching a goal and facing it. What happens then is up to the order's kind."""

import numpy as np

from daisy.brain import order_registry
from daisy.brain.execution import finish, reset_progress, stop_travelling, want_paths
from daisy.brain.geometry import are_near
from daisy.brain.outbox import Outbox
from daisy.protocol.columns import Flags, Floats, Ints
from daisy.protocol.enums import Event, Phase
from daisy.protocol.frames import Frame
from daisy.world.state import Npcs, World

SLACK = 0.4
"""Metres beyond reach that a goal may get before a follower sets off or a channel breaks."""

LEAST_TURN = 10.0
"""Degrees by which a turn has to advance to count as progress."""


def take_damage(world: World, frame: Frame, out: Outbox) -> None:
    rows = frame.hurt.row
    if len(rows):
        finish(world.npcs, rows[world.npcs.phase[rows] == Phase.CHANNEL], Event.INTERRUPTED, out)


def judge_arrival(world: World, frame: Frame, out: Outbox) -> None:
    npcs, rows = world.npcs, frame.poses.row
    if not len(rows):
        return
    rows = rows[(npcs.trip[rows] != 0) & npcs.running[rows] & ~frame.poses.held]
    for kind, own in order_registry.group(npcs.kind[rows], rows):
        if kind.on_pose:
            kind.on_pose(world, own, out)


def judge_facing(world: World, frame: Frame, out: Outbox) -> None:
    npcs, rows = world.npcs, frame.goals.row
    if not len(rows):
        return
    turning = (npcs.phase[rows] == Phase.TURN) & npcs.running[rows]
    if not turning.any():
        return
    rows, aims = rows[turning], frame.goals.aim[turning]
    facing = aims <= npcs.facing_tolerance[rows]
    _note_turning(npcs, rows, aims)
    finish(npcs, rows[~facing & (npcs.clock[rows] >= npcs.turn_until[rows])], Event.BLOCKED, out)
    for kind, own in order_registry.group(npcs.kind[rows[facing]], rows[facing]):
        if kind.on_facing:
            kind.on_facing(world, own, out)


def arrive_if_near(world: World, rows: Ints, out: Outbox) -> None:
    npcs = world.npcs
    is_travelling = npcs.phase[rows] == Phase.TRAVEL.value
    arrive(world, rows[is_travelling & are_within(npcs, rows, npcs.reach[rows])], out)


def arrive(world: World, rows: Ints, out: Outbox) -> None:
    """Halts NPCs that have come as near to their goal as they are going to."""
    if not len(rows):
        return
    npcs = world.npcs
    npcs.phase[rows] = Phase.REST
    npcs.parked[rows] = True
    npcs.parked_at[rows] = npcs.goal[rows]
    npcs.rested_at[rows] = npcs.position[rows]
    stop_travelling(npcs, rows)
    for row in rows.tolist():
        out.halt(row)
    for kind, own in order_registry.group(npcs.kind[rows], rows):
        if kind.on_arrival:
            kind.on_arrival(world, own, out)


def set_off(world: World, rows: Ints) -> None:
    """Sends NPCs that had arrived on their way again."""
    world.npcs.phase[rows] = Phase.TRAVEL
    reset_progress(world.npcs, rows)
    want_paths(world, rows)


def are_within(npcs: Npcs, rows: Ints, distance: Floats) -> Flags:
    position, goal = npcs.position.take(rows, axis=0), npcs.goal.take(rows, axis=0)
    height = np.where(npcs.flies[rows] > 0, distance, npcs.reach_height[rows])
    return are_near(position, goal, distance, height)


def _note_turning(npcs: Npcs, rows: Ints, aims: Floats) -> None:
    """Notes each turn's progress.

    A body that the game turns may be slower than its profile says, and is given time for as long as
    it makes progress.
    """
    gains = aims < npcs.turn_left[rows] - LEAST_TURN
    rows = rows[gains]
    npcs.turn_left[rows] = aims[gains]
    allowed = npcs.clock[rows] + 2 * npcs.stuck_time[rows]
    npcs.turn_until[rows] = np.maximum(npcs.turn_until[rows], allowed)
