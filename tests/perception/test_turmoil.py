"""Worlds in which everyone moves, falls, pauses and is replaced while answers are in flight."""

import msgpack
import numpy as np
import pytest

from daisy.protocol import wire
from daisy.protocol.enums import Change, Role
from daisy.simulation import Simulation
from support.senseland import Senseland


def stir(land):
    pick = land.random
    for being in land.perceivers[1:]:
        being.position = being.position + np.array([pick.uniform(-0.1, 0.3), 0, 0.05], np.float32)
    being, action = pick.choice(land.perceivers[1:]), pick.randrange(14)
    if action == 0:
        land.gone.append(being)
        being = land.perceivers[being.row] = land.being(being.row)
    elif action == 1 and being.condition != 2:
        being.condition, being.fall = pick.choice([1, 2]), being.fall or land.number()
        being.life = land.number() if being.condition == 2 else being.life
    elif action in (2, 3):
        being.condition = being.fall = 0
        being.running = True
    elif action == 4:
        being.running = False
    elif action == 5:
        being.faction = pick.randrange(3)
    elif action == 6:
        land.sound()
    elif action == 7:
        being.position = land.point()
    land.changed.append(being)


def play(seed):
    land = Senseland(seed, talks=True, plenty=60, quota=120)
    land.ambient = 1
    for _ in range(120):
        stir(land)
        land.tick()
    return land


@pytest.mark.parametrize("seed", range(4))
def test_a_snapshot_at_any_tick_continues_identically(seed):
    land = play(seed)
    simulation = Simulation()
    for frame, reply in zip(land.frames, land.replies, strict=True):
        simulation = Simulation.restore(msgpack.unpackb(msgpack.packb(simulation.snapshot())))
        assert wire.encode_reply(simulation.step(wire.decode_frame(frame))) == reply
    assert any(each.reporter for each in land.news)


@pytest.mark.parametrize("seed", range(8))
def test_once_all_is_still_everything_is_forgotten_exactly_once(seed):
    land = play(seed)
    for being in land.perceivers:
        being.running, being.visibility = True, 0
    land.changed = list(land.perceivers)
    land.run(15)
    senses = land.simulation.world.senses
    assert not senses.slots and not senses.entries.entry.any() and not len(senses.hearings)
    assert not len(senses.pages[0].lines) and not senses.perceivers.awareness.any()
    alive = {being.life for being in land.perceivers if being.role != Role.TARGET}
    stories = {}
    for each in land.news:
        assert 0 <= each.confidence <= 1 and np.isfinite([each.age, *each.position]).all()
        if each.life in alive:
            stories.setdefault(each.entry, []).append(each.news)
    assert len(stories) >= 5
    for story in stories.values():
        assert story[0] == Change.NOTICED and story.index(Change.FORGOTTEN) == len(story) - 1
