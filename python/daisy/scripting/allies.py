"""Which allies an NPC has, and which of them it can see.

The senses raise no entries for living allies. An NPC whose behaviour has once asked to see them
casts a ray to each that is in its cone whenever it thinks, and has the answers a tick or two later.
"""

from typing import NamedTuple

import numpy as np

from daisy.decision.vector import Vector3
from daisy.perception import detection_meter, factions, light, trait_sets
from daisy.protocol.columns import Ints
from daisy.protocol.enums import Role
from daisy.scripting.context import Context
from daisy.scripting.script_state import ScriptState
from daisy.scripting.script_types import SceneNode

LOOK_INTERVAL = 0.2
"""Minimum seconds between two looks of one NPC."""

MOST_RAYS = 32
"""Maximum number of allies in one look. Targets come first, and then the nearest NPCs."""


class Ally(NamedTuple):
    node: SceneNode
    faction: str
    position: Vector3
    trait_set: str


def allies_of(host: Context, state: ScriptState) -> list[Ally]:
    """Returns the NPC's allies that are on their feet."""
    perceivers, rows = host.world.senses.perceivers, _rows(host, state.row)
    columns = perceivers.subject[rows], perceivers.faction[rows], perceivers.position[rows]
    shown = trait_sets.texts_of(host.world.senses.trait_sets, perceivers.trait_set[rows])
    return [
        Ally(host.scene.node(subject), host.scene.names["factions"][faction], Vector3(*at), text)
        for subject, faction, at, text in zip(*(c.tolist() for c in columns), shown, strict=True)
    ]


def is_allied(host: Context, state: ScriptState, faction: str) -> bool:
    senses, names = host.world.senses, host.scene.names["factions"]
    if faction not in names:
        return False
    ours, theirs = senses.perceivers.faction[[state.row]], np.array([names.index(faction)])
    return bool(factions.regard(senses.relations, ours, theirs)[0] == factions.ALLIED)


def begin_watching(host: Context, state: ScriptState) -> None:
    if state.seen_allies is None:
        state.seen_allies = []
        look(host, state)


def look(host: Context, state: ScriptState) -> None:
    """Takes in the answers to the last look, or begins the next if that is due."""
    asked_at, ticket, nodes = state.ally_look or (-np.inf, 0, [])
    if ticket in host.queries.open:
        if (answers := host.queries.collect(ticket)) is not None:
            state.seen_allies = [n for n, is_clear in zip(nodes, answers, strict=True) if is_clear]
    elif (now := host.clock(state.row)) >= asked_at + LOOK_INTERVAL:
        perceivers, rows = host.world.senses.perceivers, _in_cone(host, state.row)
        nodes = [host.scene.node(subject) for subject in perceivers.subject[rows].tolist()]
        state.seen_allies = [node for node in state.seen_allies or () if node in nodes]
        eye, *heads = detection_meter.eyes_of(perceivers, np.append(state.row, rows)).tolist()
        lines = [(Vector3(*eye), Vector3(*head)) for head in heads]
        state.ally_look = [now, host.queries.ask_lines(state.row, lines) if lines else 0, nodes]


def stop_looking(host: Context, state: ScriptState) -> None:
    if state.ally_look:
        host.queries.drop(state.ally_look[1])


def _rows(host: Context, row: int) -> Ints:
    perceivers = host.world.senses.perceivers
    is_up = perceivers.is_placed & (perceivers.condition == 0)
    rows = (is_up & (perceivers.role != Role.COMMANDER.value)).nonzero()[0]
    regard = factions.regard(
        host.world.senses.relations, perceivers.faction[[row]], perceivers.faction[rows]
    )
    allied: Ints = rows[(regard == factions.ALLIED) & (rows != row)]
    return allied


def _in_cone(host: Context, row: int) -> Ints:
    """Returns the allies that range, cone, fog and light do not rule out. Lamps do not count."""
    senses, rows = host.world.senses, _rows(host, row)
    if not len(rows) or not senses.perceivers.is_placed[row]:
        return rows[:0]
    observer, is_kept = np.full(len(rows), row), np.zeros(len(rows), np.bool_)
    pairs = detection_meter.measure_pairs(senses, observer, rows, is_kept)
    rates = detection_meter.fill_rates(
        senses.perceivers, pairs, light.without_lamps(senses, rows), 1
    )
    order = np.lexsort((pairs.distance, senses.perceivers.role[rows] != Role.TARGET.value))
    return rows[order].compress(rates[order] > 0)[:MOST_RAYS]
