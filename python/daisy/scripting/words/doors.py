"""Opening and closing a door on purpose. On its way somewhere, an NPC does both by itself."""

from typing import Any

from daisy.brain.doors import doorways, trying
from daisy.decision.nodes import FAILURE, RUNNING, SUCCESS, Condition, Memo, Node, Status
from daisy.decision.vector import Vector3
from daisy.decision.words import Place, getter, name_of, word
from daisy.protocol.enums import DoorAction, DoorState, Event, Outcome, Pace
from daisy.scripting import claims, orders
from daisy.scripting.orders import Order
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.words.order_actions import Gait, OrderAction
from daisy.world.doors import Door

_WHY = {Event.DOOR_LOCKED: "is locked", Event.DOOR_SHUT: "is shut, and it cannot open doors"}


def _door(npc: NPCEntity, given: Any) -> Door | None:
    """`given` is a DaisyDoor, its panel, an entry about either, or None."""
    if given is None:
        return None
    node = claims.subject_of(given)
    for door in npc._script_host.world.doors.doors.values():
        if node is not None and node._id in (door.id, door.panel):
            return door
    return None


class _UseDoor(OrderAction):
    """Its memo has the `sides` that it has yet to try, and `until` when it waits at the door."""

    def __init__(self, name: str, door: Any, pace: Any, wanted: DoorState) -> None:
        self.name, self.door, self.pace, self.wanted = name, getter(door), getter(pace), wanted

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        given = memo["door"] if "door" in memo else memo.setdefault("door", self.door(npc))
        door = _door(npc, given)
        if door is None:
            memo["why"] = "its door is missing" if given is None else f"{given} has no DaisyDoor"
            return FAILURE
        if "until" not in memo:
            return super().tick(npc, memo)
        if door.state == self.wanted:
            return SUCCESS
        memo["why"] = f"{door.name} does not move"
        npc.think_in(0.1)
        return RUNNING if npc.time < memo["until"] else FAILURE

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        door = _door(npc, memo["door"])
        assert door
        if last and last.outcome == Outcome.COMPLETED:
            return self._use(npc, memo, door)
        near = doorways.side_of(door, list(npc.position))
        if not memo.setdefault("sides", [-near, near]):
            return FAILURE
        side, radius = memo["sides"].pop(), npc._script_host.world.npcs.radius.item(npc._row)
        tips = (side * doorways.depth_of(door, tip) for _, tip in door.leaves)
        depth = side * (max([doorways.extra_depth(door), *tips]) + radius + trying.STAND_OFF)
        place = Vector3(*door.centre) + Vector3(*door.normal) * depth
        return orders.move_to(place, pace=self.pace(npc), arrival_distance=trying.STAND_OFF)

    def _use(self, npc: NPCEntity, memo: Memo, door: Door) -> Status:
        world, opens = npc._script_host.world, self.wanted == DoorState.OPEN
        if door.state == self.wanted:
            return SUCCESS
        if opens and (reason := trying.obstacle(world, npc._row, door)):
            trying.remember(world, npc._row, door, reason)
            memo["why"] = f"{door.name} {_WHY[reason]}"
            return FAILURE
        if not (opens or world.npcs.opens_doors[npc._row]):
            memo["why"] = "it cannot close doors"
            return FAILURE
        trying.forget(world, npc._row, door.id)
        world.doors.act(npc._row, door, DoorAction.OPEN if opens else DoorAction.CLOSE)
        memo["until"] = npc.time + door.duration + trying.PATIENCE
        npc.think_in(0.1)
        return RUNNING


@word()
def open_door(door: Place, pace: Gait = Pace.WALK) -> Node:
    """Walks up to a door, opens it, and leaves it open.

    It succeeds once the door is open, also if the NPC finds it so. It fails if the NPC cannot get
    there, finds the door locked, or cannot open doors, or if the door does not move.

    Args:
        door: A DaisyDoor, the node that it moves, or an entry about that.
        pace: Whether the NPC walks or runs.
    """
    return _UseDoor("open_door", door, pace, DoorState.OPEN)


@word()
def close_door(door: Place, pace: Gait = Pace.WALK) -> Node:
    """Walks up to a door, and closes it.

    It succeeds once the door is shut, also if the NPC finds it so. It fails if the NPC cannot get
    there or cannot use doors, or if the door does not move.

    Args:
        door: A DaisyDoor, the node that it moves, or an entry about that.
        pace: Whether the NPC walks or runs.
    """
    return _UseDoor("close_door", door, pace, DoorState.SHUT)


@word("condition")
def found_locked(door: Place) -> Condition:
    """Holds if the NPC has tried a door within the last 30 seconds, and found it locked.

    Otherwise it fails, whether or not the door is locked.

    Args:
        door: A DaisyDoor, the node that it moves, or an entry about that.
    """
    which = getter(door)

    def holds(npc: NPCEntity) -> bool:
        found = _door(npc, which(npc))
        refusal = found and trying.recall(npc._script_host.world, npc._row, found.id)
        return bool(refusal and refusal.reason == Event.DOOR_LOCKED)

    return Condition(holds, f"found {name_of(door)} locked")
