"""What is known of a node without running it. `naming.py` and `reachability.py` read these."""

from enum import IntEnum
from typing import NamedTuple


class Prominence(IntEnum):
    """How well a leaf says what its branch does. The branch is named after the highest."""

    CHECK = 0
    BOOKKEEPING = 1  # changes only what the NPC keeps in mind
    PAUSE = 2  # stands, or turns on the spot
    SIGNAL = 3  # tells someone, or calls a function
    TRAVEL = 4  # usually the way to the main action
    MAIN = 5


class Odds(IntEnum):
    """How readily a node ends with a certain result."""

    NEVER = 0
    BY_ACCIDENT = 1  # only if something outside the behaviour ends its order
    SELDOM = 2  # when the level is against it, for which a fallback makes sense
    OFTEN = 3


class Endings(NamedTuple):
    success: Odds = Odds.OFTEN
    failure: Odds = Odds.OFTEN


ENDLESS = Endings(Odds.NEVER, Odds.NEVER)
INFALLIBLE = Endings(failure=Odds.NEVER)
