import io
import socket
import struct
from contextlib import suppress

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from daisy.protocol import wire
from daisy.protocol.frames import Settings
from daisy.server import loop
from daisy.simulation import Simulation
from support.flatland import Flatland, OrderKind

BARE = {"dt": 0.1, "rows": 2, "path_quota": 1, "navigation_busy": False, "navigation_revision": 0}


@pytest.mark.parametrize(
    "message",
    [
        [1],
        {},
        BARE | {"dt": float("nan")},
        BARE | {"rows": 1 << 40},
        BARE | {"unknown": {}},
        BARE | {"gone": {"row": b"123"}},
        BARE | {"gone": {"row": "text"}},
        BARE | {"gone": {"row": struct.pack("<q", -1)}},
        BARE | {"gone": {"row": struct.pack("<q", 2)}},
        BARE
        | {"goals": {"row": bytes(8), "position": bytes(24), "in_line": b"1", "aim": bytes(8)}},
        BARE | {"points": {"point": bytes(12), "link": b"1"}},
    ],
)
def test_a_malformed_frame_is_refused(message):
    with pytest.raises(wire.WireError, match="malformed"):
        wire.decode_frame(msgpack.packb(message))


def test_an_oversized_message_is_refused_before_it_is_read():
    with pytest.raises(wire.WireError, match="over the limit"):
        wire.read_body(io.BytesIO(struct.pack("<I", wire.MAX_MESSAGE + 1)))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@given(st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 255)), min_size=1, max_size=3))
def test_a_damaged_frame_is_refused_or_stepped(damage):
    land = Flatland()
    land.tune(0)
    land.order(0, OrderKind.MOVE_TO, (5, 0, 5))
    land.run(0.1)
    simulation = Simulation()
    simulation.step(wire.decode_frame(land.frames[0]))
    body = bytearray(land.frames[1])
    for at, value in damage:
        body[at % len(body)] = value
    with suppress(wire.WireError):
        simulation.step(wire.decode_frame(bytes(body)))
        assert simulation.world.tick == 2


def test_the_server_says_hello_answers_and_ends_with_the_connection():
    ours, theirs = socket.socketpair()
    with ours, theirs, ours.makefile("rb") as stream:
        ours.sendall(wire.pack(BARE))
        ours.shutdown(socket.SHUT_WR)
        loop.serve(theirs, "secret")
        assert msgpack.unpackb(wire.read_body(stream))["token"] == "secret"
        assert msgpack.unpackb(wire.read_body(stream)).keys() == {"usec", "rest_usec"}


def test_a_setting_that_an_old_recording_lacks_has_its_default():
    packed = Settings.of(2, run_speed=9).to_bytes()
    del packed["walk_speed"], packed["paused"]
    read = Settings.from_old_bytes(packed)
    assert (read.walk_speed.tolist(), read.run_speed.tolist()) == ([3, 3], [9, 9])
    assert not read.paused.any()
