"""The numbers for orders, knowledge and so on. The addon's `schema.gd` is generated from them."""

from enum import IntEnum, IntFlag


class OrderFlag(IntFlag):
    """What the addon and the small brain's shared passes do for a kind of order."""

    HAS_NO_PLACE = 1  # the order has only a duration
    NEEDS_NODE = 2  # its place must be a node
    MOVES = 4  # the NPC walks to the place
    KEEPS_UP = 8  # it matches the speed of that node, at the order's offset from it
    TOUCHES = 16  # it needs a clear line to that node, or goes to its StandPoint
    FACES = 32  # it faces the place from the start
    TURNS = 64  # Godot reports how far it has yet to turn to face the place
    ATTACKS = 128  # it attacks the place once
    MAY_FIRE = 256  # it keeps attacking the order's `fire_at` meanwhile


class Pace(IntEnum):
    """How fast an NPC moves on an order."""

    WALK = 0
    """The NPC moves at its profile's **Walk Speed**."""
    RUN = 1
    """The NPC moves at its profile's **Run Speed**."""


class Stance(IntEnum):
    """An NPC's posture during an order."""

    STAND = 0
    """The NPC stands upright."""
    CROUCH = 1
    """The NPC crouches, and moves no faster than its profile's **Crouch Speed**."""


class Phase(IntEnum):
    """Where an NPC stands within its order."""

    NONE = 0
    TRAVEL = 1
    REST = 2  # it has arrived, and its order goes on
    TURN = 3
    CHANNEL = 4


class State(IntEnum):
    IDLE = 0
    EXECUTING = 1
    DONE = 2
    STUCK = 3


class Outcome(IntEnum):
    """How an `Order` has ended. `Order.reason` has the cause."""

    PENDING = 0
    """The order has not ended."""
    COMPLETED = 1
    """The order was carried out."""
    STUCK = 2
    """The order could not be carried out, as when there is no path."""
    CANCELLED = 3
    """The order was cancelled, or replaced by another."""
    REFUSED = 4
    """The NPC did not accept the order, as when it is dead or game code has borrowed it."""


class Event(IntEnum):
    """News of an order. All but REPATHED, TURNING and INTERACTING end it."""

    DONE = 0
    NO_PATH = 1
    BLOCKED = 2
    TARGET_LOST = 3
    INVALID_POSITION = 4
    INTERRUPTED = 5
    REPATHED = 6
    TURNING = 7  # toward what it will interact with
    INTERACTING = 8
    NO_WEAPON = 9
    NO_AMMO = 10
    OUT_OF_RANGE = 11
    NO_LINE_OF_FIRE = 12
    DOOR_LOCKED = 13
    DOOR_SHUT = 14  # and the NPC cannot open doors
    DOOR_JAMMED = 15
    DOOR_TOO_NARROW = 16


class DoorState(IntEnum):
    SHUT = 0
    OPENING = 1
    OPEN = 2
    CLOSING = 3


class DoorAction(IntEnum):
    """What an NPC does at a door."""

    OPEN_TO_PASS = 0  # it is to be closed again
    OPEN = 1
    CLOSE = 2
    LEAVE_OPEN = 3
    FIND_LOCKED = 4


class VolleyEnd(IntEnum):
    """How far a volley had got when it ended."""

    NONE = 0
    NOT_BEGUN = 1
    WOUND_UP = 2
    STRUCK = 3


class Role(IntEnum):
    """What a row stands for."""

    NONE = 0
    NPC = 1
    TARGET = 2
    COMMANDER = 3


class Condition(IntEnum):
    AWAKE = 0
    UNCONSCIOUS = 1
    DEAD = 2


class Relation(IntEnum):
    """How one faction regards another. Different factions are hostile unless a `DaisyRelation` says
    otherwise."""

    ALLIED = 0
    """NPCs know where the other faction's members are, and make no entries for the living ones."""
    NEUTRAL = 1
    """NPCs notice the other faction's members, but their awareness does not rise."""
    HOSTILE = 2
    """NPCs notice the other faction's members, and their awareness rises."""


class Kind(IntEnum):
    """The kinds of entry that the core makes. The game's own kinds of sound are numbered on."""

    NONE = 0
    UNCONSCIOUS = 1
    DEAD = 2
    FOOTSTEPS = 3
    SHOUT = 4


class Awareness(IntEnum):
    """The alert levels of an NPC, from the calmest up. They compare as numbers:
    `npc.awareness >= Awareness.ALERT`."""

    UNAWARE = 0
    """Nothing has alarmed the NPC lately."""
    SUSPICIOUS = 1
    """The NPC has glimpsed or heard something."""
    ALERT = 2
    """The NPC has heard a shot, found an ally's body, or been told of a hostile."""
    COMBAT = 3
    """The NPC is certain of a hostile, or has been attacked."""


class ReportMode(IntEnum):
    """How an NPC passes on what it has noticed. See `DaisyProfile.report_mode`."""

    AUTOMATIC = 0
    """The NPC tells its Commander and squad after its profile's **Report Delay**, at any
    distance."""
    SHOUT = 1
    """The NPC shouts after its profile's **Report Delay**, and the allies who hear it learn what it
    knows."""
    MANUAL = 2
    """The NPC reports only when game code, its script or its behaviour has it do so."""


class Change(IntEnum):
    """What has happened to an entry."""

    UPDATED = 0
    NOTICED = 1
    LOST = 2
    FORGOTTEN = 3
    REPORTED = 4


class Tier(IntEnum):
    INSPECTED = 0
    HIGH = 1
    MEDIUM = 2
    LOW = 3
    MINIMAL = 4


class Importance(IntEnum):
    NORMAL = 0
    IMPORTANT = 1
    PINNED = 2


class CallEnding(IntEnum):
    """How a background call has ended."""

    RETURNED = 0
    RAISED = 1
    CANCELLED = 2
    TIMED_OUT = 3
    NOT_LOADED = 4  # loading the function's file took too long
    LOST = 5  # the worker process ended


class LeafResult(IntEnum):
    """How a GDScript action has ended."""

    SUCCESS = 0
    FAILURE = 1
    FAULT = 2  # a mistake in its script or its settings
    INTERRUPTED = 3  # by Godot, as when its NPC has died


class ChunkKind(IntEnum):
    """What travels for saves and checkpoints. `persistence/save_service.py` has the steps."""

    PART = 0  # either way
    GATHER = 1
    GATHERED = 2
    SEAL = 3
    SEALED = 4
    OPEN = 5
    OPENED = 6
    RESTORE = 7
    RESTORED = 8
    REFUSED = 9
    CHECKPOINT = 10
    WARM_UP = 11
    CHECKPOINT_NOTES = 12
