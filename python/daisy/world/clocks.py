"""Each row has clocks of its own, which stand still while it is paused."""

import numpy as np

from daisy.protocol.columns import Flags, Floats
from daisy.protocol.frames import Frame


def advance(clocks: Floats, running: Flags, frame: Frame) -> None:
    """Adds the part of the frame's step for which each row ran. No clock ever goes back.

    `running` is as the previous frame left it.
    """
    rows, seconds = frame.clock_corrections.row, frame.clock_corrections.seconds
    if len(rows):
        steps = np.where(running, frame.dt, 0.0)
        steps[rows] = np.clip(steps[rows] + seconds, 0, frame.dt)
        clocks += steps
    else:
        np.add(clocks, frame.dt, out=clocks, where=running)
