"""Runs the core on recorded frames."""

from typing import Any

from daisy.debug.observer import Observer
from daisy.debug.why_stuck import Failure
from daisy.playback import first_release
from daisy.playback.sources import Sources
from daisy.protocol import wire
from daisy.protocol.frames import Reply
from daisy.protocol.messages import DebugNote, read_debug
from daisy.simulation import Simulation


class Player:
    def __init__(self, snapshot: dict[str, Any], observer: Observer, sources: Sources) -> None:
        self.simulation = Simulation.restore(sources.amend_snapshot(snapshot))
        self.host, self.observer, self._sources = self.simulation.host, observer, sources

    @classmethod
    def at_start(cls, start: dict[str, Any], sources: Sources) -> "Player":
        observer = Observer()
        for kind, fields in map(DebugNote.read, start["notes"]):
            observer.directory.read(kind, fields)
        observer.failures = {row: Failure(*each) for row, each in start.get("failures", ())}
        player = cls(start["snapshot"], observer, sources)
        if start["daisy"] == "0.1.0":
            first_release.adopt(player.host)
        return player

    def step(self, body: bytes, recorded: dict[str, Any] | None) -> Reply:
        """Plays one frame.

        `recorded` is the reply's digest, which has the modules that were imported meanwhile.
        """
        frame = wire.decode_frame(body, is_recorded=True)
        self._sources.amend_frame(frame)
        if recorded and "texts" in recorded:
            for path, text in self._sources.amend_texts(recorded["texts"]).items():
                self.host.library.texts.setdefault(path, text)
        for note in map(read_debug, frame.questions.decode()):
            self.observer.read(self.host, *note)
        reply = self.simulation.step(frame)
        self.observer.watch(self.host, frame, reply)
        return reply
