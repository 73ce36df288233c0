"""What the members of a squad tell each other of their tasks, so that they can share the work.

Allies know each other's state, so this needs no report. A duty lapses unless its NPC posts it
again.
"""

from typing import Any

from daisy.scripting.scripts import NPCEntity

LASTS = 2.0
"""Seconds for which a duty usually holds."""


def post(npc: NPCEntity, name: str, facts: list[Any], lasts: float = LASTS) -> None:
    """Tells the squad some plain data about the NPC's task of that name."""
    npc._script_state.duties[name] = [npc.time + lasts, facts]
    _rosters(npc).setdefault(name, {})[npc._script_state.row] = None


def enlist(npc: NPCEntity) -> None:
    """Makes the duties that the NPC has got back from a save known to its squad."""
    for name in npc._script_state.duties:
        _rosters(npc).setdefault(name, {})[npc._script_state.row] = None


def withdraw(npc: NPCEntity, *names: str) -> None:
    """Ends those of the NPC's duties, or without names all of them."""
    state = npc._script_state
    for name in names or list(state.duties):
        if state.duties.pop(name, None):
            _rosters(npc).get(name, {}).pop(state.row, None)


def own(npc: NPCEntity, name: str) -> list[Any] | None:
    until, facts = npc._script_state.duties.get(name, (0, None))
    return facts if npc.time < until else None


def of_others(npc: NPCEntity, name: str) -> list[list[Any]]:
    """Returns what the squadmates of the NPC's own faction have posted."""
    host, own_row = npc._script_host, npc._script_state.row
    perceivers = host.world.senses.perceivers
    clock, faction = perceivers.clock.item, perceivers.faction.item
    roster, found = _rosters(npc).get(name, {}), []
    for row in list(roster):
        until, facts = host.states[row].duties[name]
        if clock(row) >= until:
            del roster[row]
        elif row != own_row and faction(row) == faction(own_row):
            found.append(facts)
    return found


def _rosters(npc: NPCEntity) -> dict[str, dict[int, None]]:
    return npc._commander._script_state.on_duty if npc._commander is not None else {}
