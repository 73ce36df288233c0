"""What zones do to light, to lines of sight and to sound."""

import numpy as np

from daisy.protocol.columns import Flags, Floats, Ints
from daisy.protocol.perception_tables import Zones
from daisy.world.proximity_grid import pairs_within

ANKLE = np.array([0, 0.2, 0], np.float32)
"""A character is inside the zones that hold this point above its feet."""

LEAST_CLARITY = 0.03
"""The share of its range that sight keeps in the thickest fog."""

_EDGE = 1.001  # a sound on the floor is inside a zone that stands on it


def light_at(zones: Zones, ambient: float, points: Floats) -> Floats:
    light = np.full(len(points), ambient)
    if not len(zones.light):
        return light
    zone, point = _holding(zones, zones.brightens | (zones.light < ambient), points)
    if len(zone):
        up = zones.brightens[zone]
        np.minimum.at(light, point[~up], zones.light[zone[~up]])
        np.maximum.at(light, point[up], zones.light[zone[up]])
    return light


def sound_at(zones: Zones, points: Floats) -> Floats:
    share = np.ones(len(points))
    if not len(zones.sound):
        return share
    zone, point = _holding(zones, zones.sound < 1, points)
    np.minimum.at(share, point, zones.sound[zone])
    return share


def haze(zones: Zones, starts: Floats, ends: Floats) -> Floats:
    """The metres that fog adds to each line."""
    foggy = zones.fog.nonzero()[0]
    if not (len(foggy) and len(starts)):
        return np.zeros(len(starts))
    lengths = np.linalg.norm(ends - starts, axis=1)
    near = zones.extent[foggy] + lengths.max() / 2
    zone, line = pairs_within(zones.centre[foggy], (starts + ends) / 2, near)
    if not len(zone):
        return np.zeros(len(starts))
    zone = foggy[zone]
    start, end = _local(zones, zone, starts[line]), _local(zones, zone, ends[line])
    step = np.where(np.abs(end - start) < 1e-9, 1e-9, end - start)
    low, high = (-1 - start) / step, (1 - start) / step
    enters = np.maximum(np.minimum(low, high).max(axis=1), 0)
    leaves = np.minimum(np.maximum(low, high).min(axis=1), 1)
    extra = 1 / np.maximum(1 - zones.fog[zone], LEAST_CLARITY) - 1
    metres = np.maximum(leaves - enters, 0) * lengths[line] * extra
    return np.bincount(line, metres, len(starts)).astype(np.float64)


def _holding(zones: Zones, chosen: Flags, points: Floats) -> tuple[Ints, Ints]:
    some = chosen.nonzero()[0]
    if not len(some):
        return some, some
    zone, point = pairs_within(zones.centre[some], points, zones.extent[some] * _EDGE)
    if not len(zone):
        return zone, point
    zone = some[zone]
    inside = np.abs(_local(zones, zone, points[point])).max(axis=1) <= _EDGE
    return zone[inside], point[inside]


def _local(zones: Zones, zone: Ints, points: Floats) -> Floats:
    offsets = points - zones.centre[zone]
    return np.stack([(offsets * axis[zone]).sum(axis=1) for axis in (zones.x, zones.y, zones.z)], 1)
