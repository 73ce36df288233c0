from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from daisy.world import proximity_grid

coordinates = st.integers(-40, 40).map(lambda value: value / 4)
crowds = st.lists(st.tuples(coordinates, coordinates, coordinates), max_size=20)


@given(crowds, crowds, st.lists(st.sampled_from([0.0, 0.3, 2.1, 7.7, 900.0]), min_size=1))
def test_comparing_all_pairs_gives_the_grid_s_pairs_in_its_order(seekers, others, distances):
    points = [np.array(each).reshape(-1, 3) for each in (seekers, others)]
    reach = np.resize(distances, len(seekers))
    direct = proximity_grid.pairs_within(*points, reach)
    with patch.object(proximity_grid, "_FEW_PAIRS", 0):
        assert np.array_equal(direct, proximity_grid.pairs_within(*points, reach))
