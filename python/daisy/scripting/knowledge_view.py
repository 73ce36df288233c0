"""Turns the senses' columns into entries for scripts, many at a time."""

from functools import partial
from itertools import chain

import numpy as np

from daisy.decision.vector import Vector3
from daisy.perception import attention, awareness, factions, memory, squad_pool, trait_sets
from daisy.perception.registry import registry_of
from daisy.perception.sight import SIGHT
from daisy.protocol.columns import Ints
from daisy.protocol.enums import Awareness, Relation
from daisy.protocol.perception_tables import Facts
from daisy.scripting.context import Context
from daisy.scripting.script_types import Knowledge, SceneNode

_RELATIONS, _LEVELS = list(Relation), list(Awareness)
# These skip a named tuple's own constructor, which is most of the cost.
_vector, _knowledge = partial(tuple.__new__, Vector3), partial(tuple.__new__, Knowledge)

SWAMPED_DELAY = 0.4
"""A swamped NPC takes in its news in batches that are this many seconds apart. Damage still makes
it think at once."""


def is_swamped(host: Context, row: int) -> bool:
    senses = host.world.senses
    return len(senses.slots.get(row, ())) > attention.SWAMPED or (
        senses.perceivers.swamped_until.item(row) > senses.perceivers.clock.item(row)
    )


def knows_nothing(host: Context, row: int) -> bool:
    senses = host.world.senses
    return row not in senses.slots and not len(squad_pool.pool_of(senses, row))


def knowledge_of(host: Context, row: int) -> tuple[Knowledge, ...]:
    """The row's own entries, and those of its squad's pool that it attends to."""
    if knows_nothing(host, row):
        return ()
    if row not in host.knowledge_views.attended:
        prepare(host, [row])
    return host.knowledge_views.attended[row]


def all_knowledge_of(host: Context, row: int) -> tuple[Knowledge, ...]:
    """Like `knowledge_of`, with the whole pool. Those entries are made only on demand."""
    senses = host.world.senses
    if row not in host.knowledge_views.whole:
        if not len(squad_pool.pool_of(senses, row)):
            return knowledge_of(host, row)
        slots = squad_pool.known_slots(senses, [row], is_whole=True)[0]
        host.knowledge_views.whole[row] = tuple(entries_at(host, [row] * len(slots), slots))
    return host.knowledge_views.whole[row]


def pooled_about(host: Context, row: int, subject: SceneNode) -> list[Knowledge]:
    """What the row's pool says of one character, whether or not the row attends to that."""
    senses = host.world.senses
    pool = squad_pool.pool_of(senses, row)
    slots = pool[senses.entries.subject[pool] == subject._id].tolist()
    memory_time = senses.perceivers.memory_time[row]
    return [each for each in entries_at(host, [row] * len(slots), slots) if each.age < memory_time]


def prepare(host: Context, rows: list[int]) -> None:
    """Builds the entries of all these rows at once, since numpy's cost is per call."""
    senses = host.world.senses
    commander_of = senses.perceivers.commander.item
    rows = [
        row
        for row in rows
        if (row in senses.slots or commander_of(row) in senses.slots)
        and row not in host.knowledge_views.attended
    ]
    if not rows:
        return
    known = squad_pool.known_slots(senses, rows, is_whole=False)
    knowers = [row for row, slots in zip(rows, known, strict=True) for _ in slots]
    found, end = entries_at(host, knowers, list(chain.from_iterable(known))), 0
    for row, slots in zip(rows, known, strict=True):
        start, end = end, end + len(slots)
        host.knowledge_views.attended[row] = tuple(found[start:end])


def entries_at(host: Context, knowers: list[int], listed: list[int]) -> list[Knowledge]:
    """Builds the entry in each slot as the matching row knows it, which is on that row's clock."""
    if not listed:
        return []
    senses, rows, slots = host.world.senses, np.array(knowers), np.array(listed)
    entries, clock = senses.entries, senses.perceivers.clock
    facts, in_sight = memory.facts_of(senses, slots), entries.in_sight[slots]
    times = entries.seen_at[slots] + (clock[rows] - clock[entries.owner[slots]])
    ages = np.maximum(clock[rows] - times, 0)
    left = memory.decayed(facts.confidence, ages, senses.perceivers.memory_time[rows])
    facts.confidence = np.where(in_sight, facts.confidence, left)
    standing = entries.entry[slots], times, in_sight, entries.reporter[slots] != 0
    return _entries(host, rows, facts, entries.alarm[slots], standing)


def offered(host: Context, owners: Ints, facts: Facts, alarms: Ints) -> list[Knowledge]:
    """Builds the entries that `notices` is offered. They do not exist yet, and so have the id 0."""
    none = np.zeros(len(owners), np.int64)
    now, in_sight = host.world.senses.perceivers.clock[owners], facts.sense == SIGHT.number
    return _entries(host, owners, facts, alarms, (none, now, in_sight, none != 0))


def _entries(
    host: Context, owners: Ints, facts: Facts, alarms: Ints, standing: tuple[np.ndarray, ...]
) -> list[Knowledge]:
    """Builds entries.

    `standing` has their ids, their times, and whether each is in sight and was reported.
    """
    senses = host.world.senses
    ours = senses.perceivers.faction[owners]
    for index in (ours < 0).nonzero()[0].tolist():  # a Commander takes its first NPC's side
        ours[index] = senses.perceivers.faction[next(iter(host.states[owners[index]].squad), -1)]
    regard = factions.regard(senses.relations, ours, facts.faction)
    levels = awareness.weigh(senses, alarms, facts.sense, regard)
    ages = np.maximum(senses.perceivers.clock[owners] - standing[1], 0)
    registry = registry_of(senses)
    is_anonymous = registry.is_anonymous[facts.sense]
    presumed = np.where(levels > 0, Relation.HOSTILE.value, Relation.NEUTRAL.value)
    kinds, sides = host.scene.names["kinds"], [*host.scene.names["factions"], ""]
    subjects = np.where(is_anonymous, 0, facts.subject).tolist()
    nodes = {subject: host.scene.node(subject) if subject else None for subject in set(subjects)}
    rest = standing[1], ages, facts.confidence, facts.certain, *standing[2:]
    columns = zip(
        standing[0].tolist(),
        map(registry.names.__getitem__, facts.sense.tolist()),
        map(kinds.__getitem__, facts.kind.tolist()),
        map(nodes.__getitem__, subjects),
        map(sides.__getitem__, np.where(is_anonymous, -1, facts.faction).tolist()),
        map(_RELATIONS.__getitem__, np.where(is_anonymous, presumed, regard).tolist()),
        map(_LEVELS.__getitem__, levels.tolist()),
        map(_vector, facts.position.tolist()),
        map(_vector, facts.heading.tolist()),
        *(each.tolist() for each in (*rest, facts.health, facts.threat, facts.amount)),
        trait_sets.texts_of(senses.trait_sets, facts.trait_set),
        strict=True,
    )
    return list(map(_knowledge, columns))
