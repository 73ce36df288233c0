"""What happens when an NPC tries a door, and what it remembers of that."""

from daisy.protocol.enums import DoorAction, DoorState, Event
from daisy.world.doors import Door, Refusal
from daisy.world.state import World

MEMORY = 30.0
"""Seconds for which an NPC prefers another way to a door that did not let it through."""

PATIENCE = 3.0
"""Seconds beyond a door's own duration for which an NPC waits for it."""

STAND_OFF = 0.45
"""Metres between the plane of a door of usual thickness and the body of an NPC that opens it."""


def obstacle(world: World, row: int, door: Door) -> Event | None:
    """Why the NPC cannot open the door, or None if it can or need not."""
    if door.state in (DoorState.OPEN, DoorState.OPENING):
        return None
    if not world.npcs.opens_doors[row]:
        return Event.DOOR_SHUT
    has_key = world.senses.perceivers.faction[row] in door.keys
    return Event.DOOR_LOCKED if door.is_locked and not has_key else None


def remember(world: World, row: int, door: Door, reason: Event) -> None:
    until, life = world.npcs.clock.item(row) + MEMORY, world.senses.perceivers.life.item(row)
    refusal = Refusal(reason.value, until, life, world.npcs.trip.item(row))
    world.doors.refusals.setdefault(row, {})[door.id] = refusal
    if reason == Event.DOOR_LOCKED:
        world.doors.act(row, door, DoorAction.FIND_LOCKED)


def recall(world: World, row: int, door: int) -> Refusal | None:
    found = world.doors.refusals.get(row, {}).get(door)
    is_own = found and found.life == world.senses.perceivers.life[row]
    return found if found and is_own and world.npcs.clock[row] < found.until else None


def forget(world: World, row: int, door: int) -> None:
    world.doors.refusals.get(row, {}).pop(door, None)
