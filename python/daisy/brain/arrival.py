"""What each kind of order does at its goal: complete, rest, or turn and channel."""

import numpy as np

from daisy.brain.execution import (
    begin_turning,
    finish,
    reset_progress,
    stop_travelling,
    tell,
    update_speeds,
    want_paths,
)
from daisy.brain.geometry import are_near, lengths
from daisy.brain.outbox import Outbox
from daisy.protocol.columns import Flags, Floats, Ints
from daisy.protocol.enums import Event, OrderKind, Phase
from daisy.protocol.frames import Frame
from daisy.world.state import Npcs, World

SLACK = 0.4
"""Metres beyond reach that a goal may get before a follower sets off or a channel breaks."""

LEAST_TURN = 10.0
"""Degrees that count as headway."""

STILL = 0.2
"""Metres per second under which a leader has stopped."""


def take_damage(world: World, frame: Frame, out: Outbox) -> None:
    rows = frame.hurt.row
    if len(rows):
        finish(world.npcs, rows[world.npcs.phase[rows] == Phase.CHANNEL], Event.INTERRUPTED, out)


def judge_arrival(world: World, frame: Frame, out: Outbox) -> None:
    npcs, rows = world.npcs, frame.poses.row
    if not len(rows):
        return
    rows = rows[(npcs.trip[rows] != 0) & npcs.running[rows] & ~frame.poses.held]
    moves = npcs.kind[rows] == OrderKind.MOVE_TO.value
    near = _are_within(npcs, rows, npcs.reach[rows])
    arrive(npcs, rows[near & moves], out)
    if not moves.all():
        follows = npcs.kind[rows] == OrderKind.FOLLOW
        _keep_up(world, rows[follows], near[follows], out)
        _approach(world, rows[~moves & ~follows], near[~moves & ~follows], out)


def _note_turning(npcs: Npcs, rows: Ints, aims: Floats) -> None:
    """A body that the game turns may be slower than its profile. It has time while it gets on."""
    gains = aims < npcs.turn_left[rows] - LEAST_TURN
    rows = rows[gains]
    npcs.turn_left[rows] = aims[gains]
    allowed = npcs.clock[rows] + 2 * npcs.stuck_time[rows]
    npcs.turn_until[rows] = np.maximum(npcs.turn_until[rows], allowed)


def judge_facing(world: World, frame: Frame, out: Outbox) -> None:
    npcs, rows = world.npcs, frame.goals.row
    if not len(rows):
        return
    turning = (npcs.phase[rows] == Phase.TURN) & npcs.running[rows]
    facing = frame.goals.aim <= npcs.facing_tolerance[rows]
    _note_turning(npcs, rows[turning], frame.goals.aim[turning])
    late = npcs.clock[rows] >= npcs.turn_until[rows]
    finish(npcs, rows[turning & ~facing & late], Event.BLOCKED, out)
    rows = rows[turning & facing]
    looks = npcs.kind[rows] == OrderKind.LOOK_AT
    finish(npcs, rows[looks], Event.DONE, out)
    rows = rows[~looks]
    npcs.phase[rows] = Phase.CHANNEL
    npcs.wait_until[rows] = npcs.clock[rows] + npcs.seconds[rows]
    tell(npcs, rows, Event.INTERACTING, out)


def arrive(npcs: Npcs, rows: Ints, out: Outbox) -> None:
    """For NPCs that have come as near to their goal as they are going to."""
    if not len(rows):
        return
    npcs.parked[rows] = True
    npcs.parked_at[rows] = npcs.goal[rows]
    npcs.rested_at[rows] = npcs.position[rows]
    kind = npcs.kind[rows]
    finish(npcs, rows[kind == OrderKind.MOVE_TO], Event.DONE, out)
    rows, kind = rows[kind != OrderKind.MOVE_TO], kind[kind != OrderKind.MOVE_TO]
    stop_travelling(npcs, rows)
    for row in rows.tolist():
        out.halt(row)
    npcs.phase[rows[kind == OrderKind.FOLLOW]] = Phase.REST
    begin_turning(npcs, rows[kind == OrderKind.INTERACT])
    tell(npcs, rows[kind == OrderKind.INTERACT], Event.TURNING, out)


def _keep_up(world: World, rows: Ints, near: Flags, out: Outbox) -> None:
    npcs = world.npcs
    resting = npcs.phase[rows] == Phase.REST
    on_heels = (npcs.offset[rows] == 0) & _are_within(npcs, rows, 0.6 * npcs.reach[rows])
    arrive(npcs, rows[~resting & (on_heels | (near & (npcs.goal_speed[rows] < STILL)))], out)
    # One that stopped short, because of a wall or a crowd, stays until its goal has moved.
    moved = np.abs(npcs.goal[rows] - npcs.parked_at[rows]).max(axis=1, initial=0) > SLACK / 2
    displaced = lengths(npcs.position[rows] - npcs.rested_at[rows]) > 2 * npcs.reach[rows] + 2
    behind = ~_are_within(npcs, rows, npcs.reach[rows] + SLACK)
    _set_off(world, rows[resting & behind & (moved | displaced)])
    update_speeds(npcs, rows, out)


def _approach(world: World, rows: Ints, near: Flags, out: Outbox) -> None:
    npcs = world.npcs
    phase = npcs.phase[rows]
    arrive(npcs, rows[(phase == Phase.TRAVEL) & near & npcs.in_line[rows]], out)
    left = ~_are_within(npcs, rows, npcs.reach[rows] + SLACK)
    _set_off(world, rows[(phase == Phase.TURN) & left])
    is_cut_off = left | ~npcs.in_line[rows]  # as by a door that has shut
    finish(npcs, rows[(phase == Phase.CHANNEL) & is_cut_off], Event.INTERRUPTED, out)


def _set_off(world: World, rows: Ints) -> None:
    world.npcs.phase[rows] = Phase.TRAVEL
    reset_progress(world.npcs, rows)
    want_paths(world, rows)


def _are_within(npcs: Npcs, rows: Ints, distance: Floats) -> Flags:
    position, goal = npcs.position.take(rows, axis=0), npcs.goal.take(rows, axis=0)
    height = np.where(npcs.flies[rows] > 0, distance, npcs.reach_height[rows])
    return are_near(position, goal, distance, height)
