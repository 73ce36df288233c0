"""What the senses remember between ticks. Times are on the clock of whoever perceives."""

from dataclasses import dataclass, field
from typing import Any

from daisy.protocol.columns import NEVER, Flags, Floats, Ints, Table, flags, floats, ints, vectors
from daisy.protocol.perception_tables import (
    NOBODY,
    ROUND,
    Facts,
    Lamps,
    Relations,
    Scenery,
    SenseSettings,
    Traits,
    Zones,
)

Topic = tuple[int, int, int]
"""An entry's sense, kind and subject. Nobody has two entries on one topic."""


@dataclass(eq=False)
class Perceivers(Traits, SenseSettings):
    """One row per NPC, target and Commander."""

    clock: Floats = floats()  # stops while it is paused
    position: Floats = vectors(NEVER)
    front: Floats = vectors()  # level, and of length 1
    is_tilted: Flags = flags()  # then its eye and its cone follow the next two, each of length 1
    ahead: Floats = vectors()
    up: Floats = vectors()
    velocity: Floats = vectors()
    speed: Floats = floats()
    placed_at: Floats = floats(NEVER)  # since when, on the world's clock,
    is_placed: Flags = flags()  # its position has been finite
    is_sensing: Flags = flags()  # a placed NPC that is awake and not paused
    light: Floats = floats(-1)  # on a target, as last told to Godot
    last_pace: Floats = floats()  # a target's speed on its own feet
    step_at: Floats = floats()  # the earliest time of its next footstep
    awareness: Ints = ints()
    calm_at: Floats = floats(NEVER)
    shout_at: Floats = floats()  # the earliest time of its next shout
    glanced_at: Floats = floats(-NEVER)  # on the world's clock, like the next
    kept_until: Floats = floats(-NEVER)  # when it may lose a tier that it no longer deserves
    look_interval: Floats = floats(ROUND)
    think_interval: Floats = floats()  # the least between thoughts without news; below 0, none


@dataclass(eq=False)
class Sightlines(Table):
    """Each observer's meter for each subject that it might see or has just seen."""

    observer: Ints = ints()  # sorted by this, and then by the next
    other: Ints = ints()  # the subject's row
    lives: Ints = ints()  # changes when either is replaced, and when the subject falls or gets up
    level: Floats = floats()
    at: Floats = floats()  # the time of that level, and of the last look
    rate: Floats = floats()  # per second since then; above 0 while the subject is seen
    view: Floats = floats()  # the share of the subject that is seen
    open: Floats = floats(-1)  # and that was in clear line, lit or not; below 0 if not known
    turn: Ints = ints()  # looks so far
    due_since: Floats = floats(NEVER)  # when it began to wait for rays
    stage: Ints = ints()  # 1 once noticed, 2 once certain
    entry: Ints = ints(NOBODY)  # its slot, while the stage is above 0
    seen_at: Floats = floats()
    position: Floats = vectors()  # of the subject then
    heading: Floats = vectors()


@dataclass(eq=False)
class Prospects(Table):
    """How a subject stands to an observer, leaving out light and cover."""

    observer: Ints = ints()
    other: Ints = ints()
    distance: Floats = floats()
    hazy_distance: Floats = floats()  # with fog counted in
    gain: Floats = floats()  # from angle, motion and visibility; 0 outside the cone
    stretch: Floats = floats()  # of the range, for keeping sight


@dataclass(eq=False)
class Looks(Prospects):
    """Those whose rays are in flight."""

    line: Ints = ints()  # its row in the page's sightlines
    at: Floats = floats()
    changed_at: Floats = floats()  # the best guess of when it came to be as the rays will show
    position: Floats = vectors()
    heading: Floats = vectors()
    light: Floats = floats()  # without lamps


@dataclass(eq=False)
class Beams(Table):
    """Lamplight whose ray is in flight."""

    other: Ints = ints()
    light: Floats = floats()


@dataclass
class Page:
    lines: Sightlines = field(default_factory=Sightlines.blank)
    looks: Looks = field(default_factory=Looks.blank)
    beams: Beams = field(default_factory=Beams.blank)
    is_waiting: bool = False  # for Godot's rays
    is_crowded: bool = False  # full looks at all its pairs would take more than one tick's rays
    rounds: int = 0  # of looking, so far
    looked_at: float = -NEVER  # on the world's clock, like the next
    review_at: float = NEVER  # when a meter next crosses a threshold
    is_shown: bool = False  # Godot holds meters of it


@dataclass(eq=False)
class Entries(Facts):
    """Everybody's knowledge. A slot is free while its `entry` is 0."""

    entry: Ints = ints()
    owner: Ints = ints()
    seen_at: Floats = floats(NEVER)
    in_sight: Flags = flags()
    alarm: Ints = ints()  # the awareness that it calls for, if its subject is hostile
    reporter: Ints = ints()
    report_at: Floats = floats(NEVER)
    noticed_at: Floats = floats(-NEVER)
    is_untold: Flags = flags()  # not reported since then
    shared_at: Floats = floats(-NEVER)  # its `seen_at` when the owner's Commander last learnt of it


@dataclass(eq=False)
class Hearings(Table):
    """Sounds on their way to listeners, oldest first."""

    ticket: Ints = ints()
    listener: Ints = ints()
    life: Ints = ints()
    kind: Ints = ints()
    subject: Ints = ints()
    faction: Ints = ints()
    alarming: Flags = flags()
    shouter: Ints = ints(NOBODY)  # the row of the ally whose report it carries
    origin: Floats = vectors()
    strength: Floats = floats()  # what zones leave of it
    radius: Floats = floats()  # for this listener's ears
    distance: Floats = floats()
    loudness: Floats = floats()  # through the walls
    made_at: Floats = floats()
    needs_way: Flags = flags()
    is_asked: Flags = flags()


def _empty(kind: type[Table]) -> Any:
    return field(default_factory=kind.blank)


@dataclass
class Senses:
    time: float = 0.0
    lag: float = 0.0  # added to that for whatever keeps a beat, so that a loaded game keeps its own
    timers_at: float = 0.0  # when memories, reports and awareness are next looked over
    are_timers_due: bool = False
    has_reports: bool = False  # some may be waiting
    last_number: int = 0  # of an entry or a ticket
    perceivers: Perceivers = _empty(Perceivers)
    scenery: Scenery = field(default_factory=lambda: Scenery.blank(1))
    zones: Zones = _empty(Zones)
    lamps: Lamps = _empty(Lamps)
    relations: Relations = _empty(Relations)
    pages: dict[int, Page] = field(default_factory=dict)
    entries: Entries = _empty(Entries)
    hearings: Hearings = _empty(Hearings)
    finders: dict[int, list[int]] = field(default_factory=dict)  # lives, by the fall they found
    slots: dict[int, dict[Topic, int]] = field(init=False)  # of entries, by owner

    def __post_init__(self) -> None:
        self.slots = {}
        used = self.entries.entry.nonzero()[0]
        for slot in used[self.entries.entry[used].argsort()].tolist():
            self.slots.setdefault(int(self.entries.owner[slot]), {})[self.topic_of(slot)] = slot

    def topic_of(self, slot: int) -> Topic:
        entries = self.entries
        return int(entries.sense[slot]), int(entries.kind[slot]), int(entries.subject[slot])
