"""The numbers that stand for orders, states and events. The addon's enums hold the same ones."""

from enum import IntEnum


class OrderKind(IntEnum):
    NONE = 0
    MOVE_TO = 1
    WAIT = 2


class Pace(IntEnum):
    WALK = 0
    RUN = 1


class State(IntEnum):
    IDLE = 0
    EXECUTING = 1
    DONE = 2
    STUCK = 3


class Event(IntEnum):
    """News of an order. All but REPATHED end it."""

    DONE = 0
    NO_PATH = 1
    BLOCKED = 2
    TARGET_LOST = 3
    INVALID_POSITION = 4
    REPATHED = 5
