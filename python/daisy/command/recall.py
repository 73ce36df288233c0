"""Turning the senses' columns into entries for scripts, many at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from daisy.command.things import Knowledge
from daisy.decision.vector import Vector3
from daisy.perception import awareness, factions, memory
from daisy.world.columns import Ints
from daisy.world.percepts import Facts
from daisy.world.vocabulary import Awareness, Relation, Sense

if TYPE_CHECKING:
    from daisy.command.staff import Staff

_SENSES = [each.name.lower() for each in Sense]
_RELATIONS, _LEVELS = list(Relation), list(Awareness)


def knowledge_of(staff: Staff, row: int) -> tuple[Knowledge, ...]:
    if row not in staff.world.senses.slots:
        return ()
    if row not in staff.recalled:
        prepare(staff, [row])
    return staff.recalled[row]


def prepare(staff: Staff, rows: list[int]) -> None:
    """Numpy's cost is per call, so all who are about to think are done at once."""
    senses = staff.world.senses
    rows = [row for row in rows if row in senses.slots and row not in staff.recalled]
    if not rows:
        return
    slots, entries = memory.slots_of(senses, np.array(rows)), senses.entries
    facts, owners = memory.facts_of(senses, slots), entries.owner[slots]
    in_sight = entries.in_sight[slots]
    facts.confidence = np.where(in_sight, facts.confidence, memory.confidence_now(senses, slots))
    standing = (
        entries.entry[slots],
        entries.seen_at[slots],
        in_sight,
        entries.reporter[slots] != 0,
    )
    found = _entries(staff, owners, facts, entries.alarm[slots], standing)
    end = 0
    for row in rows:
        start, end = end, end + len(senses.slots[row])
        staff.recalled[row] = tuple(found[start:end])


def offered(staff: Staff, owners: Ints, facts: Facts, alarms: Ints) -> list[Knowledge]:
    """Entries that do not exist yet, and so have the id 0."""
    none = np.zeros(len(owners), np.int64)
    now, in_sight = staff.world.senses.beings.clock[owners], facts.sense == Sense.SIGHT.value
    return _entries(staff, owners, facts, alarms, (none, now, in_sight, none != 0))


def _entries(
    staff: Staff, owners: Ints, facts: Facts, alarms: Ints, standing: tuple[np.ndarray, ...]
) -> list[Knowledge]:
    """`standing` is their ids, their times, and whether they are in sight and were reported."""
    senses = staff.world.senses
    ours = senses.beings.faction[owners]
    for index in (ours < 0).nonzero()[0].tolist():  # a Commander takes its first NPC's side
        ours[index] = senses.beings.faction[next(iter(staff.posts[owners[index]].squad), -1)]
    regard = factions.regard(senses.relations, ours, facts.faction)
    levels = awareness.weigh(alarms, facts.sense, regard)
    ages = np.maximum(senses.beings.clock[owners] - standing[1], 0)
    columns = (*vars(facts).values(), *standing, regard, levels, ages)
    kinds, sides, found = staff.names["kinds"], staff.names["factions"], []
    for row in zip(*(column.tolist() for column in columns), strict=True):
        sense, kind, subject, faction, position, heading, confidence, certain = row[:8]
        health, threat, amount, number, time, in_sight, reported, relation, level, age = row[8:]
        if sense == Sense.SOUND:  # nobody can tell who made it
            subject, faction, relation = 0, -1, Relation.HOSTILE if level else Relation.NEUTRAL
        found.append(
            Knowledge(
                number,
                _SENSES[sense],
                kinds[kind],
                staff.node(subject) if subject else None,
                sides[faction] if faction >= 0 else "",
                _RELATIONS[relation],
                _LEVELS[level],
                Vector3(*position),
                Vector3(*heading),
                time,
                age,
                confidence,
                certain,
                in_sight,
                reported,
                health,
                threat,
                amount,
            )
        )
    return found
