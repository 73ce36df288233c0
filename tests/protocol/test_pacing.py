"""When the server asks Godot to gather its news for a while."""

import pytest

from daisy import orders
from daisy.server import pacing
from daisy.simulation import Simulation
from support.worlds import yard


@pytest.fixture
def pauses(monkeypatch):
    found, step = [], Simulation.step

    def step_and_ask(simulation, frame):
        reply = step(simulation, frame)
        found.append(pacing.pause_after(simulation.host, frame, reply))
        return reply

    monkeypatch.setattr(Simulation, "step", step_and_ask)
    return found


def crowd(count):
    world = yard()
    return world, [world.add_npc((at % 20 - 10, 0, 5 + at // 20)) for at in range(count)]


def test_a_few_npcs_send_their_news_at_once(pauses):
    world, npcs = crowd(pacing.FEW - 1)
    npcs[0].receive_order(orders.move_to((0, 0, 15)))
    world.advance(1)
    assert set(pauses) == {0}


def test_many_send_it_in_batches_which_are_shorter_while_a_near_npc_waits(pauses):
    world, npcs = crowd(pacing.FEW)
    world.advance(1)
    assert pauses[-1] == pacing.LONG
    pauses.clear()
    npcs[0].receive_order(orders.move_to((0, 0, 15)))
    world.advance(2 / 60)
    assert pauses[0] == pacing.SHORT


def test_there_is_no_pause_while_paths_wait_for_their_quota(pauses):
    world, npcs = crowd(40)
    world.advance(1)
    pauses.clear()
    for npc in npcs:
        npc.receive_order(orders.move_to((npc.position.x, 0, 15)))
    world.advance(1)
    assert pauses[:2] == [0, 0] and pauses[-1] > 0
