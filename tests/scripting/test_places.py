"""Position queries, in the yard: a wall from (0, -18) to (0, -6), and a pen around (20, -12)."""

import math

import pytest

from daisy import (
    Commander,
    SceneNode,
    by_distance,
    by_function,
    by_heading,
    by_path,
    disc,
    export,
    find_place,
    grid,
    hidden_from,
    hostile,
    idle,
    ring,
    sees_hostile,
    steps,
    stops_of,
    visible_from,
)
from support.worlds import until, yard

WEST, EAST, SOUTH, IN_PEN = (-4, 0, -12), (3, 0, -12), (-4, 0, -2), (20, 0, -12)


def ask(position, among, *criteria):
    """Returns an NPC that has put the best point on its blackboard, as "spot"."""
    world = yard()
    behaviour = steps(find_place("spot", among, *criteria), idle)
    npc = world.add_npc(position, world.add_commander(behaviour))
    until(world, npc, "decided")
    return npc


@pytest.mark.parametrize(
    ("criteria", "best"),
    [
        pytest.param([by_distance(weight=-1)], EAST, id="nearest"),
        pytest.param([by_distance(weight=1)], SOUTH, id="farthest within reach"),
        pytest.param([by_path(-1)], SOUTH, id="shortest path"),
        pytest.param([by_path(least=12)], EAST, id="long enough path"),
        pytest.param([hidden_from(WEST)], EAST, id="hidden"),
        pytest.param([visible_from(WEST), by_distance(weight=-1)], SOUTH, id="must be visible"),
        pytest.param(
            [visible_from(WEST, weight=0.5), by_distance(weight=-1)], EAST, id="better if visible"
        ),
        pytest.param([by_distance(to=EAST, least=1)], SOUTH, id="away from a place"),
    ],
)
def test_points_are_filtered_and_scored(criteria, best):
    npc = ask(WEST, [EAST, SOUTH, IN_PEN], *criteria)
    assert npc.blackboard["spot"].distance_to(best) <= 0.05
    assert dict(npc.decisions[0].rejected)["out of reach"] == "1 points"


@pytest.mark.parametrize(
    ("shape", "metres"),
    [(ring(4), 4), (disc(4), 4), (grid(spacing=2, across=3), math.sqrt(8))],
    ids=["ring", "disc", "grid"],
)
def test_each_shape_of_points_reaches_as_far_as_its_size(shape, metres):
    here = (10, 0, 10)
    npc = ask(here, shape, by_distance(weight=1))
    assert npc.blackboard["spot"].distance_to(here) == pytest.approx(metres, abs=0.05)


def test_markers_are_scored_by_heading_and_by_a_function():
    class Choosing(Commander):
        markers: SceneNode = export()
        behaviour = steps(
            sees_hostile,
            find_place("ahead", stops_of(markers), by_heading(hostile)),
            find_place("own", stops_of(markers), by_function(lambda npc, point: point.z)),
            idle,
        )

    world = yard()
    world.add_target((10, 0, 4), facing=(-1, 0, 0))
    markers = world.add_route([(14, 0, 4), (6, 0, 4), (10, 0, 8)])
    npc = world.add_npc((10, 0, 10), world.add_commander(Choosing, fields={"markers": markers}))
    world.advance(2)
    assert tuple(map(round, npc.blackboard["ahead"])) == (6, 0, 4)
    assert tuple(map(round, npc.blackboard["own"])) == (10, 0, 8)
