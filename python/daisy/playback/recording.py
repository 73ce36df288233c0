"""A recording's file, read up to its end or its first damaged record."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from typing import Any, BinaryIO, NamedTuple

import msgpack
import numpy as np

from daisy.debug import recording_format
from daisy.debug.recording_format import MARK_TIME, Kind
from daisy.persistence.legacy import recordings as old_recordings
from daisy.playback import RecordingError

Span = tuple[int, int]
"""Where a record's body begins, and its length."""

DAMAGE = (ValueError, TypeError, LookupError, AttributeError, OverflowError)
"""The errors that contents may raise if they pass their checksum and still make no sense."""


class Step(NamedTuple):
    time: float
    tick: int
    frame: Span
    reply: Span | None  # None if the server or the game ended first


@dataclass
class Part:
    """The stretch of a recording that one server made."""

    start: dict[str, Any]
    steps: list[Step] = field(default_factory=list)
    # Its snapshots: the number of steps before each, its time, and its body.
    marks: list[tuple[int, float, Span]] = field(default_factory=list)


class Recording:
    def __init__(self, path: Path, since: float = -math.inf, until: float = math.inf) -> None:
        """Reads at least the stretch between the two times, and as little else as it can."""
        self.path = path
        self.parts: list[Part] = []
        self.is_cut = False
        """True if something follows the last record that could be read."""
        with self.open() as file:
            version = _read_version(path, file.read(recording_format.HEADER.size))
            self._is_old = version <= old_recordings.LAST_VERSION
            self._index(file, since, until)
        self.parts = [part for part in self.parts if any(step.reply for step in part.steps)]
        if not self.parts:
            raise RecordingError(f"{path} ends before its first tick. Record again.")
        self.begins, self.ends = self.parts[0].steps[0].time, self.parts[-1].steps[-1].time

    def open(self) -> BinaryIO:
        try:
            return self.path.open("rb")
        except OSError as error:
            raise RecordingError(f"{self.path} cannot be read: {error.strerror}.") from error

    def read(self, part: Part, first: int = 0) -> Iterator[tuple[Step, bytes, Any]]:
        """Yields each step with its packed frame and its reply's digest or None, in today's
        format."""
        with self.open() as file:
            for step in part.steps[first:]:
                reply = step.reply and recording_format.unpack(_body(file, step.reply))
                frame = _body(file, step.frame)
                if self._is_old:
                    frame = old_recordings.upgrade_frame(frame)
                    reply = reply and old_recordings.upgrade_reply(reply)
                yield step, frame, reply

    def describe_cut(self) -> str:
        return f"{self.path} is cut off or damaged after {self.ends:.2f} s."

    def read_mark(self, span: Span) -> dict[str, Any]:
        """Returns a mark in the form of a part's start."""
        with self.open() as file:
            return dict(recording_format.unpack(_body(file, span)[MARK_TIME.size :]))

    def _index(self, file: BinaryIO, since: float, until: float) -> None:
        end, time = recording_format.HEADER.size, 0.0
        heads = list(recording_format.heads(file))
        for kind, at, length, crc in heads[_find_mark(file, heads, since) :]:
            if time > until and kind != Kind.REPLY:
                return
            body = _body(file, (at, length))
            if zlib.crc32(body) != crc:
                break
            try:
                if kind == Kind.MARK and self.parts:
                    part = self.parts[-1]
                    part.marks.append((len(part.steps), time, (at, length)))
                elif kind in (Kind.START, Kind.MARK):
                    start = recording_format.unpack(body[MARK_TIME.size * (kind == Kind.MARK) :])
                    start = old_recordings.upgrade_start(start) if self._is_old else start
                    self.parts.append(Part(start))
                    time = float(self.parts[-1].start["time"])
                elif kind == Kind.FRAME:
                    frame = msgpack.unpackb(body)
                    time += frame["dt"]
                    self.parts[-1].steps.append(
                        Step(time, frame.get("tick", 0), (at, length), None)
                    )
                else:
                    steps = self.parts[-1].steps
                    steps[-1] = steps[-1]._replace(reply=(at, length))
            except DAMAGE:
                break
            end = at + length
        self.is_cut = end < file.seek(0, 2)


def table(layout: dict[str, Any], name: str, data: bytes) -> SimpleNamespace:
    """Decodes one table of a reply, by the layout of the Daisy that made it."""
    kinds = [
        (column, np.dtype((kind, (width,)) if width else kind))
        for column, kind, width in layout[name]
    ]
    rows, at, columns = len(data) // sum(kind.itemsize for _, kind in kinds), 0, {}
    for column, kind in kinds:
        columns[column] = np.frombuffer(data, kind, rows, at)
        at += rows * kind.itemsize
    return SimpleNamespace(**columns)


def _find_mark(file: BinaryIO, heads: list[tuple[int, int, int, int]], time: float) -> int:
    """The index of the last mark up to that time, or 0."""
    found = 0
    for index, (kind, at, length, _) in enumerate(heads):
        if kind == Kind.MARK and length >= MARK_TIME.size:
            if not MARK_TIME.unpack(_body(file, (at, MARK_TIME.size)))[0] <= time:
                break
            found = index
    return found


def _body(file: BinaryIO, span: Span) -> bytes:
    file.seek(span[0])
    return file.read(span[1])


def _read_version(path: Path, header: bytes) -> int:
    if not header:
        raise RecordingError(f"{path} is empty. Record again.")
    if not recording_format.MAGIC.startswith(header[: len(recording_format.MAGIC)]):
        raise RecordingError(
            f"{path} is not a Daisy recording. Those end in {recording_format.SUFFIX}."
        )
    version = (
        recording_format.HEADER.unpack(header)[1]
        if len(header) == recording_format.HEADER.size
        else 0
    )
    if version > recording_format.VERSION:
        raise RecordingError(
            f"{path} has format version {version}, "
            f"and this Daisy reads up to {recording_format.VERSION}. "
            "Upgrade Daisy."
        )
    return version
