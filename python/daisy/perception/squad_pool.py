"""A large squad's knowledge of hostile NPCs, held once by its Commander and not copied to each.

These entries are the squad's **pool**. A member knows each of them unless it has a later entry of
its own on that topic, and attends to the few that matter most to it.
"""

import numpy as np

from daisy.perception import attention, awareness, factions, memory
from daisy.perception.registry import registry_of
from daisy.protocol.columns import Flags, Ints
from daisy.protocol.enums import Role
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Senses

SMALL_SQUAD, FEW_ENTRIES = 8, 12
"""A squad pools once it has more members than the first, and its Commander more entries than the
second."""

METRES_PER_SECOND = 3.0
"""An entry that is a second older matters as much as one that is this much farther away."""

FALLEN = 1e6
"""Metres by which an entry about someone who was seen to fall counts as farther away."""


def members_of(senses: Senses, commander: int) -> Ints:
    perceivers = senses.perceivers
    return np.flatnonzero((perceivers.commander == commander) & (perceivers.condition == 0))


def are_for_pool(senses: Senses, slots: Ints, commanders: Ints) -> Flags:
    """Which of these reports go to their Commanders' pools."""
    found = np.zeros(len(slots), np.bool_)
    for commander in set(commanders.tolist()):
        if len(senses.slots.get(commander, ())) > FEW_ENTRIES and _can_pool(senses, commander):
            found |= commanders == commander
    if found.any():
        entries = senses.entries
        own, theirs = senses.perceivers.faction[entries.owner[slots]], entries.faction[slots]
        found &= factions.regard(senses.relations, own, theirs) == factions.HOSTILE
        found &= attention.are_npcs(senses, entries.subject[slots])
    return found


def _can_pool(senses: Senses, commander: int) -> bool:
    """One entry serves all only if they are on one side, and forget no later than it does."""
    perceivers, members = senses.perceivers, members_of(senses, commander)
    return bool(
        len(members) > SMALL_SQUAD
        and perceivers.attention[members].all()
        and np.ptp(perceivers.faction[members]) == 0
        and perceivers.memory_time[members].max() <= perceivers.memory_time[commander]
    )


def alert_members(senses: Senses, told: Ints, out: ReplyBuilder) -> None:
    """Raises the awareness of the squads to whose pools these entries have been reported."""
    perceivers = senses.perceivers
    commanders = perceivers.commander[senses.entries.owner[told]]
    levels = np.minimum(awareness.called_for(senses, told), awareness.REPORTED_LEVEL)
    for commander in sorted(set(commanders.tolist())):
        members, level = members_of(senses, commander), levels[commanders == commander].max()
        awareness.raise_levels(perceivers, members, np.full(len(members), level), out)
        attention.swamp(senses, members)


def pool_of(senses: Senses, row: int) -> Ints:
    """The slots of the pool that this row draws on."""
    perceivers = senses.perceivers
    commander = perceivers.commander.item(row)
    if commander not in senses.slots or perceivers.role.item(row) != Role.NPC.value:
        return np.zeros(0, np.int64)
    return np.flatnonzero(senses.entries.is_pooled & (senses.entries.owner == commander))


def known_slots(senses: Senses, rows: list[int], is_whole: bool) -> list[list[int]]:
    """For each row, the slots of its own entries, oldest first, and then those from its pool.

    Unless `is_whole`, only the pooled entries that it attends to are listed.
    """
    known = {row: list(senses.slots.get(row, {}).values()) for row in rows}
    commanders = senses.perceivers.commander[rows]
    is_awake = senses.perceivers.condition[rows] == 0
    for commander in set(commanders.tolist()) if senses.entries.is_pooled.any() else ():
        squad = np.array(rows)[(commanders == commander) & is_awake]
        if len(squad) and len(pool := pool_of(senses, int(squad[0]))):
            known.update(_merge(senses, commander, squad, pool, is_whole))
    return [known[row] for row in rows]


def _merge(
    senses: Senses, commander: int, squad: Ints, pool: Ints, is_whole: bool
) -> dict[int, list[int]]:
    entries, perceivers = senses.entries, senses.perceivers
    ages = perceivers.clock[commander] - entries.seen_at[pool]
    is_known = ages < perceivers.memory_time[squad, None]
    is_listed = is_known if is_whole else is_known & _are_attended(senses, squad, pool)

    # Where an NPC has an entry of its own too, the later of the two counts.
    own = memory.slots_of(senses, squad)
    topics, pooled = memory.topic_numbers(senses, own), memory.topic_numbers(senses, pool)
    order = pooled.argsort()
    twin = order[np.minimum(pooled[order].searchsorted(topics), len(pool) - 1)]
    holder = entries.owner[own]
    member = squad.argsort()[np.sort(squad).searchsorted(holder)]
    is_outdated = perceivers.clock[holder] - entries.seen_at[own] > ages[twin] + 1e-6
    is_outdated &= ~memory.outrank_reports(senses, own)
    has_twin = pooled[twin] == topics
    is_listed[member[has_twin], twin[has_twin]] = False
    slots = np.where(has_twin & is_outdated, pool[twin], own).tolist()

    merged, end = {}, 0
    for row, listed in zip(squad.tolist(), is_listed, strict=True):
        start, end = end, end + len(senses.slots.get(row, ()))
        merged[row] = slots[start:end] + pool[listed].tolist()
    return merged


def _are_attended(senses: Senses, squad: Ints, pool: Ints) -> Flags:
    """Each member attends to the nearest and freshest entries of each sort. Sightings are sorted by
    faction and threat, so that a valuable enemy is not lost among common ones."""
    entries, perceivers = senses.entries, senses.perceivers
    here, there = perceivers.position[squad], entries.position[pool]
    costs = np.hypot(here[:, :1] - there[:, 0], here[:, 2:] - there[:, 2])
    costs += FALLEN * (entries.health[pool] == 0) - METRES_PER_SECOND * entries.seen_at[pool]
    is_visual = registry_of(senses).is_visual[entries.sense[pool]]
    threat = np.clip(np.nan_to_num(entries.threat[pool]), 0, 15).astype(np.int64)
    sorts = ((entries.faction[pool] << 4) + threat) * is_visual
    sorts = (sorts << 32) + (entries.kind[pool] << 8) + entries.sense[pool]
    most = np.ceil(perceivers.attention[squad]).astype(np.int64)
    found = np.zeros(costs.shape, np.bool_)
    for sort in set(sorts.tolist()):
        at = (sorts == sort).nonzero()[0]
        count = most if is_visual[at[0]] else np.minimum(most, 1)
        last = np.where(count > 0, np.minimum(count, len(at)), len(at)) - 1
        limits = np.sort(costs[:, at], axis=1)[np.arange(len(squad)), last]
        found[:, at] = costs[:, at] <= limits[:, None]
    return found
