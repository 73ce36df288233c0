"""The frame that Godot sends each tick, and the reply that it gets.

Tables are sparse: they list only the NPCs that changed or are due, each at most once. `row` is the
NPC's place in the core's columns. Godot hands rows out and reuses them, so anything that is
answered later also carries a number that is never used twice (an order id, a trip, a ticket).

In the addon, `frame_builder.gd` fills the frame's tables and `bridge/wire.gd` reads the reply's.
"""

from dataclasses import dataclass, field
from typing import Any

from daisy.world.columns import Flags, Floats, Ints, Table, flags, floats, ints, vectors

MAX_ROWS = 1 << 20

KEEP_ROUTE = -1
"""As a motion's `count`: only the speed changes."""


@dataclass(eq=False)
class Gone(Table):
    """NPCs that left the tree. Applied first, so a row can be reused in the same frame."""

    row: Ints = ints()


@dataclass(eq=False)
class Settings(Table):
    """The profile figures of NPCs that are new or were tuned."""

    row: Ints = ints()
    paused: Flags = flags()
    walk_speed: Floats = floats()
    run_speed: Floats = floats()
    arrival_distance: Floats = floats()
    arrival_height: Floats = floats()
    stuck_distance: Floats = floats()
    stuck_time: Floats = floats()


@dataclass(eq=False)
class Orders(Table):
    """The order that each listed NPC has now. Those replaced between two frames never travel."""

    row: Ints = ints()
    order: Ints = ints()
    trip: Ints = ints()  # shared by moving orders that replace each other without a halt
    kind: Ints = ints()
    pace: Ints = ints()
    nearest: Flags = flags()  # end at the nearest point if the goal is out of reach
    goal: Floats = vectors()
    arrival: Floats = floats()  # metres; 0 stands for the profile's figure
    seconds: Floats = floats()  # what is left of a wait


@dataclass(eq=False)
class Poses(Table):
    """Where NPCs stand. Each reports a few times a second, and at once when a route ends."""

    row: Ints = ints()
    position: Floats = vectors()  # not finite for a free row, or an NPC without a body
    route: Ints = ints()  # the ticket of the route it walks
    cursor: Ints = ints()  # the waypoint it is heading for; their count once it is at the end


@dataclass(eq=False)
class Goals(Table):
    """Where the nodes are that the orders of the NPCs in `poses` track."""

    row: Ints = ints()
    position: Floats = vectors()  # not finite once the node is gone


@dataclass(eq=False)
class Paths(Table):
    """Answers to queries. Each takes the next `count` rows of the frame's `points`."""

    row: Ints = ints()
    ticket: Ints = ints()
    count: Ints = ints()
    start: Floats = vectors()  # where the NPC stood
    walled_off: Flags = flags()  # a solid lies between there and the first point


@dataclass(eq=False)
class Points(Table):
    point: Floats = vectors()


@dataclass(eq=False)
class Queries(Table):
    """Paths wanted, each from wherever the NPC stands when Godot starts the search."""

    row: Ints = ints()
    ticket: Ints = ints()
    goal: Floats = vectors()


@dataclass(eq=False)
class Motions(Table):
    """What to walk. Each takes the next `count` rows of the reply's `points`; 0 is a halt."""

    row: Ints = ints()
    trip: Ints = ints()
    route: Ints = ints()
    speed: Floats = floats()
    count: Ints = ints()


@dataclass(eq=False)
class Events(Table):
    row: Ints = ints()
    order: Ints = ints()
    event: Ints = ints()


def _table(kind: type[Table]) -> Any:
    empty = kind.blank()
    return field(default_factory=lambda: empty, metadata={"table": kind})


@dataclass
class Frame:
    dt: float  # game seconds since the previous frame
    rows: int = 0  # how many rows Godot has ever handed out
    path_quota: int = 0  # how many queries the reply may hold
    navigation_busy: bool = False  # a navmesh is being baked or synchronised
    gone: Gone = _table(Gone)
    settings: Settings = _table(Settings)
    orders: Orders = _table(Orders)
    poses: Poses = _table(Poses)
    goals: Goals = _table(Goals)
    paths: Paths = _table(Paths)
    points: Points = _table(Points)


@dataclass
class Reply:
    queries: Queries = _table(Queries)
    motions: Motions = _table(Motions)
    points: Points = _table(Points)
    events: Events = _table(Events)
