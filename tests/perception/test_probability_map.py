import numpy as np
import pytest

from daisy.perception.probability_map import ProbabilityMap
from daisy.world import floor_graph

HALL = np.array([[(-12, 0, -3), (12, 0, -3), (12, 0, 3)], [(-12, 0, -3), (12, 0, 3), (-12, 0, 3)]])
FLOOR = floor_graph.build(HALL, np.zeros((0, 2, 3)), (0, 0, 0), 15)
X = FLOOR.centres[:, 0]
WEST = (X < 0).nonzero()[0]


def lost_in_the_hall(heading=(0, 0, 0)):
    return ProbabilityMap(FLOOR, FLOOR.nearest((0, 0, 0)), heading, 15)


@pytest.mark.parametrize("reach", [2, 5, 9])
def test_it_spreads_as_far_as_the_quarry_can_have_gone(reach):
    density = lost_in_the_hall().density(reach)
    assert density.sum() == pytest.approx(1)
    assert np.abs(X[density > 0]).max() == pytest.approx(reach, abs=1)


def test_places_ahead_and_corners_are_likelier():
    density = lost_in_the_hall((1, 0, 0)).density(99)
    assert density[X > 3].sum() > 2 * density[X < -3].sum()
    assert density[FLOOR.nearest((12, 0, 3))] > 2 * density[FLOOR.nearest((10, 0, 0))]


def test_a_look_clears_what_it_would_have_found_and_nothing_else():
    chances = lost_in_the_hall()
    before = chances.density(99)
    chances.clear(99, WEST, np.full(len(WEST), 0.75))
    assert chances.density(99) == pytest.approx(before * np.where(X < 0, 0.25, 1))


def test_no_look_rules_out_a_quarry_that_is_still_under_way():
    chances = lost_in_the_hall()
    chances.clear(3, np.arange(len(FLOOR)), np.ones(len(FLOOR)))
    assert chances.density(99)[np.abs(X) > 5].min() > 0


def test_a_cleared_place_becomes_doubtful_again_unless_it_is_watched():
    chances = lost_in_the_hall()
    chances.clear(99, np.arange(len(FLOOR)), np.ones(len(FLOOR)))
    chances.doubt(10, WEST)
    assert (chances.density(99) > 0).tolist() == (X >= 0).tolist()


def test_a_clue_sharpens_it_at_once_and_one_from_elsewhere_does_not():
    chances = lost_in_the_hall()
    chances.sharpen((0, 0, 30), 0.8)
    assert chances.weights == pytest.approx(chances.prior)
    chances.sharpen((-10, 0, 0), 0.8)
    assert chances.density(2)[X < -6].sum() == pytest.approx(0.8, abs=0.05)
