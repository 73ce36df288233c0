"""Who could see whom, and how fast the meter would fill.

`docs/guides/senses.md` has the formulas.
"""

import numpy as np

from daisy.perception import factions, head_turning, zones
from daisy.protocol.columns import Flags, Floats, Ints
from daisy.protocol.perception_tables import EYE as EYE
from daisy.protocol.perception_tables import Lines
from daisy.world.proximity_grid import pairs_within
from daisy.world.senses import Perceivers, Senses, SightPairs

SAMPLES = np.array([[0, EYE], [-0.7, 0.72], [0, 0.35], [0.7, 0.72]], np.float32)
"""The points that rays aim at: head, shoulder, thighs, shoulder. Each is an offset to the side in
radii, and a share of the height."""

PROBES = np.linspace(0, 1, 9)
"""Shares of a subject's height that a tilted cone is tested against."""

LYING = 0.35
"""Maximum height of a body on the ground, in metres."""

FASTEST = 6.0
"""Metres per second beyond which moving draws no more attention."""

_ROTATED = np.array([np.roll(SAMPLES, -first, 0) for first in range(len(SAMPLES))]).transpose(
    2, 0, 1
)


def eyes_of(perceivers: Perceivers, rows: Ints) -> Floats:
    eyes = perceivers.position.take(rows, 0)
    eyes[:, 1] += perceivers.height[rows] * EYE
    if len(at := perceivers.is_tilted[rows].nonzero()[0]):
        tilted = rows[at]
        eyes[at] = (
            perceivers.position[tilted]
            + perceivers.up[tilted] * perceivers.height[tilted, None] * EYE
        )
    return eyes


def bearings(perceivers: Perceivers, observer: Ints, other: Ints) -> tuple[Floats, Floats]:
    """Degrees from where each observer points to the nearest part of its subject: to the side,
    and up or down. Subjects count as upright."""
    x, y, z = (perceivers.position.take(other, 0) - perceivers.position.take(observer, 0)).T
    front = head_turning.fronts(perceivers, observer).T
    aside = np.degrees(np.abs(np.arctan2(x * front[2] - z * front[0], x * front[0] + z * front[2])))
    eye = perceivers.height[observer] * EYE
    rise = np.maximum(np.maximum(y - eye, eye - y - _heights(perceivers, other)), 0)
    above = np.degrees(np.arctan2(rise, np.sqrt(x * x + z * z)))
    if len(at := perceivers.is_tilted[observer].nonzero()[0]):
        aside[at], above[at] = _tilted_bearings(perceivers, observer[at], other[at])
    return aside, above


def _tilted_bearings(perceivers: Perceivers, observer: Ints, other: Ints) -> tuple[Floats, Floats]:
    """The bearings of the point on the subject's axis that lies deepest in the cone. The candidates
    are `PROBES`, and the points that are level with the observer's gaze and in line with it."""
    ahead, up = head_turning.aheads(perceivers, observer), perceivers.up[observer]
    axes = np.stack([np.cross(ahead, up), up, ahead], axis=1)
    feet = np.einsum("pij,pj->pi", axes, perceivers.position[other] - eyes_of(perceivers, observer))
    length = axes[:, :, 1] * _heights(perceivers, other)[:, None]
    with np.errstate(all="ignore"):
        crossings = np.clip(np.nan_to_num(-feet[:, :2] / length[:, :2]), 0, 1)
    shares = np.hstack([np.tile(PROBES, (len(other), 1)), crossings])
    x, y, z = (feet[:, None] + length[:, None] * shares[:, :, None]).transpose(2, 0, 1)
    aside, above = np.degrees(np.abs([np.arctan2(x, z), np.arctan2(y, np.hypot(x, z))]))
    is_outside = above > perceivers.vertical_angle[observer, None] / 2
    best = np.arange(len(other)), (aside + 360 * is_outside).argmin(axis=1)
    return aside[best], above[best]


def candidates(senses: Senses, observers: Ints) -> tuple[Ints, Ints]:
    """The pairs of observer and subject within range whose subject is a body or not an ally."""
    perceivers = senses.perceivers
    if not len(observers):
        return observers, observers
    matters = factions.may_be_non_allies(
        senses.relations, perceivers.faction[observers], perceivers.faction
    )
    matters |= perceivers.condition != 0
    others = (matters & perceivers.is_placed & (perceivers.visibility > 0)).nonzero()[0]
    if not len(others):
        return others, others
    reach = perceivers.sight_range[observers] * perceivers.keep_range_factor[observers]
    here, there = perceivers.position.take(observers, 0), perceivers.position.take(others, 0)
    if len(others) * 8 < len(observers):  # searching from the smaller group is cheaper
        other, observer = pairs_within(there, here, float(reach.max()))
    else:
        observer, other = pairs_within(here, there, reach)
    if not len(observer):
        return observer, other
    observer, other = observers[observer], others[other]
    regard = factions.regard(
        senses.relations, perceivers.faction[observer], perceivers.faction[other]
    )
    is_body = perceivers.condition[other] != 0
    wanted = ((regard != factions.ALLIED) | is_body) & (observer != other)
    # Half of the subjects are behind their observer, and this is the cheapest test for that.
    x, z = perceivers.position[:, 0], perceivers.position[:, 2]
    front = np.zeros((len(x), 3), np.float32)
    front[observers] = head_turning.fronts(perceivers, observers)
    ahead = (x[other] - x[observer]) * front[:, 0][observer]
    ahead += (z[other] - z[observer]) * front[:, 2][observer]
    sees_behind = (perceivers.sight_angle[observer] > 180) | perceivers.is_tilted[observer]
    wanted &= (ahead >= 0) | is_body | sees_behind
    if senses.finders:
        for index in (wanted & is_body).nonzero()[0].tolist():
            finders = senses.finders.get(int(perceivers.fall[other[index]]), ())
            wanted[index] = int(perceivers.life[observer[index]]) not in finders
    kept = wanted.nonzero()[0]
    return observer[kept], other[kept]


def measure_pairs(senses: Senses, observer: Ints, other: Ints, is_kept: Flags) -> SightPairs:
    """Measures each pair's distance and gain. `is_kept` marks the subjects already noticed."""
    perceivers = senses.perceivers
    here, there = perceivers.position.take(observer, 0), perceivers.position.take(other, 0)
    x, y, z = (there - here).T
    flat = np.sqrt(x * x + z * z)
    gain = cone_gain(perceivers, observer, *bearings(perceivers, observer, other))
    gain *= 1 + perceivers.motion_gain[observer] * np.minimum(perceivers.speed[other], FASTEST)
    gain *= perceivers.visibility[other]
    hazy = distance = np.sqrt(flat * flat + y * y)
    if senses.zones.fog.any():
        there[:, 1] += _heights(perceivers, other) / 2
        hazy = distance + zones.haze(senses.zones, eyes_of(perceivers, observer), there)
    stretch = np.where(is_kept, perceivers.keep_range_factor[observer], 1)
    return SightPairs(observer, other, distance, hazy, gain, stretch)


def cone_gain(perceivers: Perceivers, observer: Ints, angle: Floats, elevation: Floats) -> Floats:
    """The factor on each observer's meter at those bearings, which is 0 outside its cone."""
    edge, focus = perceivers.sight_angle[observer] / 2, perceivers.focus_angle[observer] / 2
    in_cone = (angle <= edge) & (elevation <= perceivers.vertical_angle[observer] / 2)
    outward = np.maximum(angle - focus, 0) / np.maximum(edge - focus, 1e-6)
    gain: Floats = (1 - outward * (1 - perceivers.peripheral_strength[observer])) * in_cone
    is_watchful = perceivers.clock[observer] < perceivers.watchful_until[observer]
    return np.where(is_watchful, gain * perceivers.watchful_gain[observer], gain)


def fill_rates(
    perceivers: Perceivers, pairs: SightPairs, light: Floats, view: Floats | float
) -> Floats:
    """Each meter's rise per second with the share `view` of the subject in view, or 0 if unseen."""
    light = light + (1 - light) * perceivers.night_vision[pairs.observer]
    rates = rates_for_the_living(perceivers, pairs, light) * view
    is_body = perceivers.condition[pairs.other] != 0
    if is_body.any():
        rates = np.where(is_body, _body_rates(perceivers, pairs, light) * (view > 0), rates)
    return rates


def rates_for_the_living(perceivers: Perceivers, pairs: SightPairs, light: Floats) -> Floats:
    """The rates for subjects in full view. `light` includes the observer's night vision."""
    observer = pairs.observer
    full = perceivers.sight_range[observer]
    dark = np.minimum(perceivers.dark_range[observer], full)
    reach = dark + (full - dark) * light
    near = perceivers.fill_time_near[observer]
    farness = np.minimum(pairs.hazy_distance / np.maximum(reach, 1e-6), 1)
    seconds = near + (perceivers.fill_time_far[observer] - near) * farness
    kept_reach = dark + (full * pairs.stretch - dark) * light
    rates: Floats = pairs.gain / seconds * (pairs.hazy_distance <= kept_reach)
    return rates


def sample_lines(perceivers: Perceivers, observer: Ints, other: Ints, first: Ints) -> Lines:
    """The lines from the eye to each of the subject's `SAMPLES`, by pair, beginning at `first`."""
    side, up = _ROTATED.take(first % len(SAMPLES), 1)
    eyes, feet = eyes_of(perceivers, observer), perceivers.position.take(other, 0)
    x, z = feet[:, 0] - eyes[:, 0], feet[:, 2] - eyes[:, 2]
    width = perceivers.radius[other] / np.maximum(np.sqrt(x * x + z * z), 1e-6)
    ends = np.empty((len(other), len(SAMPLES), 3), np.float32)
    ends[:, :, 0] = feet[:, :1] - (z * width)[:, None] * side
    ends[:, :, 1] = feet[:, 1:2] + _heights(perceivers, other)[:, None] * up
    ends[:, :, 2] = feet[:, 2:] + (x * width)[:, None] * side
    return Lines(eyes.repeat(len(SAMPLES), 0), ends.reshape(-1, 3))


def _heights(perceivers: Perceivers, rows: Ints) -> Floats:
    height = perceivers.height[rows]
    return np.where(perceivers.condition[rows] != 0, np.minimum(height, LYING), height)


def _body_rates(perceivers: Perceivers, pairs: SightPairs, light: Floats) -> Floats:
    observer = pairs.observer
    reach = np.minimum(perceivers.body_range[observer], perceivers.sight_range[observer])
    plain = (pairs.gain > 0) & (pairs.hazy_distance <= reach)
    plain &= light >= perceivers.body_light[observer]
    close = pairs.distance <= perceivers.body_close_range[observer]
    result: Floats = np.maximum(
        plain / perceivers.body_time[observer], close / perceivers.body_close_time[observer]
    )
    return result
