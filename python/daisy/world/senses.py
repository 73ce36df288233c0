"""What the senses remember between ticks. Times are on the perceiver's own clock."""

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
from daisy.world.game_senses import GameSenses
from daisy.world.objects import ObjectState

Topic = tuple[int, int, int]
"""An entry's sense, kind and subject. Nobody has two entries on one topic."""


@dataclass(eq=False)
class Perceivers(Traits, SenseSettings):
    """One row per NPC, target and Commander."""

    clock: Floats = floats()  # stops while it is paused
    position: Floats = vectors(NEVER)
    front: Floats = vectors()  # the horizontal direction that it faces, of length 1
    is_tilted: Flags = flags()  # if so, its eye and cone follow the unit vectors `ahead` and `up`
    ahead: Floats = vectors()
    up: Floats = vectors()
    velocity: Floats = vectors()
    speed: Floats = floats()
    placed_at: Floats = floats(NEVER)  # when `is_placed` became true, on the world's clock
    is_placed: Flags = flags()  # its position is finite
    is_sensing: Flags = flags()  # a placed NPC that is awake and not paused
    light: Floats = floats(-1)  # the light on a target, as last sent to Godot
    last_pace: Floats = floats()  # a target's last speed, less that of what it stands on
    step_at: Floats = floats()  # the earliest time of its next footstep
    awareness: Ints = ints()
    calm_at: Floats = floats(NEVER)  # when its awareness next falls by one step
    shout_at: Floats = floats()  # the earliest time of its next shout
    synced_at: Floats = floats(-NEVER)  # when its transform last came, on the world's clock
    kept_until: Floats = floats(-NEVER)  # when it may drop to a lower tier, on the world's clock
    look_interval: Floats = floats(ROUND)
    think_interval: Floats = floats()  # least seconds between polls; below 0 if it never polls
    trait_set: Ints = ints()  # the traits that it shows now
    look_angle: Floats = floats()  # degrees that its head is turned to the left of `front`
    look_goal: Floats = floats()  # the angle that Godot was last told to turn the head to
    look_point: Floats = vectors(NEVER)  # what a script has it look at, if that is finite
    glance_angle: Floats = floats()  # degrees that it glances to each side while it walks
    glance_phase: Floats = floats()  # seconds by which its glances are ahead of its clock
    watchful_until: Floats = floats()
    watchful_gain: Floats = floats()  # the factor on its detection meters until then
    swamped_until: Floats = floats()  # until when it has more news than it can attend to
    # The last sound by an NPC that it attended to while swamped. See `perception/attention.py`.
    masking_kind: Ints = ints()
    masking_distance: Floats = floats()
    masking_until: Floats = floats()


@dataclass(eq=False)
class Sightlines(Table):
    """Each observer's meter for each subject that it might see or has just seen."""

    observer: Ints = ints()  # the lines are sorted by this, and then by `other`
    other: Ints = ints()  # the subject's row
    lives: Ints = ints()  # changes when either is replaced, and when the subject falls or gets up
    level: Floats = floats()
    at: Floats = floats()  # the time of `level`, which is that of the last look
    rate: Floats = floats()  # change per second since `at`; above 0 while the subject is seen
    view: Floats = floats()  # the share of the subject that is seen
    open: Floats = floats(-1)  # the share that was in clear line, lit or not; below 0 if unknown
    turn: Ints = ints()  # the number of looks so far
    due_since: Floats = floats(NEVER)  # when it began to wait for rays
    stage: Ints = ints()  # 1 once noticed, 2 once certain
    entry: Ints = ints(NOBODY)  # the slot of its entry, while the stage is above 0
    seen_at: Floats = floats()
    position: Floats = vectors()  # the subject's position at `seen_at`
    heading: Floats = vectors()
    trait_set: Ints = ints()


@dataclass(eq=False)
class SightPairs(Table):
    """Pairs of observer and subject, with what decides sight apart from light and cover."""

    observer: Ints = ints()
    other: Ints = ints()
    distance: Floats = floats()
    hazy_distance: Floats = floats()  # the distance plus the metres that fog adds
    gain: Floats = (
        floats()
    )  # the meter's factor for angle, motion and visibility; 0 outside the cone
    stretch: Floats = floats()  # the factor on the range, which is longer once noticed


@dataclass(eq=False)
class Looks(SightPairs):
    """The pairs whose rays Godot is casting."""

    line: Ints = ints()  # its row in the page's sightlines
    at: Floats = floats()
    changed_at: Floats = floats()  # the estimated time of any change that the rays will show
    position: Floats = vectors()
    heading: Floats = vectors()
    light: Floats = floats()  # the light on the subject, without lamps
    trait_set: Ints = ints()


@dataclass(eq=False)
class Beams(Table):
    """Lamplight that falls on a subject unless Godot finds its ray blocked."""

    other: Ints = ints()
    light: Floats = floats()


@dataclass
class Page:
    """The state of sight for the observers in one page of rows."""

    lines: Sightlines = field(default_factory=Sightlines.blank)
    looks: Looks = field(default_factory=Looks.blank)
    beams: Beams = field(default_factory=Beams.blank)
    is_waiting: bool = False  # Godot is casting its rays
    is_crowded: bool = False  # full looks at all its pairs would take more than one tick's rays
    rounds: int = 0  # the number of rounds so far
    looked_at: float = -NEVER  # the time of its last round, on the world's clock
    review_at: float = NEVER  # when a meter next crosses a threshold, on the world's clock
    is_shown: bool = False  # Godot holds some of its meters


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
    is_untold: Flags = flags()  # it has not been reported since `noticed_at`
    shared_at: Floats = floats(-NEVER)  # its `seen_at` when the owner's Commander last learnt of it
    is_pooled: Flags = flags()  # its owner is a Commander, and holds it for the whole squad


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
    strength: Floats = floats()  # the share of the sound that zones leave
    radius: Floats = floats()  # the sound's radius times the listener's `hearing`
    distance: Floats = floats()
    loudness: Floats = floats()  # its loudness through the walls
    made_at: Floats = floats()
    needs_way: Flags = flags()
    is_asked: Flags = flags()


def _empty(kind: type[Table]) -> Any:
    return field(default_factory=kind.blank)


@dataclass
class Senses:
    time: float = 0.0
    lag: float = 0.0  # added to `time` for periodic work, so that a loaded game keeps its phase
    timers_at: float = 0.0  # when memories, reports and awareness are next checked
    are_timers_due: bool = False
    attention_at: float = 0.0  # when attention is next reviewed
    has_reports: bool = False  # some reports may be waiting
    last_number: int = 0  # the last number given to an entry or a ticket
    perceivers: Perceivers = _empty(Perceivers)
    scenery: Scenery = field(default_factory=lambda: Scenery.blank(1))
    zones: Zones = _empty(Zones)
    lamps: Lamps = _empty(Lamps)
    relations: Relations = _empty(Relations)
    pages: dict[int, Page] = field(default_factory=dict)
    entries: Entries = _empty(Entries)
    hearings: Hearings = _empty(Hearings)
    # By a body's `fall`, the lives of the NPCs that have found it.
    finders: dict[int, list[int]] = field(default_factory=dict)
    trait_sets: list[str] = field(default_factory=lambda: [""])  # the text of each, by number
    objects: ObjectState = field(default_factory=ObjectState)
    game: GameSenses = field(default_factory=GameSenses)
    slots: dict[int, dict[Topic, int]] = field(init=False)  # the rows of `entries`, by owner

    def __post_init__(self) -> None:
        self.slots = {}
        used = self.entries.entry.nonzero()[0]
        for slot in used[self.entries.entry[used].argsort()].tolist():
            self.slots.setdefault(int(self.entries.owner[slot]), {})[self.topic_of(slot)] = slot

    def topic_of(self, slot: int) -> Topic:
        entries = self.entries
        return int(entries.sense[slot]), int(entries.kind[slot]), int(entries.subject[slot])
