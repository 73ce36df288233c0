"""Knowledge that game code plants with calls such as `perceive_sight`."""

import numpy as np

from daisy.perception import memory
from daisy.perception.registry import SENSES
from daisy.protocol.columns import Ints
from daisy.protocol.enums import Awareness
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import Facts, Planted
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.state import World


def take_planted(world: World, frame: Frame, out: ReplyBuilder) -> None:
    """Gives each sense the rows that game code has planted for it in NPCs that are awake."""
    if not len(frame.planted.row):
        return
    is_awake = world.senses.perceivers.condition[frame.planted.row] == 0
    for sense in SENSES.all:
        rows = (is_awake & (frame.planted.sense == sense.number)).nonzero()[0]
        if sense.plant and len(rows):
            sense.plant(world.senses, frame.planted.take(rows), out)


def one_per_topic(planted: Planted) -> Planted:
    """Keeps the last row for each NPC and topic, and gives it the sum of the topic's amounts."""
    topics = zip(planted.row.tolist(), planted.kind.tolist(), planted.subject.tolist(), strict=True)
    last: dict[tuple[int, int, int], int] = {}
    for index, topic in enumerate(topics):
        if topic in last:
            planted.amount[index] += planted.amount[last[topic]]
        last[topic] = index
    return planted.take(np.array(list(last.values())))


def facts_of(planted: Planted) -> Facts:
    """Planted facts are certain, and have full confidence."""
    shared = {name: getattr(planted, name) for name in memory.FACTS if name in vars(planted)}
    return Facts.of(len(planted), confidence=1, certain=True, **shared)


def alarms_by_subject(planted: Planted) -> Ints:
    """A known subject calls for combat. An unknown one only makes the NPC alert."""
    return np.where(planted.subject != 0, Awareness.COMBAT, Awareness.ALERT)
