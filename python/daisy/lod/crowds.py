"""Draws crowd members that have no nodes. Each one's position follows from a seed and the time.

The addon's `crowds/loops.gd` has the same formulas, for one member at a time.
"""

from typing import Any

import numpy as np

from daisy.protocol.columns import Floats, Ints
from daisy.protocol.constants import (
    CROWD_LANES,
    CROWD_SPACING,
    HASH_MEMBER,
    HASH_MIX,
    HASH_SALT,
    HASH_SEED,
    INSTANCE_FLOATS,
    Salt,
)
from daisy.protocol.crowd_tables import (
    Approaches,
    Crowd,
    Indices,
    Instances,
    Members,
    Track,
    Triples,
    Views,
)
from daisy.protocol.frames import Frame
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.state import World

NEAR = 40.0
"""Metres from a viewer within which members are drawn anew in every frame."""


def hashed_random(seed: int, members: Ints, salt: int) -> Floats:
    """A number from 0 to 1 for each member, which depends only on the arguments."""
    mixed = (seed * HASH_SEED + members * HASH_MEMBER + salt * HASH_SALT) & 0xFFFFFFFF
    for _ in range(2):
        mixed = ((mixed >> 16) ^ mixed) * HASH_MIX & 0xFFFFFFFF
    result: Floats = ((mixed >> 16) ^ mixed) / (1 << 32)
    return result


def take_plans(world: World, frame: Frame, out: ReplyBuilder) -> None:
    if not len(frame.crowd_plans.crowd):
        return
    counts, points = frame.crowd_routes.count, frame.crowd_points.value
    colors = frame.crowd_colors.value
    for plan in zip(*(each.tolist() for each in vars(frame.crowd_plans).values()), strict=True):
        number, *terms, routes, tints = plan
        world.crowds.pop(number, None)
        own, counts = counts[:routes], counts[routes:]
        if routes:
            track = _track(np.split(points[: own.sum()], own.cumsum()[:-1]))
            members = _members(own, tints, *terms)
            world.crowds[number] = Crowd(members, track, Triples(colors[:tints]))
        points, colors = points[own.sum() :], colors[tints:]


def take_edits(world: World, frame: Frame, out: ReplyBuilder) -> None:
    edits = frame.crowd_edits
    for number in set(edits.crowd.tolist()) & world.crowds.keys():
        crowd = world.crowds[number]
        own = (edits.crowd == number) & (edits.member >= 0) & (edits.member < len(crowd.members))
        rows = edits.member[own]
        crowd.members.shift[rows] = edits.shift[own]
        crowd.members.is_absent[rows] = edits.is_absent[own]
        near = np.union1d(crowd.near.member, rows)
        crowd.near = Indices(near[~crowd.members.is_absent[near]])


def draw(world: World, frame: Frame, out: ReplyBuilder) -> None:
    if not len(frame.crowd_clocks.crowd):
        return
    eyes = frame.viewers.position
    for clock in zip(*(each.tolist() for each in vars(frame.crowd_clocks).values()), strict=True):
        number, time, farthest, promoting = clock
        crowd = world.crowds.get(number)
        if crowd is None:
            continue
        lane, far = _sort_one_lane(crowd, time, eyes, farthest, max(NEAR, promoting + 5))
        near = crowd.near.member
        instances = _instances(crowd, np.concatenate([near, far]), time)
        out.add(
            crowd_views=Views.from_rows(
                [(number, CROWD_LANES, len(near)), (number, lane, len(far))]
            ),
            instances=Instances(np.frombuffer(instances, "u1")),
        )
        distance = _distances(instances[: len(near), 3:12:4], eyes)
        if len(near) and distance.min() <= promoting:
            nearest = number, near[distance.argmin()], distance.min()
            out.add(approaches=Approaches.from_rows([nearest]))


def _track(loops: list[Floats]) -> Track:
    points, tangents = [], []
    for loop in loops:
        tangent = (np.roll(loop, -2, 0) - np.roll(loop, 2, 0)) / np.float32(4 * CROWD_SPACING)
        tangent[:, 1] = 0
        points += [loop, loop[:1]]
        tangents += [tangent, tangent[:1]]
    return Track(np.concatenate(points), np.concatenate(tangents))


def _members(lengths: Ints, colors: int, count: int, seed: int, *settings: Any) -> Members:
    slowest, fastest, spread = settings
    index = np.arange(count)
    loop = index % len(lengths)
    pace = slowest + (fastest - slowest) * hashed_random(seed, index, Salt.PACE)
    return Members.of(
        count,
        first=((lengths + 1).cumsum() - lengths - 1)[loop],
        length=lengths[loop],
        phase=hashed_random(seed, index, Salt.PHASE) * lengths[loop],
        rate=np.where(hashed_random(seed, index, Salt.DIRECTION) < 0.5, pace, -pace)
        / CROWD_SPACING,
        offset=(2 * hashed_random(seed, index, Salt.OFFSET) - 1) * spread,
        color=hashed_random(seed, index, Salt.COLOR) * colors,
    )


def _sort_one_lane(
    crowd: Crowd, time: float, eyes: Floats, farthest: float, nearby: float
) -> tuple[int, Ints]:
    """Sorts the next lane's members into near and far. Returns it, and its far ones to draw."""
    members, lane = crowd.members, crowd.frames % CROWD_LANES
    crowd.frames += 1
    size = -(-len(members) // CROWD_LANES)
    rows = slice(lane * size, (lane + 1) * size)
    at = _progress(members, rows, time).astype(np.int64) + members.first[rows]
    distance = _distances(crowd.track.point.take(at, 0), eyes)
    shown = ((distance <= farthest) & ~members.is_absent[rows]).nonzero()[0]
    is_near, others = distance[shown] <= nearby, crowd.near.member
    shown += rows.start
    crowd.near = Indices(np.concatenate([others[others // max(size, 1) != lane], shown[is_near]]))
    return lane, shown[~is_near]


def _progress(members: Members, rows: Ints | slice, time: float) -> Floats:
    """How far each member is along its loop, in points from the start."""
    length = members.length[rows]
    points = members.phase[rows] + members.shift[rows] + members.rate[rows] * time
    points -= np.floor(points / length) * length
    result: Floats = np.clip(points, 0, length - 1e-6)
    return result


def _distances(points: Floats, eyes: Floats) -> Floats:
    least = np.full(len(points), np.inf, np.float32)
    x, y, z = points.T
    for eye in eyes:
        np.minimum(least, (x - eye[0]) ** 2 + (y - eye[1]) ** 2 + (z - eye[2]) ** 2, out=least)
    return np.sqrt(least)


def _instances(crowd: Crowd, rows: Ints, time: float) -> Floats:
    members, track = crowd.members, crowd.track
    progress = _progress(members, rows, time)
    whole = progress.astype(np.int64)
    at, share = whole + members.first[rows], (progress - whole).astype(np.float32)[:, None]
    point, tangent = (
        column.take(at, 0) * (1 - share) + column.take(at + 1, 0) * share
        for column in (track.point, track.tangent)
    )
    x, z, offset = tangent[:, 0], tangent[:, 2], members.offset[rows].astype(np.float32)
    found = np.zeros((len(rows), INSTANCE_FLOATS), np.float32)
    found[:, 3], found[:, 7] = point[:, 0] - z * offset, point[:, 1]
    found[:, 11] = point[:, 2] + x * offset
    z = np.where((x == 0) & (z == 0), np.float32(-1), z)
    scale = np.copysign(1 / np.sqrt(x * x + z * z), -members.rate[rows])  # normalises its +Z axis
    found[:, 0] = found[:, 10] = z * scale
    found[:, 2] = x * scale
    found[:, 8] = -found[:, 2]
    found[:, 5] = found[:, 15] = 1
    found[:, 12:15] = crowd.colors.value.take(members.color[rows], 0)
    return found
