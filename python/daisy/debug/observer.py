"""What explanations need and the core does not keep: names, recent sounds, failed orders."""

from collections import deque
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from daisy.debug import why_stuck
from daisy.debug.why_stuck import Failure
from daisy.protocol.columns import Floats, Ints
from daisy.protocol.enums import Event
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.messages import DebugNote, MessageKind, NodeName
from daisy.protocol.perception_tables import Sounds
from daisy.scripting.host import ScriptHost
from daisy.world.game_senses import Candidates, LiveStimuli
from daisy.world.senses import Hearings

ECHO = 30.0
"""Seconds for which sounds can be asked about."""

MOST_HEARINGS = 50_000
"""Maximum number of hearings that are kept. In a din they cover less than `ECHO` seconds."""

MOST_TABLES = 256
"""Maximum number of tables that are kept of faded stimuli, and of judged ones."""

_FAILURES = frozenset(Event) - {Event.DONE, Event.REPATHED, Event.TURNING, Event.INTERACTING}


class Echo(NamedTuple):
    """What became of sounds in one frame. `ReplyBuilder` explains the lists."""

    time: float
    made: list[tuple[Sounds, Floats]]
    in_earshot: list[Hearings]
    settled: list[tuple[Hearings, Ints]]
    masked: list[tuple[Hearings, Ints]]
    size: int


@dataclass
class Directory:
    """The names that Godot has sent for people to read. It sends none until a tool is used."""

    names: dict[int, tuple[str, str]] = field(default_factory=dict)  # name and path, by subject
    subjects: dict[int, int] = field(default_factory=dict)  # by row
    rows: dict[int, int] = field(default_factory=dict)  # by subject
    factions: list[str] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)  # of sounds, objects and stimuli
    senses: list[str] = field(default_factory=list)  # the game's own
    floor: list[list[float]] = field(default_factory=list)  # polygons, as x, z, x, z and so on

    def read(self, kind: MessageKind, fields: dict[str, Any]) -> None:
        if kind is DebugNote.NAMES:
            for row, subject, name, path in map(NodeName._make, fields["names"]):
                if self.rows.get(old := self.subjects.get(row, 0)) == row:
                    del self.rows[old], self.names[old]
                self.subjects[row], self.rows[subject] = subject, row
                self.names[subject] = name, path
        elif kind is DebugNote.WORDS:
            self.factions, self.kinds = fields["factions"], fields["kinds"]
            self.senses = fields.get("senses", [])
        elif kind is DebugNote.FLOOR:
            self.floor = fields["polygons"]

    def notes(self) -> list[list[Any]]:
        """Returns the notes from which `read` builds the same directory again."""
        names = [[row, subject, *self.names[subject]] for subject, row in self.rows.items()]
        return [
            DebugNote.NAMES.make(names),
            DebugNote.WORDS.make(self.factions, self.kinds, self.senses),
            DebugNote.FLOOR.make(self.floor),
        ]

    def name(self, subject: int) -> str:
        """Godot sends the name of a character's body. An NPC that is its own body, and still has
        its class's name, is told apart by its parent's."""
        name, path = self.names.get(subject, ("someone", ""))
        return (
            "/".join(path.split("/")[-2:])
            if path and name in ("NPCEntity", "NPCEntity2D")
            else name
        )

    def kind(self, number: int) -> str:
        return self.kinds[number] if 0 <= number < len(self.kinds) else "sound"

    def faction(self, number: int) -> str:
        return self.factions[number] if 0 <= number < len(self.factions) else ""


@dataclass
class Observer:
    directory: Directory = field(default_factory=Directory)
    failures: dict[int, Failure] = field(default_factory=dict)  # the last of each row
    echoes: deque[Echo] = field(default_factory=deque)
    hearings: int = 0  # how many hearings the kept echoes hold
    faded: deque[LiveStimuli] = field(default_factory=lambda: deque(maxlen=MOST_TABLES))
    # Each table has the time on the stimuli's clock at which it was judged.
    judged: deque[tuple[float, Candidates]] = field(
        default_factory=lambda: deque(maxlen=MOST_TABLES)
    )

    def read(self, host: ScriptHost, kind: MessageKind, fields: dict[str, Any]) -> None:
        """Takes in one of Godot's debug notes, before the frame's step."""
        if kind is DebugNote.STUCK:
            row, order, reason, obstacle = fields.values()
            if 0 <= row < len(host.world.npcs):
                known = self.failures.get(row)
                self.failures[row] = why_stuck.confirm(host, row, known, order, reason, obstacle)
        else:
            self.directory.read(kind, fields)

    def watch(self, host: ScriptHost, frame: Frame, reply: Reply) -> None:
        """Records the frame's sounds, stimuli and failures, after its step."""
        events, out = reply.events, host.reply_builder
        if len(events.row):
            for index, event in enumerate(events.event.tolist()):
                if event in _FAILURES:
                    row = int(events.row[index])
                    self.failures[row] = why_stuck.examine(host, frame, row, Event(event))
        if out.faded is not None:
            self.faded.append(out.faded)
        if out.judged:
            self.judged.append((host.world.senses.game.clock, Candidates.joined(out.judged)))
        if out.made or out.settled:
            now = host.world.senses.time
            tables = [*out.in_earshot, *(table for table, _ in out.settled)]
            size = 16 + sum(len(table.ticket) for table in tables)
            self.echoes.append(Echo(now, out.made, out.in_earshot, out.settled, out.masked, size))
            self.hearings += size
            while self.echoes[0].time < now - ECHO or (
                self.hearings > MOST_HEARINGS and self.echoes[0].time < now - 1
            ):
                self.hearings -= self.echoes.popleft().size

    def copy(self) -> Self:
        directory = Directory()
        for kind, fields in map(DebugNote.read, self.directory.notes()):
            directory.read(kind, fields)
        kept = {name: getattr(self, name).copy() for name in ("echoes", "faded", "judged")}
        return replace(self, directory=directory, failures=dict(self.failures), **kept)
