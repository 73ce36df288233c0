"""Searching by a shared probability map, as guards, as soldiers and through the word."""

import math
from itertools import combinations

import pytest

import daisy
from daisy import ReportMode, Vector3
from daisy.debug import search_maps
from daisy.persistence import parts
from daisy.persistence.packing import Packer
from daisy.simulation import Simulation
from daisy.testing import FlatWorld
from support.worlds import across, announced, doing, each_tick, emitted, reach_state

CRATES = [(7, 0), (-6, 3), (0, -7), (-4, -5), (4, 6)]
POSTS = [(-2, 0, 3), (0, 0, 4), (2, 0, 3), (1, 0, 2), (-1, 0, 2)]
FAR_OFF = (0, 0, 500)


def store_room(**options):
    world = FlatWorld((22, 22), **options)
    for x, z in CRATES:
        world.add_wall((x, 1, z), (2, 2, 2))
    return world


def lose_thief(world, count=3, hides_at=FAR_OFF, source="guard", posts=POSTS, **fields):
    """The squad sees a thief in the middle, which is at once somewhere else."""
    fields = {"give_up_time": 30.0} | fields if source == "guard" else fields
    commander = world.add_commander(source, fields=fields)
    npcs = [world.add_npc(post, commander) for post in posts[:count]]
    thief = world.add_target((0, 0, 0), visibility=0, walk_noise=0, run_noise=0)
    world.advance(0.3)
    for npc in npcs:
        npc.perceive_sight(thief)
    world.advance(0.2)
    thief.position = hides_at
    return npcs, thief


def heat_near(world, place):
    cells = search_maps.cells(world._engine.simulation.host)
    return max((cell[4] for cell in cells if across(cell, place) < 1.5), default=0)


def test_the_search_is_the_same_wherever_the_unseen_thief_is():
    def tracks(hides_at):
        world = store_room()
        world.add_wall((0, 1.5, 9), (22, 3, 0.3))  # the thief can be seen, if anybody gets a line
        npcs, thief = lose_thief(world, hides_at=hides_at)
        world.advance(1.5)
        thief.visibility = 1
        found = [[(npc.position, npc.look_direction) for npc in npcs] for _ in each_tick(world, 8)]
        assert all(npc.activity.startswith("Search") for npc in npcs)
        return found, search_maps.cells(world._engine.simulation.host)

    assert tracks((-9, 0, 10)) == tracks((8, 0, 10)) == tracks(FAR_OFF)


@pytest.mark.parametrize(("x", "z"), CRATES[:3])
def test_they_look_behind_things(x, z):
    world = store_room()
    behind = Vector3(x, 0, z) + Vector3(x, 0, z).normalized() * 1.8
    npcs, thief = lose_thief(world, hides_at=behind)
    thief.crouching, thief.visibility = True, 1
    assert world.advance_until(lambda: any("Chase" in npc.activity for npc in npcs), 20) > 1


def test_they_divide_the_area_and_a_look_clears_the_map():
    world = store_room()
    npcs, _ = lose_thief(world)
    world.advance(3)
    gaps = [
        min(across(a.position, b.position) for a, b in combinations(npcs, 2))
        for _ in each_tick(world, 8)
    ]
    assert sum(gap < 3 for gap in gaps) < 0.1 * len(gaps)
    (search,) = world._engine.simulation.host.states[0].searches
    assert search["centre"] == (0, 0, 0)
    assert all(heat_near(world, npc.position + npc.look_direction * 2) < 0.4 for npc in npcs)


def test_a_blind_searcher_clears_only_what_is_underfoot():
    world = store_room()
    (npc,), _ = lose_thief(world, 1)
    npc.profile.sight_range = 0
    world.advance(6)
    assert heat_near(world, npc.position + npc.look_direction * 4) > 0.3


def test_it_gives_up_early_once_there_is_nowhere_left_to_hide():
    world = FlatWorld((6, 6))
    (npc,), _ = lose_thief(world, 1, posts=[(1, 0, 1)], give_up_time=60.0)
    reach_state(world, npc, "Search")
    assert reach_state(world, npc, "Return") < 20
    assert "every place has been looked at" in [each.reason for each in emitted(npc, "decided")]


@pytest.mark.parametrize("is_reported", [True, False])
def test_a_new_clue_sharpens_the_map_once_it_is_reported(is_reported):
    world, place = store_room(), (-9, 0, -9)
    npcs, _ = lose_thief(world, quarry_speed=0.0)
    world.advance(2)
    npcs[0].profile.report_mode = ReportMode.AUTOMATIC if is_reported else ReportMode.MANUAL
    npcs[0].profile.hearing_error = 0
    npcs[0].perceive_hearing(place, "stone")
    world.advance(1.5)
    assert (heat_near(world, place) > 0.8) == is_reported


@pytest.mark.parametrize(("count", "watch_from", "is_watched"), [(4, 4, 1), (3, 4, 0), (4, 0, 0)])
def test_one_of_enough_searchers_watches_the_exit(count, watch_from, is_watched):
    world = FlatWorld((60, 16))
    for z in (-4.5, 4.5):
        world.add_wall((8, 1.5, z), (0.3, 3, 7))
    world.add_wall((-8, 1.5, 0), (0.3, 3, 16))
    world.add_wall((-4, 1, -4), (2, 2, 2))
    npcs, _ = lose_thief(world, count, exit_watch_from=watch_from)
    world.advance(6)
    watchers = [npc for npc in npcs if npc.activity == "Search/watch the exit"]
    assert len(watchers) == is_watched
    for npc in watchers:
        assert across(npc.position, (8, 0, 0)) < 3.5
        way = (Vector3(8, 0, 0) - npc.position).normalized()
        assert npc.facing.dot(way) > math.cos(math.radians(30))


def test_nobody_watches_an_exit_where_there_is_none():
    world = FlatWorld()
    world.add_wall((5, 1.5, 0), (3, 3, 8))
    npcs, _ = lose_thief(world, 4)
    world.advance(3)
    assert all(npc.activity.startswith("Search/") and "exit" not in npc.activity for npc in npcs)


@pytest.mark.parametrize("source", ["guard", "soldier"])
@pytest.mark.parametrize("plans", [True, False])
def test_a_field_turns_the_map_off(source, plans):
    world = store_room()
    npcs, _ = lose_thief(world, source=source, plans_search=plans)
    for npc in npcs:
        reach_state(world, npc, "Search")
    world.advance(2.5)
    assert bool(search_maps.cells(world._engine.simulation.host)) == plans
    assert len({npc.blackboard["spot"] for npc in npcs}) == 3


def test_a_snapshot_and_a_save_hold_the_map():
    world = store_room()
    lose_thief(world)
    world.advance(4)
    simulation = world._engine.simulation
    copy = Simulation.restore(simulation.snapshot())
    assert search_maps.cells(copy.host) == search_maps.cells(simulation.host) != []
    packed = parts.dump(simulation.host, 0, Packer(), [])
    parts.verify([packed])
    assert simulation.host.states[0].searches[0]["weights"].encode() in packed


def word(**options):
    found = daisy.steps(daisy.squad_search(**options), daisy.announce("found"))
    ended = daisy.selector(found, daisy.announce("gave up"), memory=True)
    return daisy.steps(daisy.retry(daisy.knows_hostile), ended, daisy.wait(math.inf))


@pytest.mark.parametrize("flies", [False, True])
def test_the_word_finds_or_gives_up(flies):
    world = store_room()
    npcs, _ = lose_thief(world, 2, source=word(seconds=5))
    for npc in npcs:
        npc.profile.flies = flies
    doing(world, npcs[0], "squad_search")
    world.advance(3)
    assert min(across(npc.position, (0, 0, 0)) for npc in npcs) > 1.5
    assert not announced(npcs[0], "gave up")
    world.advance(3.5)
    assert [len(announced(npc, "gave up")) for npc in npcs] == [1, 1]

    world = store_room()
    npcs, thief = lose_thief(world, hides_at=(8.8, 0, 0), source=word())
    thief.visibility = 1
    world.advance_until(lambda: any(announced(npc, "found") for npc in npcs), 20)


def test_those_beyond_a_dozen_search_by_themselves():
    world = FlatWorld()
    npcs, _ = lose_thief(world, 15, posts=[(x / 5, 0, 2) for x in range(15)])
    world.advance(1.5)
    planners = [npc for npc in npcs if any(each.by == "sweep" for each in emitted(npc, "decided"))]
    assert len(planners) == 12 and all(npc.activity.startswith("Search") for npc in npcs)
