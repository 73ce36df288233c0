"""Saves that somebody has made on purpose."""

import struct
import tracemalloc
import zlib

import msgpack
import pytest

from daisy.persistence import envelope
from support.fuzzing import fold, unfold
from support.running import ROOT

# It comes after the scene's own share.
SAMPLE = (ROOT / f"tests/persistence/version-{envelope.VERSION}.save").read_bytes()[8:]


def edited(change):
    """`change` gets the saved fields of the first NPC's script, and the addon's share."""
    body = unfold(envelope.unwrap(SAMPLE))
    contents = body.tree[0]
    change(contents["parts"][0].tree[0]["npcs"][0][1].tree[0][2], contents["register"].tree[0])
    return envelope.wrap(fold(body))


def test_an_edit_that_keeps_to_the_format_is_accepted():
    assert envelope.open_save(edited(lambda npc, _: npc.update(inbox=[["on_event", "hello"]])))


@pytest.mark.parametrize(
    "change",
    [
        lambda npc, _: npc.update(inbox=[["receive_order", 1]]),
        lambda npc, _: npc.update(inbox=[["__setattr__", "a", 1]]),
        lambda npc, _: npc.update(sources=["", "res://other.py", ""]),
        lambda npc, _: npc.update(values={"a": {b"eval": "1"}}),
        lambda npc, _: npc.update(values={"a": msgpack.ExtType(1, b"x")}),
        lambda npc, _: npc.update(amendments={"__class__": 1}),
        lambda _, share: share["members"][0]["script_state"].update(board=[["a", {"npc": "1"}]]),
    ],
)
def test_nothing_in_a_save_can_name_code(change):
    with pytest.raises(envelope.RefusedError, match="damaged"):
        envelope.open_save(edited(change))


def many_lists():
    inner = b"\xdd" + struct.pack(">I", 200_000) + b"\x90" * 200_000
    return envelope.wrap(msgpack.packb({"register": b"", "parts": [b"\xdc\0\xc8" + inner * 200]}))


def understated():
    small = zlib.compress(bytes(200 << 20), 1)
    return SAMPLE[:16] + envelope.hashlib.sha256(small).digest() + small


@pytest.mark.parametrize("make", [many_lists, understated])
def test_a_small_save_cannot_take_much_memory(make):
    save = make()
    tracemalloc.start()
    with pytest.raises(envelope.RefusedError):
        envelope.open_save(save)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(save) < 1 << 20 and peak < 150 << 20
