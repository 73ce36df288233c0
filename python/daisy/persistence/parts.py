"""A part: all that the server remembers for a few rows. Parts can be made on different ticks."""

from dataclasses import dataclass
from typing import Any

import msgpack

from daisy.decision.state_migration import Sketch, StateMigration
from daisy.persistence import (
    knowledge_snapshots,
    script_restore,
    script_snapshots,
    stimulus_snapshots,
)
from daisy.persistence.id_remapping import BLANK, IdMap
from daisy.persistence.packing import Packer, Unpacker, unpack
from daisy.persistence.shapes import COUNT, ID, DamagedError, amount, check, finite
from daisy.protocol import constants
from daisy.protocol.frames import MAX_ROWS
from daisy.protocol.perception_tables import ROUND
from daisy.scripting.host import ScriptHost
from daisy.scripting.script_types import SceneNode
from daisy.scripting.scripts import NPCEntity
from daisy.world.game_senses import LiveStimuli

ROWS = constants.PART_ROWS
"""Rows in one part. The number divides a page, and is small enough to pack between two frames."""

MOST_OUTLINES = 4 << 20
"""Maximum size of a save's behaviour outlines in bytes. The guard's outline takes 3 KB."""

_SHAPE = {
    "time": amount,
    "lag": finite,
    "beats": (finite, finite),
    "chance": range(1 << 64),
    "counters": (COUNT, COUNT),
    "knowledge": dict,
    "npcs": [(ID, bytes)],
    "commanders": [(ID, bytes)],
    "outlines": [bytes],
}


@dataclass
class Part:
    data: dict[str, Any]
    tables: dict[str, Any]
    outlines: list[list[Sketch]]
    senses: stimulus_snapshots.SavedSenses


def count_for(rows: int) -> int:
    return -(-rows // ROWS)


def dump(
    host: ScriptHost,
    number: int,
    packer: Packer,
    faults: list[Any],
    cache: script_snapshots.Cache | None = None,
) -> bytes:
    """Packs one part, and changes no state. `packer.subjects` gains the nodes that it refers to."""
    host.execution.note_progress()
    world, span = host.world, slice(number * ROWS, (number + 1) * ROWS)
    data = {
        "time": world.senses.time,
        "lag": world.senses.lag,
        "beats": [world.senses.timers_at, host.tracked_at],
        "chance": world.chance.state,
        "counters": [world.senses.last_number, host.last_number],
        "knowledge": knowledge_snapshots.dump(world, span, packer.subjects),
        **script_snapshots.dump(host, span, packer, faults, cache),
        **stimulus_snapshots.dump(world.senses.game, number == 0, packer.subjects),
    }
    return bytes(msgpack.packb(data))


def read(packed: bytes, outlines: dict[bytes, list[Sketch]]) -> Part:
    """Unpacks and checks one part.

    Raises DamagedError. `outlines` holds the outlines that other parts had.
    """
    data = unpack(packed)
    senses = data.pop(stimulus_snapshots.KEY, None) if type(data) is dict else None
    check(data, _SHAPE, "a part")
    for each in data["outlines"]:
        if each not in outlines and sum(map(len, outlines)) + len(each) > MOST_OUTLINES:
            raise DamagedError("its behaviours are too many or too large")
        outlines[each] = outlines.get(each) or script_snapshots.read_outline(each)
    tables = knowledge_snapshots.read(data["knowledge"])
    return Part(
        data,
        tables,
        [outlines[each] for each in data["outlines"]],
        stimulus_snapshots.read(senses, tables["memories"]),
    )


def check_count(packed: list[bytes]) -> None:
    if len(packed) > count_for(MAX_ROWS):
        raise DamagedError("it has too many parts")


def verify(packed: list[bytes]) -> None:
    """Raises DamagedError unless `restore` can take these parts."""
    outlines: dict[bytes, list[Sketch]] = {}
    unpacker = Unpacker(SceneNode, SceneNode)
    check_count(packed)
    for part in (read(each, outlines) for each in packed):
        for group in ("npcs", "commanders"):
            for _, data in part.data[group]:
                script_snapshots.read(data, part.outlines, unpacker)


def restore(host: ScriptHost, packed: list[bytes], id_map: IdMap) -> None:
    """Restores the rows of `id_map`, to which Godot has just given fresh scripts and no
    knowledge."""
    outlines: dict[bytes, list[Sketch]] = {}
    parts = [read(each, outlines) for each in packed]
    _take_counters(host, parts, id_map)
    senses, restored_rows = host.world.senses, []
    if id_map.is_load:
        senses.game.stimuli = LiveStimuli.blank()
    for part in parts:
        late_by = 0 if id_map.is_load else max(senses.time - part.data["time"], 0)
        stimulus_snapshots.restore(senses.game, part.senses, id_map, late_by)
        memories = stimulus_snapshots.renumber(senses.game, part.senses, part.tables["memories"])
        part.tables["memories"] = memories
        restored_rows.append(
            set(knowledge_snapshots.restore(host.world, part.tables, id_map, late_by).tolist())
        )
    unpacker = Unpacker(
        lambda old: host.scene.node(id_map.subject(old)),
        lambda old: host.by_subject.get(id_map.subject(old)),
    )
    migrations: dict[tuple[int, int], StateMigration] = {}
    dates: dict[int, float] = {}
    for group in ("npcs", "commanders"):  # an NPC has the last word on its order
        for part, rows in zip(parts, restored_rows, strict=True):
            for old, data in part.data[group]:
                row = id_map.row_by_subject.get(id_map.subject(old), -1)
                script = getattr(host, group).get(row)
                if script is None or script._script_state.is_failed or row not in rows:
                    continue
                host.execution.note_progress()
                saved_script = script_snapshots.read(data, part.outlines, unpacker)
                dates[row] = part.data["time"]
                script_restore.take_saved_script(
                    host, script, saved_script, id_map.standings.get(row, BLANK)
                )
                if group == "npcs":
                    migration = _migrate(script, saved_script, part, migrations)
                    script_restore.take_standing(script, saved_script, id_map, migration)
                else:
                    script_restore.take_squad(host, script, saved_script, id_map)
    host.last_number = max([host.last_number, *unpacker.orders])
    host.knowledge_views.clear()
    host.schedule.have_all_changed = True
    for row, standing in id_map.standings.items():
        if row in host.npcs:
            script_restore.square(host.npcs[row], standing)
        if standing.events and not id_map.is_load:
            script_restore.repeat_events(host.script_at(row), standing, dates)
    script_restore.end_orphans(host, list(unpacker.orders.values()))


def _take_counters(host: ScriptHost, parts: list[Part], id_map: IdMap) -> None:
    """Moves the counters on, so that no number that is still in use is handed out again."""
    world, senses = host.world, host.world.senses
    for standing in id_map.standings.values():
        commands = (each[0] for each in standing.endings)
        host.last_number = max(host.last_number, standing.command, *commands)
    for part in parts:
        senses.last_number = max(senses.last_number, part.data["counters"][0])
        host.last_number = max(host.last_number, part.data["counters"][1])
    if parts:
        latest = max(parts, key=lambda part: part.data["time"]).data
        world.chance.state = latest["chance"]
        senses.lag = latest["lag"] + (latest["time"] - senses.time) * id_map.is_load
        beats = (senses.time + min(each - latest["time"], ROUND) for each in latest["beats"])
        senses.timers_at, host.tracked_at = beats


def _migrate(
    npc: NPCEntity,
    saved_script: script_snapshots.SavedScript,
    part: Part,
    migrations: dict[tuple[int, int], StateMigration],
) -> StateMigration | None:
    if not (npc._runner and saved_script.runner):
        return None
    outline, behaviour = part.outlines[saved_script.links.outline], npc._runner.behaviour
    key = id(outline), id(behaviour)
    if key not in migrations:
        migrations[key] = StateMigration(outline, behaviour)
    return migrations[key]
