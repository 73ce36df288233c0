import pytest

from daisy import Stance, Vector3
from support.worlds import across, reach_state, yard


@pytest.fixture
def world():
    return yard()


def animal(world, position, **fields):
    return world.add_npc(position, world.add_commander("wildlife", fields=fields))


def test_it_wanders_near_home(world):
    home = (10, 0, 10)
    fox = animal(world, home, wander_radius=4.0, rest_time=1.0)
    walked = 0
    for _ in range(1200):
        world.advance(1 / 60)
        walked += fox.velocity.length() / 60
        assert across(fox.position, home) <= 4.1
    assert 15 <= walked <= 50
    assert fox.states == ["Wander"]


def test_it_startles_flees_out_of_sight_and_hides(world):
    fox = animal(world, (6, 0, -4), wander_radius=1.0)
    fox.profile.sight_angle = 360
    world.advance(0.5)
    world.emit_sound((6, 0, 12), 30)
    reach_state(world, fox, "Startle")
    assert reach_state(world, fox, "Wander") == pytest.approx(1.5, abs=0.1)
    player = world.add_target((12, 0, -6))
    reach_state(world, fox, "Hide")
    world.advance(1)
    assert across(fox.position, player.position) > 12
    assert (fox.get_view(player), fox.stance) == (0, Stance.CROUCH)
    player.position = fox.position + Vector3(-2, 0, 0)
    reach_state(world, fox, "Flee", 2)
    player.free()
    reach_state(world, fox, "Hide")
    assert reach_state(world, fox, "Wander") == pytest.approx(8, abs=0.2)
