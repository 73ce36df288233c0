"""Getting a route: the queue for the path quota, and judging Godot's answers."""

import numpy as np

from daisy.brain import geometry
from daisy.brain.execution import arrival_distances, drop_routes, finish, want_paths
from daisy.brain.geometry import Point
from daisy.brain.outbox import Outbox
from daisy.world.messages import Frame, Queries
from daisy.world.state import NEVER, World
from daisy.world.vocabulary import Event

START_DISTANCE = 2.0
"""Metres that an NPC may stand from the navmesh. Godot snaps a path's start from any distance."""

START_HEIGHT = 1.5
"""Metres that the navmesh may lie above its feet. Below them, any depth will do: it falls."""

MAX_LIFT = 0.75
"""Metres by which a navmesh is believed to float above the floor. A default bake does by 0.5."""

STOP_MARGIN = 0.25
"""Metres inside the arrival distance at which a route stops; at most half of that distance."""

DOUBT = 0.25
"""Seconds before a failed search is repeated. The game may just have changed the navmesh."""

PATIENCE = 3.0
"""Seconds that the repeat waits for a navmesh that keeps changing."""

FIRST_BAKE_PATIENCE = 60.0
"""The same, while there is no navmesh at all and one is on its way."""


def take_paths(world: World, frame: Frame, out: Outbox) -> None:
    paths, npcs = frame.paths, world.npcs
    if not len(paths.row):
        return
    points = frame.points.point.tolist()
    reaches = arrival_distances(npcs, paths.row).tolist()
    end = 0
    for index, (row, count) in enumerate(
        zip(paths.row.tolist(), paths.count.tolist(), strict=True)
    ):
        end += count
        if npcs.ticket[row] == 0 or npcs.ticket[row] != paths.ticket[index]:
            continue
        start = paths.start[index].tolist()
        path = points[end - count : end]
        if path and not paths.walled_off[index] and _is_within_reach(path[0], start):
            _judge_path(world, row, start, path, reaches[index], out)
        else:
            _fail(world, row, PATIENCE if path else FIRST_BAKE_PATIENCE, out)
        npcs.ticket[row] = 0


def resolve_doubts(world: World, frame: Frame, out: Outbox) -> None:
    """Repeats failed searches once the navmesh has had time to settle."""
    npcs = world.npcs
    rows = (npcs.doubt_since <= npcs.clock).nonzero()[0]
    if not len(rows):
        return
    delay = npcs.patience[rows] if frame.navigation_busy else DOUBT
    rows = rows[npcs.clock[rows] - npcs.doubt_since[rows] >= delay]
    npcs.doubt_since[rows] = NEVER
    npcs.last_try[rows] = True
    want_paths(world, rows)


def request_paths(world: World, frame: Frame, out: Outbox) -> None:
    """Spends the quota on whoever has waited longest."""
    npcs = world.npcs
    rows = (npcs.queued_at < NEVER).nonzero()[0]
    if not len(rows):
        return
    rows = rows[npcs.running[rows] & (npcs.ticket[rows] == 0)]
    if len(rows) > frame.path_quota:
        rows = rows[np.argsort(npcs.queued_at[rows], kind="stable")[: frame.path_quota]]
    tickets = np.arange(world.last_ticket + 1, world.last_ticket + 1 + len(rows))
    world.last_ticket += len(rows)
    goals = npcs.goal[rows]
    npcs.queued_at[rows] = NEVER
    npcs.ticket[rows] = tickets
    npcs.asked_goal[rows] = goals
    npcs.asked_order[rows] = npcs.order[rows]
    out.queries = Queries(rows, tickets, goals)


def _is_within_reach(first: Point, start: Point) -> bool:
    return geometry.across(first, start) <= START_DISTANCE and first[1] - start[1] <= START_HEIGHT


def _judge_path(
    world: World, row: int, start: Point, path: list[Point], reach: float, out: Outbox
) -> None:
    npcs = world.npcs
    goal = npcs.asked_goal[row].tolist()
    goal[1] += min(max(path[0][1] - start[1], 0), MAX_LIFT)  # arrival is judged by the feet
    height = float(npcs.arrival_height[row])
    # Godot answers an unreachable goal with a path to somewhere else.
    arrives = geometry.is_near(path[-1], goal, reach, height)
    if not arrives and not (npcs.nearest[row] and (npcs.last_try[row] or npcs.makeshift[row])):
        _fail(world, row, PATIENCE, out)
        return
    route = path if geometry.across(start, path[0]) < 0.01 and len(path) > 1 else [start, *path]
    if arrives:
        # Half the height leaves room for the lift to differ between here and there.
        route = geometry.cut_short(route, goal, reach - min(STOP_MARGIN, reach / 2), height / 2)
    npcs.makeshift[row] = not arrives
    npcs.last_try[row] = False
    _adopt(world, row, route, out)


def _adopt(world: World, row: int, route: list[Point], out: Outbox) -> None:
    npcs, routes = world.npcs, world.routes
    if not routes.has_room(len(route)):
        npcs.route_start[:] = routes.compact(npcs.route_start, npcs.route_count, len(route))
    beyond = geometry.distances_to_end(route)
    npcs.route[row] = npcs.ticket[row]
    npcs.route_start[row] = routes.append(route, beyond)
    npcs.route_count[row] = len(route)
    npcs.left[row] = beyond[0]
    out.walk(row, route)


def _fail(world: World, row: int, patience: float, out: Outbox) -> None:
    npcs = world.npcs
    drop_routes(npcs, row)
    out.halt(row)
    if npcs.asked_order[row] != npcs.order[row]:
        return  # the order that replaced it is in the queue
    if npcs.last_try[row]:
        finish(npcs, np.array([row]), Event.NO_PATH, out)
    else:
        npcs.queued_at[row] = NEVER
        npcs.doubt_since[row] = npcs.clock[row]
        npcs.patience[row] = patience
