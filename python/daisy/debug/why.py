"""The questions that a game, the debugger and `daisy why` can ask about one NPC."""

from itertools import islice

import numpy as np

from daisy.debug import why_hearing, why_sight
from daisy.debug.observer import ECHO, Observer
from daisy.debug.why_order import explain as order
from daisy.perception import factions
from daisy.protocol.enums import Role
from daisy.scripting.host import ScriptHost

__all__ = ["hearing", "noticing", "order", "surroundings"]

MOST = 4
"""Maximum number of characters, and of sounds, that `surroundings` explains."""


def noticing(host: ScriptHost, observer: Observer, row: int, other: int) -> str:
    """Explains whether the NPC notices the other, by sight and by the other's last sound."""
    subject = host.world.senses.perceivers.subject[other]
    sounds = (each for each in why_hearing.latest(observer) if each.subject == subject)
    heard = [why_hearing.explain(host, observer, row, each) for each in islice(sounds, 1)]
    return " ".join([why_sight.explain(host, observer, row, other), *heard])


def hearing(host: ScriptHost, observer: Observer, row: int, kind: str) -> str:
    """Explains whether the NPC heard the last sound of that kind, or of any kind if it is ""."""
    for sound in why_hearing.latest(observer):
        if kind in ("", observer.directory.kind(sound.kind)):
            return why_hearing.explain(host, observer, row, sound)
    return f"There has been no {kind or 'sound'} in the last {ECHO:.0f} s."


def surroundings(host: ScriptHost, observer: Observer, row: int) -> list[str]:
    """Explains the nearest strangers and bodies, targets first, and the last sounds."""
    senses = host.world.senses
    perceivers = senses.perceivers
    others = (perceivers.is_placed & (perceivers.subject != perceivers.subject[row])).nonzero()[0]
    regard = factions.regard(
        senses.relations, perceivers.faction[[row]], perceivers.faction[others]
    )
    others = others[(regard != factions.ALLIED) | (perceivers.condition[others] != 0)]
    here = perceivers.position[row] if perceivers.is_placed[row] else np.zeros(3)
    metres = np.linalg.norm(perceivers.position[others] - here, axis=1)
    is_npc = perceivers.role[others] == Role.NPC.value
    is_double = ~is_npc & np.isin(perceivers.subject[others], perceivers.subject[others[is_npc]])
    others = others[~is_double][(metres * np.where(is_npc, 1, 0.1))[~is_double].argsort()[:MOST]]
    sounds = islice(why_hearing.latest(observer), MOST)
    return [why_sight.explain(host, observer, row, other) for other in others.tolist()] + [
        why_hearing.explain(host, observer, row, sound) for sound in sounds
    ]
