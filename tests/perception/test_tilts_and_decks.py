"""Cones that are tilted, and memories on a deck that moves."""

import numpy as np
import pytest

from daisy.perception import detection_meter, memory, moving_decks, perceivers
from daisy.perception.sight import SIGHT
from daisy.protocol.enums import Role
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import Facts, Shifts
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.state import World

WATCHER, SUBJECT = np.array([0]), np.array([1])


def pair():
    world = World()
    world.make_room(2)
    world.senses.perceivers.role[:], world.senses.perceivers.memory_time[:] = Role.NPC, 30
    return world


@pytest.mark.parametrize("seed", range(20))
def test_bearings_are_measured_along_the_watchers_own_axes(seed):
    random, table = np.random.default_rng(seed), pair().senses.perceivers
    back, up, right = np.linalg.qr(random.normal(size=(3, 3)))[0].T
    aside, above = np.radians(random.uniform(5, 60, 2))
    table.height[:], table.position[:] = (1.8, 0.001), 0
    perceivers._tilt(table, WATCHER, 3 * back[None], 0.5 * up[None])  # as under a scaled parent
    way = (right * np.sin(aside) - back * np.cos(aside)) * np.cos(above) + up * np.sin(above)
    table.position[SUBJECT] = up * 1.8 * detection_meter.EYE + way * 10
    found = np.concatenate(detection_meter.bearings(table, WATCHER, SUBJECT))
    assert found == pytest.approx(np.degrees([aside, above]), abs=0.1)


def test_a_memory_turns_and_sails_with_its_deck_and_one_ashore_stays():
    world = pair()
    facts = Facts.of(2, sense=SIGHT.number, faction=1, confidence=1, heading=(1, 0, 0))
    facts.subject[:], facts.position[:] = (98, 99), ((4, 0, 0), (6, 0, 0))
    memory.note(world.senses, np.array([0, 0]), facts, np.zeros(2, int), ReplyBuilder())
    box = {"centre": (0, 0, 0), "x": (0.2, 0, 0), "y": (0, 0.5, 0), "z": (0, 0, 0.2)}
    move = {"new_centre": (100, 0, 0), "new_x": (0, 0, -1), "new_y": (0, 1, 0), "new_z": (1, 0, 0)}
    frame = Frame(tick=1, dt=0.1)
    frame.shifts = Shifts.of(1, **box, **move)
    moving_decks.shift_entries(world, frame, ReplyBuilder())
    slots, entries = list(world.senses.slots[0].values()), world.senses.entries
    assert entries.position[slots].tolist() == [[100, 0, -4], [6, 0, 0]]
    assert entries.heading[slots].tolist() == [[0, 0, -1], [1, 0, 0]]
