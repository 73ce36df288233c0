"""What doors have to do with an NPC's order."""

from daisy.brain.doors import detours, trying
from daisy.protocol.columns import NEVER
from daisy.protocol.enums import Event
from daisy.world.state import World

REASONS = {
    Event.DOOR_LOCKED: "it found {} locked",
    Event.DOOR_SHUT: "it found {} shut, and cannot open doors",
    Event.DOOR_JAMMED: "{} did not open in time",
    Event.DOOR_TOO_NARROW: "it is too wide for {}",
}


def hindrance(world: World, row: int) -> str:
    """Returns words that follow "It", or ""."""
    approach = world.doors.approaches.get(row)
    if approach and approach.since < NEVER:
        return f"waits for {world.doors.doors[approach.door].name} to open"
    reasons = _reasons(world, row)
    return f"takes another way, since {reasons}" if reasons else ""


def failure(world: World, row: int) -> str:
    return f"{_reasons(world, row)}, and there is no other way"


def _reasons(world: World, row: int) -> str:
    refusals = ((door, trying.recall(world, row, door)) for door in detours.detour_of(world, row))
    return " and ".join(
        REASONS[Event(refusal.reason)].format(world.doors.doors[door].name)
        for door, refusal in refusals
        if refusal
    )
