"""The execution state machine: orders begin and end here and nowhere else."""

import numpy as np

from daisy.brain import order_registry
from daisy.brain.geometry import lengths
from daisy.brain.outbox import Outbox
from daisy.protocol.columns import NEVER, Flags, Floats, Ints, columns_of
from daisy.protocol.constants import ARM
from daisy.protocol.enums import Event, OrderFlag, Pace, Phase, Stance, State
from daisy.protocol.frames import Frame, MovementSettings
from daisy.world import clocks
from daisy.world.state import Npcs, World

ELBOW_ROOM = 0.3
"""Metres between two characters' bodies at which one has reached the other."""


MIN_REACH = 0.06
"""The least reach in metres. A body cannot be steered more exactly than this."""

CATCH_UP = 1.5
"""Metres per second that a follower adds to its leader's speed for each metre that it lags."""

_OPTIONS = ("order", "kind", "trip", "pace", "stance", "nearest", "arrival", "girth", "offset")


def advance_clocks(world: World, frame: Frame, out: Outbox) -> None:
    world.tick += 1
    clocks.advance(world.npcs.clock, world.npcs.running, frame)


def take_roster(world: World, frame: Frame, out: Outbox) -> None:
    """Forgets NPCs that left, and takes in new and retuned ones."""
    if len(frame.gone.row):
        world.npcs.clear(frame.gone.row)
    rows = frame.settings.row
    if len(rows):
        npcs = world.npcs
        npcs.running[rows] = ~frame.settings.paused
        for name in columns_of(MovementSettings):
            getattr(npcs, name)[rows] = getattr(frame.settings, name)
        _apply_settings(npcs, rows, out)


def take_orders(world: World, frame: Frame, out: Outbox) -> None:
    orders, npcs = frame.orders, world.npcs
    if not len(orders.row):
        return
    # A move that replaces a move keeps the old route and query until it has its own. Otherwise a
    # game that repeats its order every frame would never see the NPC take a step.
    stop_travelling(npcs, orders.row[orders.trip != npcs.trip[orders.row]])
    is_new = orders.order != npcs.order[orders.row]  # the others have had an option changed
    for name in _OPTIONS:
        getattr(npcs, name)[orders.row] = getattr(orders, name)
    npcs.goal[orders.row] = orders.goal
    npcs.seconds[orders.row] = orders.seconds - orders.spent
    _apply_settings(npcs, orders.row, out)
    _begin(world, orders.row[is_new], out)
    want_paths(world, orders.row[npcs.phase[orders.row] == Phase.TRAVEL])


def take_goals(world: World, frame: Frame, out: Outbox) -> None:
    goals, npcs = frame.goals, world.npcs
    rows = goals.row
    if not len(rows):
        return
    fail_unless_finite(npcs, rows, goals.position, Event.TARGET_LOST, out)
    npcs.in_line[rows] = goals.in_line
    elapsed = npcs.clock[rows] - npcs.goal_seen_at[rows]
    timed = (elapsed > 0) & (npcs.phase[rows] != Phase.NONE)
    moved = lengths(goals.position[timed] - npcs.goal[rows[timed]])
    npcs.goal_speed[rows[timed]] = moved / elapsed[timed]
    npcs.goal_seen_at[rows] = npcs.clock[rows]
    npcs.goal[rows] = goals.position


def finish_waits(world: World, frame: Frame, out: Outbox) -> None:
    npcs = world.npcs
    due = (npcs.wait_until <= npcs.clock).nonzero()[0]
    if len(due):
        finish(npcs, due[npcs.running[due]], Event.DONE, out)


def finish(npcs: Npcs, rows: Ints, event: Event, out: Outbox) -> None:
    if not len(rows):
        return
    tell(npcs, rows, event, out)
    npcs.state[rows] = State.DONE if event == Event.DONE else State.STUCK
    npcs.wait_until[rows] = NEVER
    npcs.trip[rows] = 0
    npcs.phase[rows] = Phase.NONE
    stop_travelling(npcs, rows)


def tell(npcs: Npcs, rows: Ints, event: Event, out: Outbox) -> None:
    for row, order in zip(rows.tolist(), npcs.order[rows].tolist(), strict=True):
        out.tell(row, order, event)


def fail_unless_finite(npcs: Npcs, rows: Ints, points: Floats, event: Event, out: Outbox) -> None:
    finite = np.isfinite(points)
    if not finite.all():
        finish(npcs, rows[~finite.all(axis=1) & (npcs.phase[rows] != Phase.NONE)], event, out)


def complete(world: World, rows: Ints, out: Outbox) -> None:
    finish(world.npcs, rows, Event.DONE, out)


def begin_countdown(world: World, rows: Ints, out: Outbox) -> None:
    """Starts the orders' timers. Each order completes once its duration has passed."""
    world.npcs.wait_until[rows] = world.npcs.clock[rows] + world.npcs.seconds[rows]


def begin_turning(world: World, rows: Ints, out: Outbox) -> None:
    """Starts a turn, after which the kind's `on_facing` runs.

    A turn that takes too long ends the order as blocked.
    """
    npcs = world.npcs
    npcs.phase[rows] = Phase.TURN
    npcs.turn_until[rows], npcs.turn_left[rows] = npcs.clock[rows] + time_to_turn(npcs, rows), 180


def time_to_turn(npcs: Npcs, rows: Ints) -> Floats:
    """The time for a half turn, and as long again as a walker takes to count as blocked."""
    seconds: Floats = 180 / npcs.turn_speed[rows] + 2 * npcs.stuck_time[rows]
    return seconds


def want_paths(world: World, rows: Ints, delay: int = 0) -> None:
    """Queues the rows for the path quota, behind all that are queued within `delay` ticks."""
    world.npcs.queued_at[rows] = np.minimum(world.npcs.queued_at[rows], world.tick + delay)


def drop_routes(npcs: Npcs, rows: Ints | int) -> None:
    npcs.route[rows] = npcs.route_count[rows] = 0
    npcs.judged_at[rows] = NEVER


def stop_travelling(npcs: Npcs, rows: Ints) -> None:
    npcs.ticket[rows] = npcs.slow_for[rows] = 0
    npcs.queued_at[rows] = npcs.doubt_since[rows] = npcs.jammed_since[rows] = NEVER
    npcs.yielding[rows] = False
    drop_routes(npcs, rows)


def reset_progress(npcs: Npcs, rows: Ints) -> None:
    npcs.doubt_since[rows] = npcs.left_at_stall[rows] = npcs.left_when_held_up[rows] = NEVER
    npcs.last_try[rows] = npcs.makeshift[rows] = npcs.parked[rows] = False
    npcs.gained[rows] = npcs.stalled[rows] = npcs.held_up[rows] = 0


def update_speeds(npcs: Npcs, rows: Ints, out: Outbox) -> None:
    speed = np.where(npcs.pace[rows] == Pace.RUN, npcs.run_speed[rows], npcs.walk_speed[rows])
    follows = order_registry.have(npcs.kind[rows], OrderFlag.KEEPS_UP) & (
        npcs.goal_speed[rows] > 0.1
    )
    if follows.any():
        lag = np.maximum(npcs.left[rows] - npcs.goal_speed[rows] / 2, 0)
        matching = np.minimum(npcs.goal_speed[rows] + CATCH_UP * lag, npcs.run_speed[rows])
        speed = np.where(follows, matching, speed)
    crouches = npcs.stance[rows] == Stance.CROUCH
    speed = np.where(crouches, np.minimum(speed, npcs.crouch_speed[rows]), speed)
    for row in rows[(npcs.route[rows] != 0) & (speed != npcs.speed[rows])].tolist():
        out.change_speed(row)
    npcs.speed[rows] = speed


def least_reach(
    npcs: Npcs, rows: Ints, kinds: Ints, arrival: Floats, at_target: Flags | bool
) -> Floats:
    """Metres from its goal at which each NPC has arrived, unless a character stands there."""
    usual = npcs.arrival_distance[rows]
    for kind, at in order_registry.group(kinds * at_target, np.arange(len(rows))):
        usual[at] = getattr(npcs, kind.reach_setting)[rows[at]]
    reach: Floats = np.maximum(np.where(arrival > 0, arrival, usual), MIN_REACH)
    return reach


def _begin(world: World, rows: Ints, out: Outbox) -> None:
    npcs = world.npcs
    kinds = npcs.kind[rows]
    npcs.state[rows] = np.where(kinds == order_registry.NO_ORDER, State.IDLE, State.EXECUTING)
    npcs.wait_until[rows] = NEVER
    npcs.goal_speed[rows] = 0
    npcs.goal_seen_at[rows] = NEVER
    npcs.in_line[rows] = False
    npcs.phase[rows] = np.where(npcs.trip[rows] != 0, Phase.TRAVEL, Phase.NONE)
    reset_progress(npcs, rows[npcs.trip[rows] != 0])
    for kind, own in order_registry.group(kinds, rows):
        if kind.on_begin:
            kind.on_begin(world, own, out)


def _apply_settings(npcs: Npcs, rows: Ints, out: Outbox) -> None:
    """Works out what the order and the profile come to together."""
    kinds, at_target = npcs.kind[rows], npcs.offset[rows] == 0
    reach = least_reach(npcs, rows, kinds, npcs.arrival[rows], at_target)
    touching = (npcs.girth[rows] + npcs.radius[rows] + ELBOW_ROOM) * (npcs.girth[rows] > 0)
    npcs.reach[rows] = np.maximum(reach, touching)
    touches = order_registry.have(kinds, OrderFlag.TOUCHES) & at_target
    height = npcs.arrival_height[rows] + ARM * touches
    npcs.reach_height[rows] = np.where(npcs.flies[rows] > 0, npcs.reach[rows], height)
    update_speeds(npcs, rows, out)
