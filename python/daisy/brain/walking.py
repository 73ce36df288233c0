"""Watching NPCs walk: arrival, goals that move, and getting stuck."""

import numpy as np

from daisy.brain.execution import (
    arrival_distances,
    drop_routes,
    fail_unless_finite,
    finish,
    want_paths,
)
from daisy.brain.geometry import are_near, lengths
from daisy.brain.outbox import Outbox
from daisy.world.columns import Flags, Floats, Ints
from daisy.world.messages import Frame
from daisy.world.state import NEVER, Npcs, World
from daisy.world.vocabulary import Event, Pace

GOAL_DRIFT = 0.1
"""The share of the remaining route by which a goal may move before a new route is asked for."""

PAST_STALL = 1.0
"""Metres nearer to the goal than its last stall, from where an NPC earns another repath."""


def take_poses(world: World, frame: Frame, out: Outbox) -> None:
    poses = frame.poses
    if len(poses.row):
        world.npcs.position[poses.row] = poses.position
        fail_unless_finite(world.npcs, poses.row, poses.position, Event.INVALID_POSITION, out)


def judge_arrival(world: World, frame: Frame, out: Outbox) -> None:
    npcs, rows = world.npcs, frame.poses.row
    if not len(rows):
        return
    rows = rows[(npcs.trip[rows] != 0) & npcs.running[rows]]
    near = are_near(
        npcs.position.take(rows, axis=0),
        npcs.goal.take(rows, axis=0),
        arrival_distances(npcs, rows),
        npcs.arrival_height[rows],
    )
    finish(npcs, rows[near], Event.DONE, out)


def judge_progress(world: World, frame: Frame, out: Outbox) -> None:
    npcs, poses = world.npcs, frame.poses
    if not len(poses.row):
        return
    on_route = (poses.route == npcs.route[poses.row]) & (poses.route != 0) & npcs.running[poses.row]
    rows, cursors = poses.row[on_route], poses.cursor[on_route]
    if not len(rows):
        return
    counts = npcs.route_count[rows]
    heading_for = npcs.route_start[rows] + np.minimum(cursors, counts - 1)
    waypoints = world.routes.waypoints
    ahead = waypoints.point.take(heading_for, axis=0) - npcs.position.take(rows, axis=0)
    left = lengths(ahead) + waypoints.beyond[heading_for]

    stalls = _track_progress(npcs, rows, left)
    if len(stalls):
        _handle_stalls(world, stalls, out)
    _follow_goals(world, rows, left)
    at_end = cursors >= counts
    if at_end.any():
        _handle_route_ends(npcs, rows[at_end], out)


def _track_progress(npcs: Npcs, rows: Ints, left: Floats) -> Ints:
    """Extends each NPC's window of progress, and returns those whose window ran out."""
    now = npcs.clock[rows]
    # The first report after a standstill adds no time: the route may have been late to arrive.
    stalled = npcs.stalled[rows] + np.maximum(now - npcs.judged_at[rows], 0)
    gained = npcs.gained[rows] + npcs.left[rows] - left
    window = npcs.stuck_time[rows]
    speed = np.where(npcs.pace[rows] == Pace.RUN.value, npcs.run_speed[rows], npcs.walk_speed[rows])
    # A very slow NPC is held to half of what it could have walked.
    behind = gained <= np.minimum(npcs.stuck_distance[rows], speed * window / 2)
    stalled *= behind
    npcs.stalled[rows] = stalled
    npcs.gained[rows] = gained * behind
    npcs.left[rows] = left
    npcs.judged_at[rows] = now
    stalls: Ints = rows[stalled >= window]
    return stalls


def _handle_stalls(world: World, rows: Ints, out: Outbox) -> None:
    npcs = world.npcs
    again: Flags = npcs.left[rows] > npcs.left_at_stall[rows] - PAST_STALL
    finish(npcs, rows[again], Event.BLOCKED, out)
    rows = rows[~again]
    npcs.left_at_stall[rows] = npcs.left[rows]
    npcs.gained[rows] = npcs.stalled[rows] = 0
    drop_routes(npcs, rows)
    want_paths(world, rows)
    for row in rows.tolist():
        out.tell(row, int(npcs.order[row]), Event.REPATHED)


def _follow_goals(world: World, rows: Ints, left: Floats) -> None:
    npcs = world.npcs
    drift = np.abs(npcs.goal.take(rows, axis=0) - npcs.asked_goal.take(rows, axis=0))
    if drift.any():
        moved = drift.max(axis=1) > GOAL_DRIFT * left + 0.01
        want_paths(world, rows[moved & (npcs.trip[rows] != 0)])


def _handle_route_ends(npcs: Npcs, rows: Ints, out: Outbox) -> None:
    """For NPCs that have walked all of their route without coming near the goal."""
    rows = rows[npcs.route[rows] != 0]
    expecting = (npcs.queued_at[rows] < NEVER) | (npcs.ticket[rows] != 0)
    drop_routes(npcs, rows[expecting])  # waiting for the next route is not being stuck
    finish(npcs, rows[~expecting & npcs.makeshift[rows]], Event.DONE, out)
