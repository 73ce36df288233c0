"""The core's only source of random numbers."""

from dataclasses import dataclass

import numpy as np

from daisy.protocol.columns import Floats

_STEP = 0x9E3779B97F4A7C15
_MIXERS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))
_MASK = (1 << 64) - 1


@dataclass
class Chance:
    """SplitMix64. Its state is one number, and its output does not change with numpy's version."""

    state: int = 0

    def one(self) -> float:
        """The same as `uniform(1)[0]`, and much faster."""
        bits = self.state = (self.state + _STEP) & _MASK
        for shift, factor in _MIXERS:
            bits = (bits ^ (bits >> shift)) * factor & _MASK
        return ((bits ^ (bits >> 31)) >> 11) / (1 << 53)

    def uniform(self, count: int) -> Floats:
        """Returns `count` numbers from 0 up to, but not including, 1."""
        bits = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(_STEP) + np.uint64(self.state)
        self.state = (self.state + count * _STEP) & _MASK
        for shift, factor in _MIXERS:
            bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
        result: Floats = ((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) / float(1 << 53)
        return result
