import math

import numpy as np
import pytest

from daisy import Vector3
from daisy.testing.flat.space import FlatWall, Space, length_of
from daisy.world import floor_graph

NO_LINKS = np.zeros((0, 2, 3))


def plate(left, near, right, far, y=0.0, far_y=None):
    far_y = y if far_y is None else far_y
    a, b, c, d = (left, y, near), (right, y, near), (right, far_y, far), (left, far_y, far)
    return [[a, b, c], [a, c, d]]


def build(*plates, links=NO_LINKS, radius=15):
    return floor_graph.build(np.concatenate(plates), np.array(links), (0, 0, 0), radius)


def metres(floor, start, end):
    return floor.distances([floor.nearest(start)])[floor.nearest(end)]


def test_a_gap_parts_the_floor_even_within_one_cell_and_a_narrow_bridge_joins_it():
    halves = plate(-5, -5, 0.2, 5), plate(0.8, -5, 5, 5)
    assert metres(build(*halves), (-2, 0, 0), (2, 0, 0)) == math.inf
    bridged = build(*halves, plate(0.2, 4.0, 0.8, 4.1))
    assert metres(bridged, (-2, 0, 0), (2, 0, 0)) == pytest.approx(9, abs=1.5)


def test_a_storey_is_reached_by_its_ramp_or_its_link():
    storeys = plate(-5, -5, 5, 5), plate(-5, -5, 5, 0, y=3)
    assert metres(build(*storeys), (0, 0, -3), (0, 3, -3)) == math.inf
    by_ramp = build(*storeys, plate(4, 0, 5, 5, y=3, far_y=0))
    assert metres(by_ramp, (0, 0, -3), (0, 3, -3)) > 15
    by_link = build(*storeys, links=[[(0, 0, 1), (0, 3, -0.5)]])
    assert 7 < metres(by_link, (0, 0, -3), (0, 3, -3)) < 12


def test_a_corners_node_is_looked_at_in_the_very_corner():
    floor = build(plate(-3.4, -3.4, 3.4, 3.4))
    assert floor.nooks[floor.nearest((3.4, 0, 3.4))] == pytest.approx((3.4, 0, 3.4), abs=0.05)


@pytest.mark.parametrize("radius", [1, 15, 100])
def test_the_size_of_the_graph_is_bounded_on_any_floor(radius):
    floor = build(plate(-5000, -5000, 5000, 5000), radius=radius)
    assert 0 < len(floor) < 1000
    assert np.linalg.norm(floor.centres, axis=1).max() <= radius + 0.1
    assert build(plate(200, 200, 300, 300), radius=radius) is None


@pytest.mark.parametrize("seed", range(5))
def test_its_distances_are_near_those_of_exact_paths(seed):
    random, space = np.random.default_rng(seed), Space(20, 20)
    lows = [Vector3(x, 0, z) for x, z in random.uniform(-9, 7, (8, 2)).tolist()]
    sizes = [Vector3(x, 2, z) for x, z in random.uniform(0.2, 4, (8, 2)).tolist()]
    space.set_walls([FlatWall(low, low + size) for low, size in zip(lows, sizes, strict=True)])
    floor = build(np.reshape(space.triangles_near(Vector3(), 15), (-1, 3, 3)))
    origin = floor.nearest((0, 0, 0))
    distances = floor.distances([origin])
    for node in random.choice(len(floor), 20):
        path = space.find_path(floor.nooks[origin], floor.nooks[node])
        if path[-1].distance_to(floor.nooks[node]) < 0.01:
            assert distances[node] == pytest.approx(length_of(path), rel=0.15, abs=1.5)
        else:
            assert distances[node] == math.inf
