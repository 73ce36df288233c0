import math
from itertools import combinations

import pytest

from daisy import Vector3
from daisy.testing import FlatWorld
from support.worlds import across, announced, did, each_tick, emitted, reach_state, times


def pack(world, places, weapons=("claws",), **fields):
    commander = world.add_commander("creature", fields={"roam_radius": 0.5} | fields)
    profile = {"sight_angle": 360}
    return [world.add_npc(at, commander, weapons=weapons, profile=profile) for at in places]


def least_angle(creatures, prey):
    ways = [(each.position - prey.position).normalized() for each in creatures]
    return min(math.degrees(math.acos(min(a.dot(b), 1))) for a, b in combinations(ways, 2))


def is_winding_up(npc):
    ended = len(npc.signals("attack_struck")) + len(npc.signals("attack_cancelled"))
    return len(npc.signals("attack_started")) > ended or "Telegraph" in npc.activity


def test_it_roams_near_home_and_ignores_what_is_beyond_its_aggro_radius():
    world = FlatWorld()
    (beast,) = pack(world, [(0, 0, 0)], roam_radius=4.0, rest_time=0.5)
    player = world.add_target((0, 0, -18))
    places = [beast.position for _ in each_tick(world, 10)]
    assert 2 < max(across(each, (0, 0, 0)) for each in places) <= 5
    assert beast.states == ["Roam"] and beast.get_knowledge_of(player)
    player.position = beast.position + Vector3(0, 0, -11)
    reach_state(world, beast, "Hunt", 1)
    assert announced(beast, "provoked") == [player]


def test_a_blow_provokes_it_and_its_pack_nearby_joins_in():
    world = FlatWorld()
    hurt, near, far = pack(world, [(0, 0, 0), (6, 0, 0), (0, 0, 22)])
    player = world.add_target((0, 0, -20))
    world.advance(3)
    hurt.perceive_damage(1, player)
    world.advance(2)
    assert [each.states[-1] for each in (hurt, near, far)] == ["Hunt", "Hunt", "Roam"]


@pytest.mark.parametrize("most", [1, 2, 3])
def test_six_surround_their_prey_and_attack_in_turn(most):
    world = FlatWorld(seed=most)
    beasts = pack(world, [(x - 3, 0, 8 + x % 2) for x in range(6)], most_attackers=most)
    player = world.add_target((0, 0, 0))
    busy, angles = [], []
    for _ in each_tick(world, 16):
        busy.append(sum(map(is_winding_up, beasts)))
        angles += [least_angle(beasts, player)] * (world.time > 5)
    assert min(angles) >= 30
    assert max(busy) == most
    assert all(each.signals("attack_hit") for each in beasts)


def test_against_a_wall_they_share_the_open_side():
    world = FlatWorld()
    world.add_wall((0, 1.5, -0.7), (40, 3, 0.3))
    beasts = pack(world, [(x - 2, 0, 8) for x in range(4)])
    player = world.add_target((0, 0, 0))
    world.advance(5)
    assert min(least_angle(beasts, player) for _ in each_tick(world, 5)) >= 25
    assert all(each.signals("attack_hit") and each.position.z > -0.5 for each in beasts)


def test_a_telegraph_comes_before_each_attack():
    world = FlatWorld()
    (beast,) = pack(world, [(0, 0, 5)], telegraph_time=1.2)
    world.add_target((0, 0, 0))
    world.advance(9)
    warned = [each.time for each in beast.announcements("telegraph")]
    gaps = [b - a for a, b in zip(warned, times(beast, "attack_started"), strict=False)]
    assert len(gaps) >= 2 and min(gaps) >= 1.2
    assert set(announced(beast, "telegraph")) == {"claws"}


def test_it_is_leashed_to_its_home_and_heeds_nothing_on_the_way_back():
    world = FlatWorld()
    (beast,) = pack(world, [(0, 0, 0)], leash_radius=15.0)
    player = world.add_target((0, 0, -9))
    reach_state(world, beast, "Hunt")
    player.walk_to((0, 0, -60), 5)
    reach_state(world, beast, "Return")
    assert 5 < across(beast.position, (0, 0, 0)) <= 16
    player.position = (0, 0, -17)
    reach_state(world, beast, "Roam")
    world.advance(3)
    assert across(beast.position, (0, 0, 0)) < 2
    assert beast.states == ["Roam", "Hunt", "Return", "Roam"]
    assert len(announced(beast, "returning")) == len(announced(beast, "returned")) == 1


def perched():
    world = FlatWorld()
    world.add_wall((0, 1, 0), (3, 2, 3), is_transparent=True)
    world.add_wall((8, 1.5, 14), (4, 3, 1))
    return world, world.add_target((0, 2, 0))


def test_it_prowls_round_prey_that_it_cannot_reach_and_then_leaves_it_until_that_moves():
    world, player = perched()
    (beast,) = pack(world, [(0, 0, 9)], patience=3.0)
    reach_state(world, beast, "Hunt")
    assert reach_state(world, beast, "Return") == pytest.approx(3, abs=0.6)
    assert abs(beast.position.x) > 2, "it has gone round"
    world.advance(8)
    assert did(beast, "prowl") and beast.states == ["Roam", "Hunt", "Return", "Roam"]
    player.position = (3, 0, 3)
    reach_state(world, beast, "Hunt", 1)


def test_it_hides_when_it_is_hurt_from_out_of_reach():
    world, player = perched()
    (beast,) = pack(world, [(0, 0, 9)])
    world.advance(3)
    beast.perceive_damage(1, player)
    reach_state(world, beast, "Hide", 1)
    world.advance(4)
    assert across(beast.position, player.position) > 8


def test_it_spits_at_prey_that_it_cannot_reach():
    world, _ = perched()
    (beast,) = pack(world, [(0, 0, 9)], ["claws", "rifle"])
    world.advance(10)
    assert {each.weapon.name for each in emitted(beast, "attack_struck")} == {"rifle"}
    assert beast.states == ["Roam", "Hunt"]


def test_a_stomp_hurts_every_hostile_around_it_by_distance_but_no_friend():
    world = FlatWorld()
    world.add_wall((-1.2, 1, 2), (0.2, 2, 3))
    (beast,) = pack(world, [(0, 0, 2)], ["stomp"], roam_radius=0.0, telegraph_time=0.0)
    places = (0, 0, 0), (0, 0, 5.2), (-2.5, 0, 2), (0, 0, 9)
    characters = [*map(world.add_target, places), world.add_npc((1, 0, 2)), beast]
    healths = [world.add_health(each) for each in characters]
    world.advance_until(lambda: beast.signals("attack_exploded"), 5)
    world.advance(0.1)
    near, behind, *unhurt = (100 - each.points for each in healths)
    assert near > behind > 0 and unhurt == [0, 0, 0, 0]


def test_in_a_corridor_those_without_room_wait_behind():
    world = FlatWorld()
    for x in (-1.5, 1.5):
        world.add_wall((x, 1.5, 0), (0.3, 3, 40))
    beasts = pack(world, [(0, 0, 6 + z) for z in range(5)])
    world.add_target((0, 0, 0))
    world.advance(6)
    waiting = [each for each in beasts if not each.signals("attack_started")]
    places = [each.position for each in waiting]
    world.advance(4)
    assert len(waiting) == 3
    assert max(map(across, places, (each.position for each in waiting))) < 0.5
    assert min(across(a, b) for a, b in combinations(places, 2)) > 0.7
    assert sum(len(each.signals("attack_hit")) for each in beasts) >= 4
