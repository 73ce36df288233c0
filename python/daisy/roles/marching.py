"""A squad's formations. Whoever holds the token `lead` goes first, and the rest keep station."""

import math
from enum import Enum

from daisy import (
    FAILURE,
    RUNNING,
    Memo,
    Node,
    NPCEntity,
    Order,
    OrderAction,
    Status,
    Vector3,
    orders,
    selector,
    sequence,
    with_token,
)

HANDOVER = 2.0
"""Seconds that the squad waits for the first follower to take the lead. Then any NPC may."""


class Formation(Enum):
    NONE = "none"
    COLUMN = "column"
    LINE = "line"
    WEDGE = "wedge"


def in_formation(do: Node) -> Node:
    """Has the squad's leader run `do` while the others follow in formation.

    The Commander must have the fields `formation` and `spacing`.
    """
    stations = with_token("station", _KeepStation().named("keep station"), most=1e9)
    marching = selector(with_token("lead", do, most=may_lead), stations)
    return selector(sequence(has_formation, marching), do)


def has_formation(npc: NPCEntity) -> bool:
    return npc.commander.formation is not Formation.NONE


def may_lead(npc: NPCEntity) -> int:
    """The limit for the token `lead`: 0 for an NPC behind the first follower, and otherwise 1."""
    return int(npc not in npc.holders("station")[1:])


class _KeepStation(OrderAction):
    """Follows the leader in formation, and fails unless the leader is an ally.

    When one NPC dies, those behind it close up.
    """

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        leaders = npc.holders("lead")
        if not leaders and npc.time - memo.get("looked_at", -math.inf) < HANDOVER:
            return RUNNING
        if not (leaders and npc.facing_of(leaders[0].node)):
            return FAILURE
        leader, offset = leaders[0], _offset(npc, npc.holders("station").index(npc) + 1)
        if npc.time - memo.get("looked_at", -1) > 0.3:
            is_walking = leader.position.distance_to(memo.get("was", leader.position)) > 0.2
            memo.update(looked_at=npc.time, was=leader.position, is_walking=is_walking)
        if memo["is_walking"]:  # a follower trails its place by half a second
            offset -= Vector3(0, 0, leader.profile.walk_speed / 2)
        station = [leader, offset]
        if station != memo.get("station"):
            memo.update(station=station, order=None)
        return super().tick(npc, memo)

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        leader, offset = memo["station"]
        if last and last.kind == "follow":  # the follow order got stuck, so it is retried soon
            return orders.wait(1)
        return orders.follow(leader, offset=offset)


def _offset(npc: NPCEntity, rank: int) -> Vector3:
    formation, spacing = npc.commander.formation, float(npc.commander.spacing)
    if formation is Formation.COLUMN:
        return Vector3(0, 0, rank * spacing)
    pair, side = (rank + 1) // 2, 1 if rank % 2 else -1
    return Vector3(side * pair * spacing, 0, pair * spacing * (formation is Formation.WEDGE))
