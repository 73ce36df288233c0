"""`follow`: stay near a leader until told otherwise."""

import numpy as np

from daisy.brain import arrival, execution
from daisy.brain.geometry import lengths
from daisy.brain.order_registry import OrderKind, register
from daisy.brain.outbox import Outbox
from daisy.protocol.columns import Ints
from daisy.protocol.enums import OrderFlag, Phase
from daisy.world.state import World

STILL = 0.2
"""Metres per second under which a leader has stopped."""


def _keep_up(world: World, rows: Ints, out: Outbox) -> None:
    npcs = world.npcs
    resting = npcs.phase[rows] == Phase.REST
    near = arrival.are_within(npcs, rows, npcs.reach[rows])
    on_heels = (npcs.offset[rows] == 0) & arrival.are_within(npcs, rows, 0.6 * npcs.reach[rows])
    stops = ~resting & (on_heels | (near & (npcs.goal_speed[rows] < STILL)))
    arrival.arrive(world, rows[stops], out)
    # A follower that a wall or a crowd has stopped short stays there until its goal moves.
    shift = np.abs(npcs.goal[rows] - npcs.parked_at[rows]).max(axis=1, initial=0)
    displaced = lengths(npcs.position[rows] - npcs.rested_at[rows]) > 2 * npcs.reach[rows] + 2
    behind = ~arrival.are_within(npcs, rows, npcs.reach[rows] + arrival.SLACK)
    arrival.set_off(world, rows[resting & behind & ((shift > arrival.SLACK / 2) | displaced)])
    execution.update_speeds(npcs, rows, out)


FOLLOW = register(
    OrderKind(
        3,
        "follow",
        OrderFlag.MOVES | OrderFlag.NEEDS_NODE | OrderFlag.KEEPS_UP | OrderFlag.MAY_FIRE,
        reach_setting="follow_distance",
        on_pose=_keep_up,
    )
)
