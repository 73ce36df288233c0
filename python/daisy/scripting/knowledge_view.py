"""Turns the senses' columns into entries for scripts, many at a time."""

from functools import partial

import numpy as np

from daisy.decision.vector import Vector3
from daisy.perception import awareness, factions, memory, trait_sets
from daisy.perception.registry import registry_of
from daisy.perception.sight import SIGHT
from daisy.protocol.columns import Ints
from daisy.protocol.enums import Awareness, Relation
from daisy.protocol.perception_tables import Facts
from daisy.scripting.context import Context
from daisy.scripting.script_types import Knowledge

_RELATIONS, _LEVELS = list(Relation), list(Awareness)
# These skip a named tuple's own constructor, which is most of the cost.
_vector, _knowledge = partial(tuple.__new__, Vector3), partial(tuple.__new__, Knowledge)

SWAMPED, SWAMPED_DELAY = 24, 0.4
"""An NPC with more than SWAMPED entries, as in a battle, takes in its news in batches that are
SWAMPED_DELAY seconds apart. Damage still makes it think at once."""


def is_swamped(host: Context, row: int) -> bool:
    return len(host.world.senses.slots.get(row, ())) > SWAMPED


def knowledge_of(host: Context, row: int) -> tuple[Knowledge, ...]:
    if row not in host.world.senses.slots:
        return ()
    if row not in host.knowledge_views:
        prepare(host, [row])
    return host.knowledge_views[row]


def prepare(host: Context, rows: list[int]) -> None:
    """Builds the entries of all these rows at once, since numpy's cost is per call."""
    senses = host.world.senses
    rows = [row for row in rows if row in senses.slots and row not in host.knowledge_views]
    if not rows:
        return
    slots, entries = memory.slots_of(senses, np.array(rows)), senses.entries
    facts, owners = memory.facts_of(senses, slots), entries.owner[slots]
    facts.confidence = memory.confidence_now(senses, slots)
    standing = (
        entries.entry[slots],
        entries.seen_at[slots],
        entries.in_sight[slots],
        entries.reporter[slots] != 0,
    )
    found = _entries(host, owners, facts, entries.alarm[slots], standing)
    end = 0
    for row in rows:
        start, end = end, end + len(senses.slots[row])
        host.knowledge_views[row] = tuple(found[start:end])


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
