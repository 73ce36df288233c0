"""How alarmed each NPC is. It rises at once, and falls one step at a time."""

import numpy as np

from daisy.perception import factions
from daisy.protocol.columns import NEVER, Ints
from daisy.protocol.enums import Awareness, Sense
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import Moods
from daisy.world.reply_builder import Bulletin
from daisy.world.senses import Beings, Senses
from daisy.world.state import World

SECOND_HAND = Awareness.ALERT.value
"""The highest level that a report or a memory raises."""


def called_for(senses: Senses, slots: Ints, alarms: Ints | None = None) -> Ints:
    """The level that each entry raises its owner to, as their factions stand now. `alarms` stand
    in for the entries' own."""
    entries = senses.entries
    regard = factions.regard(
        senses.relations, senses.beings.faction[entries.owner[slots]], entries.faction[slots]
    )
    return weigh(entries.alarm[slots] if alarms is None else alarms, entries.sense[slots], regard)


def weigh(alarms: Ints, sense: Ints, regard: Ints) -> Ints:
    """`alarms` are the levels that hostile subjects would call for."""
    is_attack = (sense == Sense.DAMAGE.value) & (regard != factions.ALLIED)
    levels: Ints = alarms * ((regard == factions.HOSTILE) | is_attack)
    levels[(sense == Sense.BODY.value) & (regard == factions.ALLIED)] = Awareness.ALERT.value
    return levels


def stir(beings: Beings, rows: Ints, levels: Ints, out: Bulletin) -> None:
    """It takes less to hold a level than to reach it: a cause one step lower restarts the timer."""
    before = beings.awareness[rows]
    matters = (levels >= np.maximum(before - 1, 1)).nonzero()[0]
    if len(matters):
        rows, levels = rows[matters], levels[matters]
        rises = levels > before[matters]
        if rises.any():
            np.maximum.at(beings.awareness, rows, levels)
            _tell(beings, np.unique(rows[rises]), out)
        _restart_timers(beings, rows)


def settle(beings: Beings, rows: Ints, out: Bulletin) -> None:
    """For those who have been knocked out."""
    rows = rows[beings.awareness[rows] > 0]
    beings.awareness[rows], beings.calm_at[rows] = Awareness.UNAWARE, NEVER
    _tell(beings, rows, out)


def calm_when_due(world: World, frame: Frame, out: Bulletin) -> None:
    if world.senses.are_timers_due:
        beings = world.senses.beings
        rows = (beings.calm_at <= beings.clock).nonzero()[0]
        if len(rows):
            beings.awareness[rows] -= 1
            _restart_timers(beings, rows)
            _tell(beings, rows, out)


def _restart_timers(beings: Beings, rows: Ints) -> None:
    times = (beings.suspicious_time[rows], beings.alert_time[rows], beings.combat_time[rows])
    lasts = beings.awareness[rows].choose([np.array(NEVER), *times])
    beings.calm_at[rows] = beings.clock[rows] + lasts


def _tell(beings: Beings, rows: Ints, out: Bulletin) -> None:
    out.add(moods=Moods(rows, beings.life[rows], beings.awareness[rows]))
