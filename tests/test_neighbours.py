import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from daisy.world.neighbours import pairs_within

coordinates = st.integers(-40, 40).map(lambda value: value / 4)
crowds = st.lists(st.tuples(coordinates, coordinates, coordinates), max_size=25)


@given(crowds, crowds, st.sampled_from([0.3, 2.1, 7.7]))
def test_the_grid_finds_what_comparing_all_pairs_finds(seekers, others, distance):
    arrays = (np.array(points).reshape(-1, 3) for points in (seekers, others))
    found = sorted(zip(*pairs_within(*arrays, distance), strict=True))
    assert found == [
        (i, j)
        for i, a in enumerate(seekers)
        for j, b in enumerate(others)
        if math.dist(a[::2], b[::2]) <= distance
    ]
