"""Rewrites a save of versions 1 to 3 in the present format, to be checked like any other."""

from typing import Any

import msgpack

from daisy.decision.runner import Runner
from daisy.decision.vector import Vector3
from daisy.persistence import knowledge_snapshots, parts, scene_state
from daisy.persistence.legacy.renames import renamed, renamed_within
from daisy.persistence.packing import Packer, Unpacker, unpack
from daisy.persistence.script_snapshots import Links
from daisy.persistence.shapes import DamagedError, check
from daisy.scripting.script_state import ScriptState
from daisy.scripting.script_types import SceneNode
from daisy.scripting.snapshots import ScriptSnapshot

LAST_VERSION = 3

_TAGS = {
    b"v": b"vector",
    b"k": b"entry",
    b"s": b"stop",
    b"d": b"decision",
    b"t": b"tuple",
    b"i": b"int",
    b"n": b"node",
    b"c": b"npc",
    b"r": b"again",
    **{tag: tag for tag in b"Awareness Outcome Pace Relation ReportMode Stance".split()},
}
_TABLES = {
    "selves": knowledge_snapshots.Selves,
    "memories": knowledge_snapshots.Memories,
    "gazes": knowledge_snapshots.Gazes,
    "echoes": knowledge_snapshots.Echoes,
    "finds": knowledge_snapshots.Finds,
}
_ANY_SCRIPT = {"script", "chance", "wake", "values", "board", "timers", "inbox"}
_KEYS = {
    "commanders": {*_ANY_SCRIPT, "squad"},
    "npcs": {
        *_ANY_SCRIPT,
        *("commander", "runner", "beat", "is_down", "is_known_down", "order", "carried"),
        *("amendments", "dismissed", "secrets", "settled", "aims"),
    },
}
_ATTACK, _INTERACT = 6, 4  # kinds of order
_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


def upgrade(contents: Any, version: int) -> tuple[Any, list[bytes]]:
    """Returns the addon's share, parsed, and the parts. Raises DamagedError."""
    check(contents, {"register": bytes, "parts": [bytes]}, "its contents")
    parts.check_count(contents["parts"])
    share = scene_state.parse(contents["register"])
    try:
        _complete_share(share, version)
        reader = PartReader(_attack_options(share))
        return renamed_within(share, "share"), [reader.upgrade(p) for p in contents["parts"]]
    except DamagedError:
        raise
    except _MALFORMED as error:
        raise DamagedError("its contents are not as Daisy wrote them") from error


def _complete_share(share: dict[str, Any], version: int) -> None:
    """Adds what came with later versions."""
    if version < 2:
        lists = ("crowds", "populations", "swarms", "marks")
        share["backdrop"] = {name: [] for name in lists} | {"time_of_day": None}
    if version < 3:
        share["backdrop"]["day"] = 0
        share["combat"] = {n: [] for n in ("figures", "encounters", "healths", "kits", "missiles")}
        share["kits"] = {name: [] for name in ("objects", "jobs", "economies", "drivers")}
        for order in _orders_in(share):
            order |= {"fire_at": None, "fire_subject": None, "weapon": "", "lethal": True}
    for member in share["members"]:
        if member["post"]:
            member["post"]["events"] = []


def _orders_in(share: dict[str, Any]) -> list[dict[str, Any]]:
    npcs = (member["npc"] for member in share["members"])
    return [npc["order"] for npc in npcs if npc and npc["order"]]


def _attack_options(share: dict[str, Any]) -> dict[int, list[Any]]:
    """An order's `fire_at`, `weapon` and `lethal`, by its number. Only the share had them."""
    found = {}
    for order in _orders_in(share):
        fires = order["fire_at"] is not None and order["kind"] < _INTERACT
        if order["command"] and (fires or order["kind"] == _ATTACK):
            place = fires and (order["fire_subject"] or order["fire_at"])
            if place:
                place = (
                    SceneNode(int(place["node"])) if "node" in place else Vector3(*place["vector"])
                )
            found[order["command"]] = [place or None, order["weapon"], order["lethal"]]
    return found


class _Npc(SceneNode):
    """Stands for an NPC between reading and writing, when no game is at hand."""


class _Writer(Packer):
    def tagged(self, value: Any) -> Any:
        return {_TAGS[b"c"]: value._id} if type(value) is _Npc else super().tagged(value)


class PartReader(Unpacker):
    """Reads the parts of one save. All of them count against one limit on lists."""

    def __init__(self, attack_options: dict[int, list[Any]]) -> None:
        super().__init__(SceneNode, _Npc)
        self._attack_options, self._writer = attack_options, _Writer()

    def upgrade(self, packed: bytes) -> bytes:
        part = unpack(packed)
        names = {kind: name for name, kind in knowledge_snapshots.TABLES.items()}
        tables = ((_TABLES[name], columns) for name, columns in part["minds"].items())
        part["minds"] = {
            names[k]: renamed(columns, k, *knowledge_snapshots.MIRRORED[k]) for k, columns in tables
        }
        for group, keys in _KEYS.items():
            part[group] = [[subject, self._script(data, keys)] for subject, data in part[group]]
        return bytes(msgpack.packb(renamed(part, "part")))

    def untagged(self, key: bytes, body: Any) -> Any:
        if key != b"o":
            return super().untagged(_TAGS[key], body)
        options, outcome, reason, number, giver = body
        if len(options) == 10:  # It ends before `fire_at`.
            options += self._attack_options.get(number, [])
        return super().untagged(b"order", [[outcome, reason, number, giver], *options])

    def _script(self, data: bytes, keys: set[str]) -> bytes:
        self.orders.clear()
        old = self.unpack(data)
        if old.keys() - {"spot"} != keys:  # "spot" came with version 3.
            raise DamagedError("a script is not as Daisy wrote it")
        (path, name), (wake_at, poll_at) = old.pop("script"), old.pop("wake")
        outline, runner = 0, old.pop("runner", None)
        if runner is not None:
            outline, memory, events = runner
            runner = renamed({"memory": memory, "events": events}, Runner)
        commander, squad, chance = old.pop("commander", 0), old.pop("squad", []), old.pop("chance")
        links = Links(path, name, wake_at, poll_at, commander, squad, outline)
        return self._writer.pack(
            [[*links], *ScriptSnapshot(chance, renamed(old, ScriptState), runner)]
        )
