"""The core as it stood at any moment of a recording."""

import bisect
import math
from contextlib import suppress
from typing import NamedTuple

from daisy.debug import recording_format
from daisy.debug.observer import ECHO, Observer
from daisy.debug.tracing import Tracer
from daisy.playback.player import Player
from daisy.playback.recording import Part, Recording, Span
from daisy.playback.sources import Sources

MOST_MARKS = 100
LEAST_GAP = 2.0
"""Seconds between two marks."""

RUN_UP = 1.0
"""Seconds that are played before the wanted moment, for the statuses of trees."""


MEMORY = ECHO + RUN_UP
"""The same after a mark of the file's. It lacks the sounds that explanations look back on."""


class Mark(NamedTuple):
    played: int  # steps of its part
    time: float
    snapshot: bytes
    observer: Observer
    stored: Span | None = None  # for a mark of the file's, which has no snapshot or observer here


class Scrubber:
    """Seeks in a recording.

    It leaves marks as it plays, so that going back costs only a few seconds of the run.
    """

    def __init__(self, recording: Recording, sources: Sources, leaves_marks: bool = True) -> None:
        self.tracer = Tracer()
        self.tick = 0
        self._recording, self._sources = recording, sources
        self._gap = max((recording.ends - recording.begins) / MOST_MARKS, LEAST_GAP)
        self._leaves_marks = leaves_marks
        self._marks: dict[int, list[Mark]] = {}  # by the id of their part
        self._part: Part | None = None
        self._player: Player | None = None
        self._played = self._traced = 0
        self._is_whole_at = -math.inf  # from when the player has all the sounds to look back on

    def has_all_sounds(self, time: float) -> bool:
        """Whether the last seek, to that time, has played all that explanations look back on."""
        return self._is_whole_at <= time

    def seek(self, time: float, chosen: int = 0, looks_back: bool = True) -> Player:
        """Returns a player just after the last frame up to that time.

        The NPC `chosen` is traced. Unless it `looks_back`, the player may lack older sounds.
        """
        parts = self._recording.parts
        part = next((each for each in parts[::-1] if each.steps[0].time <= time), parts[0])
        count = max(bisect.bisect(part.steps, time + 1e-6, key=lambda step: step.time), 1)
        marks = self._marks.setdefault(id(part), [])
        mark = next((each for each in marks[::-1] if each.time <= time - RUN_UP), None)
        since = time - (MEMORY if looks_back else RUN_UP)
        stored = next((each for each in part.marks[::-1] if each[1] <= since), None)
        if stored and not (mark and mark.played >= stored[0]):
            mark = Mark(stored[0], stored[1], b"", Observer(), stored[2])
        can_go_on = part is self._part and chosen == self._traced
        if not (
            self._player and can_go_on and (mark.played if mark else 0) <= self._played <= count
        ):
            self._player = self._restore(part, mark)
            self._is_whole_at = mark.time + ECHO if mark and mark.stored else -math.inf
            self._part, self._played, self._traced = part, mark.played if mark else 0, chosen
        player = self._player
        steps = self._recording.read(part, self._played)
        for _, (step, body, recorded) in zip(range(count - self._played), steps, strict=False):
            npc = player.host.by_subject.get(chosen)
            self.tracer.follow([npc._runner] if npc else [])
            if recorded:
                player.step(body, recorded)
            self._played += 1
            due = max((marks or part.steps[:1])[-1].time + self._gap, self._is_whole_at)
            if self._leaves_marks and step.time >= due:
                with suppress(TypeError, ValueError):  # a memo that is not plain
                    snapshot = recording_format.pack(player.simulation.snapshot())
                    marks.append(Mark(self._played, step.time, snapshot, player.observer.copy()))
        self.tick = part.steps[count - 1].tick
        return player

    def _restore(self, part: Part, mark: Mark | None) -> Player:
        if mark is None:
            return Player.at_start(part.start, self._sources)
        if mark.stored:
            return Player.at_start(self._recording.read_mark(mark.stored), self._sources)
        return Player(recording_format.unpack(mark.snapshot), mark.observer.copy(), self._sources)
