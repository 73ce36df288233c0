"""How alarmed each NPC is. It rises at once, and falls one step at a time."""

import numpy as np

from daisy.perception import factions
from daisy.perception.registry import SENSES
from daisy.protocol.columns import NEVER, Ints
from daisy.protocol.enums import Awareness
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import AlertLevels
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Perceivers, Senses
from daisy.world.state import World

SECOND_HAND = Awareness.ALERT.value
"""The highest level that a report or a memory raises."""


def called_for(senses: Senses, slots: Ints, alarms: Ints | None = None) -> Ints:
    """The level that each entry raises its owner to, as their factions stand now. `alarms` stand
    in for the entries' own."""
    entries = senses.entries
    regard = factions.regard(
        senses.relations, senses.perceivers.faction[entries.owner[slots]], entries.faction[slots]
    )
    return weigh(entries.alarm[slots] if alarms is None else alarms, entries.sense[slots], regard)


def weigh(alarms: Ints, sense: Ints, regard: Ints) -> Ints:
    """`alarms` are the levels that hostile subjects would call for."""
    counts_as_hostile = (regard == factions.HOSTILE) | SENSES.alarms_if_neutral[sense]
    return np.where(regard == factions.ALLIED, SENSES.ally_alarm[sense], alarms * counts_as_hostile)


def stir(perceivers: Perceivers, rows: Ints, levels: Ints, out: ReplyBuilder) -> None:
    """It takes less to hold a level than to reach it: a cause one step lower restarts the timer."""
    before = perceivers.awareness[rows]
    matters = (levels >= np.maximum(before - 1, 1)).nonzero()[0]
    if len(matters):
        rows, levels = rows[matters], levels[matters]
        rises = levels > before[matters]
        if rises.any():
            np.maximum.at(perceivers.awareness, rows, levels)
            _tell(perceivers, np.unique(rows[rises]), out)
        _restart_timers(perceivers, rows)


def settle(perceivers: Perceivers, rows: Ints, out: ReplyBuilder) -> None:
    """For those who have been knocked out."""
    rows = rows[perceivers.awareness[rows] > 0]
    perceivers.awareness[rows], perceivers.calm_at[rows] = Awareness.UNAWARE, NEVER
    _tell(perceivers, rows, out)


def calm_when_due(world: World, frame: Frame, out: ReplyBuilder) -> None:
    if world.senses.are_timers_due:
        perceivers = world.senses.perceivers
        rows = (perceivers.calm_at <= perceivers.clock).nonzero()[0]
        if len(rows):
            perceivers.awareness[rows] -= 1
            _restart_timers(perceivers, rows)
            _tell(perceivers, rows, out)


def _restart_timers(perceivers: Perceivers, rows: Ints) -> None:
    times = (
        perceivers.suspicious_time[rows],
        perceivers.alert_time[rows],
        perceivers.combat_time[rows],
    )
    lasts = perceivers.awareness[rows].choose([np.array(NEVER), *times])
    perceivers.calm_at[rows] = perceivers.clock[rows] + lasts


def _tell(perceivers: Perceivers, rows: Ints, out: ReplyBuilder) -> None:
    out.add(alert_levels=AlertLevels(rows, perceivers.life[rows], perceivers.awareness[rows]))
