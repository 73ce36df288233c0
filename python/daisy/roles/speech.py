"""What guards and soldiers say. Each moment has a text field with its lines, parted by `|`."""

from typing import Any

from daisy import Knowledge, Node, NPCEntity, Relation, export, force_success, say, steps

COOLDOWN = 4.0
"""Seconds for which nobody in the squad speaks again about the same kind of moment."""

MOMENTS = {
    "noticing": ("glimpses or hears something", "What was that? | Who's there? | Hm?"),
    "spotting": ("is sure of a hostile", "There you are! | Intruder! | Over here!"),
    "losing": ("has lost sight of its quarry", "Where did they go? | I've lost them!"),
    "searching": ("is searching", "Check the corners. | They can't be far. | Keep looking."),
    "giving_up": ("gives up a search", "They're gone. Stay sharp. | No sign of them. Back to it."),
    "all_clear": ("has found nothing behind a faint clue", "It was nothing. | Just the wind."),
    "body": ("finds an ally's body", "One of ours is down! | There's a body here!"),
    "flanking": ("sets off round an enemy", "I'll go round! | Cutting them off!"),
    "reloading": ("begins to reload", "Reloading! | I'm out, cover me!"),
}
"""By its name, when each moment comes, and its usual lines."""


def switch() -> Any:
    return export(
        True,
        doc="Whether the squad's NPCs say their lines. Each line comes through the NPC's signal "
        "said, for the game to show or play.",
    )


def lines(moment: str) -> Any:
    """Declares the field `<moment>_lines`."""
    when, usual = MOMENTS[moment]
    return export(
        usual,
        doc=f"What an NPC may say when it {when}. Part the lines with |. "
        "If empty, it says nothing.",
    )


def speak(moment: str, *conditions: Any) -> Node:
    """Says one of that moment's lines if the conditions hold. It succeeds at once."""

    def has_lines(npc: NPCEntity) -> bool:
        return bool(npc.commander.speaks and read(npc))

    def read(npc: NPCEntity) -> list[str]:
        parts = getattr(npc.commander, f"{moment}_lines").split("|")
        return [line for part in parts if (line := part.strip())]

    read.__name__ = f"{moment}_lines"
    return force_success(steps(*conditions, has_lines, say(read, cooldown=COOLDOWN, meeting_gap=0)))


def is_fallen_ally(entry: Knowledge | None) -> bool:
    return entry is not None and entry.sense == "body" and entry.relation == Relation.ALLIED


def has_begun_reloading(npc: NPCEntity) -> bool:
    return npc.time - npc._script_state.reloaded_at < 0.25
