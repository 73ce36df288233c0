"""Finding the dead and the unconscious."""

import pytest

from daisy.persistence import parts
from daisy.persistence.packing import Packer
from daisy.testing import FlatWorld
from support.worlds import emitted, until


@pytest.mark.parametrize(
    ("z", "light", "profile", "seconds"),
    [
        pytest.param(-7.8, 0.3, {}, 1.5, id="just near and lit enough"),
        pytest.param(-8.2, 1, {}, None, id="too far"),
        pytest.param(-5, 0.29, {}, None, id="too dark"),
        pytest.param(3, 1, {}, None, id="behind"),
        pytest.param(1.4, 0, {}, 2, id="underfoot in the dark"),
        pytest.param(-1.6, 0, {}, None, id="not quite underfoot"),
        pytest.param(-12, 1, {"body_range": 13}, 1.5, id="body_range"),
        pytest.param(-5, 1, {"body_time": 3}, 3, id="body_time"),
        pytest.param(-5, 0.1, {"body_light": 0.1}, 1.5, id="body_light"),
        pytest.param(-5, 0, {"night_vision": 0.8}, 1.5, id="night_vision"),
        pytest.param(2.5, 0, {"body_close_range": 3}, 2, id="body_close_range"),
        pytest.param(1, 0, {"body_close_time": 4}, 4, id="body_close_time"),
    ],
)
def test_each_limit_of_finding_a_body(z, light, profile, seconds):
    world = FlatWorld(ambient_light=light)
    npc, victim = world.add_npc(profile=profile), world.add_npc((0, 0, z))
    world.advance(0.3)
    victim.die()
    if seconds is None:
        world.advance(5)
        assert emitted(npc) == []
    else:
        assert until(world, npc) == pytest.approx(seconds, abs=0.12)


def test_a_finder_and_its_find_that_leave_together_leave_nothing_to_save():
    world = FlatWorld()
    world.add_npc((50, 0, 0))
    finder, victim = world.add_npc(), world.add_npc((0, 0, -5))
    victim.die()
    until(world, finder)
    finder.free()
    victim.free()
    world.advance(1)
    host = world._engine.simulation.host
    parts.verify([parts.dump(host, 0, Packer(), [])])
    assert len(host.world.senses.pages[0].lines) == 0


def test_passing_by_again_and_again_does_not_add_up():
    world = FlatWorld(ambient_light=0)
    npc = world.add_npc()
    world.add_npc((0, 0, -1)).die()
    for _ in range(6):
        npc.position = (0, 0, 0)
        world.advance(1.4)
        npc.position = (5, 0, 0)
        world.advance(0.5)
    assert emitted(npc) == []
