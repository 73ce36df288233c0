"""Watching NPCs walk: progress, routes that go out of date, and getting stuck."""

import numpy as np

from daisy.brain import order_registry
from daisy.brain.arrival import arrive
from daisy.brain.execution import drop_routes, fail_unless_finite, finish, tell, want_paths
from daisy.brain.geometry import lengths
from daisy.brain.outbox import Outbox
from daisy.protocol.columns import NEVER, Floats, Ints
from daisy.protocol.enums import Event, OrderFlag
from daisy.protocol.frames import Frame
from daisy.world.state import Npcs, World

GOAL_DRIFT = 0.1
"""The share of the remaining route by which a goal may move before a new route is asked for."""

REFRESH = 0.5
"""The least seconds between one NPC's searches on account of a changed map."""

REFRESH_DELAY = 120
"""Ticks by which such a search is delayed, so that NPCs with no route at all go first."""

SLOW = 0.35
"""The share of its speed under which an NPC is hardly advancing."""

PAST_STALL = 1.0
"""Metres nearer to the goal than its last stall, from where an NPC earns another repath."""


def take_poses(world: World, frame: Frame, out: Outbox) -> None:
    poses = frame.poses
    if len(poses.row):
        world.npcs.position[poses.row] = poses.position
        fail_unless_finite(world.npcs, poses.row, poses.position, Event.INVALID_POSITION, out)


def take_knocks(world: World, frame: Frame, out: Outbox) -> None:
    npcs, knocks = world.npcs, frame.knocks
    if len(knocks.row):
        npcs.knocked_at[knocks.row] = np.where(knocks.is_knocked, npcs.clock[knocks.row], NEVER)


def judge_progress(world: World, frame: Frame, out: Outbox) -> None:
    npcs, poses = world.npcs, frame.poses
    if not len(poses.row):
        return
    routes = npcs.route[poses.row]
    excused = poses.held | (npcs.knocked_at[poses.row] < NEVER)
    npcs.judged_at[poses.row[excused]] = NEVER
    walking = (routes != 0) & npcs.running[poses.row] & ~excused
    # Godot drops a route when the NPC is teleported or a link is refused.
    dropped = poses.row[walking & (poses.route != routes)]
    if len(dropped):
        drop_routes(npcs, dropped)
        want_paths(world, dropped)
    walking &= poses.route == routes
    rows, cursors = poses.row[walking], poses.cursor[walking]
    if not len(rows):
        return
    counts = npcs.route_count[rows]
    npcs.cursor[rows] = heading_for = np.minimum(cursors, counts - 1)
    ahead = poses.ahead.compress(walking, axis=0) - npcs.position.take(rows, axis=0)
    left = np.hypot(lengths(ahead), ahead[:, 1] * npcs.flies[rows])
    left += world.routes.waypoints.beyond[npcs.route_start[rows] + heading_for]
    npcs.judged_at[poses.row[poses.far]] = NEVER  # standing between two strides is no stall
    _track_progress(npcs, rows, left)
    npcs.judged_at[poses.row[poses.far]] = NEVER
    _renew_routes(world, frame, rows)
    at_end = cursors >= counts
    if at_end.any():
        _handle_route_ends(world, rows[at_end], out)


def judge_stalls(world: World, frame: Frame, out: Outbox) -> None:
    npcs, rows = world.npcs, frame.poses.row
    if not len(rows):
        return
    rows = rows[(npcs.stalled[rows] >= npcs.stuck_time[rows]) & (npcs.route[rows] != 0)]
    if not len(rows):
        return
    again = npcs.left[rows] > npcs.left_at_stall[rows] - PAST_STALL
    finish(npcs, rows[again], Event.BLOCKED, out)
    rows = rows[~again]
    npcs.left_at_stall[rows] = npcs.left[rows]
    npcs.gained[rows] = npcs.stalled[rows] = 0
    drop_routes(npcs, rows)
    want_paths(world, rows)
    tell(npcs, rows, Event.REPATHED, out)


def _track_progress(npcs: Npcs, rows: Ints, left: Floats) -> None:
    now, speed = npcs.clock[rows], npcs.speed[rows]
    # The first report after a standstill adds no time: the route may have been late to arrive.
    elapsed = np.maximum(now - npcs.judged_at[rows], 0)
    advance = npcs.left[rows] - left
    gained = npcs.gained[rows] + advance
    # A very slow NPC is held to half of what it could have walked.
    behind = gained <= np.minimum(npcs.stuck_distance[rows], speed * npcs.stuck_time[rows] / 2)
    npcs.stalled[rows] = (npcs.stalled[rows] + elapsed) * behind
    npcs.gained[rows] = gained * behind
    npcs.slow_for[rows] = (npcs.slow_for[rows] + elapsed) * (advance <= SLOW * speed * elapsed)
    npcs.left[rows] = left
    npcs.judged_at[rows] = now


def _renew_routes(world: World, frame: Frame, rows: Ints) -> None:
    """Asks for new routes for NPCs whose goal or map has changed. They walk on meanwhile."""
    npcs = world.npcs
    drift = np.abs(npcs.goal.take(rows, axis=0) - npcs.asked_goal.take(rows, axis=0))
    if drift.any():
        moved = drift.max(axis=1) > GOAL_DRIFT * npcs.left[rows] + 0.01
        want_paths(world, rows[moved])
        # A goal that leads on earns a new repath, as getting past the stall does.
        npcs.left_at_stall[rows[moved & (npcs.slow_for[rows] == 0)]] = NEVER
    old = rows[npcs.asked_revision[rows] != frame.navigation_revision]
    if len(old):
        want_paths(world, old[npcs.clock[old] - npcs.asked_at[old] >= REFRESH], REFRESH_DELAY)


def _handle_route_ends(world: World, rows: Ints, out: Outbox) -> None:
    """Handles the NPCs that have walked all of their route without arriving."""
    npcs = world.npcs
    expecting = (npcs.queued_at[rows] < NEVER) | (npcs.ticket[rows] != 0)
    drop_routes(npcs, rows[expecting])  # waiting for the next route is not being stuck
    rows = rows[~expecting]
    settles = npcs.makeshift[rows] & ~order_registry.have(npcs.kind[rows], OrderFlag.TOUCHES)
    if world.doors.approaches:  # such a route ends at a door, and not near the goal
        settles &= ~np.isin(rows, list(world.doors.approaches))
    arrive(world, rows[settles], out)
    want_paths(world, rows[~settles])  # a platform may have carried the route away
