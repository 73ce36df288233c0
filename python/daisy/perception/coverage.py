"""How well an NPC would see somebody at given points, if nothing is in between."""

import numpy as np

from daisy.perception import detection_meter, head_turning, light, zones
from daisy.protocol.columns import Floats
from daisy.world.senses import Senses, SightPairs

LAMP_SHARE = 0.5
"""The share of a lamp's light that counts. No ray checks whether a point lies in its shadow."""


def noticing_rates(senses: Senses, row: int, points: Floats) -> Floats:
    """For each point on the ground, 1 over the seconds that the NPC takes to notice a still
    character there. It is 0 where the cone, the range, fog or darkness rule that out."""
    perceivers, rows = senses.perceivers, np.array([row])
    observer, eye = rows.repeat(len(points)), detection_meter.eyes_of(perceivers, rows)
    offset = points - perceivers.position[row]
    x, y, z = offset.T
    front = head_turning.fronts(perceivers, rows)[0]
    aside = np.degrees(np.abs(np.arctan2(x * front[2] - z * front[0], x * front[0] + z * front[2])))
    elevation = np.degrees(np.arctan2(np.abs(y), np.hypot(x, z) + 0.01))
    gain = detection_meter.cone_gain(perceivers, observer, aside, elevation)
    hazy = distance = np.linalg.norm(offset, axis=1)
    if senses.zones.fog.any():
        hazy = distance + zones.haze(senses.zones, eye.repeat(len(points), 0), points + zones.ANKLE)
    lit = zones.light_at(senses.zones, float(senses.scenery.light[0]), points + zones.ANKLE)
    if len(senses.lamps.reach):
        _, at, added = light.lamps_on(senses.lamps, points + zones.ANKLE)
        lit = np.minimum(lit + LAMP_SHARE * np.bincount(at, added, len(points)), 1)
    lit = lit + (1 - lit) * perceivers.night_vision[row]
    pairs = SightPairs(observer, observer, distance, hazy, gain, np.ones(len(points)))
    rates = detection_meter.rates_for_the_living(perceivers, pairs, lit)
    result: Floats = rates / perceivers.notice_threshold[row]
    return result
