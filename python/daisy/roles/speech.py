"""What guards and soldiers say. Each moment has a text field with its lines, parted by `|`."""

from collections.abc import Callable
from typing import Any

from daisy import SUCCESS, Knowledge, Memo, NPCEntity, Relation, Status, export
from daisy.scripting.words.social import _Say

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
        doc=f"What an NPC may say when it {when}. Separate the lines with |. "
        "If empty, it says nothing.",
    )


class Remark(_Say):
    """Says one of a moment's lines if all the conditions hold. It succeeds at once."""

    def __init__(self, moment: str, *conditions: Callable[[NPCEntity], Any]) -> None:
        self.field, self.conditions = f"{moment}_lines", conditions
        super().__init__([self._lines], COOLDOWN, 0)
        self.topic = self.field

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        if npc.commander.speaks and all(each(npc) for each in self.conditions) and self._lines(npc):
            super().tick(npc, memo)
        return SUCCESS

    def _lines(self, npc: NPCEntity) -> list[str]:
        parts = getattr(npc.commander, self.field).split("|")
        return [line for part in parts if (line := part.strip())]

    def _keep_quiet(self, npc: NPCEntity, why: str) -> Status:
        """A squad's remarks overlap all the time, so a silence is not worth a decision."""
        return SUCCESS

    def _random(self, npc: NPCEntity) -> float:
        """Draws from the Commander's numbers, so that speech changes nothing that the NPC does."""
        return float(npc.commander.random())


def is_fallen_ally(entry: Knowledge | None) -> bool:
    return entry is not None and entry.sense == "body" and entry.relation == Relation.ALLIED


def has_begun_reloading(npc: NPCEntity) -> bool:
    return npc.time - npc._script_state.reloaded_at < 0.25
