"""The tables of frames and replies that serve the senses. `frames.py` has the conventions.

Targets and Commanders have rows too. A `life` is a number that is never used twice: a row gets a
new one with each owner, and at its owner's death. A `subject` is Godot's id of a node, and outlasts
rows and lives. Rows are sensed for in pages, so that a crowd's work is spread over ticks.

In the addon, `perception/` fills the frame's tables.
"""

from dataclasses import dataclass

from daisy.protocol.columns import Flags, Floats, Ints, Table, flags, floats, ints, vectors
from daisy.protocol.enums import Tier
from daisy.protocol.profile import SenseSettings as SenseSettings

PAGE = 2048
"""Rows in a page, which is the unit in which sensing is spread over ticks."""

ROUND = 0.1
"""Seconds between two rounds of sensing for one page."""

EYE = 0.93
"""The height of the eyes and ears, as a share of the character's height."""

NOBODY = -1


@dataclass(eq=False)
class Traits(Table):
    """What a character or a Commander is, and how it appears to others."""

    life: Ints = ints()
    subject: Ints = ints()
    role: Ints = ints()
    faction: Ints = ints()
    commander: Ints = ints(NOBODY)  # the Commander's row
    condition: Ints = ints()
    fall: Ints = ints()  # never used twice; the same for as long as it lies there
    running: Flags = flags()  # not paused
    tier: Ints = ints(Tier.HIGH)
    importance: Ints = ints()
    height: Floats = floats()  # as it stands or crouches now
    radius: Floats = floats()
    visibility: Floats = floats()  # with crouching counted in
    own_light: Floats = floats()  # what the game has set; below 0 if nothing
    health: Floats = floats()
    threat: Floats = floats()
    walk_noise: Floats = floats()  # the radii of a target's footsteps
    run_noise: Floats = floats()
    run_from: Floats = floats()  # the speed at which it counts as running


@dataclass(eq=False)
class TraitChanges(Traits):
    """The rows that are new or have changed."""

    row: Ints = ints()
    settings_row: Ints = ints()  # a row of the frame's `sense_settings`


@dataclass(eq=False)
class ShownTraits(Table):
    """The characters whose `traits` have changed. See `perception/trait_sets.py`."""

    row: Ints = ints()
    trait_set: Ints = ints()


@dataclass(eq=False)
class Removed(Table):
    """Bodies that were freed or got up, so that nobody need remember having found them."""

    fall: Ints = ints()


@dataclass(eq=False)
class Scenery(Table):
    """One row, when anything has changed. The frame's zones, lamps and relations replace all."""

    light: Floats = floats(1)
    wall_factor: Floats = floats(0.5)
    alarming_shouts: Flags = flags()
    alarming_footsteps: Flags = flags()
    most_lines: Ints = ints(1)  # sound lines that may be in flight
    most_ways: Ints = ints(1)  # searches for a way round that may be in flight
    pixels_per_metre: Floats = floats()  # of a 2D game, for explanations; 0 in 3D


@dataclass(eq=False)
class Zones(Table):
    centre: Floats = vectors()
    # The dot products with an offset from the centre lie between -1 and 1 inside the box.
    x: Floats = vectors()
    y: Floats = vectors()
    z: Floats = vectors()
    extent: Floats = floats()  # from the centre to the farthest corner
    light: Floats = floats()
    brightens: Flags = flags()
    fog: Floats = floats()
    sound: Floats = floats()


@dataclass(eq=False)
class Lamps(Table):
    position: Floats = vectors()
    direction: Floats = vectors()
    reach: Floats = floats()
    energy: Floats = floats()
    decay: Floats = floats()
    angle: Floats = floats()  # degrees from a spot light's axis to its rim; 0 for an omni light
    rim_decay: Floats = floats()


@dataclass(eq=False)
class Relations(Table):
    """How one faction regards another, where that is not the default. Sorted by the two."""

    faction: Ints = ints()
    other: Ints = ints()
    relation: Ints = ints()


@dataclass(eq=False)
class Pages(Table):
    page: Ints = ints()


@dataclass(eq=False)
class Rounds(Pages):
    """The pages whose turn it is to look. The frame's `transforms` lists their rows, less
    those that are far: their `poses` say where they are."""

    quota: Ints = ints()  # rays that Godot can cast for it before its next turn
    plenty: Ints = ints()  # rays that Godot can cast in one tick


@dataclass(eq=False)
class Transforms(Table):
    row: Ints = ints()
    position: Floats = vectors()  # not finite for whatever can neither sense nor be sensed
    back: Floats = vectors()  # its +Z, of any length


@dataclass(eq=False)
class Tilts(Table):
    """The characters in `transforms` that are not upright. Both axes may be of any length."""

    row: Ints = ints()
    back: Floats = vectors()  # its +Z
    up: Floats = vectors()  # its +Y


@dataclass(eq=False)
class Shifts(Table):
    """Navigation regions that have moved since the last round, each as a box like a zone's."""

    centre: Floats = vectors()
    x: Floats = vectors()
    y: Floats = vectors()
    z: Floats = vectors()
    # Where the centre is now, and where the world's three axes have turned to with it.
    new_centre: Floats = vectors()
    new_x: Floats = vectors()
    new_y: Floats = vectors()
    new_z: Floats = vectors()


@dataclass(eq=False)
class Carried(Table):
    """Targets in `transforms` that stand on something that moves."""

    row: Ints = ints()
    velocity: Floats = vectors()


@dataclass(eq=False)
class Noises(Table):
    position: Floats = vectors()
    radius: Floats = floats()
    kind: Ints = ints()


@dataclass(eq=False)
class Sounds(Noises):
    alarming: Flags = flags()
    subject: Ints = ints()  # who made it, or 0
    faction: Ints = ints(NOBODY)  # the maker's faction, if the maker is alive


@dataclass(eq=False)
class Facts(Table):
    """What an entry says. The addon's `DaisyKnowledge` explains each column."""

    sense: Ints = ints()  # its number in `perception/registry.py`
    kind: Ints = ints()
    subject: Ints = ints()  # for a sound, only what tells it from other sounds
    faction: Ints = ints(NOBODY)
    position: Floats = vectors()
    heading: Floats = vectors()
    confidence: Floats = floats()  # when it was last perceived
    certain: Flags = flags()
    health: Floats = floats(1)
    threat: Floats = floats()
    amount: Floats = floats()
    trait_set: Ints = ints()  # see `perception/trait_sets.py`


@dataclass(eq=False)
class Planted(Table):
    """What game code has told NPCs that they perceive. A row may be listed many times."""

    row: Ints = ints()
    sense: Ints = ints()
    kind: Ints = ints()
    subject: Ints = ints()
    faction: Ints = ints(NOBODY)
    position: Floats = vectors()  # not finite for damage from nowhere
    here: Floats = vectors()  # where the NPC stood
    heading: Floats = vectors()
    health: Floats = floats(1)
    threat: Floats = floats()
    amount: Floats = floats()
    alarming: Flags = flags()


@dataclass(eq=False)
class Calls(Table):
    """NPCs on which the game has called `report()`."""

    row: Ints = ints()
    life: Ints = ints()


@dataclass(eq=False)
class Casts(Pages):
    """Batches of rays.

    Each takes the next `count` rows of the reply's `rays`, or of the frame's `hits`.
    """

    count: Ints = ints()


@dataclass(eq=False)
class Lines(Table):
    start: Floats = vectors()
    end: Floats = vectors()


@dataclass(eq=False)
class Rays(Lines):
    # A spot check: if this ray is blocked (for a number above 0) or clear (below 0), that many
    # rays after it count as the same and are not cast.
    vouches: Ints = ints()


@dataclass(eq=False)
class Hits(Table):
    blocked: Flags = flags()


@dataclass(eq=False)
class SoundLines(Lines):
    """Lines from a sound to an ear."""

    ticket: Ints = ints()
    most: Ints = ints()  # walls that are worth counting


@dataclass(eq=False)
class Walls(Table):
    ticket: Ints = ints()
    walls: Ints = ints()


@dataclass(eq=False)
class Ways(Walls):
    """The way along the navmesh from a sound to an ear."""

    length: Floats = floats()  # not finite if there is none


@dataclass(eq=False)
class Knowledge(Facts):
    row: Ints = ints()
    life: Ints = ints()
    entry: Ints = ints()  # never used twice
    news: Ints = ints()
    age: Floats = floats()
    in_sight: Flags = flags()
    reporter: Ints = ints()  # the subject of the NPC that told of it, or 0
    topic: Ints = ints()  # the same for all entries on one sense, kind and subject
    is_pooled: Flags = flags()  # a Commander holds it for its whole squad
    outranks_reports: Flags = flags()  # a later entry of the pool does not replace it


@dataclass(eq=False)
class AlertLevels(Table):
    row: Ints = ints()
    life: Ints = ints()
    awareness: Ints = ints()


@dataclass(eq=False)
class HeadTurns(Table):
    """NPCs that have begun to turn their heads. Each turns at its profile's speed."""

    row: Ints = ints()
    life: Ints = ints()
    angle: Floats = floats()  # where the turn ends, in degrees to the left of the body's front


@dataclass(eq=False)
class Meters(Table):
    """With `watched`, the entries that are in sight: all there are for the reply's `pages`."""

    row: Ints = ints()  # sorted
    life: Ints = ints()
    subject: Ints = ints()
    level: Floats = floats()
    rate: Floats = floats()  # per second
    view: Floats = floats()  # the share of the subject that is seen


@dataclass(eq=False)
class Exposures(Table):
    """Targets whose light has changed."""

    row: Ints = ints()
    life: Ints = ints()
    light: Floats = floats()
