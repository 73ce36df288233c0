"""How much light falls on a character or a point."""

import numpy as np

from daisy.perception import zones
from daisy.protocol.columns import Floats, Ints
from daisy.protocol.perception_tables import Lamps, Rays
from daisy.world.proximity_grid import pairs_within
from daisy.world.senses import Beams, Senses

FAINTEST = 0.01
"""Lamplight below this is not worth a ray."""


def without_lamps(senses: Senses, rows: Ints) -> Floats:
    perceivers = senses.perceivers
    ankles = perceivers.position.take(rows, 0) + zones.ANKLE
    light = zones.light_at(senses.zones, float(senses.scenery.light[0]), ankles)
    own = perceivers.own_light[rows]
    return np.where(own < 0, light, own)


def beams_on(senses: Senses, rows: Ints) -> tuple[Beams, Rays]:
    """The light that lamps would add to each of `rows` if unblocked, and the rays that check it."""
    perceivers, lamps = senses.perceivers, senses.lamps
    rows = rows[(perceivers.own_light[rows] < 0) & (without_lamps(senses, rows) < 1)]
    middles = perceivers.position[rows]
    middles[:, 1] += perceivers.height[rows] / 2
    lamp, lit, light = lamps_on(lamps, middles)
    return Beams(rows[lit], light), Rays(lamps.position[lamp], middles[lit], lit * 0)


def lamps_on(lamps: Lamps, points: Floats) -> tuple[Ints, Ints, Floats]:
    """Each lamp with each point that it reaches, and the light that it adds there if unblocked."""
    lamp, lit = pairs_within(lamps.position, points, lamps.reach)
    light = _shine(lamps, lamp, points[lit])
    bright = light >= FAINTEST
    return lamp[bright], lit[bright], light[bright]


def with_lamps(light: Floats, rows: Ints, beams: Beams) -> Floats:
    if not (len(beams.other) and len(rows)):
        return light
    added = np.bincount(beams.other, beams.light, int(rows.max()) + 1)
    result: Floats = np.minimum(light + added[rows], 1)
    return result


def _shine(lamps: Lamps, lamp: Ints, points: Floats) -> Floats:
    """Each lamp's light at its point. It falls off as in Godot, so that what looks lit is lit."""
    offsets = points - lamps.position[lamp]
    distance = np.maximum(np.linalg.norm(offsets, axis=1), 0.01)
    window = np.maximum(1 - (distance / lamps.reach[lamp]) ** 4, 0) ** 2
    light = lamps.energy[lamp] * window * distance ** -lamps.decay[lamp]
    off_axis = 1 - (offsets * lamps.direction[lamp]).sum(axis=1) / distance
    rim = np.clip(off_axis / np.maximum(1 - np.cos(np.radians(lamps.angle[lamp])), 1e-9), 0, 1)
    result: Floats = light * (1 - rim ** lamps.rim_decay[lamp] * (lamps.angle[lamp] > 0))
    return result
