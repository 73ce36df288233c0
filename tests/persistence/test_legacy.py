"""The readers of old formats, and their table of renamed names."""

import json
import random
from contextlib import suppress
from dataclasses import fields, is_dataclass
from typing import get_args, get_origin, get_type_hints

import msgpack
import pytest

from daisy import Order, Outcome, Runner, SceneNode, Vector3
from daisy.persistence import envelope
from daisy.persistence.legacy import recordings, renames, saves
from daisy.persistence.legacy.saves import PartReader
from daisy.persistence.packing import Unpacker, unpack
from daisy.persistence.shapes import DamagedError
from daisy.playback.recording import Recording
from daisy.protocol import wire
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.perception_tables import Traits
from daisy.scripting import values
from daisy.scripting.host import ScriptHost
from daisy.scripting.queries import PendingQueries
from daisy.scripting.script_state import ScriptState
from daisy.simulation import Simulation
from daisy.world.senses import Perceivers, Senses
from daisy.world.state import World
from support.fuzzing import damage
from support.running import ROOT

RECORDINGS = sorted(ROOT.glob("tests/**/*.daisyrec"))
SAVES = sorted(ROOT.glob("tests/**/*.save"))
MIDWAY = ROOT / "tests/released/0.1.0/midway.daisyrec"
START = {"daisy", "time", "layout", "roster", "notes", "states", "snapshot"}


def names_of(kind):
    return {each.name for each in fields(kind)}


def unknown(data, kind, known=None):
    return {(kind, name) for name in set(data) - set(names_of(kind) if known is None else known)}


def unknown_within(data, kind):
    if get_origin(kind) in (dict, list):
        items = [item for _, item in data] if get_origin(kind) is dict else data
        return {name for item in items for name in unknown_within(item, get_args(kind)[-1])}
    if not is_dataclass(kind):
        return set()
    hints = get_type_hints(kind)
    inner = (unknown_within(item, hints[name]) for name, item in data.items() if name in hints)
    return unknown(data, kind).union(*inner)


def unknown_in_start(start):
    present, snapshot = Simulation().snapshot(), start["snapshot"]
    host = snapshot["host"]
    found = unknown(start, "start", START) | unknown(snapshot, "snapshot", present)
    found |= unknown_within(snapshot["world"], World) | unknown(host, ScriptHost, present["host"])
    found |= unknown(host["queries"], PendingQueries) | unknown(start["layout"], Reply)
    for node in host["nodes"]:
        found |= unknown(node, SceneNode)
    for _, _, state, runner in host["scripts"]:
        found |= unknown(state, ScriptState) | unknown(runner or {}, Runner, Runner.KEPT)
    for name in start["layout"].keys() & wire.REPLY_TABLES.keys():
        kind = type(wire.REPLY_TABLES[name])
        columns = [each[0] for each in start["layout"][name]]
        found |= unknown([each for each in columns if renames.present_name(each, kind)], kind)
    return found


def unknown_in(path):
    """The names that are left after reading, and that today's code would silently pass over."""
    recording, found = Recording(path), set()
    for part in recording.parts:
        found |= unknown_in_start(part.start)
        frame = {}
        for _, body, _ in recording.read(part):
            frame |= msgpack.unpackb(body)
        found |= unknown_within(frame, Frame)
    return found


def bytes_of(save):
    data = save.read_bytes()
    return data[data.index(envelope.MAGIC) :]  # A scene's own share may come first.


@pytest.mark.parametrize("path", RECORDINGS, ids=lambda path: path.stem)
def test_every_name_in_a_recording_is_current_or_renamed_or_dropped(path):
    assert unknown_in(path) == set(), "add each to persistence/legacy/renames.py"


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_every_name_in_a_save_is_current_or_renamed_or_dropped(path):
    """A save with any other name is refused."""
    share, parts = envelope.open_save(bytes_of(path))
    assert json.loads(share)["members"] and unpack(parts[0])["npcs"]


def test_there_are_samples_to_check():
    assert len(RECORDINGS) >= 6 and len(SAVES) >= 6


def test_one_line_renames_or_drops_a_name_in_a_recording(monkeypatch):
    before = Recording(MIDWAY).parts[0].start["snapshot"]
    lines = {
        (ScriptState, "brief"): "a",
        (ScriptHost, "secretive"): "b",
        (Runner, "notes"): "c",
        (World, "scrutiny"): "d",
        (Frame, "glances"): "e",
        (Reply, "moods"): "f",
        (Senses, "lag"): None,
    }
    for key, new in (lines | {(Traits, "life"): "g"}).items():
        monkeypatch.setitem(renames.RENAMED, key, new)
    found = unknown_in(MIDWAY)
    assert found >= {(owner, new) for (owner, _), new in lines.items() if new} | {(Perceivers, "g")}
    assert {name for _, name in found} == set("abcdefg")
    after = Recording(MIDWAY).parts[0].start["snapshot"]
    assert len(after["world"]["senses"]) == len(before["world"]["senses"]) - 1


@pytest.mark.parametrize(
    ("owner", "old", "why"),
    [
        (ScriptState, "secrets", "a script/other"),
        (Runner, "memory", "a script is not"),
        (Perceivers, "calm_at", "has a column that"),
        ("part", "beats", "a part is not"),
        ("share/members/npc", "sleep", "share/members is not"),
    ],
)
def test_one_line_renames_a_name_in_a_save(monkeypatch, owner, old, why):
    monkeypatch.setitem(renames.RENAMED, (owner, old), "other")
    with pytest.raises(envelope.RefusedError, match=why):
        envelope.open_save(bytes_of(ROOT / "tests/persistence/version-3.save"))


def test_each_old_tag_is_read():
    point = {b"v": [1.0, 2.0, 3.0]}
    options = ["move_to", {b"n": 7}, "", 0, {b"Pace": 1}, {b"Stance": 0}, None, point, 0, False]
    old = [{b"o": [options, 2, "blocked", 5, -1]}, {b"r": 5}, {b"i": hex(1 << 70)}, {b"t": [1]}]
    old += [{b"s": [point, None, True]}, {b"d": [1.0, "a", "b", "c", {b"t": []}]}]
    order, again, *rest = PartReader({5: [None, "club", False]}).unpack(msgpack.packb(old))
    assert order is again and (order.place, order.offset) == (SceneNode(7), Vector3(1, 2, 3))
    assert (order.outcome, order.weapon, order.lethal) == (Outcome(2), "club", False)
    assert rest == [1 << 70, (1,), (Vector3(1, 2, 3), None, True), (1.0, "a", "b", "c", ())]


def test_an_old_attack_gets_its_options_from_the_addons_share():
    _, parts = envelope.open_save(bytes_of(ROOT / "tests/released/0.1.0/arrest.save"))
    unpacker = Unpacker(SceneNode, SceneNode)
    for _, data in unpack(parts[0])["npcs"]:
        unpacker.unpack(data)
    (order,) = (each for each in unpacker.orders.values() if each.fire_at)
    assert isinstance(order.fire_at, SceneNode) and not order.lethal


def test_an_order_in_an_old_reply_is_written_as_it_is_today():
    order = Order("move_to", Vector3(1, 2, 3), lethal=False)
    vars(order).update(outcome=Outcome.STUCK, reason="blocked", _number=4)
    old = {"order": values.encode(dict(sorted(vars(order).items())))}
    reply = recordings.upgrade_reply({"mail": json.dumps([["announce", old]]).encode()})
    assert [json.loads(each) for each in reply.values()] == [[["announce", values.encode(order)]]]


@pytest.mark.parametrize(
    ("script", "copies", "why"),
    [([[]] * 200_000, 16, "too many lists"), ({}, 20_000, "too many parts"), ({}, 1, "a script")],
    ids=["lists", "parts", "keys"],
)
def test_an_old_save_has_the_same_limits(script, copies, why):
    data = msgpack.packb([script] * copies if script else script)
    part = msgpack.packb({"minds": {}, "commanders": [[1, data]]})
    contents = {"register": b'{"members":[]}', "parts": [part] * (1 if script else copies)}
    with pytest.raises(DamagedError, match=why):
        saves.upgrade(contents, 3)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_damaged_old_save_is_refused_or_opened(monkeypatch, version):
    body, opened = envelope.unwrap(bytes_of(ROOT / f"tests/persistence/version-{version}.save")), 0
    for case in range(200):
        with monkeypatch.context() as patch:
            patch.setattr(envelope, "VERSION", version)
            save = envelope.wrap(damage(body, random.Random(case)))
        with suppress(envelope.RefusedError):
            opened += bool(envelope.open_save(save))
    assert 4 < opened < 180
