"""Everything that the core remembers between ticks."""

from dataclasses import dataclass, field

from daisy.protocol.columns import NEVER, Flags, Floats, Ints, flags, floats, ints, vectors
from daisy.protocol.crowd_tables import Crowd
from daisy.protocol.frames import MovementSettings
from daisy.protocol.influence_tables import Influences
from daisy.protocol.kit_tables import Kits
from daisy.protocol.lod_tables import LodState
from daisy.world.chance import Chance
from daisy.world.doors import DoorTraffic
from daisy.world.fighters import Fighters
from daisy.world.routes import Routes
from daisy.world.senses import Senses


@dataclass(eq=False)
class Npcs(MovementSettings):
    """One row per NPC. Times are on the NPC's own `clock`, which stops while it is paused."""

    clock: Floats = floats()
    running: Flags = flags()  # in the tree and not paused
    position: Floats = vectors()

    # The order.
    state: Ints = ints()
    order: Ints = ints()
    kind: Ints = ints()
    phase: Ints = ints()
    wait_until: Floats = floats(NEVER)  # the end of a wait or a channel
    turn_until: Floats = floats(NEVER)  # when a turn counts as blocked
    turn_left: Floats = floats(180)  # degrees, when it last made headway with that turn
    trip: Ints = ints()  # 0 unless it is carrying out a moving order
    pace: Ints = ints()
    stance: Ints = ints()
    nearest: Flags = flags()
    arrival: Floats = floats()  # the order's own arrival distance, or 0
    girth: Floats = floats()
    offset: Floats = floats()
    seconds: Floats = floats()
    reach: Floats = floats()  # the arrival distance that applies
    reach_height: Floats = floats()
    speed: Floats = floats()
    goal: Floats = vectors()
    goal_speed: Floats = floats()
    goal_seen_at: Floats = floats(NEVER)
    in_line: Flags = flags()

    # Getting a route.
    queued_at: Floats = floats(NEVER)  # the tick on which it began to wait for the path quota
    ticket: Ints = ints()  # of the query in flight, or 0
    early_ticket: Ints = ints()  # of a query that left with a command, until the order comes back
    early_reach: Floats = floats()
    asked_goal: Floats = vectors()  # the goal of the latest query
    asked_order: Ints = ints()
    asked_at: Floats = floats()
    asked_revision: Ints = ints()
    doubt_since: Floats = floats(NEVER)  # when a first search failed
    patience: Floats = floats()  # seconds that the second search may wait for a busy navmesh
    last_try: Flags = flags()  # the next failure is believed

    # Walking it.
    route: Ints = ints()  # its ticket, or 0
    route_start: Ints = ints()  # in World.routes
    route_count: Ints = ints()
    makeshift: Flags = flags()  # it ends at the nearest point, not at the goal
    left: Floats = floats()  # metres to its end, when last judged
    judged_at: Floats = floats(NEVER)
    gained: Floats = floats()  # net metres of progress in the current window
    stalled: Floats = floats()  # seconds of that window
    left_at_stall: Floats = floats(NEVER)
    cursor: Ints = ints()

    knocked_at: Floats = floats(NEVER)  # when a blow threw its rigid body, until it recovers
    # Among others.
    slow_for: Floats = floats()  # seconds for which it has hardly advanced
    jammed_since: Floats = floats(NEVER)  # the tick on which it joined a jam
    jammed_until: Floats = floats()
    yielding: Flags = flags()
    held_up: Floats = floats()  # seconds spent behind others since it last got anywhere
    left_when_held_up: Floats = floats(NEVER)
    parked: Flags = flags()  # it stands where it arrived, at or around `parked_at`
    parked_at: Floats = vectors()
    rested_at: Floats = vectors()  # where it stood then


@dataclass
class World:
    tick: int = 0
    last_ticket: int = 0
    npcs: Npcs = field(default_factory=Npcs.blank)
    fighters: Fighters = field(default_factory=Fighters.blank)
    doors: DoorTraffic = field(default_factory=DoorTraffic)
    routes: Routes = field(default_factory=Routes)
    senses: Senses = field(default_factory=Senses)
    lod: LodState = field(default_factory=LodState)
    crowds: dict[int, Crowd] = field(default_factory=dict)
    influences: Influences = field(default_factory=Influences.blank)
    influenced_at: float = 0.0  # when Godot told of those
    kits: Kits = field(default_factory=Kits)
    chance: Chance = field(default_factory=Chance)

    def make_room(self, rows: int) -> None:
        if rows > len(self.npcs.clock):
            self.npcs = self.npcs.grown(max(rows, 2 * len(self.npcs)))
            self.senses.perceivers = self.senses.perceivers.grown(len(self.npcs))

    def fighters_at(self, rows: Ints, lives: Ints) -> Fighters:
        """All of `fighters`, once those rows are there and hold nothing of an earlier life."""
        if len(self.fighters) <= rows.max(initial=-1):
            self.fighters = self.fighters.grown(len(self.npcs))
        is_new = self.fighters.life[rows] != lives
        if is_new.any():
            self.fighters.clear(rows[is_new])
            self.fighters.life[rows] = lives
        return self.fighters
