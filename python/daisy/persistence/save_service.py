"""Answers Godot's parcels. Each exchange stands alone, so a server may die between any two.

To save:    GATHER -> the PARTs and GATHERED, the nodes that they refer to
            SEAL, the addon's share, with the PARTs -> SEALED, the save
To load:    OPEN, the save -> its PARTs and OPENED, the addon's share
            RESTORE, a casting, with the PARTs -> RESTORED, and fresh CHECKPOINTs
To recover: WARM_UP, in frames that only say who there is
            RESTORE with the latest CHECKPOINTs as its PARTs

Each CHECKPOINT comes with CHECKPOINT_NOTES, from which Godot can make a save without a server.
"""

import json
from typing import Any

import numpy as np

from daisy.perception import memory
from daisy.persistence import envelope, parts
from daisy.persistence.id_remapping import Casting
from daisy.persistence.packing import Packer
from daisy.persistence.shapes import DamagedError
from daisy.protocol.enums import News, Parcel
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.perception_tables import Moods
from daisy.protocol.script_tables import Cargo, Parcels, read_json
from daisy.scripting.host import Staff

Item = tuple[int, int, bytes]
"""A parcel's kind, its number and its contents."""


def items_in(message: Frame | Reply) -> list[Item]:
    data, end, items = message.cargo.data.tobytes(), 0, []
    for kind, number, count in zip(
        *(c.tolist() for c in vars(message.parcels).values()), strict=True
    ):
        end += count
        items.append((kind, number, data[end - count : end]))
    return items


def add_items(message: Frame | Reply, items: list[Item]) -> None:
    items = items_in(message) + items
    message.parcels = Parcels.from_rows([(kind, number, len(data)) for kind, number, data in items])
    message.cargo = Cargo(np.frombuffer(b"".join(item[2] for item in items), np.uint8))


def checkpoint(staff: Staff, number: int) -> list[Item]:
    """The notes are 64-bit numbers: the time in microseconds, then the nodes that it refers to."""
    packer = Packer()
    part = parts.dump(staff, number, packer, [])
    notes = np.array([round(staff.world.senses.time * 1e6), *packer.subjects], "<i8")
    return [(Parcel.CHECKPOINT, number, part), (Parcel.CHECKPOINT_NOTES, number, notes.tobytes())]


class Desk:
    """For one frame that has parcels."""

    def __init__(self, staff: Staff, frame: Frame) -> None:
        items = items_in(frame)
        self._staff, self._count = staff, parts.count_for(frame.rows)
        self._parts = [data for kind, _, data in items if kind == Parcel.PART]
        self._asked = {kind: data for kind, _, data in items}
        self._casting: Casting | None = None
        self.is_warming_up = Parcel.WARM_UP in self._asked

    def restore(self) -> None:
        """Comes once the frame's rows are placed, and before anyone senses or thinks."""
        if Parcel.RESTORE in self._asked:
            letter = read_json(self._asked[Parcel.RESTORE])
            self._casting = Casting.read(letter, self._staff.world.senses.beings)
            try:
                parts.restore(self._staff, self._parts, self._casting)
            except DamagedError as error:  # a checkpoint; a save has been checked
                print(f"Daisy: a checkpoint is left out, since {error}.")
                parts.restore(self._staff, [], self._casting)
            self._staff.bulletin.pages_to_show.update(self._staff.world.senses.pages)

    def show(self) -> None:
        """Gives Godot its copy of the restored minds. It is no news to scripts."""
        if self._casting:
            senses, rows = self._staff.world.senses, self._casting.rows
            self._staff.bulletin.add(
                knowledge=memory.describe(senses, memory.slots_of(senses, rows), News.UPDATED),
                moods=Moods(rows, senses.beings.life[rows], senses.beings.awareness[rows]),
            )

    def answer(self, reply: Reply) -> None:
        try:
            add_items(reply, self._answers())
        except envelope.RefusedError as error:
            add_items(reply, [(Parcel.REFUSED, error.args[0], error.args[1].encode())])

    def _answers(self) -> list[Item]:
        if self._casting:
            numbers = range(self._count if self._casting.is_load else 0)
            fresh = [item for number in numbers for item in checkpoint(self._staff, number)]
            return [(Parcel.RESTORED, 0, b""), *fresh]
        if Parcel.SEAL in self._asked:
            return [(Parcel.SEALED, 0, envelope.seal(self._asked[Parcel.SEAL], self._parts))]
        if Parcel.OPEN in self._asked:
            share, packed = envelope.open_save(self._asked[Parcel.OPEN])
            return [*((Parcel.PART, 0, each) for each in packed), (Parcel.OPENED, 0, share)]
        return self._gather() if Parcel.GATHER in self._asked else []

    def _gather(self) -> list[Item]:
        packer = Packer()
        faults: list[Any] = []
        items: list[Item] = [
            (Parcel.PART, number, parts.dump(self._staff, number, packer, faults))
            for number in range(self._count)
        ]
        envelope.check_size(sum(len(item[2]) for item in items))
        summary = {
            "subjects": [str(each) for each in sorted(packer.subjects) if each > 0],
            "faults": [[script.name, why] for script, why in faults[:3]],
        }
        return [*items, (Parcel.GATHERED, 0, json.dumps(summary).encode())]
