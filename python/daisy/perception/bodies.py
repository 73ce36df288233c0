"""The sense of finding dead and unconscious characters. Sight's rays and meters do the looking."""

import numpy as np

from daisy.perception import memory
from daisy.perception.registry import SENSES, Sense
from daisy.protocol.columns import Ints
from daisy.protocol.enums import Awareness, Change, Condition, Kind
from daisy.protocol.perception_tables import Facts
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Senses, Sightlines

ENDED = -1
"""The `lives` of a sight line that the next round drops, and for which no answer in flight counts.

No pair can have this number. Two rows that are both empty have 0.
"""


def find(senses: Senses, lines: Sightlines, line: Ints, out: ReplyBuilder) -> None:
    """Makes an entry for each of these sight lines, whose meters for a body are full."""
    if not len(line):
        return
    perceivers, observer, other = senses.perceivers, lines.observer[line], lines.other[line]
    facts = Facts.of(
        len(line),
        sense=BODY.number,
        kind=np.where(perceivers.condition[other] == Condition.DEAD, Kind.DEAD, Kind.UNCONSCIOUS),
        subject=perceivers.subject[other],
        faction=perceivers.faction[other],
        position=lines.position[line],
        confidence=1,
        certain=True,
        health=0,
        trait_set=lines.trait_set[line],
    )
    alarms = np.full(len(line), Awareness.SUSPICIOUS.value)
    if out.perception_filter:
        kept = out.perception_filter(observer, facts, alarms).nonzero()[0]
        line, observer, other, alarms = line[kept], observer[kept], other[kept], alarms[kept]
        facts = facts.take(kept)
    for fall, life in zip(
        perceivers.fall[other].tolist(), perceivers.life[observer].tolist(), strict=True
    ):
        senses.finders.setdefault(fall, []).append(life)
    slots = memory.slots_for(senses, observer, facts)
    memory.update(senses, slots, facts, perceivers.clock[observer], alarms, out)
    memory.announce(senses, slots, Change.NOTICED, out)
    lines.level[line] = lines.rate[line] = 0
    lines.lives[line] = ENDED


BODY = SENSES.register(
    Sense(
        number=2,
        name="body",
        wording="finds the body of {subject}",
        is_visual=True,
        ally_alarm=Awareness.ALERT,
    )
)
