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

YOUNG = 10_000
"""New objects after which the young ones are collected. A battle's thoughts make some thousands in
a frame, and free them in the next."""

YOUNG_FRAMES = 32
"""Frames after which they are collected anyway, since a few of them may hold large arrays."""


class Collector:
    def __init__(self) -> None:
        gc.set_threshold(YOUNG, gc.get_threshold()[1], 1 << 30)
        self._frames = 0
        self._blocks = sys.getallocatedblocks()

    def after_frame(self) -> None:
        self._frames += 1
        if self._frames % YOUNG_FRAMES == 0:
            gc.collect(1)
        if self._frames % FRAMES == 0 and sys.getallocatedblocks() > self._blocks * GROWTH:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
