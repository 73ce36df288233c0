"""Who is allied, neutral or hostile to whom."""

import numpy as np

from daisy.protocol.columns import Flags, Ints
from daisy.protocol.enums import Relation
from daisy.protocol.perception_tables import Relations

ALLIED, NEUTRAL, HOSTILE = (each.value for each in Relation)


def regard(relations: Relations, factions: Ints, others: Ints) -> Ints:
    """The `Relation` of each of `factions` to its match in `others`. An unknown one is hostile."""
    result: Ints = (factions != others) * HOSTILE
    if len(relations.faction):
        listed, wanted = (relations.faction << 32) + relations.other, (factions << 32) + others
        at = np.minimum(listed.searchsorted(wanted), len(listed) - 1)
        result = np.where(listed[at] == wanted, relations.relation[at], result)
    return result


def may_be_non_allies(relations: Relations, factions: Ints, others: Ints) -> Flags:
    """A cheap pre-filter: False for each of `others` that is surely allied to all of `factions`."""
    if factions.min() != factions.max():
        return np.ones(len(others), np.bool_)
    ours = relations.faction == factions[0]
    result: Flags = others != factions[0]
    for other, relation in zip(relations.other[ours], relations.relation[ours], strict=True):
        if (relation == ALLIED) != (other == factions[0]):
            result ^= others == other
    return result
