"""Answers Godot's save chunks. Each exchange stands alone, so a server may die between any two.

To save:    GATHER -> the PARTs and GATHERED, the nodes that they refer to
            SEAL, the addon's share, with the PARTs -> SEALED, the save
To load:    OPEN, the save -> its PARTs and OPENED, the addon's share
            RESTORE, an id map, with the PARTs -> RESTORED, and fresh CHECKPOINTs
To recover: WARM_UP, in frames that only say who there is
            RESTORE with the latest CHECKPOINTs as its PARTs

Each CHECKPOINT comes with CHECKPOINT_NOTES, from which Godot can make a save without a server.
"""

import json
from typing import Any

import numpy as np

from daisy.perception import memory
from daisy.persistence import envelope, parts
from daisy.persistence.id_remapping import IdMap
from daisy.persistence.packing import Packer
from daisy.persistence.script_snapshots import Cache
from daisy.persistence.shapes import DamagedError
from daisy.protocol.enums import Change, ChunkKind
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.perception_tables import AlertLevels
from daisy.protocol.script_tables import ChunkData, Chunks, read_json
from daisy.scripting.host import ScriptHost

Item = tuple[int, int, bytes]
"""A save chunk's kind, its number and its contents."""


def items_in(message: Frame | Reply) -> list[Item]:
    data, end, items = message.chunk_data.data.tobytes(), 0, []
    for kind, number, count in zip(
        *(c.tolist() for c in vars(message.chunks).values()), strict=True
    ):
        end += count
        items.append((kind, number, data[end - count : end]))
    return items


def add_items(message: Frame | Reply, items: list[Item]) -> None:
    items = items_in(message) + items
    message.chunks = Chunks.from_rows([(kind, number, len(data)) for kind, number, data in items])
    message.chunk_data = ChunkData(np.frombuffer(b"".join(item[2] for item in items), np.uint8))


def checkpoint(host: ScriptHost, number: int, cache: Cache | None = None) -> list[Item]:
    """Returns the chunks of one part's checkpoint.

    The notes are 64-bit numbers: the time in microseconds, then the nodes that the part refers to.
    """
    packer = Packer()
    part = parts.dump(host, number, packer, [], cache)
    notes = np.array([round(host.world.senses.time * 1e6), *packer.subjects], "<i8")
    return [
        (ChunkKind.CHECKPOINT, number, part),
        (ChunkKind.CHECKPOINT_NOTES, number, notes.tobytes()),
    ]


class SaveService:
    """Handles the save chunks of one frame."""

    def __init__(self, host: ScriptHost, frame: Frame) -> None:
        items = items_in(frame)
        self._script_host, self._count = host, parts.count_for(frame.rows)
        self._parts = [data for kind, _, data in items if kind == ChunkKind.PART]
        self._asked = {kind: data for kind, _, data in items}
        self._id_map: IdMap | None = None
        self.is_warming_up = ChunkKind.WARM_UP in self._asked

    def restore(self) -> None:
        """Runs once the frame's rows are placed, and before anyone senses or thinks."""
        if ChunkKind.RESTORE in self._asked:
            message = read_json(self._asked[ChunkKind.RESTORE])
            self._id_map = IdMap.read(message, self._script_host.world.senses.perceivers)
            try:
                parts.restore(self._script_host, self._parts, self._id_map)
            # Only a checkpoint can be damaged here; a save has been checked.
            except DamagedError as error:
                print(f"Daisy: a checkpoint is left out, since {error}.")
                parts.restore(self._script_host, [], self._id_map)
            self._script_host.reply_builder.pages_to_show.update(
                self._script_host.world.senses.pages
            )

    def show(self) -> None:
        """Gives Godot its copy of the restored knowledge. Scripts are not notified of it."""
        if self._id_map:
            senses, rows = self._script_host.world.senses, self._id_map.rows
            self._script_host.reply_builder.add(
                knowledge=memory.describe(senses, memory.slots_of(senses, rows), Change.UPDATED),
                alert_levels=AlertLevels(
                    rows, senses.perceivers.life[rows], senses.perceivers.awareness[rows]
                ),
            )

    def answer(self, reply: Reply) -> None:
        try:
            add_items(reply, self._answers())
        except envelope.RefusedError as error:
            add_items(reply, [(ChunkKind.REFUSED, error.args[0], error.args[1].encode())])

    def _answers(self) -> list[Item]:
        if self._id_map:
            numbers = range(self._count if self._id_map.is_load else 0)
            fresh = [item for number in numbers for item in checkpoint(self._script_host, number)]
            return [(ChunkKind.RESTORED, 0, b""), *fresh]
        if ChunkKind.SEAL in self._asked:
            return [(ChunkKind.SEALED, 0, envelope.seal(self._asked[ChunkKind.SEAL], self._parts))]
        if ChunkKind.OPEN in self._asked:
            share, packed = envelope.open_save(self._asked[ChunkKind.OPEN])
            return [*((ChunkKind.PART, 0, each) for each in packed), (ChunkKind.OPENED, 0, share)]
        return self._gather() if ChunkKind.GATHER in self._asked else []

    def _gather(self) -> list[Item]:
        packer = Packer()
        faults: list[Any] = []
        items: list[Item] = [
            (ChunkKind.PART, number, parts.dump(self._script_host, number, packer, faults))
            for number in range(self._count)
        ]
        envelope.check_size(sum(len(item[2]) for item in items))
        summary = {
            "subjects": [str(each) for each in sorted(packer.subjects) if each > 0],
            "faults": [[script.name, why] for script, why in faults[:3]],
        }
        return [*items, (ChunkKind.GATHERED, 0, json.dumps(summary).encode())]
