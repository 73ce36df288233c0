"""`interact`: walk into reach of a node, turn to it, and work on it for some seconds."""

from daisy.brain import arrival, execution
from daisy.brain.order_registry import OrderKind, register
from daisy.brain.outbox import Outbox
from daisy.protocol.columns import Ints
from daisy.protocol.enums import Event, OrderFlag, Phase
from daisy.world.state import World


def _approach(world: World, rows: Ints, out: Outbox) -> None:
    npcs = world.npcs
    phase = npcs.phase[rows]
    near = arrival.are_within(npcs, rows, npcs.reach[rows])
    arrival.arrive(world, rows[(phase == Phase.TRAVEL) & near & npcs.in_line[rows]], out)
    has_left = ~arrival.are_within(npcs, rows, npcs.reach[rows] + arrival.SLACK)
    arrival.set_off(world, rows[(phase == Phase.TURN) & has_left])
    is_cut_off = has_left | ~npcs.in_line[rows]  # as by a door that has shut
    execution.finish(npcs, rows[(phase == Phase.CHANNEL) & is_cut_off], Event.INTERRUPTED, out)


def _turn(world: World, rows: Ints, out: Outbox) -> None:
    execution.begin_turning(world, rows, out)
    execution.tell(world.npcs, rows, Event.TURNING, out)


def _channel(world: World, rows: Ints, out: Outbox) -> None:
    world.npcs.phase[rows] = Phase.CHANNEL
    execution.begin_countdown(world, rows, out)
    execution.tell(world.npcs, rows, Event.INTERACTING, out)


INTERACT = register(
    OrderKind(
        4,
        "interact",
        OrderFlag.MOVES | OrderFlag.NEEDS_NODE | OrderFlag.TOUCHES | OrderFlag.TURNS,
        reach_setting="interact_reach",
        on_pose=_approach,
        on_arrival=_turn,
        on_facing=_channel,
    )
)
