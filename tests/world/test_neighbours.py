import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from daisy.world.proximity_grid import pairs_within

coordinates = st.integers(-40, 40).map(lambda value: value / 4)
crowds = st.lists(st.tuples(coordinates, coordinates, coordinates), max_size=25)


@given(crowds, crowds, st.lists(st.sampled_from([0.0, 0.3, 2.1, 7.7, 900.0]), min_size=1))
def test_the_grid_finds_what_comparing_all_pairs_finds(seekers, others, distances):
    reach = np.resize(distances, len(seekers))
    arrays = (np.array(points).reshape(-1, 3) for points in (seekers, others))
    found = sorted(zip(*pairs_within(*arrays, reach), strict=True))
    assert found == [
        (i, j)
        for i, a in enumerate(seekers)
        for j, b in enumerate(others)
        if math.dist(a[::2], b[::2]) <= reach[i]
    ]
