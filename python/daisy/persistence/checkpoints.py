"""Packs the parts in turn, between frames, for Godot to keep in case this server is lost."""

from daisy.persistence import parts
from daisy.persistence.save_service import Item, checkpoint
from daisy.scripting.host import ScriptHost

ROUND = 4.0
"""The most game seconds between two checkpoints of one part."""

PAUSE = 0.25
"""The most game seconds between one part and the next, so that a small game loses very little."""


class Checkpoints:
    def __init__(self) -> None:
        self._owed = 0.0
        self._next = 0

    def take(self, host: ScriptHost, rows: int, dt: float) -> list[Item]:
        count = parts.count_for(rows)
        self._owed = min(self._owed + dt * max(count / ROUND, 1 / PAUSE), count)
        items: list[Item] = []
        while self._owed >= 1:
            self._owed, self._next = self._owed - 1, (self._next + 1) % count
            items += checkpoint(host, self._next)
        return items
