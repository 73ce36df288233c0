"""Getting a route: the queue for the path quota, and judging Godot's answers."""

import numpy as np

from daisy.brain import geometry, order_registry
from daisy.brain.doors import detours
from daisy.brain.execution import drop_routes, finish, least_reach, want_paths
from daisy.brain.geometry import Point
from daisy.brain.outbox import Outbox
from daisy.protocol.columns import NEVER, Ints
from daisy.protocol.constants import START_DISTANCE
from daisy.protocol.enums import Event, OrderFlag
from daisy.protocol.frames import EarlyQueries, Frame, Queries
from daisy.protocol.script_tables import Commands
from daisy.world.state import Npcs, World

START_HEIGHT = 1.5
"""Metres that the navmesh may lie above an NPC's feet.

It may lie any depth below: the NPC falls.
"""

MAX_LIFT = 0.75
"""Metres by which a navmesh is believed to float above the floor. A default bake floats by 0.5."""

STOP_MARGIN = 0.25
"""Metres inside the arrival distance at which a route stops; at most half of that distance."""

LEAD = 0.5
"""Seconds of its leader's movement that a follower's route allows for."""

DOUBT = 0.25
"""Seconds before a failed search is repeated. The game may just have changed the navmesh."""

PATIENCE = 3.0
"""Seconds that the repeat waits for a navmesh that keeps changing."""

FIRST_BAKE_PATIENCE = 60.0
"""Seconds that the repeat waits while there is no navmesh at all and one is on its way."""

EARLY_TICKETS = 1 << 48
"""Added to a command's number to give its early query a ticket that no other query has."""


def take_paths(world: World, frame: Frame, out: Outbox) -> None:
    paths, npcs = frame.paths, world.npcs
    if not len(paths.row):
        return
    points = frame.points.point.tolist()
    end = 0
    for index, (row, count) in enumerate(
        zip(paths.row.tolist(), paths.count.tolist(), strict=True)
    ):
        end += count
        if npcs.ticket[row] == 0 or npcs.ticket[row] != paths.ticket[index]:
            # The path has arrived before its order.
            if npcs.early_ticket[row] == paths.ticket[index]:
                npcs.early_ticket[row] = 0
            continue
        start = paths.start[index].tolist()
        path = points[end - count : end]
        if path and not paths.walled_off[index] and is_within_reach(path[0], start):
            links = frame.points.link[end - count : end].nonzero()[0].tolist()
            _judge_path(world, row, start, path, links, out)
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
    rows = rows[npcs.running[rows] & (npcs.ticket[rows] == 0) & (npcs.knocked_at[rows] == NEVER)]
    if len(rows) > frame.path_quota:
        rows = rows[np.argsort(npcs.queued_at[rows], kind="stable")[: frame.path_quota]]
    tickets = np.arange(world.last_ticket + 1, world.last_ticket + 1 + len(rows))
    world.last_ticket += len(rows)
    _note_queries(npcs, rows, tickets, frame)
    wary = (npcs.left_at_stall[rows] < NEVER).astype(np.int64)
    out.tables["queries"] = Queries(rows, tickets, npcs.goal[rows], npcs.reach[rows], wary)


def query_early(world: World, commands: Commands, quota: int) -> EarlyQueries:
    """Asks for the paths of new moving commands, as far as the quota goes."""
    npcs = world.npcs
    moves = order_registry.have(commands.kind, OrderFlag.MOVES)
    moves &= ~order_registry.have(commands.kind, OrderFlag.KEEPS_UP)
    at = (moves & commands.is_new & (npcs.ticket[commands.row] == 0)).nonzero()[0][:quota]
    rows, numbers = commands.row[at], commands.number[at]
    npcs.early_ticket[rows] = EARLY_TICKETS + numbers
    npcs.early_reach[rows] = least_reach(npcs, rows, commands.kind[at], commands.arrival[at], True)
    return EarlyQueries(rows, numbers, npcs.early_ticket[rows], npcs.early_reach[rows])


def take_early_queries(world: World, frame: Frame, out: Outbox) -> None:
    """An order that comes back with its search under way needs no query."""
    orders, npcs = frame.orders, world.npcs
    if not orders.ticket.any():
        return
    rows = orders.row[(orders.ticket != 0) & (orders.ticket == npcs.early_ticket[orders.row])]
    waits = (npcs.queued_at[rows] < NEVER) & (npcs.ticket[rows] == 0)
    fitting = rows[waits & (npcs.early_reach[rows] <= npcs.reach[rows])]
    _note_queries(npcs, fitting, npcs.early_ticket[fitting], frame)
    npcs.early_ticket[rows] = 0


def is_within_reach(first: Point, start: Point) -> bool:
    return geometry.across(first, start) <= START_DISTANCE and first[1] - start[1] <= START_HEIGHT


def _note_queries(npcs: Npcs, rows: Ints, tickets: Ints, frame: Frame) -> None:
    npcs.queued_at[rows] = NEVER
    npcs.ticket[rows] = tickets
    npcs.asked_goal[rows] = npcs.goal[rows]
    npcs.asked_order[rows] = npcs.order[rows]
    npcs.asked_at[rows] = npcs.clock[rows]
    npcs.asked_revision[rows] = frame.navigation_revision


def _judge_path(
    world: World, row: int, start: Point, path: list[Point], links: list[int], out: Outbox
) -> None:
    npcs = world.npcs
    goal = npcs.asked_goal[row].tolist()
    goal[1] += min(max(path[0][1] - start[1], 0), MAX_LIFT)  # arrival is judged by the feet
    reach = float(npcs.reach[row])
    height = float(npcs.reach_height[row])
    flags = order_registry.flags_of(npcs.kind.item(row))
    follows = OrderFlag.KEEPS_UP in flags
    # Godot answers an unreachable goal with a path to somewhere else.
    arrives = geometry.is_near(path[-1], goal, reach, height)
    will_do = (npcs.nearest[row] and (npcs.last_try[row] or npcs.makeshift[row])) or (
        # A follower whose place is inside a wall comes as near as it can.
        follows and geometry.is_near(path[-1], goal, reach + npcs.offset[row], height)
    )
    if not (arrives or will_do):
        _fail(world, row, PATIENCE, out)
        return
    route = path
    if len(path) == 1 or geometry.across(start, path[0]) >= 0.01:
        route, links = [start, *path], [index + 1 for index in links]
    if arrives and (OrderFlag.TOUCHES not in flags or npcs.offset[row] > 0):
        # A follower aims at where its leader will be by the next route.
        margin = STOP_MARGIN + (LEAD * float(npcs.goal_speed[row]) if follows else 0)
        stop = max(reach - margin, reach / 2)
        # Half the height leaves room for the lift to differ between here and there.
        route = geometry.cut_short(route, goal, stop, height / 2, links)
    npcs.makeshift[row] = not arrives
    npcs.last_try[row] = False
    fitted = detours.fit_route(world, row, route, links, out) if world.doors.doors else route
    if fitted:
        _adopt(world, row, fitted, out)


def _adopt(world: World, row: int, route: list[Point], out: Outbox) -> None:
    npcs, routes = world.npcs, world.routes
    if not routes.has_room(len(route)):
        npcs.route_start[:] = routes.compact(npcs.route_start, npcs.route_count, len(route))
    beyond = geometry.distances_to_end(route, bool(npcs.flies[row]))
    npcs.route[row] = npcs.ticket[row]
    npcs.route_start[row] = routes.append(route, beyond)
    npcs.route_count[row] = len(route)
    npcs.left[row] = beyond[0]
    npcs.cursor[row] = 1
    out.walk(row, route)


def _fail(world: World, row: int, patience: float, out: Outbox) -> None:
    npcs = world.npcs
    drop_routes(npcs, row)
    out.halt(row)
    if npcs.asked_order[row] != npcs.order[row]:
        return  # the order that replaced it is in the queue
    if world.doors.detours and detours.handle_no_way_round(world, row, out):
        return
    if npcs.last_try[row]:
        finish(npcs, np.array([row]), Event.NO_PATH, out)
    else:
        npcs.queued_at[row] = NEVER
        npcs.doubt_since[row] = npcs.clock[row]
        npcs.patience[row] = patience
