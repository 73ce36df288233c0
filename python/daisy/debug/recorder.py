"""Keeps frames and replies: the last minutes in memory, a whole run in a file, or both."""

from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from daisy import __version__
from daisy.debug import recording_format
from daisy.debug.observer import Observer
from daisy.debug.recording_format import Kind
from daisy.decision.machines import _Machine
from daisy.protocol.constants import BINDING_SLOT, LOADING
from daisy.protocol.enums import Role
from daisy.protocol.frames import Frame
from daisy.scripting.host import ScriptHost
from daisy.scripting.library import Library
from daisy.simulation import Simulation

MOST_BYTES = 256 << 20
"""Maximum bytes of recording in memory.

With thousands of NPCs this limit is reached before the setting's number of minutes.
"""

MARK_GAP = 20.0
"""Game seconds between two snapshots in a long recording, from which a reader can go on."""

STRETCHES = 2
"""Number of stretches into which the last minutes are cut.

Each begins with a snapshot, and is dropped as a whole.
"""


@dataclass
class Stretch:
    start: bytes
    steps: list[tuple[Kind, bytes]] = field(default_factory=list)
    seconds: float = 0  # time in which any NPC was running, so that a pause does not count
    size: int = 0


class Recorder:
    def __init__(self, simulation: Simulation, observer: Observer) -> None:
        self.warnings: list[str] = []
        """Warnings for the user. Whoever shows them empties the list."""
        self._simulation, self._observer = simulation, observer
        self._seconds = 0.0
        self._stretches: deque[Stretch] = deque()
        self._file: BinaryIO | None = None
        self._revision = self._imported = 0  # of the library, as far as recorded
        self._retry_at = self._marked_at = 0.0

    @property
    def has_last_minutes(self) -> bool:
        return bool(self._stretches)

    def keep(self, seconds: float) -> None:
        self._seconds = seconds

    def stream(self, path: str, goes_on: bool) -> None:
        """Streams to that file from now on, or stops if the path is "".

        With `goes_on`, it continues the file after a lost server's part.
        """
        if self._file:
            self._file.close()
        self._file = None
        start = self._start() if path else None
        if start is None:
            return
        self._marked_at = self._simulation.world.senses.time
        try:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            end = _end_of(Path(path)) if goes_on else 0
            self._file = Path(path).open("r+b" if end else "wb", buffering=0)  # noqa: SIM115
            self._file.truncate(self._file.seek(end))
        except OSError as error:
            self._give_up(error)
        else:
            self._write(
                recording_format.header() * (not end) + recording_format.record(Kind.START, start)
            )

    def add_frame(self, frame: Frame, body: bytes) -> None:
        """Records a frame before its step, so that a file has the frame that took the server
        down."""
        if self._seconds:
            self._turn_over(frame)
        if self._file or self._seconds > STRETCHES * 4 * MARK_GAP:
            self._mark(frame)
        if self._stretches or self._file:
            self._add(Kind.FRAME, body)

    def add_reply(self, message: dict[str, Any]) -> None:
        if not (self._stretches or self._file):
            return
        kept, library = recording_format.digest(message), self._simulation.host.library
        if library.revision != self._revision:
            kept["texts"] = {
                path: library.texts[path] for path in library.imported[self._imported :]
            }
            kept["states"] = _states(library)
            self._revision, self._imported = library.revision, len(library.imported)
        self._add(Kind.REPLY, recording_format.pack(kept))

    def save(self, path: Path) -> None:
        """Saves the last minutes.

        Raises OSError, and then leaves any file of that name as it was.
        """
        self._simulation.host.execution.breadcrumb[BINDING_SLOT] = LOADING
        draft = path.with_name(path.name + ".part")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.write(
                    recording_format.header()
                    + recording_format.record(Kind.START, self._stretches[0].start)
                )
                for stretch in self._stretches:
                    file.writelines(recording_format.record(*step) for step in stretch.steps)
            draft.replace(path)
        finally:
            self._simulation.host.execution.breadcrumb[BINDING_SLOT] = 0
            if draft.is_file():
                draft.unlink()

    def _add(self, kind: Kind, body: bytes) -> None:
        if self._stretches:
            last = self._stretches[-1]
            last.steps.append((kind, body))
            last.size += len(body) + 128
        if self._file:
            self._write(recording_format.record(kind, body))

    def _turn_over(self, frame: Frame) -> None:
        world, stretches = self._simulation.world, self._stretches
        last = stretches[-1] if stretches else None
        if last and world.npcs.running.any():
            last.seconds += min(frame.dt, 1)
        has_room = last and last.size < MOST_BYTES / (STRETCHES + 1)
        if last and has_room and last.seconds < self._seconds / STRETCHES:
            return
        # Whatever a save chunk sets going is not all in a snapshot until the next frame is over.
        if world.senses.time < self._retry_at or (last and len(frame.chunks.kind)):
            return
        if start := self._start():
            stretches.append(Stretch(start, size=len(start)))
            while len(stretches) > STRETCHES + 1:
                stretches.popleft()
        else:
            self._retry_at = world.senses.time + self._seconds / STRETCHES
            if not has_room:
                stretches.clear()

    def _mark(self, frame: Frame) -> None:
        now = self._simulation.world.senses.time
        if now >= self._marked_at + MARK_GAP and not len(frame.chunks.kind):
            self._marked_at, warnings = now, len(self.warnings)
            if start := self._start():
                self._add(Kind.MARK, recording_format.MARK_TIME.pack(now) + start)
            del self.warnings[warnings:]  # without this mark, seeking only takes longer

    def _start(self) -> bytes | None:
        host = self._simulation.host
        host.execution.breadcrumb[BINDING_SLOT] = LOADING
        try:
            start = {
                "daisy": __version__,
                "time": host.world.senses.time,
                "layout": recording_format.layout(),
                "roster": _roster(host),
                "notes": self._observer.directory.notes(),
                "failures": list(self._observer.failures.items()),
                "states": _states(host.library),
                "snapshot": self._simulation.snapshot(),
            }
            return recording_format.pack(start)
        except (TypeError, ValueError, RecursionError) as error:
            self.warnings.append(f"a recording cannot begin at this moment. {error}")
            return None
        finally:
            host.execution.breadcrumb[BINDING_SLOT] = 0

    def _write(self, data: bytes) -> None:
        try:
            while self._file and data:
                data = data[self._file.write(data) :]
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        if self._file:
            self._file.close()
        self._file = None
        self.warnings.append(f"the recording has stopped: {error}. Choose another file.")


def _end_of(path: Path) -> int:
    """Returns the offset at which the file's last whole record ends, or 0."""
    if not path.is_file():
        return 0
    with path.open("rb") as file:
        return max((at + length for _, at, length, _ in recording_format.heads(file)), default=0)


def _roster(host: ScriptHost) -> list[list[Any]]:
    """Lists the characters, for readers that do not restore the snapshot."""
    perceivers, found = host.world.senses.perceivers, []
    for row in (perceivers.role != Role.NONE.value).nonzero()[0].tolist():
        activity = host.states[row].activity if row in host.states else ""
        place = perceivers.position[row].tolist()
        found.append([row, perceivers.subject[row], perceivers.role[row], place, activity])
    return found


def _states(library: Library) -> dict[str, str]:
    """The states of all machines, each as "first", "final" or "", for a report's warnings."""
    behaviours = [each.behaviour for each in library.definitions.values() if each.behaviour]
    machines = [node for each in behaviours for node in each.nodes if isinstance(node, _Machine)]
    found: dict[str, str] = {}
    for machine in machines:
        for index, state in enumerate(machine.states):
            is_final = state.final or len(machine.states) == 1
            kind = "final" if is_final else "first" * (index == 0)
            found[str(state.name)] = found.get(str(state.name)) or kind
    return found
