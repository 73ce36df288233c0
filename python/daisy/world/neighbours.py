"""Finding who is near whom without comparing all pairs."""

import numpy as np

from daisy.world.columns import Floats, Ints

_STRIDE = 1 << 31


def pairs_within(seekers: Floats, others: Floats, distance: float) -> tuple[Ints, Ints]:
    """Indices of the pairs within `distance` across the ground. The points must be finite."""
    cells = _cells(others, distance)
    order = np.argsort(cells, kind="stable")
    cells = cells[order]
    # Three cells in a row along z are neighbours in the sorted order too.
    middles = (_cells(seekers, distance)[:, None] + np.array([-1, 0, 1]) * _STRIDE).ravel()
    starts = np.searchsorted(cells, middles - 1)
    counts = np.searchsorted(cells, middles + 1, side="right") - starts
    first = np.repeat(np.arange(len(middles)) // 3, counts)
    within = np.arange(len(first)) - np.repeat(np.cumsum(counts) - counts, counts)
    second = order[np.repeat(starts, counts) + within]
    offsets = seekers[first] - others[second]
    near = np.hypot(offsets[:, 0], offsets[:, 2]) <= distance
    return first[near], second[near]


def _cells(points: Floats, size: float) -> Ints:
    grid = np.floor(points.astype(np.float64) / size).clip(-1e9, 1e9).astype(np.int64)
    return grid[:, 0] * _STRIDE + grid[:, 2]
