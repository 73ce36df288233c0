"""Keeps Python's full collections out of the game's ticks, unless memory really is growing.

A full collection visits every script's objects, which takes a tenth of a second at 10,000 NPCs.
Python starts one by the count of objects that have lived a while, even if nearly all of them have
been freed since.
"""

import gc
import sys

FRAMES = 256
"""Frames between two checks of the memory in use."""

GROWTH = 2.0


class Collector:
    def __init__(self) -> None:
        young, middle, _ = gc.get_threshold()
        gc.set_threshold(young, middle, 1 << 30)
        self._frames = 0
        self._blocks = sys.getallocatedblocks()

    def after_frame(self) -> None:
        self._frames += 1
        if self._frames % FRAMES == 0 and sys.getallocatedblocks() > self._blocks * GROWTH:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
