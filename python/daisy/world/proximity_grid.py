"""Finds the points that are near each other without comparing all pairs."""

import numpy as np

from daisy.protocol.columns import Floats, Ints

_STRIDE = 1 << 31
_FARTHEST = 1e9  # cells from the origin
_MOST_STRIPS = 64  # the most strips of cells that one seeker searches
_FEW_PAIRS = 512  # up to this many, comparing them all is faster than the grid


def pairs_within(seekers: Floats, others: Floats, distance: float | Floats) -> tuple[Ints, Ints]:
    """Indices of the pairs within `distance` across the ground, in the order of the seekers.

    Each seeker may have its own distance. The points must be finite.
    """
    if not (len(seekers) and len(others)):
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    reach = np.full(len(seekers), distance, np.float64)
    x, z = seekers[:, 0].astype(np.float64), seekers[:, 2].astype(np.float64)
    other_x, other_z = others[:, 0].astype(np.float64), others[:, 2].astype(np.float64)
    if len(seekers) * len(others) <= _FEW_PAIRS:
        across, along = x[:, None] - other_x, z[:, None] - other_z
        is_near = across * across + along * along <= (reach * reach)[:, None]
        first, second = is_near.nonzero()
        if len(first) < 2 or (first[1:] != first[:-1]).all():
            return first, second
        # A seeker's pairs come in the grid's order, which decides who gets which random number.
        order = _cells(other_x, other_z, _cell_size(reach)).argsort(kind="stable")
        first, place = is_near[:, order].nonzero()
        return first, order[place]
    size = _cell_size(reach)
    cells = _cells(other_x, other_z, size)
    order = cells.argsort(kind="stable")
    cells = cells[order]
    # A strip of cells along z is a run in the sorted order too.
    west = _cell(x - reach, size)
    seeker, strip = _spread(west, _cell(x + reach, size) - west + 1)
    strip *= _STRIDE
    starts = cells.searchsorted(strip + _cell(z - reach, size)[seeker])
    ends = cells.searchsorted(strip + _cell(z + reach, size)[seeker], side="right")
    run, place = _spread(starts, ends - starts)
    first, second = seeker[run], order[place]
    across, along = x[first] - other_x[second], z[first] - other_z[second]
    near = (across * across + along * along <= (reach * reach)[first]).nonzero()[0]
    return first[near], second[near]


def _cell_size(reach: Floats) -> float:
    return max(float(reach.mean()) / 2, float(reach.max()) * 2 / _MOST_STRIPS, 0.01)


def _cells(x: Floats, z: Floats, size: float) -> Ints:
    return _cell(x, size) * _STRIDE + _cell(z, size)


def _cell(coordinates: Floats, size: float) -> Ints:
    cells = np.maximum(np.minimum(np.floor(coordinates / size), _FARTHEST), -_FARTHEST)
    result: Ints = cells.astype(np.int64)
    return result


def _spread(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """For ranges laid end to end: which range each element is in, and its value."""
    which = np.arange(len(starts)).repeat(counts)
    return which, (starts + counts - counts.cumsum())[which] + np.arange(len(which))
