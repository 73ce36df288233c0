from itertools import combinations
from statistics import mean

import pytest

from daisy import ReportMode, Stance, Vector3
from daisy.testing import FlatWorld
from support.worlds import across, each_tick, reach_state, yard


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


def herd(world, **fields):
    commander = world.add_commander("wildlife", fields={"wander_radius": 12.0} | fields)
    return [world.add_npc((x, 0, 0), commander, facing=(0, 0, 1)) for x in range(5)]


def spread(animals):
    return max(across(a.position, b.position) for a, b in combinations(animals, 2))


@pytest.mark.parametrize("herds", [True, False])
def test_a_herd_grazes_together(herds):
    world = FlatWorld()
    animals = herd(world, herds=herds)
    world.advance(8)
    samples = [(spread(animals), animals[-1].position) for _ in each_tick(world, 25)]
    assert (mean(metres for metres, _ in samples) < 8) == herds
    assert max(across(place, samples[0][1]) for _, place in samples) > 5


def test_animals_whose_homes_lie_apart_are_no_herd():
    world = FlatWorld()
    commander = world.add_commander("wildlife")
    animals = [world.add_npc((x, 0, 0), commander) for x in (0, 40)]
    world.advance(15)
    assert spread(animals) > 20


@pytest.mark.parametrize("herds", [True, False])
def test_a_herd_bolts_the_same_way_when_one_does(herds):
    world = FlatWorld()
    animals = herd(world, herds=herds, wander_radius=5.0, rest_time=60.0)
    for each in animals:
        each.profile.report_mode = ReportMode.MANUAL
    world.advance(0.2)
    animals[0].perceive_damage(1, world.add_target((-6, 0, 0), visibility=0))
    reach_state(world, animals[0], "Hide")
    world.advance(1.5)
    assert all("Flee" in each.states for each in animals) == herds
    assert (spread(animals) < 6) == herds
