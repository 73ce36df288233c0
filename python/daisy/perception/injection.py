"""Knowledge that game code plants: a sighting, a sound, and damage."""

import numpy as np

from daisy.perception import factions, hearing, memory
from daisy.protocol.columns import Floats, Ints
from daisy.protocol.enums import Awareness, Sense
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import Facts, Planted
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Senses
from daisy.world.state import World

AGAIN_AFTER = {Sense.SIGHT: 2.0, Sense.SOUND: hearing.PAUSE, Sense.DAMAGE: 0.25}
"""Seconds after which the same thing is news again. Game code may plant it on every tick."""


def take_planted(world: World, frame: Frame, out: ReplyBuilder) -> None:
    if not len(frame.planted.row):
        return
    senses, perceivers = world.senses, world.senses.perceivers
    for sense, again_after in AGAIN_AFTER.items():
        is_able = perceivers.condition[frame.planted.row] == 0
        planted = frame.planted.take((is_able & (frame.planted.sense == sense)).nonzero()[0])
        if sense == Sense.SIGHT:
            regard = factions.regard(
                senses.relations, perceivers.faction[planted.row], planted.faction
            )
            planted = planted.take((regard != factions.ALLIED).nonzero()[0])
        if sense == Sense.SOUND:
            planted.subject = hearing.place_numbers(planted.position)
        if len(planted):
            planted = _one_per_topic(planted)
            shared = {
                name: getattr(planted, name) for name in memory.FACTS if name in vars(planted)
            }
            facts = Facts.of(len(planted), confidence=1, certain=True, **shared)
            if sense == Sense.DAMAGE:
                facts.position, facts.heading = _guess_attackers(senses, planted)
            memory.note(senses, planted.row, facts, _alarms(sense, planted), again_after, out)


def _one_per_topic(planted: Planted) -> Planted:
    """The last of each, with the sum of their amounts."""
    topics = zip(planted.row.tolist(), planted.kind.tolist(), planted.subject.tolist(), strict=True)
    last: dict[tuple[int, int, int], int] = {}
    for index, topic in enumerate(topics):
        if topic in last:
            planted.amount[index] += planted.amount[last[topic]]
        last[topic] = index
    return planted.take(np.array(list(last.values())))


def _guess_attackers(senses: Senses, planted: Planted) -> tuple[Floats, Floats]:
    """A blow tells the direction. It tells the distance only from near by."""
    here = planted.here
    offsets = np.where(np.isfinite(planted.position), planted.position - here, 0)
    distance = np.linalg.norm(offsets, axis=1)
    direction = offsets / np.maximum(distance, 1e-6)[:, None]
    guess = np.minimum(distance, senses.perceivers.damage_guess_distance[planted.row])
    return here + direction * guess[:, None], direction


def _alarms(sense: Sense, planted: Planted) -> Ints:
    if sense == Sense.SOUND:
        return np.where(planted.alarming, Awareness.ALERT, Awareness.SUSPICIOUS)
    return np.where(planted.subject != 0, Awareness.COMBAT, Awareness.ALERT)
