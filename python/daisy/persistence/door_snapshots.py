"""What NPCs have found out by trying doors, as a table of a save that names no row."""

from dataclasses import dataclass

from daisy.brain.doors import trying
from daisy.persistence.id_remapping import IdMap
from daisy.protocol.columns import Floats, Ints, Table, floats, ints
from daisy.world.doors import Refusal
from daisy.world.state import World


@dataclass(eq=False)
class SavedRefusals(Table):
    """A column has the meaning of its namesake in `world.doors.Refusal`."""

    owner: Ints = ints()  # a row of the selves
    subject: Ints = ints()  # the door
    reason: Ints = ints()
    until: Floats = floats()


def dump(world: World, rows: Ints) -> SavedRefusals:
    return SavedRefusals.from_rows(
        [
            (owner, door, refusal.reason, refusal.until)
            for owner, row in enumerate(rows.tolist())
            for door in world.doors.refusals.get(row, ())
            if (refusal := trying.recall(world, row, door))
        ]
    )


def restore(world: World, saved: SavedRefusals, rows: Ints, id_map: IdMap) -> None:
    columns = rows, id_map.subjects_of(saved.subject), saved.reason, saved.until
    for row, door, reason, until in zip(*(each.tolist() for each in columns), strict=True):
        life = world.senses.perceivers.life.item(row)
        world.doors.refusals.setdefault(row, {})[door] = Refusal(reason, until, life)
