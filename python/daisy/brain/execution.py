"""The execution state machine: orders begin and end here and nowhere else."""

import numpy as np

from daisy.brain.outbox import Outbox
from daisy.world.columns import Floats, Ints
from daisy.world.messages import Frame
from daisy.world.state import NEVER, Npcs, World
from daisy.world.vocabulary import Event, OrderKind, State

_FIGURES = (
    "walk_speed",
    "run_speed",
    "arrival_distance",
    "arrival_height",
    "stuck_distance",
    "stuck_time",
)


def advance_clocks(world: World, frame: Frame, out: Outbox) -> None:
    world.tick += 1
    np.add(world.npcs.clock, frame.dt, out=world.npcs.clock, where=world.npcs.running)


def take_roster(world: World, frame: Frame, out: Outbox) -> None:
    """Forgets NPCs that left, and takes in new and retuned ones."""
    if len(frame.gone.row):
        world.npcs.clear(frame.gone.row)
    rows = frame.settings.row
    if len(rows):
        npcs = world.npcs
        npcs.running[rows] = ~frame.settings.paused
        for name in _FIGURES:
            getattr(npcs, name)[rows] = getattr(frame.settings, name)
        _update_speeds(npcs, rows, out)


def take_orders(world: World, frame: Frame, out: Outbox) -> None:
    orders, npcs = frame.orders, world.npcs
    rows = orders.row
    if not len(rows):
        return
    moving = orders.kind == OrderKind.MOVE_TO
    # A move that replaces a move keeps the old route and query until it has its own. Otherwise a
    # game that repeats its order every frame would never see the NPC take a step.
    _end_trips(npcs, rows[~moving | (orders.trip != npcs.trip[rows])])
    npcs.state[rows] = np.where(orders.kind == OrderKind.NONE, State.IDLE, State.EXECUTING)
    npcs.order[rows] = orders.order
    npcs.wait_until[rows] = np.where(
        orders.kind == OrderKind.WAIT, npcs.clock[rows] + orders.seconds, NEVER
    )
    npcs.trip[rows] = orders.trip * moving
    npcs.pace[rows] = orders.pace
    npcs.nearest[rows] = orders.nearest
    npcs.arrival[rows] = orders.arrival
    npcs.goal[rows] = orders.goal
    npcs.doubt_since[rows] = npcs.left_at_stall[rows] = NEVER
    npcs.last_try[rows] = npcs.makeshift[rows] = False
    npcs.gained[rows] = npcs.stalled[rows] = 0
    want_paths(world, rows[moving])
    _update_speeds(npcs, rows, out)


def take_goals(world: World, frame: Frame, out: Outbox) -> None:
    goals, npcs = frame.goals, world.npcs
    if len(goals.row):
        npcs.goal[goals.row] = goals.position
        fail_unless_finite(npcs, goals.row, goals.position, Event.TARGET_LOST, out)


def finish_waits(world: World, frame: Frame, out: Outbox) -> None:
    npcs = world.npcs
    due = (npcs.wait_until <= npcs.clock).nonzero()[0]
    if len(due):
        finish(npcs, due[npcs.running[due]], Event.DONE, out)


def finish(npcs: Npcs, rows: Ints, event: Event, out: Outbox) -> None:
    if not len(rows):
        return
    for row, order in zip(rows.tolist(), npcs.order[rows].tolist(), strict=True):
        out.tell(row, order, event)
    npcs.state[rows] = State.DONE if event == Event.DONE else State.STUCK
    npcs.wait_until[rows] = NEVER
    _end_trips(npcs, rows)


def fail_unless_finite(npcs: Npcs, rows: Ints, points: Floats, event: Event, out: Outbox) -> None:
    finite = np.isfinite(points)
    if not finite.all():
        finish(npcs, rows[~finite.all(axis=1) & (npcs.trip[rows] != 0)], event, out)


def want_paths(world: World, rows: Ints) -> None:
    """Joins the queue for the path quota. Whoever is in it already keeps their place."""
    world.npcs.queued_at[rows] = np.minimum(world.npcs.queued_at[rows], world.tick)


def drop_routes(npcs: Npcs, rows: Ints | int) -> None:
    npcs.route[rows] = npcs.route_count[rows] = 0
    npcs.judged_at[rows] = NEVER


def arrival_distances(npcs: Npcs, rows: Ints) -> Floats:
    own = npcs.arrival[rows]
    return np.where(own > 0, own, npcs.arrival_distance[rows])


def _end_trips(npcs: Npcs, rows: Ints) -> None:
    npcs.trip[rows] = npcs.ticket[rows] = 0
    npcs.queued_at[rows] = npcs.doubt_since[rows] = NEVER
    drop_routes(npcs, rows)


def _update_speeds(npcs: Npcs, rows: Ints, out: Outbox) -> None:
    for row in rows[npcs.route[rows] != 0].tolist():
        out.change_speed(row)
