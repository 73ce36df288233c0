"""Packs the parts in turn, between frames, for Godot to keep in case this server is lost.

Only the scripts that have changed since their last checkpoint are packed again.
"""

import numpy as np

from daisy.persistence import parts
from daisy.persistence.save_service import Item, checkpoint
from daisy.persistence.script_snapshots import Cache
from daisy.protocol.enums import Role
from daisy.scripting.host import ScriptHost

ROUND = 4.0
"""The most game seconds between two checkpoints of one part."""

PAUSE = 0.25
"""The most game seconds between one part and the next, so that a small game loses very little."""


class Checkpoints:
    def __init__(self) -> None:
        self._owed = 0.0
        self._last = 0
        self._cache: Cache = {}
        self._in_use = [0]  # the parts that had anyone in them at the last checkpoint

    def take(self, host: ScriptHost, rows: int, dt: float) -> list[Item]:
        count = len(self._in_use) if rows else 0
        self._owed = min(self._owed + dt * max(count / ROUND, 1 / PAUSE), count)
        if self._owed < 1:
            return []
        self._drop_changed(host)
        is_used = host.world.senses.perceivers.role[:rows] != Role.NONE.value
        counts = np.add.reduceat(is_used, np.arange(0, len(is_used), parts.ROWS))
        in_use = sorted({0, *counts.nonzero()[0].tolist()})
        # A part that has emptied is sent once more, to replace what Godot holds of it.
        numbers, self._in_use = sorted({*self._in_use} - {*in_use}), in_use
        while self._owed >= 1:
            self._owed -= 1
            self._last = next((each for each in in_use if each > self._last), 0)
            numbers.append(self._last)
        return [item for number in numbers for item in checkpoint(host, number, self._cache)]

    def _drop_changed(self, host: ScriptHost) -> None:
        schedule = host.schedule
        if schedule.have_all_changed:
            self._cache.clear()
        for row in schedule.changed:
            self._cache.pop(row, None)
            if state := host.states.get(row):  # an NPC's actions also write to its Commander
                self._cache.pop(state.commander, None)
        schedule.changed.clear()
        schedule.have_all_changed = False
