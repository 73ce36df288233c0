"""When each script next thinks. `scheduler.py` runs those that are due."""

import numpy as np

from daisy.protocol.columns import NEVER
from daisy.world.senses import Senses


class Schedule:
    """The arrays are indexed by row, and their times are on that row's own clock."""

    def __init__(self, senses: Senses) -> None:
        self._senses = senses
        self.quota = 1  # the most scripts that think in one tick
        self.has_backlog = False  # more were due than that in the last tick
        # The rows whose scripts may have changed since a checkpoint last looked, or all of them.
        self.changed: set[int] = set()
        self.have_all_changed = True
        self.wake_at = np.zeros(0)  # when a script must think, because of news or a timer
        self.poll_at = np.zeros(0)  # when a script thinks if nothing has woken it

    def wake(self, row: int, after: float = 0) -> None:
        """Has the row's script think within `after` seconds."""
        self.changed.add(row)
        self.wake_at[row] = min(self.wake_at[row], self._senses.perceivers.clock[row] + after)

    def make_room(self, rows: int) -> None:
        if rows > len(self.wake_at):
            more = np.full(rows - len(self.wake_at), NEVER)
            self.wake_at = np.append(self.wake_at, more)
            self.poll_at = np.append(self.poll_at, more)
