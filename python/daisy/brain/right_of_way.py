"""Who goes first when NPCs are in each other's way.

Godot's avoidance settles most meetings. It cannot settle a doorway wanted from both sides, someone
standing in one, or a goal with no room left. Those show up as NPCs that hardly advance.
"""

import math
from dataclasses import dataclass

import numpy as np

from daisy.brain import order_registry
from daisy.brain.arrival import arrive
from daisy.brain.geometry import lengths
from daisy.brain.outbox import Outbox
from daisy.protocol.columns import NEVER, Flags, Floats, Ints
from daisy.protocol.enums import OrderFlag, Phase, State
from daisy.protocol.frames import Contacts, Frame
from daisy.world.proximity_grid import pairs_within
from daisy.world.state import Npcs, World

JAMMED_AFTER = 0.35
"""Seconds of hardly advancing beside another NPC that make a jam."""

JAM_LASTS = 1.0
"""Seconds for which an NPC stays part of a jam after it was last held up or waited for."""

TOUCH = 0.5
"""Metres between two bodies at which one is in the other's way."""

ABOUT_TO_TOUCH = 0.8
"""Metres between two bodies that they could close before the next report."""

WEDGED_AFTER = 3.0
"""Seconds of hardly advancing after which the first of a queue may squeeze past others. Two that
are abreast in a doorway have no other way out."""

JAM_SIZE = 3.0
"""Metres between two bodies within which they are in the same jam."""

LOOK_AHEAD = 2.5
"""Metres along its route to the point that says which way an NPC wants to go."""

TURN_LENGTH = 8.0
"""Seconds after which those who stand aside go before a stream that is still flowing."""

PACKING = 1.5
"""A cluster's radius, in body radii for each square root of its number."""

LOOKS_FOR_ROOM = 1.5
"""Seconds that an NPC skirts a cluster for a nearer place."""

STANDS_ASIDE, FRONT_OF_QUEUE, QUEUE_STEP = 0.0, 0.95, 0.02


@dataclass
class _Meetings:
    """Pairs of a jammed NPC and another near it."""

    me: Ints  # indices into the jam's rows
    other: Ints  # rows
    offset: Floats
    touching: Flags

    def any(self, pairs: Flags, size: int) -> Flags:
        return np.bincount(self.me[pairs], minlength=size) > 0


def sort_out_jams(world: World, frame: Frame, out: Outbox) -> None:
    npcs, reported = world.npcs, frame.poses.row
    if not len(reported):
        return
    suspects = (npcs.slow_for >= JAMMED_AFTER) | (npcs.jammed_since < NEVER)
    if not suspects.any():
        return
    rows = (suspects & npcs.running & (npcs.route != 0)).nonzero()[0]
    if not len(rows):
        return
    meetings = _meet(npcs, rows)
    slow = npcs.slow_for[rows] >= JAMMED_AFTER
    occupants = _occupants(npcs, rows, meetings)
    # Around a full goal nobody needs to get through, so nobody gets the right of way.
    gathering = meetings.any(occupants, len(rows))
    crowded = slow & meetings.any(meetings.touching, len(rows))
    _join_and_leave(world, rows, crowded & ~gathering)
    _forgive(npcs, rows[crowded & gathering])
    arrive(world, rows[slow & _has_found_a_place(npcs, rows, meetings, occupants)], out)

    jammed = rows[npcs.jammed_since[rows] < NEVER]
    if not len(jammed):
        return
    ways = np.zeros((len(npcs), 3))
    ways[jammed] = [_way(world, row) for row in jammed.tolist()]
    ahead = (meetings.offset * ways[rows[meetings.me]]).sum(axis=1)
    _take_turns(npcs, rows, meetings, ways, ahead, out)
    in_the_way = meetings.touching & (ahead > 0.4 * lengths(meetings.offset))
    _move_bystanders(npcs, meetings.other[in_the_way & ~occupants], out)
    # An NPC behind one that is stuck is most likely stuck on the same thing.
    queueing = meetings.any(in_the_way & (npcs.state[meetings.other] != State.STUCK), len(rows))
    _forgive(npcs, rows[queueing | npcs.yielding[rows]])


def keep_apart(world: World, frame: Frame, out: Outbox) -> None:
    """Pairs each NPC that is held up with those beside it. In a crush avoidance has no answer that
    keeps all apart, and an NPC with the right of way walks into one that cannot give way."""
    npcs, rows = world.npcs, frame.poses.row
    if not len(rows):
        return
    is_held_up = (npcs.slow_for[rows] > 0) | (npcs.jammed_since[rows] < NEVER)
    if len(rows := rows[is_held_up & npcs.running[rows] & (npcs.route[rows] != 0)]):
        meetings = _meet(npcs, rows, ABOUT_TO_TOUCH)
        fronts = (row for row, each in out.avoidance_priorities.items() if each == FRONT_OF_QUEUE)
        wedged = [row for row in fronts if npcs.slow_for[row] >= WEDGED_AFTER]
        pairs = np.stack([rows[meetings.me], meetings.other])
        if (pairs := pairs[:, ~np.isin(pairs, wedged).any(axis=0)]).size:
            out.tables["contacts"] = Contacts(*pairs)


def _meet(npcs: Npcs, rows: Ints, within: float = JAM_SIZE) -> _Meetings:
    x, y, z = npcs.position.T
    is_present = npcs.running & np.isfinite(x + y + z)
    widest = 2 * float(npcs.radius.max(where=is_present, initial=0))
    for axis in (x, z):  # jams are near the viewers, and most of a large crowd is not
        low, high = axis[rows].min() - within - widest, axis[rows].max() + within + widest
        is_present &= (axis >= low - 0.1) & (axis <= high + 0.1)
    present = is_present.nonzero()[0]
    me, index = pairs_within(npcs.position[rows], npcs.position[present], within + widest)
    other = present[index]
    offset = npcs.position[other] - npcs.position[rows[me]]
    gap = lengths(offset) - npcs.radius[other] - npcs.radius[rows[me]]
    keep = (other != rows[me]) & (gap <= within) & (abs(offset[:, 1]) <= npcs.arrival_height[other])
    return _Meetings(me[keep], other[keep], offset[keep], gap[keep] <= TOUCH)


def _join_and_leave(world: World, rows: Ints, held_up: Flags) -> None:
    npcs = world.npcs
    joining = rows[held_up]
    npcs.jammed_since[joining] = np.minimum(npcs.jammed_since[joining], world.tick)
    npcs.jammed_until[joining] = npcs.clock[joining] + JAM_LASTS
    leaving = rows[npcs.jammed_until[rows] < npcs.clock[rows]]
    npcs.jammed_since[leaving] = NEVER
    npcs.yielding[leaving] = False


def _occupants(npcs: Npcs, rows: Ints, meetings: _Meetings) -> Flags:
    """The meetings with someone who stands at the goal, or in the cluster around it."""
    me, other = rows[meetings.me], meetings.other
    mine = lengths(npcs.goal[me] - npcs.position[me])
    theirs = lengths(npcs.goal[me] - npcs.position[other])
    occupies = theirs + npcs.reach[me] <= npcs.radius[me] + npcs.radius[other] + 0.2
    same_goal = npcs.parked[other] & (lengths(npcs.parked_at[other] - npcs.goal[me]) <= 1)
    nearer = (npcs.phase[other] != Phase.TRAVEL) & (theirs < mine)
    in_plain_reach = (npcs.left[me] <= mine + 1) & ~order_registry.have(
        npcs.kind[me], OrderFlag.TOUCHES
    )
    found: Flags = nearer & (occupies | same_goal) & in_plain_reach
    return found


def _has_found_a_place(npcs: Npcs, rows: Ints, meetings: _Meetings, occupants: Flags) -> Flags:
    """Returns whether each NPC touches the cluster, and is as near to the goal as the cluster's
    size allows or has tried for long enough."""
    count = np.bincount(meetings.me[occupants], minlength=len(rows))
    room = npcs.reach[rows] + PACKING * npcs.radius[rows] * np.sqrt(count)
    is_near = lengths(npcs.goal[rows] - npcs.position[rows]) <= room
    touches = meetings.any(occupants & meetings.touching, len(rows))
    found: Flags = touches & (is_near | (npcs.slow_for[rows] >= LOOKS_FOR_ROOM))
    return found


def _way(world: World, row: int) -> tuple[float, float, float]:
    npcs, waypoints = world.npcs, world.routes.waypoints
    start = npcs.route_start[row]
    remaining = slice(start + npcs.cursor[row], start + npcs.route_count[row])
    x, _, z = here = npcs.position[row].tolist()
    walked = 0.0
    for point in waypoints.point[remaining].tolist():
        leg = math.hypot(point[0] - here[0], point[2] - here[2])
        share = min((LOOK_AHEAD - walked) / leg, 1) if leg else 1
        here = [a + (b - a) * share for a, b in zip(here, point, strict=True)]
        walked += leg
        if walked >= LOOK_AHEAD:
            break
    length = math.hypot(here[0] - x, here[2] - z) or 1
    return (here[0] - x) / length, 0, (here[2] - z) / length


def _take_turns(
    npcs: Npcs, rows: Ints, meetings: _Meetings, ways: Floats, ahead: Floats, out: Outbox
) -> None:
    """One side stands aside while the other files through, those in front first."""
    me, other = rows[meetings.me], meetings.other
    agreement = (ways[me] * ways[other]).sum(axis=1)
    oncoming: dict[int, list[int]] = {}
    opposed = (agreement < -0.2) & (ahead > -0.2)
    for row, rival in zip(me[opposed].tolist(), other[opposed].tolist(), strict=True):
        oncoming.setdefault(row, []).append(rival)
    both_ways = (meetings.offset * (ways[me] + ways[other])).sum(axis=1)
    in_front = (agreement >= -0.2) & (npcs.jammed_since[other] < NEVER)
    in_front &= (both_ways > 0) | ((both_ways == 0) & (other < me))
    places = np.bincount(meetings.me[in_front], minlength=len(rows))

    can_wait = npcs.yielding[rows] & (npcs.held_up[rows] < TURN_LENGTH)
    going: set[int] = set()
    for index in np.lexsort((npcs.jammed_since[rows], can_wait)).tolist():
        row = int(rows[index])
        if npcs.jammed_since[row] == NEVER:
            continue
        rivals = [rival for rival in oncoming.get(row, ()) if rival in going]
        npcs.yielding[row] = bool(rivals)
        if rivals:
            npcs.jammed_until[[row, *rivals]] = npcs.clock[[row, *rivals]] + JAM_LASTS
            out.avoidance_priorities[row] = STANDS_ASIDE
        else:
            going.add(row)
            out.avoidance_priorities[row] = FRONT_OF_QUEUE - QUEUE_STEP * min(places[index], 20)


def _move_bystanders(npcs: Npcs, rows: Ints, out: Outbox) -> None:
    idle = (npcs.phase[rows] == Phase.NONE) | (npcs.phase[rows] == Phase.REST)
    out.avoidance_priorities.update(dict.fromkeys(rows[idle].tolist(), STANDS_ASIDE))


def _forgive(npcs: Npcs, rows: Ints) -> None:
    """Waiting for others is not being stuck, up to the profile's patience."""
    advanced = rows[npcs.left[rows] < npcs.left_when_held_up[rows] - 1]
    npcs.left_when_held_up[advanced] = npcs.left[advanced]
    npcs.held_up[advanced] = 0
    rows = rows[npcs.held_up[rows] < npcs.crowd_patience[rows]]
    npcs.held_up[rows] += npcs.stalled[rows]
    npcs.stalled[rows] = npcs.gained[rows] = 0
