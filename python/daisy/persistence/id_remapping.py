"""Maps the node ids in a save or a checkpoint to the nodes of the running game."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from daisy.protocol.columns import Ints
from daisy.protocol.enums import Role
from daisy.protocol.perception_tables import NOBODY
from daisy.world.senses import Perceivers

_GONE = 1 << 61  # below the numbers that stand for the places of sounds


class Standing(NamedTuple):
    """What Godot knows of a scripted row. It may be newer than the row's part."""

    command: int  # the number of the script's order that it is carrying out, or 0
    order_then: int  # the ledger's id of its order, as the part has it
    order_now: int
    endings: list[list[Any]]  # of its last orders: command, id, outcome and reason
    written: list[str]  # the keys of its blackboard that the game wrote last
    events: list[list[Any]]  # the last that the game has sent: the time and the name


BLANK = Standing(0, 0, 0, [], [], [])


@dataclass
class IdMap:
    is_load: bool
    """True for a load.

    False for the same game with a new server, whose ids and names are unchanged.
    """
    rows: Ints  # the rows that are to be restored
    standings: dict[int, Standing]
    subjects: dict[int, int]
    names: dict[str, list[int]]  # for factions and kinds, the present number of each saved one
    row_by_subject: dict[int, int] = field(default_factory=dict)

    @classmethod
    def read(cls, message: dict[str, Any], perceivers: Perceivers) -> "IdMap":
        """Reads the message that the addon's `saving/checkpoints.gd` has written."""
        id_map = cls(
            message["is_load"],
            np.array(message["rows"], np.int64),
            {row: Standing(*more) for row, *more in message["standings"]},
            {int(old): new for old, new in message["subjects"].items()},
            message["names"],
        )
        # A target on an NPC has that NPC's id. The id maps to the NPC's row.
        for role in (Role.TARGET, Role.NPC, Role.COMMANDER):
            rows = (perceivers.role == role.value).nonzero()[0]
            id_map.row_by_subject.update(
                zip(perceivers.subject[rows].tolist(), rows.tolist(), strict=True)
            )
        return id_map

    def subject(self, old: int) -> int:
        """Returns the present id of a saved node. A missing node gets an id that no node has."""
        if old <= 0 or not self.is_load:
            return old
        return self.subjects.get(old) or -_GONE - old % _GONE

    def subjects_of(self, old: Ints) -> Ints:
        return np.array([self.subject(each) for each in old.tolist()], np.int64)

    def rows_of(self, old: Ints) -> Ints:
        rows = [self.row_by_subject.get(self.subject(each), NOBODY) for each in old.tolist()]
        return np.array(rows, np.int64)

    def numbers(self, table: str, old: Ints, unknown: int) -> Ints:
        if not self.is_load:
            return old
        new = np.array([*self.names.get(table, ()), unknown], np.int64)
        result: Ints = new[np.where((old >= 0) & (old < len(new)), old, -1)]
        return result
