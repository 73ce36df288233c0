"""Phrases and look-ups that the explanations share."""

import math
from collections.abc import Sequence
from typing import Any

from daisy.brain import order_kinds
from daisy.protocol.enums import Condition, OrderFlag, Role
from daisy.scripting.host import ScriptHost
from daisy.scripting.scripts import NPCEntity


def row_of(host: ScriptHost, subject: int) -> int | None:
    """The subject's row. For an NPC that also has a DaisyTarget, it is the NPC's row."""
    perceivers = host.world.senses.perceivers
    rows = ((perceivers.subject == subject) & (perceivers.role != Role.NONE.value)).nonzero()[0]
    return int(rows[perceivers.role[rows].argmin()]) if len(rows) else None


def place(point: Any) -> str:
    if not all(map(math.isfinite, point)):
        return "nowhere"
    return "({:.1f}, {:.1f}, {:.1f})".format(*(round(float(each), 1) + 0.0 for each in point))


def listed(parts: Sequence[str]) -> str:
    return ", ".join(parts[:-1]) + " and " + parts[-1] if len(parts) > 1 else "".join(parts)


def order_of(host: ScriptHost, row: int) -> str:
    """Describes the last order that the small brain was given."""
    npcs = host.world.npcs
    name = order_kinds.name_of(npcs.kind[row])
    if OrderFlag.HAS_NO_PLACE in order_kinds.flags_of(npcs.kind[row]):
        return f"{name} {npcs.seconds[row]:.1f} s" if npcs.seconds[row] < math.inf else name
    return f"{name} {place(npcs.goal[row])}"


def incapacity(host: ScriptHost, row: int) -> str:
    """Why the NPC neither senses nor acts, or ""."""
    perceivers = host.world.senses.perceivers
    if perceivers.condition[row]:
        return "is " + Condition(perceivers.condition[row]).name.lower()
    return "" if perceivers.is_placed[row] else "has no place in the world yet"


def has_notices_hook(host: ScriptHost, row: int) -> bool:
    """Whether the NPC's own script overrides `notices`, and so can reject what it senses."""
    return row in host.scripted and type(host.npcs[row]).notices is not NPCEntity.notices
