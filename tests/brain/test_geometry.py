from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daisy.brain import geometry

points = st.tuples(st.integers(-9, 9), st.just(0), st.integers(-9, 9)).map(list)


@given(st.lists(points, min_size=2, max_size=6), st.sampled_from([0.25, 1.3, 4.7]))
def test_a_route_is_cut_where_it_first_comes_near(route, distance):
    goal = route[-1]
    cut = geometry.cut_short(route, goal, distance, 1)
    assert geometry.across(cut[-1], goal) <= distance + 1e-9
    samples = [
        [p + (q - p) * step / 50 for p, q in zip(a, b, strict=True)]
        for a, b in pairwise(cut)
        for step in range(50)
        if a != b
    ]
    assert all(geometry.across(sample, goal) > distance - 1e-9 for sample in samples)


def test_passing_under_the_goal_does_not_cut_the_route():
    route = [[-5, 0, 0], [5, 0, 0], [5, 3, 5], [0, 3, 5], [0, 3, 0]]
    assert geometry.cut_short(route, [0, 3, 0], 1, 1) == [*route[:4], pytest.approx([0, 3, 1])]
