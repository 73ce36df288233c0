"""What the members of a squad tell each other of their tasks, so that they can share the work.

Allies know each other's state, so this needs no report. A duty lapses unless its NPC posts it
again. No save holds one, since each NPC posts its own when it next thinks.
"""

from typing import Any

from daisy.scripting.scripts import NPCEntity

LASTS = 2.0
"""Seconds for which a duty usually holds."""


def post(npc: NPCEntity, name: str, facts: list[Any], lasts: float = LASTS) -> None:
    """Tells the squad some plain data about the NPC's task of that name."""
    _boards(npc).setdefault(name, {})[npc._script_state.row] = [npc.time + lasts, facts]


def withdraw(npc: NPCEntity, *names: str) -> None:
    """Ends those of the NPC's duties, or without names all of them."""
    boards = _boards(npc)
    for name in names or boards:
        boards.get(name, {}).pop(npc._script_state.row, None)


def own(npc: NPCEntity, name: str) -> list[Any] | None:
    until, facts = _boards(npc).get(name, {}).get(npc._script_state.row, (0, None))
    return facts if npc.time < until else None


def of_others(npc: NPCEntity, name: str) -> list[list[Any]]:
    """Returns what the squadmates of the NPC's own faction have posted."""
    perceivers, own_row = npc._script_host.world.senses.perceivers, npc._script_state.row
    clock, faction = perceivers.clock.item, perceivers.faction.item
    return [
        facts
        for row, (until, facts) in _boards(npc).get(name, {}).items()
        if row != own_row and clock(row) < until and faction(row) == faction(own_row)
    ]


def _boards(npc: NPCEntity) -> dict[str, dict[int, list[Any]]]:
    return npc._commander._script_state.duties if npc._commander is not None else {}
