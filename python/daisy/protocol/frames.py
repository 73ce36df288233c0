"""The frame that Godot sends each tick, and the reply that it gets.

Tables are sparse: they list only the NPCs that changed or are due, each at most once. `row` is the
NPC's place in the core's columns. Godot hands rows out and reuses them, so anything that is
answered later also carries a number that is never used twice (an order id, a trip, a ticket).

The tables of orders and motion are here, and the others in the modules named `*_tables.py`.
The addon's `layouts.gd` is generated from `Frame` and `Reply`, and its `schema.gd` has each
constant of these modules that has a docstring.
"""

from dataclasses import dataclass, field
from typing import Any

from daisy.protocol import (
    combat_tables,
    crowd_tables,
    door_tables,
    kit_tables,
    lod_tables,
    object_tables,
    perception_tables,
    script_tables,
    stimulus_tables,
)
from daisy.protocol.columns import Flags, Floats, Ints, Table, flags, floats, ints, vectors
from daisy.protocol.influence_tables import Influences
from daisy.protocol.profile import MovementSettings as MovementSettings

MAX_ROWS = 1 << 20
MOST_ORDER_KINDS = 64

KEEP_ROUTE = -1
"""A motion with this count keeps its route, and changes only its speed."""


@dataclass(eq=False)
class Gone(Table):
    """NPCs that left the tree. Applied first, so a row can be reused in the same frame."""

    row: Ints = ints()


@dataclass(eq=False)
class Hurt(Table):
    """NPCs that have taken damage."""

    row: Ints = ints()


@dataclass(eq=False)
class ClockCorrections(Table):
    """Rows that were paused or resumed part of the way through the frame's step."""

    row: Ints = ints()
    seconds: Floats = floats()  # to add to the row's clocks, on top of the step


@dataclass(eq=False)
class Settings(MovementSettings):
    """NPCs that are new or were tuned."""

    row: Ints = ints()
    paused: Flags = flags()  # or dead


@dataclass(eq=False)
class Orders(Table):
    """The order that each listed NPC has now. Those replaced between two frames never travel."""

    row: Ints = ints()
    order: Ints = ints()
    trip: Ints = ints()  # shared by moving orders that replace each other without a halt
    kind: Ints = ints()
    pace: Ints = ints()
    stance: Ints = ints()
    nearest: Flags = flags()  # end at the nearest point if the goal is out of reach
    goal: Floats = vectors()
    arrival: Floats = floats()  # metres; 0 stands for the profile's setting
    girth: Floats = floats()  # the radius of the character that stands at the goal, or 0
    offset: Floats = floats()  # metres from the target to a follower's place or a stand point
    seconds: Floats = floats()  # the length of a wait or a channel
    spent: Floats = floats()  # how much of `seconds` has passed
    ticket: Ints = ints()  # of the early query that Godot has begun for it, or 0


@dataclass(eq=False)
class Poses(Table):
    """Where NPCs stand. Each reports a few times a second, or if it is far after each stride, and
    at once when a route ends."""

    row: Ints = ints()
    position: Floats = vectors()  # not finite for a free row, or an NPC without a body
    route: Ints = ints()  # the ticket of the route it walks
    cursor: Ints = ints()  # the waypoint it is heading for; their count once it is at the end
    ahead: Floats = vectors()  # where that waypoint is now: a route moves with its platform
    held: Flags = flags()  # it is in mid-jump, or the game is taking it over a link
    far: Flags = flags()  # it is moved in strides, which stop at nothing without its coming close
    back: Floats = vectors()  # its +Z, if it is far


@dataclass(eq=False)
class Knocks(Table):
    """The NPCs whose rigid bodies have just been knocked off their feet, or have recovered."""

    row: Ints = ints()
    is_knocked: Flags = flags()


@dataclass(eq=False)
class Goals(Table):
    """For the NPCs in `poses` whose orders track a node or face a place."""

    row: Ints = ints()
    position: Floats = vectors()  # not finite once the node is gone
    in_line: Flags = flags()  # nothing stands between the NPC and what it is to interact with
    aim: Floats = floats()  # degrees that it has yet to turn to face the place or that node


@dataclass(eq=False)
class Paths(Table):
    """Answers to queries. Each takes the next `count` rows of the frame's `points`."""

    row: Ints = ints()
    ticket: Ints = ints()
    count: Ints = ints()
    start: Floats = vectors()  # where the NPC stood
    walled_off: Flags = flags()  # from the first point, or at the end from an interact target


@dataclass(eq=False)
class Points(Table):
    point: Floats = vectors()


@dataclass(eq=False)
class PathPoints(Points):
    link: Flags = flags()  # the leg that starts here is a navigation link


@dataclass(eq=False)
class Queries(Table):
    """Paths wanted, each from wherever the NPC stands when Godot starts the search."""

    row: Ints = ints()
    ticket: Ints = ints()
    goal: Floats = vectors()
    reach: Floats = floats()
    wary: Ints = ints()  # 1 after a stall: look for a way round what the navmesh does not know


@dataclass(eq=False)
class EarlyQueries(Table):
    """Paths wanted for the reply's commands. They save waiting for each order to come back."""

    row: Ints = ints()
    number: Ints = ints()  # of the command
    ticket: Ints = ints()
    reach: Floats = floats()


@dataclass(eq=False)
class Motions(Table):
    """What to walk. Each takes the next `count` rows of the reply's `points`; 0 is a halt."""

    row: Ints = ints()
    trip: Ints = ints()
    route: Ints = ints()
    speed: Floats = floats()
    count: Ints = ints()


@dataclass(eq=False)
class AvoidancePriorities(Table):
    """Right of way in a jam. It lapses within a second unless it is sent again."""

    row: Ints = ints()
    priority: Floats = floats()  # an NPC avoids only those with as much or more; 0 stands aside


@dataclass(eq=False)
class Contacts(Table):
    """Pairs that are about to touch. For half a second, neither may step into the other."""

    row: Ints = ints()
    other: Ints = ints()


@dataclass(eq=False)
class Events(Table):
    row: Ints = ints()
    order: Ints = ints()
    event: Ints = ints()


def _table(kind: type[Table]) -> Any:
    """Absent tables are one shared, empty table."""
    return field(default=kind.blank(), metadata={"table": kind})


@dataclass
class Frame:
    dt: float  # game seconds since the previous frame
    rows: int = 0  # how many rows Godot has ever handed out
    path_quota: int = 0  # how many queries the reply may hold
    navigation_busy: bool = False  # a navmesh is being baked or synchronised
    navigation_revision: int = 0  # rises whenever a map has changed
    tick: int = 0  # Godot's count of physics ticks, by which tools name the frame
    gone: Gone = _table(Gone)
    settings: Settings = _table(Settings)
    clock_corrections: ClockCorrections = _table(ClockCorrections)
    orders: Orders = _table(Orders)
    hurt: Hurt = _table(Hurt)
    poses: Poses = _table(Poses)
    knocks: Knocks = _table(Knocks)
    goals: Goals = _table(Goals)
    paths: Paths = _table(Paths)
    points: PathPoints = _table(PathPoints)
    aims: combat_tables.Aims = _table(combat_tables.Aims)
    weapons: combat_tables.Weapons = _table(combat_tables.Weapons)
    battles: combat_tables.Battles = _table(combat_tables.Battles)
    combatants: combat_tables.Combatants = _table(combat_tables.Combatants)
    battle_weapons: combat_tables.BattleWeapons = _table(combat_tables.BattleWeapons)
    traits: perception_tables.TraitChanges = _table(perception_tables.TraitChanges)
    sense_settings: perception_tables.SenseSettings = _table(perception_tables.SenseSettings)
    shown_traits: perception_tables.ShownTraits = _table(perception_tables.ShownTraits)
    # Each message has the number of the first set that is new, and the texts from there on.
    trait_sets: script_tables.Messages = _table(script_tables.Messages)
    removed: perception_tables.Removed = _table(perception_tables.Removed)
    scenery: perception_tables.Scenery = _table(perception_tables.Scenery)
    zones: perception_tables.Zones = _table(perception_tables.Zones)
    lamps: perception_tables.Lamps = _table(perception_tables.Lamps)
    relations: perception_tables.Relations = _table(perception_tables.Relations)
    rounds: perception_tables.Rounds = _table(perception_tables.Rounds)
    transforms: perception_tables.Transforms = _table(perception_tables.Transforms)
    tilts: perception_tables.Tilts = _table(perception_tables.Tilts)
    shifts: perception_tables.Shifts = _table(perception_tables.Shifts)
    carried: perception_tables.Carried = _table(perception_tables.Carried)
    sounds: perception_tables.Sounds = _table(perception_tables.Sounds)
    planted: perception_tables.Planted = _table(perception_tables.Planted)
    calls: perception_tables.Calls = _table(perception_tables.Calls)
    casts: perception_tables.Casts = _table(perception_tables.Casts)
    hits: perception_tables.Hits = _table(perception_tables.Hits)
    walls: perception_tables.Walls = _table(perception_tables.Walls)
    ways: perception_tables.Ways = _table(perception_tables.Ways)
    objects: object_tables.Objects = _table(object_tables.Objects)
    object_names: script_tables.Messages = _table(script_tables.Messages)
    object_hits: perception_tables.Hits = _table(perception_tables.Hits)
    emissions: stimulus_tables.Emissions = _table(stimulus_tables.Emissions)
    keenness: stimulus_tables.Keenness = _table(stimulus_tables.Keenness)
    messages: script_tables.Messages = _table(script_tables.Messages)
    outcomes: script_tables.Outcomes = _table(script_tables.Outcomes)
    probed: script_tables.Probed = _table(script_tables.Probed)
    chunks: script_tables.Chunks = _table(script_tables.Chunks)
    chunk_data: script_tables.ChunkData = _table(script_tables.ChunkData)
    detail: lod_tables.Detail = _table(lod_tables.Detail)
    tier_rules: lod_tables.TierRules = _table(lod_tables.TierRules)
    viewers: lod_tables.Viewers = _table(lod_tables.Viewers)
    sides: lod_tables.Sides = _table(lod_tables.Sides)
    doors: script_tables.Messages = _table(script_tables.Messages)
    influences: Influences = _table(Influences)
    crowd_plans: crowd_tables.Plans = _table(crowd_tables.Plans)
    crowd_routes: crowd_tables.Loops = _table(crowd_tables.Loops)
    crowd_points: crowd_tables.Triples = _table(crowd_tables.Triples)
    crowd_colors: crowd_tables.Triples = _table(crowd_tables.Triples)
    crowd_edits: crowd_tables.Edits = _table(crowd_tables.Edits)
    crowd_clocks: crowd_tables.Clocks = _table(crowd_tables.Clocks)
    vacancies: kit_tables.Vacancies = _table(kit_tables.Vacancies)
    passed_over: kit_tables.PassedOver = _table(kit_tables.PassedOver)
    trades: script_tables.Messages = _table(script_tables.Messages)
    cars: kit_tables.Cars = _table(kit_tables.Cars)
    speed_profiles: kit_tables.SpeedProfiles = _table(kit_tables.SpeedProfiles)
    questions: script_tables.Messages = _table(
        script_tables.Messages
    )  # for `debug/`; the core never reads them


@dataclass
class Reply:
    rest: float = 0  # seconds for which Godot may leave out frames that have no tables
    queries: Queries = _table(Queries)
    early_queries: EarlyQueries = _table(EarlyQueries)
    motions: Motions = _table(Motions)
    points: Points = _table(Points)
    avoidance_priorities: AvoidancePriorities = _table(AvoidancePriorities)
    contacts: Contacts = _table(Contacts)
    events: Events = _table(Events)
    door_actions: door_tables.DoorActions = _table(door_tables.DoorActions)
    detours: door_tables.Detours = _table(door_tables.Detours)
    volleys: combat_tables.Volleys = _table(combat_tables.Volleys)
    distant_attacks: combat_tables.DistantAttacks = _table(combat_tables.DistantAttacks)
    casts: perception_tables.Casts = _table(perception_tables.Casts)
    rays: perception_tables.Rays = _table(perception_tables.Rays)
    lamp_rays: perception_tables.Casts = _table(
        perception_tables.Casts
    )  # how many at the end of a cast are lamps'
    sound_lines: perception_tables.SoundLines = _table(perception_tables.SoundLines)
    way_queries: perception_tables.SoundLines = _table(perception_tables.SoundLines)
    object_rays: object_tables.ObjectRays = _table(object_tables.ObjectRays)
    put_rights: object_tables.PutRights = _table(object_tables.PutRights)
    knowledge: perception_tables.Knowledge = _table(perception_tables.Knowledge)
    alert_levels: perception_tables.AlertLevels = _table(perception_tables.AlertLevels)
    head_turns: perception_tables.HeadTurns = _table(perception_tables.HeadTurns)
    pages: perception_tables.Pages = _table(perception_tables.Pages)
    meters: perception_tables.Meters = _table(perception_tables.Meters)
    watched: perception_tables.Knowledge = _table(perception_tables.Knowledge)
    exposures: perception_tables.Exposures = _table(perception_tables.Exposures)
    noises: perception_tables.Noises = _table(perception_tables.Noises)
    messages: script_tables.Messages = _table(script_tables.Messages)
    commands: script_tables.Commands = _table(script_tables.Commands)
    tiers: lod_tables.Tiers = _table(lod_tables.Tiers)
    crowd_views: crowd_tables.Views = _table(crowd_tables.Views)
    instances: crowd_tables.Instances = _table(crowd_tables.Instances)
    approaches: crowd_tables.Approaches = _table(crowd_tables.Approaches)
    car_plans: kit_tables.CarPlans = _table(kit_tables.CarPlans)
    probes: script_tables.Probes = _table(script_tables.Probes)
    chunks: script_tables.Chunks = _table(script_tables.Chunks)
    chunk_data: script_tables.ChunkData = _table(script_tables.ChunkData)
    answers: script_tables.Messages = _table(script_tables.Messages)
