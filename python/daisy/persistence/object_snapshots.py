"""What NPCs believe of suspicious objects, as a table of a save that names no row."""

from dataclasses import dataclass

import numpy as np

from daisy.perception import object_beliefs
from daisy.persistence.id_remapping import IdMap
from daisy.protocol.columns import (
    NEVER,
    Flags,
    Floats,
    Ints,
    Table,
    columns_of,
    flags,
    floats,
    ints,
    vectors,
)
from daisy.protocol.perception_tables import Facts
from daisy.world.senses import Senses

SAME_PLACE = 0.05
"""Metres within which an object stands for one that a save has and the scene lacks."""


@dataclass(eq=False)
class SavedBeliefs(Table):
    """A column has the meaning of its namesake in `world.objects.Beliefs`."""

    owner: Ints = ints()  # a row of the selves
    subject: Ints = ints()
    seen_since: Floats = floats(NEVER)
    is_held: Flags = flags()
    is_witnessed: Flags = flags()
    has_given_up: Flags = flags()
    kind: Ints = ints()
    position: Floats = vectors()
    cleared_at: Floats = floats(-NEVER)
    report_at: Floats = floats(NEVER)


_COPIED = tuple(name for name in columns_of(SavedBeliefs) if name != "owner")


def dump(senses: Senses, rows: Ints) -> SavedBeliefs:
    """Packs the beliefs of the NPCs in `rows`, which are sorted."""
    beliefs = senses.objects.beliefs
    matters = beliefs.is_held | (beliefs.seen_since < NEVER) | (beliefs.cleared_at > -NEVER)
    matters &= np.isin(beliefs.observer, rows)
    beliefs = beliefs.take(
        (matters & (beliefs.life == senses.perceivers.life[beliefs.observer])).nonzero()[0]
    )
    copied = {name: getattr(beliefs, name) for name in _COPIED}
    return SavedBeliefs(owner=rows.searchsorted(beliefs.observer), **copied)


def match_by_place(senses: Senses, saved: SavedBeliefs | Facts, id_map: IdMap) -> None:
    """Maps saved objects that have no node, such as loot that was freed, to what lies there now."""
    state = senses.objects
    if not (id_map.is_load and len(state.table)):
        return
    if isinstance(saved, Facts):
        saved = saved.take((saved.sense == object_beliefs.SENSE).nonzero()[0])
    kinds = id_map.numbers("kinds", saved.kind, 0)
    for old, kind, position in zip(saved.subject.tolist(), kinds, saved.position, strict=True):
        if state.row_of(id_map.subject(old)) is None:
            is_there = np.linalg.norm(state.table.position - position, axis=1) < SAME_PLACE
            for thing in (is_there & (state.table.kind == kind) & ~state.table.is_gone).nonzero()[
                0
            ]:
                id_map.subjects[old] = state.table.subject.item(thing)


def restore(senses: Senses, saved: SavedBeliefs, observers: Ints, id_map: IdMap) -> None:
    state = senses.objects
    saved.subject = id_map.subjects_of(saved.subject)
    saved.kind = id_map.numbers("kinds", saved.kind, 0)
    things, is_listed = state.find(saved.subject)
    if is_listed.any():
        object_beliefs.drop_outdated(senses)
        rows = object_beliefs.beliefs_for(senses, observers[is_listed], things[is_listed])
        for name in _COPIED:
            getattr(state.beliefs, name)[rows] = getattr(saved, name)[is_listed]
