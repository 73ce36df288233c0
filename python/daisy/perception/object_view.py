"""Which objects an NPC could see, by range, cone, fog and light, and where it looks at them."""

from dataclasses import dataclass

import numpy as np

from daisy.perception import detection_meter, factions, head_turning, light, zones
from daisy.protocol.columns import Flags, Floats, Ints, Table, flags, floats, ints
from daisy.protocol.object_tables import ObjectRays, Objects
from daisy.protocol.perception_tables import NOBODY
from daisy.world.objects import ObjectBeams
from daisy.world.proximity_grid import pairs_within
from daisy.world.senses import Perceivers, Senses

POINTS = 4
"""Points of an object that rays aim at: its top, its middle and both ends."""

INSET = 0.7
"""The share of the way from the middle to the edge at which those points lie."""

LEAST_RISE = 0.1
"""Metres by which the top point is at least above the middle, so that what is flat is seen."""

_UP = np.array([0, 1, 0], np.float32)


@dataclass(eq=False)
class Pairs(Table):
    """NPCs and objects, with what decides sight apart from light and cover."""

    observer: Ints = ints()
    thing: Ints = ints()  # a row of the objects
    distance: Floats = floats()
    hazy_distance: Floats = floats()
    aside: Floats = floats()  # degrees from the NPC's gaze to the nearest side of the object
    is_in_cone: Flags = flags()


def concerns(senses: Senses, observer: Ints, thing: Ints) -> Flags:
    """Whether each NPC is of a faction that notices its object."""
    wanted = senses.objects.table.noticed_by[thing]
    regard = factions.regard(senses.relations, senses.perceivers.faction[observer], wanted)
    result: Flags = (wanted == NOBODY) | (regard == factions.ALLIED)
    return result


def nearby(senses: Senses, observers: Ints, things: Ints) -> tuple[Ints, Ints]:
    """The pairs of NPC and object that are within the object's range, across the ground."""
    table, perceivers = senses.objects.table, senses.perceivers
    farthest = perceivers.sight_range[observers].max(initial=0)
    reach = np.minimum(table.notice_range[things], farthest)
    thing, observer = pairs_within(table.centre[things], perceivers.position[observers], reach)
    observer, thing = observers[observer], things[thing]
    is_kept = concerns(senses, observer, thing)
    return observer[is_kept], thing[is_kept]


def measure(senses: Senses, observer: Ints, thing: Ints) -> Pairs:
    table, perceivers = senses.objects.table, senses.perceivers
    eyes, centres = detection_meter.eyes_of(perceivers, observer), table.centre[thing]
    offsets = centres - eyes
    is_tilted = perceivers.is_tilted[observer, None]
    ahead = np.where(
        is_tilted,
        head_turning.aheads(perceivers, observer),
        head_turning.fronts(perceivers, observer),
    )
    up = np.where(is_tilted, perceivers.up[observer], _UP)
    x, y, z = ((offsets * axis).sum(axis=1) for axis in (np.cross(ahead, up), up, ahead))
    flat, width = np.hypot(x, z), np.linalg.norm(table.across[thing], axis=1)
    aside = np.degrees(np.arctan2(np.abs(x), z) - np.arctan2(width, flat)).clip(min=0)
    above = np.degrees(np.arctan2(np.abs(y) - table.rise[thing], flat))
    is_in_cone = aside <= perceivers.sight_angle[observer] / 2
    is_in_cone &= above <= perceivers.vertical_angle[observer] / 2
    distance = np.linalg.norm(offsets, axis=1)
    hazy_distance = distance + zones.haze(senses.zones, eyes, centres)
    return Pairs(observer, thing, distance, hazy_distance, aside, is_in_cone)


def reach_of(perceivers: Perceivers, observer: Ints, lit: Floats, most: Floats) -> Floats:
    """Metres from which each NPC notices an object in that light, whose own range is `most`."""
    lit = lit + (1 - lit) * perceivers.night_vision[observer]
    full = perceivers.sight_range[observer]
    dark = np.minimum(perceivers.dark_range[observer], full)
    result: Floats = np.minimum(dark + (full - dark) * lit, most)
    return result


def light_on(senses: Senses, things: Ints) -> Floats:
    """The light on each object, without lamps."""
    table = senses.objects.table
    ambient = zones.light_at(senses.zones, float(senses.scenery.light[0]), tops_of(table, things))
    return np.where(table.needs_light[things], ambient, 1)


def beams_on(senses: Senses, things: Ints) -> tuple[ObjectBeams, ObjectRays]:
    """The light that lamps would add to each object if unblocked, and the rays that check it."""
    table = senses.objects.table
    things = things[light_on(senses, things) < 1]
    tops = tops_of(table, things)
    lamp, lit, brightness = light.lamps_on(senses.lamps, tops)
    subjects = table.subject[things[lit]]
    starts = senses.lamps.position[lamp]
    rays = ObjectRays.of(len(lit), start=starts, end=tops[lit], subject=subjects, from_lamp=True)
    return ObjectBeams(subjects, brightness), rays


def with_lamps(base: Floats, subjects: Ints, beams: ObjectBeams) -> Floats:
    if not len(beams):
        return base
    listed, index = np.unique(np.concatenate([subjects, beams.subject]), return_inverse=True)
    added = np.bincount(index[len(subjects) :], beams.light, len(listed))
    result: Floats = np.minimum(base + added[index[: len(subjects)]], 1)
    return result


def tops_of(table: Objects, things: Ints) -> Floats:
    tops = table.centre[things]
    tops[:, 1] += np.maximum(table.rise[things] * INSET, LEAST_RISE)
    return tops


def rays_for(senses: Senses, observer: Ints, thing: Ints) -> ObjectRays:
    table = senses.objects.table
    centres, across = table.centre[thing], table.across[thing] * INSET
    ends = np.stack([tops_of(table, thing), centres, centres + across, centres - across], axis=1)
    return ObjectRays.of(
        len(thing) * POINTS,
        start=detection_meter.eyes_of(senses.perceivers, observer).repeat(POINTS, 0),
        end=ends.reshape(-1, 3),
        subject=table.subject[thing].repeat(POINTS),
        spares=np.tile(np.arange(POINTS)[::-1], len(thing)),
    )
