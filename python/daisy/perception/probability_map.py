"""Where a lost quarry may be. It is worked out from clues and looks, and never from the quarry.

There is one guess for each node of the floor: that the quarry is making for that place by the
shortest way, and will hide there. A guess is under way until the quarry can have arrived. A look
lowers the weight of each guess that is in view, and the weights are not scaled up again, so their
sum is the chance that the quarry is still to be found.
"""

from collections.abc import Sequence

import numpy as np

from daisy.protocol.columns import NEVER, Flags, Floats, Ints
from daisy.world.floor_graph import FloorGraph

HEADING_BIAS = 0.5
"""The share by which places ahead of the quarry are likelier, and places behind it less so."""

NOOK_BIAS = 4.0
"""How much likelier than open floor a place is that has no neighbours. A corner has three."""

STAYED = 0.1
"""The chance that the quarry has stayed right by the clue."""

LONGEST_WAY = 2.5
"""The longest path to a hiding place, in radii of the search."""

KEPT_UNDER_WAY = 0.5
"""The share of a guess that survives any look while it is under way. The quarry may be faster or
slower than is assumed."""

DOUBT_TIME = 90.0
"""Seconds in which most of a cleared place's weight comes back, as the quarry may slip in later."""

CLUE_SPREAD = 3.0
"""Metres of path within which a new clue makes places likelier."""


class ProbabilityMap:
    """`reach`, in all methods, is the metres that the quarry can have gone since the clue."""

    def __init__(
        self, floor: FloorGraph, origin: int, heading: Sequence[float], radius: float
    ) -> None:
        self.floor, self.origin = floor, origin
        self.metres = floor.distances([origin])
        self.parents = floor.parents(self.metres)
        self.prior = self._weigh(np.array(heading), radius)
        self.weights: Floats = self.prior.copy()
        self.has_arrived: Flags = np.zeros(len(floor), np.bool_)  # by a clue, whatever the reach

    @property
    def remaining(self) -> float:
        return float(self.weights.sum())

    def density(self, reach: float) -> Floats:
        """The chance for each node that the quarry is there now."""
        return np.bincount(self._places(reach), self.weights, len(self.floor)).astype(np.float64)

    def clear(self, reach: float, nodes: Ints, chances: Floats) -> None:
        """Takes in a look, which would have found the quarry at each node with that chance."""
        missed = np.ones(len(self.floor))
        missed[nodes] = 1 - chances
        places = self._places(reach)
        least = KEPT_UNDER_WAY * self.prior * (places != np.arange(len(places)))
        self._store(np.maximum(self.weights * missed[places], np.minimum(least, self.weights)))

    def rule_out(self, node: int, metres: float) -> None:
        """Drops the places around a node that the searchers cannot get to."""
        self._store(self.weights * (self.floor.distances([node], metres) > metres))

    def doubt(self, seconds: float, watched: Ints) -> None:
        """Gives cleared places some weight back, but for those that the quarry could not slip into
        without crossing a searcher's line of sight."""
        lost = np.maximum(self.prior - self.weights, 0)
        lost[watched] = 0
        self._store(self.weights + lost * min(seconds / DOUBT_TIME, 1))

    def sharpen(self, point: Sequence[float], trust: float) -> None:
        """Takes in a new clue, which is the quarry's with the chance `trust`."""
        node = self.floor.nearest(point, (self.metres < NEVER).nonzero()[0])
        if np.linalg.norm(self.floor.centres[node] - point) <= CLUE_SPREAD:
            near = np.maximum(1 - self.floor.distances([node], CLUE_SPREAD) / CLUE_SPREAD, 0)
            self.has_arrived = self.has_arrived | (near > 0)
            self._store(self.weights * (1 - trust) + near / near.sum() * trust)

    def flow(self, amounts: Floats) -> Floats:
        """For each node, the sum of the amounts whose shortest ways lead through it."""
        total, moving = np.zeros(len(amounts)), amounts * (self.metres < NEVER)
        while moving.any():
            total += moving
            passed_on = np.bincount(self.parents, moving * (self.metres > 0), len(amounts))
            moving = passed_on.astype(np.float64)
        return total

    def _store(self, weights: Floats) -> None:
        self.weights = weights.astype(np.float32)

    def _places(self, reach: float) -> Ints:
        """The node at which each guess has the quarry now."""
        places = np.arange(len(self.floor))
        ahead = ((self.metres > reach) & (self.metres < NEVER) & ~self.has_arrived).nonzero()[0]
        while len(ahead):
            places[ahead] = self.parents[places[ahead]]
            ahead = ahead[self.metres[places[ahead]] > reach]
        return places

    def _weigh(self, heading: Floats, radius: float) -> Floats:
        offsets = (self.floor.centres - self.floor.centres[self.origin]) * (1, 0, 1)
        straight = np.linalg.norm(offsets, axis=1)
        weights = 1 + HEADING_BIAS * (offsets @ heading) / np.maximum(straight, 0.01)
        is_at_rim = straight > radius - 1.5 * self.floor.cell  # there the map ends, not the floor
        enclosure = np.maximum(1 - self.floor.degrees / 8, 0) * ~is_at_rim
        weights *= (1 + (NOOK_BIAS - 1) * enclosure) * np.exp(-self.metres / (2 * radius))
        weights *= self.metres <= LONGEST_WAY * radius
        near = np.maximum(1 - self.metres / CLUE_SPREAD, 0) ** 2
        weights = (1 - STAYED) * weights / weights.sum() + STAYED * near / near.sum()
        prior: Floats = weights.astype(np.float32)
        return prior
