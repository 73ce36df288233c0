"""A behaviour that only waits is not ticked, and still reacts at once."""

import pytest

from daisy import Runner, Vector3, move_to, selector, sequence, wait
from daisy.testing import FlatWorld
from support.worlds import reach_state


@pytest.fixture
def ticks(monkeypatch):
    """The time of every tick of a behaviour."""
    times, tick = [], Runner.tick
    monkeypatch.setattr(Runner, "tick", lambda self, now: (times.append(now), tick(self, now))[1])
    return times


def test_a_guard_at_peace_thinks_only_at_its_stops_and_still_notices(ticks):
    world = FlatWorld()
    route = world.add_route([(0, 0, -18), (0, 0, 18)])
    npc = world.add_npc((0, 0, 18), world.add_commander("guard", fields={"route": route}))
    world.advance(6)
    ticks.clear()
    walked_from = npc.position
    world.advance(8)
    assert len(ticks) <= 2 and npc.position.distance_to(walked_from) > 8
    world.add_target(npc.position + npc.look_direction * 4)
    assert reach_state(world, npc, "Chase", within=3) < 2


def test_a_condition_of_the_games_own_is_still_polled(ticks):
    world, door = FlatWorld(), {"is_open": False}

    def is_open(npc):
        return door["is_open"]

    go = sequence(is_open, move_to(Vector3(9, 0, 0)))
    npc = world.add_npc((0, 0, 0), world.add_commander(selector(go, wait(99))))
    world.advance(3)
    assert len(ticks) >= 6
    door["is_open"] = True
    world.advance(2)
    assert npc.position.x > 1
