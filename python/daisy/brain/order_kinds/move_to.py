"""`move_to`: walk to a place, and complete there."""

from daisy.brain import arrival, execution
from daisy.brain.order_registry import OrderKind, register
from daisy.brain.outbox import Outbox
from daisy.protocol.columns import Ints
from daisy.protocol.enums import OrderFlag
from daisy.world.state import World


def _arrive_if_near(world: World, rows: Ints, out: Outbox) -> None:
    near = arrival.are_within(world.npcs, rows, world.npcs.reach[rows])
    arrival.arrive(world, rows[near], out)


MOVE_TO = register(
    OrderKind(
        1,
        "move_to",
        OrderFlag.MOVES | OrderFlag.MAY_FIRE,
        on_pose=_arrive_if_near,
        on_arrival=execution.complete,
    )
)
