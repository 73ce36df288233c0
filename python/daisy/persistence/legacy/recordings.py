"""Rewrites the records of a recording of version 1 in the present format."""

import json
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

import msgpack
import numpy as np

from daisy.decision.runner import Runner
from daisy.persistence.legacy.renames import present_name, renamed
from daisy.persistence.legacy.saves import PartReader
from daisy.persistence.shapes import DamagedError
from daisy.protocol.enums import ChunkKind
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.script_tables import read_json
from daisy.scripting import values
from daisy.scripting.host import ScriptHost
from daisy.scripting.orders import Order
from daisy.scripting.queries import PendingQueries
from daisy.scripting.script_state import ScriptState
from daisy.scripting.script_types import SceneNode
from daisy.world.state import World

LAST_VERSION = 1

_hints = cache(get_type_hints)


def upgrade_start(start: dict[str, Any]) -> dict[str, Any]:
    old = start["snapshot"]
    snapshot = {"world": _state(old["world"], World), "staff": _host(old["staff"])}
    layout = {}
    for table, columns in start["layout"].items():
        kind = _hints(Reply).get(present_name(table, Reply) or "", object)
        # A dropped column keeps its place, since a reply's columns lie end to end.
        layout[table] = [[present_name(name, kind) or name, *more] for name, *more in columns]
    start = start | {"snapshot": renamed(snapshot, "snapshot"), "layout": renamed(layout, Reply)}
    return renamed(start, "start")


def upgrade_frame(body: bytes) -> bytes:
    frame = msgpack.unpackb(body)
    if "parcels" in frame and "cargo" in frame:
        _upgrade_chunks(frame["parcels"], frame["cargo"])
    return bytes(msgpack.packb(_state(frame, Frame)))


def upgrade_reply(reply: dict[str, Any]) -> dict[str, Any]:
    if b'{"order":' in reply.get("mail", b""):
        messages = _value(read_json(reply["mail"]))
        reply["mail"] = json.dumps(messages, separators=(",", ":")).encode()
    return renamed(reply, Reply)


def _state(data: Any, kind: Any) -> Any:
    """Renames the fields and columns throughout data that is of that type today."""
    if get_origin(kind) is dict:
        return [[key, _state(item, get_args(kind)[1])] for key, item in data]
    if get_origin(kind) is list:
        return [_state(item, get_args(kind)[0]) for item in data]
    if not (isinstance(kind, type) and is_dataclass(kind)):
        return data
    hints = _hints(kind)
    return {name: _state(item, hints.get(name)) for name, item in renamed(data, kind).items()}


def _host(old: dict[str, Any]) -> dict[str, Any]:
    scripts = []
    for each in old["scripts"]:
        runner = each["runner"] and _attributes(each["runner"], Runner)
        scripts.append([each["npc"], each["seed"], _attributes(each["post"], ScriptState), runner])
    changed = {
        "nodes": [_attributes(node, SceneNode) for node in old["nodes"]],
        "enquiries": _attributes(old["enquiries"], PendingQueries),
        "scripts": scripts,
    }
    return renamed(old | changed, ScriptHost)


def _attributes(data: dict[str, Any], owner: type) -> dict[str, Any]:
    """An object's attributes were written as a script's dict is."""
    return renamed({name: _value(item) for name, item in data["dict"]}, owner)


def _value(data: Any) -> Any:
    """Of all values, only an order was written differently: as a dict of its attributes."""
    if isinstance(data, list):
        return [_value(item) for item in data]
    if not isinstance(data, dict):
        return data
    if data.keys() != {"order"}:
        return {tag: _value(body) for tag, body in data.items()}
    old = dict(data["order"]["dict"])
    (outcome,) = old.get("outcome", {"int": "0"}).values()
    number, giver = old.get("_number", {"int": "0"}), old.get("_giver", {"int": "-1"})
    given = renamed(old, Order)
    options = [
        _value(given[each.name]) if each.name in given else values.encode(each.default)
        for each in fields(Order)
    ]
    return {"order": [[{"int": outcome}, old.get("reason", ""), number, giver], *options]}


def _upgrade_chunks(chunks: dict[str, bytes], chunk_data: dict[str, bytes]) -> None:
    """A frame that restores a save or a checkpoint holds parts in the format of that time."""
    kinds, counts = (np.frombuffer(chunks[name], "<i8").tolist() for name in ("kind", "count"))
    if ChunkKind.RESTORE not in kinds:
        return
    reader, items, end = PartReader({}), [], 0
    for kind, count in zip(kinds, counts, strict=True):
        item, end = chunk_data["data"][end : end + count], end + count
        if kind == ChunkKind.PART:
            with suppress(DamagedError):  # The server leaves such a checkpoint out, as it did then.
                item = reader.upgrade(item)
        elif kind == ChunkKind.RESTORE:
            item = json.dumps(renamed(read_json(item), "id map")).encode()
        items.append(item)
    chunks["count"] = np.array([len(item) for item in items], "<i8").tobytes()
    chunk_data["data"] = b"".join(items)
