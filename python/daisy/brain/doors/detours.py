"""Fits new routes to the doors on them, and finds ways round those that are known to be barred."""

from collections.abc import Container

import numpy as np

from daisy.brain import geometry
from daisy.brain.doors import doorways, trying
from daisy.brain.execution import drop_routes, finish, want_paths
from daisy.brain.geometry import Point
from daisy.brain.outbox import Outbox
from daisy.protocol.door_tables import Detours
from daisy.protocol.enums import DoorState, Event
from daisy.protocol.frames import Frame
from daisy.world.doors import Approach, Detour, Passage
from daisy.world.state import World


def fit_route(
    world: World, row: int, route: list[Point], links: Container[int], out: Outbox
) -> list[Point] | None:
    """Returns the part of the route that can be walked now, or None if the NPC needs another."""
    traffic, npcs = world.doors, world.npcs
    found, radius = doorways.crossings(traffic.doors.values(), route), npcs.radius.item(row)
    for each in found:
        if 2 * radius > each.door.width:
            trying.remember(world, row, each.door, Event.DOOR_TOO_NARROW)
    detour = detour_of(world, row)
    barred = [each.door.id for each in found if trying.recall(world, row, each.door.id)]
    if new := [door for door in barred if door not in detour]:
        traffic.detours[row] = Detour(npcs.order.item(row), detour + new)
        want_paths(world, np.array([row]))
        return None
    earlier, traffic.passages[row] = traffic.approaches.pop(row, None), []
    for each in found:
        if each.door.state == DoorState.OPEN and each.door.id not in barred:
            traffic.passages[row].append(Passage(each.door.id, each.side))
            continue
        gap = radius + trying.STAND_OFF + doorways.extra_depth(each.door)
        route = doorways.cut_before(route, each, gap, links)
        approach = traffic.approaches[row] = Approach(npcs.trip.item(row), each.door.id, route[-1])
        if earlier and (earlier.trip, earlier.door) == (approach.trip, approach.door):
            approach.since, approach.next_try = earlier.since, earlier.next_try
        if len(route) == 1 or geometry.distances_to_end(route, False)[0] < 0.1:
            approach.since = min(approach.since, npcs.clock.item(row))
            drop_routes(npcs, row)
            out.halt(row)
            return None
        break
    return doorways.round_leaves(traffic.doors.values(), route, radius, links)


def detour_of(world: World, row: int) -> list[int]:
    """The doors that the searches for the NPC's present order leave out."""
    detour = world.doors.detours.get(row)
    is_current = detour and detour.order == world.npcs.order[row]
    return (
        [each for each in detour.doors if each in world.doors.doors]
        if detour and is_current
        else []
    )


def handle_no_way_round(world: World, row: int, out: Outbox) -> bool:
    """Handles a failed search that left out doors. Returns false if it counts as any other.

    A door that the NPC has not tried on this trip may have been unlocked since, so it tries that.
    """
    npcs, doors = world.npcs, detour_of(world, row)
    if not doors:
        return False
    refusals = [trying.recall(world, row, door) for door in doors]
    fresh = {
        door: r for door, r in zip(doors, refusals, strict=True) if r and r.trip == npcs.trip[row]
    }
    if len(fresh) < len(doors):
        for door in set(doors) - fresh.keys():
            trying.forget(world, row, door)
        world.doors.detours[row].doors = list(fresh)
        want_paths(world, np.array([row]))
    elif npcs.nearest[row]:
        return False
    else:
        finish(npcs, np.array([row]), Event(fresh[doors[-1]].reason), out)
    return True


def send_detours(world: World, frame: Frame, out: Outbox) -> None:
    if world.doors.detours and (queries := out.tables.get("queries")):
        asked = zip(*(vars(queries)[name].tolist() for name in ("row", "ticket")), strict=True)
        rows = [(ticket, door) for row, ticket in asked for door in detour_of(world, row)]
        out.tables["detours"] = Detours.from_rows(rows)
