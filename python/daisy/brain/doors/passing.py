"""Opening the doors that NPCs have come to, and closing those that they have passed."""

import numpy as np

from daisy.brain.doors import detours, doorways, trying
from daisy.brain.execution import drop_routes, finish, want_paths
from daisy.brain.geometry import across, lengths
from daisy.brain.outbox import Outbox
from daisy.protocol.columns import NEVER
from daisy.protocol.door_tables import DoorActions
from daisy.protocol.enums import DoorAction, DoorState, Event, Pace, Phase
from daisy.protocol.frames import Frame
from daisy.world.doors import Approach, Door
from daisy.world.state import World

AT_STOP = 0.35
"""Metres from the end of its route within which an NPC has come to the door."""

BEHIND_OTHERS = 2.0
"""Metres from there within which an NPC that is held up can try the door too."""

RETRY = 0.5
"""Seconds between two tries at a door that stays shut."""

CLOSING_REACH = 3.0
"""Metres from its jambs within which an NPC that has passed a door can close it."""

HOLDING_RANGE = 4.0
"""Metres from a door within which it is held open for an NPC that is coming."""

MOST_LEAF_RETRIES = 6
"""New routes on one trip for being behind a leaf. Each restarts the NPC's stall timer."""


def take_doors(world: World, frame: Frame, out: Outbox) -> None:
    traffic = world.doors
    if not (traffic.doors or len(frame.doors.text)):
        return
    for row in frame.gone.row.tolist():
        for by_row in (traffic.approaches, traffic.passages, traffic.detours, traffic.refusals):
            by_row.pop(row, None)
        traffic.leaf_retries.pop(row, None)
    for fields in frame.doors.decode():
        old = traffic.doors.pop(fields["id"], None)
        if len(fields) > 1:
            is_kept = old and fields["is_to_close"]
            traffic.doors[fields["id"]] = Door(**fields, user=old.user if old and is_kept else -1)
        _reroute(world, fields["id"], is_new=old is None)


def serve_doors(world: World, frame: Frame, out: Outbox) -> None:
    traffic, npcs = world.doors, world.npcs
    if not traffic.doors:
        return
    for row, approach in list(traffic.approaches.items()):
        if approach.trip != npcs.trip[row] or npcs.phase[row] != Phase.TRAVEL:
            del traffic.approaches[row]
        elif npcs.running[row] and _is_at_door(world, row, approach, out):
            _try_door(world, row, approach, out)
    if len(frame.poses.row):
        _note_passers(world)
        _free_from_leaves(world, frame.poses.row.tolist())
        for door in traffic.doors.values():
            if door.user >= 0 and door.is_to_close and door.state == DoorState.OPEN:
                _close_behind(world, door)


def send_actions(world: World, frame: Frame, out: Outbox) -> None:
    if world.doors.actions:
        out.tables["door_actions"] = DoorActions.from_rows(world.doors.actions)
        world.doors.actions = []


def _reroute(world: World, changed: int, is_new: bool) -> None:
    """Asks for new routes for the NPCs whose route was made for the door as it was."""
    traffic, npcs, door = world.doors, world.npcs, world.doors.doors.get(changed)
    if door is None or door.state == DoorState.OPEN:
        rows = [row for row, each in traffic.approaches.items() if each.door == changed]
        for row in rows:
            del traffic.approaches[row]
    else:
        rows = [row for row, own in traffic.passages.items() if any(e.door == changed for e in own)]
    every = np.concatenate([np.array(rows, np.int64), (npcs.route * is_new).nonzero()[0]])
    want_paths(world, every[npcs.phase[every] == Phase.TRAVEL])


def _is_at_door(world: World, row: int, approach: Approach, out: Outbox) -> bool:
    npcs = world.npcs
    if approach.since == NEVER and npcs.route[row]:
        reach = BEHIND_OTHERS if npcs.slow_for[row] > RETRY else AT_STOP
        if (
            npcs.left[row] < 2 * BEHIND_OTHERS
            and across(npcs.position[row].tolist(), approach.stop) < reach
        ):
            approach.since = npcs.clock.item(row)
    if approach.since < NEVER and npcs.route[row]:
        drop_routes(npcs, row)
        out.halt(row)
    return approach.since < NEVER


def _try_door(world: World, row: int, approach: Approach, out: Outbox) -> None:
    door, now = world.doors.doors[approach.door], world.npcs.clock.item(row)
    if door.id in detours.detour_of(world, row) and (known := trying.recall(world, row, door.id)):
        # The search was told to leave this door out, and could not.
        finish(world.npcs, np.array([row]), Event(known.reason), out)
        return
    is_late = now - approach.since > door.duration + trying.PATIENCE
    reason = Event.DOOR_JAMMED if is_late else trying.obstacle(world, row, door)
    if reason or door.state == DoorState.OPEN:
        if reason:
            trying.remember(world, row, door, reason)
        del world.doors.approaches[row]
        want_paths(world, np.array([row]))
    elif door.state != DoorState.OPENING and now >= approach.next_try:
        approach.next_try = now + RETRY
        world.doors.act(row, door, DoorAction.OPEN_TO_PASS)


def _note_passers(world: World) -> None:
    traffic, npcs = world.doors, world.npcs
    for row, passages in list(traffic.passages.items()):
        while passages and (door := traffic.doors.get(passages[0].door)):
            position = npcs.position[row].tolist()
            is_near = across(position, door.centre) < door.width / 2 + CLOSING_REACH
            if not is_near or doorways.side_of(door, position) == passages[0].side:
                break
            door.user = row
            del passages[0]
        if not (passages and npcs.trip[row] and passages[0].door in traffic.doors):
            del traffic.passages[row]


def _free_from_leaves(world: World, rows: list[int]) -> None:
    """Asks for a new route for each NPC that others have pushed behind an open leaf."""
    traffic, npcs = world.doors, world.npcs
    for row in (row for row in rows if row in traffic.passages):
        if npcs.route[row] and npcs.cursor[row] < npcs.route_count[row] and npcs.slow_for[row] > 0:
            waypoint = world.routes.waypoints.point[npcs.route_start[row] + npcs.cursor[row]]
            door = traffic.doors[traffic.passages[row][0].door]
            trip, count = traffic.leaf_retries.get(row, (0, 0))
            count *= trip == npcs.trip.item(row)
            is_behind = doorways.is_behind_leaf(
                door, npcs.position[row].tolist(), waypoint.tolist()
            )
            if is_behind and count < MOST_LEAF_RETRIES:
                traffic.leaf_retries[row] = [npcs.trip.item(row), count + 1]
                want_paths(world, np.array([row]))


def _close_behind(world: World, door: Door) -> None:
    """An NPC that runs, or has got too far while others passed, leaves the door open."""
    traffic, npcs, perceivers, row = world.doors, world.npcs, world.senses.perceivers, door.user
    for other, passages in traffic.passages.items():
        is_coming = any(each.door == door.id for each in passages)
        if is_coming and across(npcs.position[other].tolist(), door.centre) < HOLDING_RANGE:
            return
    metres = across(npcs.position[row].tolist(), door.centre) - door.width / 2
    is_able = npcs.running[row] and npcs.opens_doors[row] and npcs.pace[row] != Pace.RUN
    if not (is_able and metres < CLOSING_REACH):
        door.user = -1
        traffic.act(row, door, DoorAction.LEAVE_OPEN)
        return
    is_near = lengths(perceivers.position - np.array(door.centre)) < 2 * door.width + CLOSING_REACH
    for other in (is_near & perceivers.is_placed).nonzero()[0].tolist():
        if doorways.is_in_the_way(
            door, perceivers.position[other].tolist(), perceivers.radius[other]
        ):
            return
    door.user = -1
    traffic.act(row, door, DoorAction.CLOSE)
