"""The sense of damage. All its entries are planted, by `perceive_damage`."""

import numpy as np

from daisy.perception import injection, memory
from daisy.perception.registry import SENSES, Sense
from daisy.protocol.columns import Floats
from daisy.protocol.perception_tables import Planted
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Senses


def plant(senses: Senses, planted: Planted, out: ReplyBuilder) -> None:
    planted = injection.one_per_topic(planted)
    facts = injection.facts_of(planted)
    facts.position, facts.heading = _guess_attackers(senses, planted)
    memory.note(senses, planted.row, facts, injection.alarms_by_subject(planted), out)


def _guess_attackers(senses: Senses, planted: Planted) -> tuple[Floats, Floats]:
    """Each attacker's position and direction. A hit reveals the distance only from close by."""
    here = planted.here
    offsets = np.where(np.isfinite(planted.position), planted.position - here, 0)
    distance = np.linalg.norm(offsets, axis=1)
    direction = offsets / np.maximum(distance, 1e-6)[:, None]
    guess = np.minimum(distance, senses.perceivers.damage_guess_distance[planted.row])
    return here + direction * guess[:, None], direction


DAMAGE = SENSES.register(
    Sense(
        number=3,
        name="damage",
        wording="is hurt",
        plant=plant,
        repeat_after=0.25,
        alarms_if_neutral=True,
        outranks_reports=True,
        event="hurt",
    )
)
