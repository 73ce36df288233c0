"""A part: all that the server remembers for a few rows. Parts can be made on different ticks."""

from dataclasses import dataclass
from typing import Any

import msgpack

from daisy.decision.state_migration import Graft, Sketch
from daisy.persistence import knowledge_snapshots, script_restore, script_snapshots
from daisy.persistence.id_remapping import BLANK, Casting
from daisy.persistence.packing import Packer, Unpacker, unpack
from daisy.persistence.shapes import COUNT, ID, DamagedError, amount, check, finite
from daisy.protocol import constants
from daisy.protocol.frames import MAX_ROWS
from daisy.protocol.perception_tables import ROUND
from daisy.scripting.host import Staff
from daisy.scripting.script_types import SceneNode
from daisy.scripting.scripts import NPCEntity

ROWS = constants.PART_ROWS
"""In a part. It divides a page, and is little enough to pack between two frames."""

MOST_OUTLINES = 4 << 20
"""Bytes. The guard's takes 3 KB."""

_SHAPE = {
    "time": amount,
    "lag": finite,
    "beats": (finite, finite),
    "chance": range(1 << 64),
    "counters": (COUNT, COUNT),
    "minds": dict,
    "npcs": [(ID, bytes)],
    "commanders": [(ID, bytes)],
    "outlines": [bytes],
}


@dataclass
class Part:
    data: dict[str, Any]
    tables: dict[str, Any]
    outlines: list[list[Sketch]]


def count_for(rows: int) -> int:
    return -(-rows // ROWS)


def dump(staff: Staff, number: int, packer: Packer, faults: list[Any]) -> bytes:
    """It changes nothing. `packer.subjects` gains the nodes that it refers to."""
    staff.note_progress()
    world, span = staff.world, slice(number * ROWS, (number + 1) * ROWS)
    data = {
        "time": world.senses.time,
        "lag": world.senses.lag,
        "beats": [world.senses.timers_at, staff.tracked_at],
        "chance": world.chance.state,
        "counters": [world.senses.last_number, staff.last_number],
        "minds": knowledge_snapshots.dump(world, span, packer.subjects),
        **script_snapshots.dump(staff, span, packer, faults),
    }
    return bytes(msgpack.packb(data))


def read(packed: bytes, outlines: dict[bytes, list[Sketch]]) -> Part:
    """Raises DamagedError. `outlines` holds those that other parts had."""
    data = unpack(packed)
    check(data, _SHAPE, "a part")
    for each in data["outlines"]:
        if each not in outlines and sum(map(len, outlines)) + len(each) > MOST_OUTLINES:
            raise DamagedError("its behaviours are too many or too large")
        outlines[each] = outlines.get(each) or script_snapshots.read_outline(each)
    return Part(
        data, knowledge_snapshots.read(data["minds"]), [outlines[each] for each in data["outlines"]]
    )


def check_count(packed: list[bytes]) -> None:
    if len(packed) > count_for(MAX_ROWS):
        raise DamagedError("it has too many parts")


def verify(packed: list[bytes]) -> None:
    """Raises DamagedError unless `restore` can take them."""
    outlines: dict[bytes, list[Sketch]] = {}
    unpacker = Unpacker(SceneNode, SceneNode)
    check_count(packed)
    for part in (read(each, outlines) for each in packed):
        for group in ("npcs", "commanders"):
            for _, data in part.data[group]:
                script_snapshots.read(data, part.outlines, unpacker)


def restore(staff: Staff, packed: list[bytes], casting: Casting) -> None:
    """Godot has just given the casting's rows blank minds and fresh scripts."""
    outlines: dict[bytes, list[Sketch]] = {}
    parts = [read(each, outlines) for each in packed]
    _take_counters(staff, parts, casting)
    senses, cast = staff.world.senses, []
    for part in parts:
        late_by = 0 if casting.is_load else max(senses.time - part.data["time"], 0)
        cast.append(
            set(knowledge_snapshots.restore(staff.world, part.tables, casting, late_by).tolist())
        )
    unpacker = Unpacker(
        lambda old: staff.node(casting.subject(old)),
        lambda old: staff.by_subject.get(casting.subject(old)),
    )
    grafts: dict[tuple[int, int], Graft] = {}
    dates: dict[int, float] = {}
    for group in ("npcs", "commanders"):  # an NPC has the last word on its order
        for part, rows in zip(parts, cast, strict=True):
            for old, data in part.data[group]:
                row = casting.row_by_subject.get(casting.subject(old), -1)
                script = getattr(staff, group).get(row)
                if script is None or script._post.is_failed or row not in rows:
                    continue
                staff.note_progress()
                dossier = script_snapshots.read(data, part.outlines, unpacker)
                dates[row] = part.data["time"]
                script_restore.take_dossier(
                    staff, script, dossier, casting.standings.get(row, BLANK)
                )
                if group == "npcs":
                    graft = _graft(script, dossier, part, grafts)
                    script_restore.take_standing(script, dossier, casting, graft)
                else:
                    script_restore.take_squad(staff, script, dossier, casting)
    staff.last_number = max([staff.last_number, *unpacker.orders])
    staff.recalled.clear()
    for row, standing in casting.standings.items():
        if row in staff.npcs:
            script_restore.square(staff.npcs[row], standing)
        if standing.events and not casting.is_load:
            script_restore.repeat_events(staff.script_at(row), standing, dates)
    script_restore.end_orphans(staff, list(unpacker.orders.values()))


def _take_counters(staff: Staff, parts: list[Part], casting: Casting) -> None:
    """No number that is still about is handed out again."""
    world, senses = staff.world, staff.world.senses
    for standing in casting.standings.values():
        commands = (each[0] for each in standing.endings)
        staff.last_number = max(staff.last_number, standing.command, *commands)
    for part in parts:
        senses.last_number = max(senses.last_number, part.data["counters"][0])
        staff.last_number = max(staff.last_number, part.data["counters"][1])
    if parts:
        latest = max(parts, key=lambda part: part.data["time"]).data
        world.chance.state = latest["chance"]
        senses.lag = latest["lag"] + (latest["time"] - senses.time) * casting.is_load
        beats = (senses.time + min(each - latest["time"], ROUND) for each in latest["beats"])
        senses.timers_at, staff.tracked_at = beats


def _graft(
    npc: NPCEntity,
    dossier: script_snapshots.Dossier,
    part: Part,
    grafts: dict[tuple[int, int], Graft],
) -> Graft | None:
    if not (npc._runner and dossier.runner):
        return None
    outline, behaviour = part.outlines[dossier.links.outline], npc._runner.behaviour
    key = id(outline), id(behaviour)
    if key not in grafts:
        grafts[key] = Graft(outline, behaviour)
    return grafts[key]
