"""The walkable floor around a point, as a graph of cells. It is made from a navmesh's triangles.

A node is the connected floor within one square cell, so a cell has two nodes where a thin wall
parts it or one storey lies above another. Nodes are joined only where triangles are, so no doorway
is too narrow to show, and no wall too thin.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from daisy.protocol.columns import NEVER, Flags, Floats, Ints

CELLS_PER_RADIUS = 16
"""A cell is 1 m wide, or wider if a radius would have more cells than this."""

_VOXEL = np.array([0.25, 0.6, 0.25])
"""Metres. Two triangles are joined where their edges pass through the same voxel."""

_SHIFT = np.array([0.0137, 0.2291, 0.0173])  # keeps edges with round coordinates off voxels' faces
_EDGE_STEP = 0.2  # metres between two samples of an edge
_LINK_REACH = 1.5  # cells from a link's end within which it is joined to the floor
_WIDE = 1 << 12  # exceeds every index of a voxel or a cell


@dataclass(frozen=True, eq=False)
class FloorGraph:
    cell: float  # metres
    centres: Floats
    nooks: Floats  # for each node, its point that lies deepest in a corner or nearest to a wall
    neighbours: Ints  # by node, padded with the node itself
    lengths: Floats  # metres to each of those

    def __len__(self) -> int:
        return len(self.centres)

    @property
    def degrees(self) -> Ints:
        """The number of each node's neighbours, which is 8 on open floor."""
        counts: Ints = (self.lengths > 0).sum(axis=1)
        return counts

    def nearest(self, point: Sequence[float], among: Ints | None = None) -> int:
        """Height counts double, so that the storey is the right one."""
        nodes = np.arange(len(self)) if among is None else among
        offsets = (self.centres[nodes] - np.array(point)) * (1, 2, 1)
        return int(nodes[(offsets * offsets).sum(axis=1).argmin()])

    def distances(
        self, sources: Sequence[int], most: float = NEVER, blocked: Flags | None = None
    ) -> Floats:
        """Metres of path to each node from the nearest source. Beyond `most` they may be NEVER."""
        metres = np.full(len(self), NEVER)
        metres[list(sources)] = 0
        lengths = (
            self.lengths if blocked is None else np.where(blocked[:, None], NEVER, self.lengths)
        )
        while True:
            shorter = (metres[self.neighbours] + lengths).min(axis=1)
            if not (shorter < np.minimum(metres, most)).any():
                return metres
            metres = shorter

    def parents(self, metres: Floats) -> Ints:
        """For each node, the next one on its shortest path to the source of those `distances`."""
        ways = np.where(self.lengths > 0, metres[self.neighbours] + self.lengths, NEVER)
        own = np.arange(len(self))
        has_parent = (metres > 0) & (metres < NEVER)
        return np.where(has_parent, self.neighbours[own, ways.argmin(axis=1)], own)

    def blurred(self, values: Floats) -> Floats:
        """Each node's value plus those of its neighbours, over 9."""
        total: Floats = values + (values[self.neighbours] * (self.lengths > 0)).sum(axis=1)
        return total / 9


def build(
    triangles: Floats, links: Floats, centre: Sequence[float], radius: float
) -> FloorGraph | None:
    """Returns the floor within `radius` of `centre`, or None if there is none.

    `triangles` has three corners in each row, and `links` the two ends of a navigation link.
    """
    middle = np.array(centre, np.float64)
    voxels_per_cell = max(math.ceil(radius / CELLS_PER_RADIUS / _VOXEL[0]), 4)
    cell = voxels_per_cell * float(_VOXEL[0])
    corners = triangles - middle + _SHIFT
    on_edges, inside = _edge_samples(corners, radius), _inner_samples(corners, radius, cell)
    owners, points = (np.concatenate(pair) for pair in zip(on_edges, inside, strict=True))
    if not len(points):
        return None
    voxels = np.floor(points / _VOXEL).astype(np.int64).clip(1 - _WIDE // 2, _WIDE // 2 - 2)
    voxels += _WIDE // 2 // voxels_per_cell * voxels_per_cell
    cells = voxels[:, 0] // voxels_per_cell * _WIDE + voxels[:, 2] // voxels_per_cell
    # A piece is the part of one triangle within one cell.
    pieces, piece_of = np.unique(owners * _WIDE**2 + cells, return_inverse=True)
    node_of_piece = _merge(piece_of, voxels @ (_WIDE**2, _WIDE, 1))
    node_of, count = node_of_piece[piece_of], int(node_of_piece.max()) + 1
    sums = np.stack([np.bincount(node_of, points[:, axis], count) for axis in range(3)], axis=1)
    centres: Floats = sums.astype(np.float64) / np.bincount(node_of)[:, None]
    node_cells = np.zeros(count, np.int64)
    node_cells[node_of] = cells
    sides = _both_ways(_side_by_side(pieces, node_of_piece))
    nooks = _deepest(points.astype(np.float64), node_of, centres, _away_from(sides, node_cells))
    leaps = _link_ends(links - middle + _SHIFT, centres, cell)
    pairs = _both_ways(np.concatenate([sides, _diagonals(sides, node_cells), leaps]))
    neighbours = _padded(pairs, count)
    lengths = np.linalg.norm(centres[neighbours] - centres[:, None], axis=2)
    lengths = np.where(neighbours == np.arange(count)[:, None], 0, np.maximum(lengths, 0.01))
    return FloorGraph(cell, centres + middle - _SHIFT, nooks + middle - _SHIFT, neighbours, lengths)


def _counted(counts: Ints) -> tuple[Ints, Ints]:
    """Each index as often as its count says, and which of its repeats each is."""
    index = np.arange(len(counts)).repeat(counts)
    return index, np.arange(len(index)) - (counts.cumsum() - counts)[index]


def _edge_samples(corners: Floats, radius: float) -> tuple[Ints, Floats]:
    """Points along the edges' parts within the radius, each with the index of its triangle."""
    starts = corners.reshape(-1, 3)
    ways = np.roll(corners, -1, axis=1).reshape(-1, 3) - starts
    squared = np.maximum(ways[:, 0] ** 2 + ways[:, 2] ** 2, 1e-12)
    closest = -(starts[:, 0] * ways[:, 0] + starts[:, 2] * ways[:, 2]) / squared
    missed_by = starts + ways * closest[:, None]
    half = np.sqrt(np.maximum(radius**2 - missed_by[:, 0] ** 2 - missed_by[:, 2] ** 2, 0) / squared)
    first, last = (closest - half).clip(0, 1), (closest + half).clip(0, 1)
    steps = np.ceil((last - first) * np.sqrt(squared) / _EDGE_STEP).astype(np.int64)
    edge, step = _counted(steps + (steps > 0))
    shares = first[edge] + (last - first)[edge] * step / steps[edge]
    return edge // 3, starts[edge] + ways[edge] * shares[:, None]


def _inner_samples(corners: Floats, radius: float, cell: float) -> tuple[Ints, Floats]:
    """The cells' middles that lie on a triangle, each with the index of that triangle."""
    flat = corners[:, :, ::2]
    low, high = (
        np.floor(bound.clip(-radius, radius) / cell).astype(np.int64)
        for bound in (flat.min(axis=1), flat.max(axis=1))
    )
    sizes = high - low + 1
    owner, at = _counted(sizes[:, 0] * sizes[:, 1])
    spots = (low[owner] + np.stack(np.divmod(at, sizes[owner, 1]), axis=1) + 0.5) * cell
    offsets = flat[owner] - spots[:, None]
    second, third = np.roll(offsets, -1, axis=1), np.roll(offsets, -2, axis=1)
    areas = second[:, :, 0] * third[:, :, 1] - second[:, :, 1] * third[:, :, 0]
    is_on = ((areas > 0).all(axis=1) | (areas < 0).all(axis=1)) & (np.hypot(*spots.T) <= radius)
    shares = areas[is_on] / areas[is_on].sum(axis=1, keepdims=True)
    return owner[is_on], (corners[owner[is_on]] * shares[:, :, None]).sum(axis=1)


def _merge(piece_of: Ints, voxel_keys: Ints) -> Ints:
    """Numbers the nodes. Pieces belong to one node if they have samples in the same voxel."""
    voxel_of = np.unique(voxel_keys, return_inverse=True)[1]
    labels = np.arange(int(piece_of.max()) + 1)
    while True:
        least = np.full(int(voxel_of.max()) + 1, len(labels))
        np.minimum.at(least, voxel_of, labels[piece_of])
        merged = labels.copy()
        np.minimum.at(merged, piece_of, least[voxel_of])
        if np.array_equal(merged, labels):
            return np.unique(labels, return_inverse=True)[1]
        labels = merged[merged]


def _side_by_side(pieces: Ints, node_of_piece: Ints) -> Ints:
    """The pairs of nodes that have pieces of one triangle in cells that share a side."""
    pairs = []
    for step in (1, _WIDE):
        at = np.minimum(pieces.searchsorted(pieces + step), len(pieces) - 1)
        exists = pieces[at] == pieces + step
        pairs.append(np.stack([node_of_piece[exists], node_of_piece[at[exists]]], axis=1))
    return np.concatenate(pairs)


def _diagonals(sides: Ints, cells: Ints) -> Ints:
    beside = _padded(sides, len(cells))
    first, second = np.repeat(sides[:, 0], beside.shape[1]), beside[sides[:, 1]].ravel()
    is_diagonal = np.isin(np.abs(cells[first] - cells[second]), (_WIDE - 1, _WIDE + 1))
    return np.stack([first[is_diagonal], second[is_diagonal]], axis=1)


def _link_ends(links: Floats, centres: Floats, cell: float) -> Ints:
    gaps = np.linalg.norm(links[:, :, None] - centres, axis=3)
    ends: Ints = gaps.argmin(axis=2)[(gaps.min(axis=2) <= _LINK_REACH * cell).all(axis=1)]
    return ends


def _both_ways(pairs: Ints) -> Ints:
    """Sorts the pairs and their reverses, without repeats."""
    keys = np.unique(np.concatenate([pairs @ (1 << 32, 1), pairs @ (1, 1 << 32)]))
    return np.stack(np.divmod(keys, 1 << 32), axis=1)


def _padded(pairs: Ints, count: int) -> Ints:
    """Each node's partners in sorted pairs. Each row ends with at least one of the node itself."""
    degrees = np.bincount(pairs[:, 0], minlength=count)
    table = np.arange(count)[:, None].repeat(int(degrees.max()) + 1, axis=1)
    table[_counted(degrees)] = pairs[:, 1]
    return table


def _away_from(sides: Ints, cells: Ints) -> Floats:
    """For each node, the direction in which it has no neighbours, or zero."""
    away = np.zeros((len(cells), 3))
    steps = cells[sides[:, 0]] - cells[sides[:, 1]]
    np.add.at(away, (sides[:, 0], np.where(np.abs(steps) == 1, 2, 0)), np.sign(steps))
    return np.sign(away)


def _deepest(points: Floats, node_of: Ints, centres: Floats, away: Floats) -> Floats:
    offsets = points - centres[node_of]
    depth = (offsets * away[node_of]).sum(axis=1) - 0.3 * np.linalg.norm(offsets, axis=1)
    order = np.lexsort((-depth, node_of))
    deepest: Floats = points[order[node_of[order].searchsorted(np.arange(len(centres)))]]
    return deepest
