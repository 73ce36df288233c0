"""What happened in a recording, read from its frames and replies. No script is run for this."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from daisy.debug.observer import Directory
from daisy.decision.runner import Decision
from daisy.perception.registry import SENSES, Sense, game_sense
from daisy.playback import RecordingError, recording
from daisy.playback.recording import Recording
from daisy.protocol import wire
from daisy.protocol.enums import Awareness, Change, Condition, Role
from daisy.protocol.frames import Frame
from daisy.protocol.messages import DebugNote, NodeName, ToAddon, read_debug
from daisy.protocol.script_tables import read_json
from daisy.protocol.stimulus_tables import FIRST_GAME_SENSE

Point = tuple[float, float]
"""A point seen from above: its x and z."""

STRIDE = 0.25
"""Metres between the points of a trail."""

LEAP = 25.0
"""Metres in one step at which a trail breaks off."""


class Moment(NamedTuple):
    time: float
    kind: str  # sighting, sound, stuck, failure, awareness, announcement or fall
    text: str
    at: Point | None = None  # of the character
    there: Point | None = None  # of what it noticed


@dataclass
class Character:
    subject: int
    role: int = Role.NONE
    name: str = "someone"
    path: str = ""
    arrives: float = math.inf
    leaves: float = math.inf
    condition: int = Condition.AWAKE
    trails: list[list[Point]] = field(default_factory=list)
    activities: list[tuple[float, str]] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)

    @property
    def place(self) -> Point | None:
        return self.trails[-1][-1] if self.trails else None

    def spans(self, end: float) -> list[tuple[float, float, str]]:
        """Each activity, with when it began and ended."""
        ends = [time for time, _ in self.activities[1:]] + [min(self.leaves, end)]
        pairs = zip(self.activities, ends, strict=False)
        return [(since, until, text) for (since, text), until in pairs if text and until > since]


@dataclass
class Story:
    begins: float
    ends: float
    characters: dict[int, Character] = field(default_factory=dict)
    floor: list[list[float]] = field(default_factory=list)
    states: dict[str, str] = field(default_factory=dict)  # of machines: "first", "final" or ""

    @property
    def npcs(self) -> list[Character]:
        return [each for each in self.characters.values() if each.role == Role.NPC]

    def find(self, name: str, time: float | None = None) -> Character:
        """Finds a character by its name or the end of its path.

        Among several, it takes one that is there at `time`.
        """
        everyone = [each for each in self.characters.values() if each.role != Role.COMMANDER]
        found = [each for each in everyone if f"/{each.path}".endswith(f"/{name}")]
        if len(found) > 1 and time is not None:
            found = [each for each in found if each.arrives <= time <= each.leaves] or found
        if len(found) == 1:
            return found[0]
        if found:
            paths = ", ".join(each.path for each in found[:10])
            raise RecordingError(f"Several are named {name}. Give more of the path: {paths}.")
        names = sorted({each.name for each in everyone})
        more = f" and {len(names) - 20} more" * (len(names) > 20)
        raise RecordingError(
            f"Nobody is named {name}. There are: {', '.join(names[:20])}{more}. "
            f"If {name} is in the scene, it has no DaisyTarget and cannot be noticed. "
            "Add one under it."
        )


def read(source: Recording) -> Story:
    story = Story(source.begins, source.ends)
    for part in source.parts:
        reader = _Reader(story, part.start, part.steps[0].time)
        for step, body, reply in source.read(part):
            reader.time = step.time
            reader.take_frame(wire.decode_frame(body, is_recorded=True))
            reader.take_reply(reply or {})
    return story


class _Reader:
    def __init__(self, story: Story, start: dict[str, Any], time: float) -> None:
        self.time, self._story, self._layout = time, story, start["layout"]
        self._directory = Directory()
        self._characters: dict[int, Character] = {}  # by row
        self._places = np.zeros((0, 2))  # by row, where its trail ends
        story.states |= start["states"]
        for row, subject, role, position, activity in start["roster"]:
            self._enter(row, subject, role)
            self._move(np.array([row]), np.array([position]))
            self._act(self._characters[row], activity)
        for message in start["notes"]:
            self._take_note(message)

    def take_frame(self, frame: Frame) -> None:
        for row in frame.gone.row.tolist():
            if gone := self._characters.pop(row, None):
                gone.leaves = self.time
        traits = frame.traits
        columns = traits.row, traits.subject, traits.role, traits.condition
        for row, subject, role, condition in zip(*(c.tolist() for c in columns), strict=True):
            character = self._enter(row, subject, role)
            if condition != character.condition:
                character.condition = condition
                self._note(row, "fall", f"is {Condition(condition).name.lower()}")
        self._move(frame.transforms.row, frame.transforms.position)
        self._move(frame.poses.row[frame.poses.far], frame.poses.position[frame.poses.far])
        for message in frame.questions.decode():
            self._take_note(message)

    def take_reply(self, reply: dict[str, Any]) -> None:
        self._story.states |= reply.get("states", {})
        for kind, fields in map(ToAddon.read, read_json(reply.get("messages", b"[]"))):
            if character := self._characters.get(row := fields["row"]):
                if kind is ToAddon.ACTIVITY:
                    self._act(character, fields["name"])
                elif kind is ToAddon.DECISION:
                    said = fields["by"], fields["choice"], fields["reason"]
                    rejected = tuple((name, why) for name, why in fields["rejected"])
                    character.decisions.append(Decision(self.time, *said, rejected))
                elif kind is ToAddon.FAILED:
                    self._note(row, "failure", fields["text"])
                elif kind is ToAddon.ANNOUNCE:
                    self._note(row, "announcement", fields["name"])
        if "knowledge" in reply:
            self._take_knowledge(recording.table(self._layout, "knowledge", reply["knowledge"]))
        if "alert_levels" in reply:
            alert_levels = recording.table(self._layout, "alert_levels", reply["alert_levels"])
            for row, level in zip(
                alert_levels.row.tolist(), alert_levels.awareness.tolist(), strict=True
            ):
                self._note(row, "awareness", Awareness(level).name.lower())

    def _take_note(self, message: list[Any]) -> None:
        kind, fields = read_debug(message)
        self._directory.read(kind, fields)
        if kind is DebugNote.NAMES:
            for _, subject, _, path in map(NodeName._make, fields["names"]):
                character = self._story.characters.setdefault(subject, Character(subject))
                character.name, character.path = self._directory.name(subject), path
        elif kind is DebugNote.FLOOR:
            self._story.floor = fields["polygons"] or self._story.floor
        elif kind is DebugNote.STUCK:
            obstacle = f" by {fields['obstacle']}" if fields["obstacle"] else ""
            self._note(fields["row"], "stuck", fields["reason"] + obstacle)

    def _take_knowledge(self, table: Any) -> None:
        for index in ((table.news == Change.NOTICED) & (table.reporter == 0)).nonzero()[0].tolist():
            subject = table.subject.item(index)
            sense = self._sense_of(table.sense.item(index), subject)
            other = self._story.characters.get(subject, Character(0)).name
            wording = (not table.certain[index] and sense.uncertain_wording) or sense.wording
            text = wording.format(subject=other, kind=self._directory.kind(table.kind.item(index)))
            x, _, z = table.position[index].tolist()
            kind = "sighting" if sense.is_visual else "sound"
            self._note(table.row.item(index), kind, text, (x, z))

    def _sense_of(self, number: int, subject: int) -> Sense:
        if number < FIRST_GAME_SENSE:
            return SENSES.all[number]
        names = self._directory.senses[number - FIRST_GAME_SENSE :] or ["a sense of the game's"]
        return game_sense(number, names[0], identifies_source=subject != 0, is_trail=False)

    def _enter(self, row: int, subject: int, role: int) -> Character:
        character = self._story.characters.setdefault(subject, Character(subject))
        # A target on an NPC only makes that NPC's footsteps.
        if character.role == Role.NPC and role == Role.TARGET:
            character = Character(0)
        elif self._characters.get(row) is not character:
            character.role, character.leaves = role, math.inf
            character.arrives = min(character.arrives, self.time)
        if row >= len(self._places):
            self._places = np.concatenate([self._places, np.zeros((row + 64, 2))])
        if self._characters.get(row) is not character:
            self._characters[row], self._places[row] = character, 1e9
        return character

    def _move(self, rows: Any, positions: Any) -> None:
        is_real = (rows < len(self._places)) & np.isfinite(positions).all(axis=1)
        rows, flat = rows[is_real], positions[is_real][:, ::2]
        metres = np.hypot(*(flat - self._places[rows]).T)
        moved = metres >= STRIDE
        self._places[rows[moved]] = flat[moved]
        columns = rows[moved].tolist(), flat[moved].tolist(), metres[moved].tolist()
        for row, (x, z), stride in zip(*columns, strict=True):
            if character := self._characters.get(row):
                character.trails += [[]] * (stride > LEAP)
                character.trails[-1].append((x, z))

    def _act(self, character: Character, activity: str) -> None:
        if activity != (character.activities[-1][1] if character.activities else ""):
            character.activities.append((self.time, activity))

    def _note(self, row: int, kind: str, text: str, there: Point | None = None) -> None:
        if character := self._characters.get(row):
            character.moments.append(Moment(self.time, kind, text, character.place, there))
