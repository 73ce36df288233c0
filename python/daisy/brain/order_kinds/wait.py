"""`wait`: stand for some seconds."""

from daisy.brain import execution
from daisy.brain.order_registry import OrderKind, register
from daisy.protocol.enums import OrderFlag

WAIT = register(
    OrderKind(
        2, "wait", OrderFlag.HAS_NO_PLACE | OrderFlag.MAY_FIRE, on_begin=execution.begin_countdown
    )
)
