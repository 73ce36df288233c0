"""The Soldier role. Most of the levels are those of scenes/combat."""

import math
from itertools import combinations

import pytest

from daisy import Relation, Stance, orders
from daisy.testing import FlatWorld
from support.worlds import across, did, doing, each_tick, emitted, is_hidden, until, yard

SOUTH, EAST = (0, 0, 1), (1, 0, 0)
TROOPER = "rifle", "grenade", "knife"
HIDING = {"flank_chance": 0, "cover_preference": 1}
IN_THE_OPEN = {"flank_chance": 0, "cover_preference": 0}
FLANKING = {"flank_chance": 1, "cover_preference": 0}


def level(**difficulty):
    return FlatWorld((40, 30), difficulty=difficulty)


def squad(world, places, weapons=TROOPER, facing=SOUTH, **fields):
    commander = world.add_commander("soldier", fields=fields)
    return [world.add_npc((x, 0, z), commander, weapons=weapons, facing=facing) for x, z in places]


def crates(**difficulty):
    world = level(**HIDING | difficulty)
    for x, z in (-6, -3), (0, -5), (6, -3):
        world.add_wall((x, 0.55, z), (2.4, 1.1, 1))
    return world, squad(world, [(-3, -9), (3, -9), (1.5, -10)]), world.add_target((0, 0, 8))


def pillar(intruder_at, **difficulty):
    world = level(**HIDING | difficulty)
    world.add_wall((3, 1.5, -4), (2, 3, 1))
    return world, squad(world, [(-1, -7)])[0], world.add_target(intruder_at)


def flankers(**difficulty):
    world = level(**FLANKING | difficulty)
    return world, squad(world, [(-2, -8), (2, -8)]), world.add_target((0, 0, 4))


def march(formation="wedge"):
    world = level()
    goal, places = world.add_node((2, 0, 0)), [(-14, 0), (-16, -2), (-16, 2), (-18, -3), (-18, 3)]
    return world, squad(world, places, facing=EAST, formation=formation, objective=goal), goal


def followers(npcs):
    return [npc for npc in npcs if "keep station" in npc.activity]


def test_each_takes_its_own_cover_peeks_and_fires():
    world, npcs, intruder = crates()
    hidden = {}
    for _ in each_tick(world, 10):
        hiding = [npc for npc in npcs if "hide" in npc.activity]
        hidden |= {npc: is_hidden(world, npc.position, 0.9, intruder.position) for npc in hiding}
        assert all(across(a.position, b.position) > 1 for a, b in combinations(hiding, 2))
    assert all(hidden[npc] and did(npc, "Peek") and npc.signals("attack_hit") for npc in npcs)
    doing(world, npcs[0], "hide")
    world.advance(0.05)
    assert npcs[0].stance == Stance.CROUCH
    assert "Fight" in npcs[0].explain()
    assert {"target", "find cover"} <= {each.by for each in npcs[0].decisions}


def test_at_a_chance_of_nothing_it_never_flanks_throws_or_hides():
    world, npcs, _ = crates(cover_preference=0, grenade_frequency=0)
    world.add_target((1, 0, 8))
    world.advance(8)
    for npc in npcs:
        assert [each for each in ("Fire", "Flank", "Grenade", "Cover") if did(npc, each)] == [
            "Fire"
        ]


def test_without_coordination_nobody_suppresses():
    world, npcs, _ = flankers(squad_coordination=False)
    world.advance(3)
    assert all(did(npc, "Flank") and not did(npc, "Suppress") for npc in npcs)


@pytest.mark.parametrize("side", [-1, 1])
def test_one_suppresses_while_one_flanks_and_keeps_out_of_a_threat(side):
    world, (flanker, holder), _ = flankers()
    world.add_influence("threat", (side * 10, 0, 0), 1, 12)
    doing(world, flanker, "Flank/move_to")
    assert "Suppress" in holder.activity
    doing(world, flanker, "Flank/attack")
    assert flanker.position.x * side < -5
    assert holder.signals("attack_struck")


def test_it_runs_from_a_grenade():
    world, (npc, *_), _ = crates()
    doing(world, npc, "hide")
    place = npc.position
    thrower = world.add_npc(
        (place.x - 12, 0, place.z), weapons=["grenade"], faction="player", visibility=0
    )
    thrower.receive_order(orders.attack(place))
    doing(world, npc, "Dodge", 5)
    until(world, thrower, "attack_exploded")
    assert across(npc.position, place) > 4


def test_only_so_many_attack_at_once_and_others_step_in():
    world = level(flank_chance=0)
    # They come from all sides, since bodies here do not make room for each other.
    npcs = squad(world, [(0, -6), (6, -2), (4, 5), (-4, 5), (-6, -2)], ["knife"], most_attackers=2)
    for npc in npcs:
        npc.facing = -npc.position
    world.add_target((0, 0, 0))

    def hitters_after(seconds):
        for _ in each_tick(world, seconds):
            orders_now = [npc.current_order for npc in npcs if npc.current_order]
            assert sum(order.kind == "attack" for order in orders_now) <= 2
            assert sum("Melee" in npc.activity for npc in npcs if not npc.is_dead) <= 2
        return [npc for npc in npcs if npc.signals("attack_hit")]

    first = hitters_after(4)
    assert len(first) == 2
    for npc in first:
        npc.die()
    assert len(hitters_after(4)) >= 4  # a third may take a turn between two bouts


@pytest.mark.parametrize("aggression", [0.3, 0.7])
def test_aggression_sets_when_it_charges(aggression):
    world, npc, _ = pillar((-1, 0, -1), aggression=aggression)
    world.advance(1.5)
    assert did(npc, "Fight")
    assert did(npc, "Melee") == (aggression > 0.5)


@pytest.mark.parametrize("side", [-1, 1])
def test_the_hurt_one_flees_past_the_minefield_and_calls_for_help(side):
    world = level(**IN_THE_OPEN)
    for x in -6, 6:
        world.add_wall((x, 1.5, -5), (6, 3, 0.6))
    world.add_influence("threat", (side * 8, 0, -9), 1, 9)
    npc, helper = squad(world, [(0, 0), (0, -13)], aggro_radius=14, social_radius=0)
    helper.facing, intruder = (0, 0, -1), world.add_target((0, 0, 10))
    world.advance(4)
    world.add_health(npc, max_points=60).take_damage(48, intruder)
    world.advance_until(lambda: npc.announcements("help"), within=1)
    assert did(npc, "Fight")
    assert not did(helper, "Fight")
    doing(world, npc, "Flee/wait")
    assert npc.position.x * side < 0
    assert npc.position.z < -5
    assert is_hidden(world, npc.position, 0.9, intruder.position)
    assert did(helper, "Fight")


def test_valuable_targets_come_before_near_ones_and_those_before_the_objective():
    world = yard(difficulty=IN_THE_OPEN)
    goal = world.add_node((20, 0, 18))
    (npc,) = squad(world, [(10, 18)], ["rifle"], facing=(0, 0, -1), objective=goal)
    near, valuable = world.add_target((9, 0, 10)), world.add_target((11, 0, 4), threat=3)
    npc.perceive_sight(near)
    npc.perceive_sight(valuable)
    for count, target in (2, valuable), (3, near):
        until(world, npc, "attack_started", count)
        assert emitted(npc, "attack_started")[-1].target is target
        target.is_dead = True
    doing(world, npc, "Advance", 25)
    world.advance_until(lambda: across(npc.position, goal.position) < 2.5, within=10)


@pytest.mark.parametrize("is_coordinated", [True, False])
def test_a_coordinated_search_splits_the_area(is_coordinated):
    world = level(squad_coordination=is_coordinated)
    npcs = squad(world, [(-2, -10), (0, -10), (2, -10)])
    world.advance(1)
    world.emit_sound((0, 0, 3), kind="gunshot")
    world.advance(2)
    least = math.inf
    for _ in each_tick(world, 12):
        spots = [npc.blackboard["spot"] for npc in npcs]
        least = min(least, *(across(a, b) for a, b in combinations(spots, 2)))
    assert least >= 5.9 if is_coordinated else least < 5


@pytest.mark.parametrize(
    ("formation", "offset"), [("wedge", (-2, 0, 2)), ("line", (0, 0, 2)), ("column", (-2, 0, 0))]
)
def test_a_formation_holds_and_closes_up_when_the_leader_dies(formation, offset):
    world, (leader, *rest), goal = march(formation)
    world.advance(3.5)
    assert across(rest[0].position - leader.position, offset) <= 0.7
    leader.die()
    world.advance(3.5)
    metres = [across(npc.position, goal.position) for npc in rest]
    assert min(metres) < 2.5
    assert max(metres) < 9.5


@pytest.mark.parametrize(
    ("removal", "tick"),
    [*(("die", tick) for tick in range(0, 18, 3)), ("knock_out", 0), ("free", 0)],
)
def test_the_next_one_leads_whenever_and_however_the_leader_goes(removal, tick):
    world, npcs, _ = march()
    world.advance(1 + tick / 60)
    assert followers(npcs) == npcs[1:]
    getattr(npcs[0], removal)()
    world.advance(1)
    assert followers(npcs[1:]) == npcs[2:]


def test_a_squad_of_neutrals_all_fight():
    world = yard()
    world.set_relation("red", "hired", Relation.NEUTRAL)
    places = [(3, 6), (6, 6), (3, 14), (6, 14)]
    npcs = squad(world, places, ["rifle"], facing=(0, 0, -1), aggro_radius=14)
    for npc, faction in zip(npcs, ["hired", "hired", "red", "red"], strict=True):
        npc.faction = faction
    world.add_target((5, 0, -4))
    world.advance(5)
    assert all(npc.activity for npc in npcs)
    assert all(npc.signals("attack_struck") for npc in npcs[:2])


def test_a_defector_leaves_the_formation_and_finds_its_own_way():
    world = yard()
    world.set_relation("npc", "hired", Relation.NEUTRAL)
    goal = world.add_node((-15, 0, 10))
    *_, npc = squad(world, [(10, 10), (12, 10), (14, 10)], [], formation="column", objective=goal)
    doing(world, npc, "keep station")
    npc.faction = "hired"
    world.advance_until(lambda: across(npc.position, goal.position) < 3, within=15)
    assert not followers([npc])


@pytest.mark.parametrize("is_shot_at", [False, True])
def test_a_brawler_takes_cover_only_while_it_is_shot_at(is_shot_at):
    world = level(**HIDING)
    for x, z in (-3, -2), (3, 2), (0, -8):
        world.add_wall((x, 0.55, z), (2.4, 1.1, 1))
    brawlers = squad(world, [(-1, -12), (1, -12)], ["knife"], most_attackers=1)
    player = world.add_target((0, 0, 8))
    for second in range(12):
        player.walk_to((10 if second % 6 < 3 else -10, 0, 8), 4)
        if is_shot_at:
            world.emit_sound(player.position, kind="gunshot", source=player)
        world.advance(1)
    assert any(did(each, "Cover") for each in brawlers) == is_shot_at
    assert any(each.signals("attack_started") for each in brawlers)
