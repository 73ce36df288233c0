"""Each NPC's level of awareness, which rises at once and falls one step at a time."""

import numpy as np

from daisy.perception import factions
from daisy.perception.registry import registry_of
from daisy.protocol.columns import NEVER, Ints
from daisy.protocol.enums import Awareness
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import AlertLevels
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Perceivers, Senses
from daisy.world.state import World

REPORTED_LEVEL = Awareness.ALERT.value
"""The highest level that a report, or a memory on waking, can raise."""


def called_for(senses: Senses, slots: Ints, alarms: Ints | None = None) -> Ints:
    """The level to which each entry raises its owner, by the present relations of their factions.

    `alarms`, if given, replace the entries' own.
    """
    entries = senses.entries
    regard = factions.regard(
        senses.relations, senses.perceivers.faction[entries.owner[slots]], entries.faction[slots]
    )
    alarms = entries.alarm[slots] if alarms is None else alarms
    return weigh(senses, alarms, entries.sense[slots], regard)


def weigh(senses: Senses, alarms: Ints, sense: Ints, regard: Ints) -> Ints:
    """Adjusts `alarms`, the levels that hostile subjects call for, to each sense and relation."""
    registry = registry_of(senses)
    counts_as_hostile = (regard == factions.HOSTILE) | registry.alarms_if_neutral[sense]
    return np.where(
        regard == factions.ALLIED, registry.ally_alarm[sense], alarms * counts_as_hostile
    )


def raise_levels(perceivers: Perceivers, rows: Ints, levels: Ints, out: ReplyBuilder) -> None:
    """Raises each row to its level. A cause one step below the present level restarts its timer."""
    before = perceivers.awareness[rows]
    matters = (levels >= np.maximum(before - 1, 1)).nonzero()[0]
    if len(matters):
        rows, levels = rows[matters], levels[matters]
        rises = levels > before[matters]
        if rises.any():
            np.maximum.at(perceivers.awareness, rows, levels)
            _send_levels(perceivers, np.unique(rows[rises]), out)
        _restart_timers(perceivers, rows)


def reset(perceivers: Perceivers, rows: Ints, out: ReplyBuilder) -> None:
    """Makes NPCs that have been knocked out or killed unaware."""
    rows = rows[perceivers.awareness[rows] > 0]
    perceivers.awareness[rows], perceivers.calm_at[rows] = Awareness.UNAWARE, NEVER
    _send_levels(perceivers, rows, out)


def calm_when_due(world: World, frame: Frame, out: ReplyBuilder) -> None:
    if world.senses.are_timers_due:
        perceivers = world.senses.perceivers
        rows = (perceivers.calm_at <= perceivers.clock).nonzero()[0]
        if len(rows):
            perceivers.awareness[rows] -= 1
            _restart_timers(perceivers, rows)
            _send_levels(perceivers, rows, out)


def _restart_timers(perceivers: Perceivers, rows: Ints) -> None:
    times = (
        perceivers.suspicious_time[rows],
        perceivers.alert_time[rows],
        perceivers.combat_time[rows],
    )
    lasts = perceivers.awareness[rows].choose([np.array(NEVER), *times])
    perceivers.calm_at[rows] = perceivers.clock[rows] + lasts


def _send_levels(perceivers: Perceivers, rows: Ints, out: ReplyBuilder) -> None:
    out.add(alert_levels=AlertLevels(rows, perceivers.life[rows], perceivers.awareness[rows]))
