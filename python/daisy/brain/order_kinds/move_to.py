"""`move_to`: walk to a place, and complete there."""

from daisy.brain import arrival, execution
from daisy.brain.order_registry import OrderKind, register
from daisy.protocol.enums import OrderFlag

MOVE_TO = register(
    OrderKind(
        1,
        "move_to",
        OrderFlag.MOVES | OrderFlag.MAY_FIRE,
        on_pose=arrival.arrive_if_near,
        on_arrival=execution.complete,
    )
)
