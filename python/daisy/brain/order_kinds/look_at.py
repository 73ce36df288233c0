"""`look_at`: turn to face a place, and complete then."""

from daisy.brain import execution
from daisy.brain.order_registry import OrderKind, register
from daisy.protocol.enums import OrderFlag

LOOK_AT = register(
    OrderKind(
        5,
        "look_at",
        OrderFlag.FACES | OrderFlag.TURNS,
        on_begin=execution.begin_turning,
        on_facing=execution.complete,
    )
)
