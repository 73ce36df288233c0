"""The numbers that stand for orders, states and events. The addon's enums hold the same ones."""

from enum import IntEnum


class OrderKind(IntEnum):
    NONE = 0
    MOVE_TO = 1
    WAIT = 2
    FOLLOW = 3
    INTERACT = 4
    LOOK_AT = 5


class Pace(IntEnum):
    WALK = 0
    RUN = 1


class Stance(IntEnum):
    STAND = 0
    CROUCH = 1


class Phase(IntEnum):
    """Where an NPC stands within its order."""

    NONE = 0
    TRAVEL = 1
    REST = 2  # a follower that is near enough
    TURN = 3
    CHANNEL = 4


class State(IntEnum):
    IDLE = 0
    EXECUTING = 1
    DONE = 2
    STUCK = 3


class Event(IntEnum):
    """News of an order. All but the last three end it."""

    DONE = 0
    NO_PATH = 1
    BLOCKED = 2
    TARGET_LOST = 3
    INVALID_POSITION = 4
    INTERRUPTED = 5
    REPATHED = 6
    TURNING = 7  # toward what it will interact with
    INTERACTING = 8
