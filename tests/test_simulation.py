"""The core is a function of its frames."""

import math
from collections import Counter

import msgpack
from hypothesis import given, settings
from hypothesis import strategies as st

from daisy.protocol import wire
from daisy.protocol.enums import Event, Phase, State
from daisy.simulation import Simulation
from support.flatland import Flatland, OrderKind

ACTIONS = ["move"] * 5 + ["wait", "cancel", "remove", "tune", "pause", "glue", "drift", "lose"]
ACTIONS += ["follow", "interact", "look_at", "hurt", "rebake"]
steps = st.lists(
    st.tuples(
        st.integers(0, 3),
        st.sampled_from(ACTIONS),
        st.sampled_from([-6.0, -1.0, 0.2, 3.0, 9.0, 70.0]),
        st.lists(st.sampled_from([0.0, 1 / 60, 0.1, 0.7]), max_size=8),
    ),
    min_size=8,
    max_size=30,
)


def play(script):
    land = Flatland(quota=2)
    for row, action, number, ticks in script:
        if row not in land.bodies:
            land.tune(row)
        match action:
            case "move":
                land.order(row, OrderKind.MOVE_TO, (number, 0, row), nearest=row == 3)
            case "wait":
                land.order(row, OrderKind.WAIT, seconds=abs(number))
            case "follow" | "interact" | "look_at":
                land.order(row, OrderKind[action.upper()], (number, 0, 0), seconds=1)
            case "hurt":
                land.hurt(row)
            case "rebake":
                land.revision += 1
            case "cancel":
                land.order(row, OrderKind.NONE)
            case "remove":
                land.remove(row)
            case "tune" | "pause":
                land.tune(row, 1 + abs(number), paused=action == "pause")
            case "glue":
                land.bodies[row].glued = number > 0
            case "drift" | "lose":
                land.move_goal(row, (number if action == "drift" else math.inf, 0, 1))
        for dt in ticks:
            land.tick(dt)
    return land


def replay(simulation, frames):
    return [wire.encode_reply(simulation.step(wire.decode_frame(frame))) for frame in frames]


@given(steps)
def test_the_same_frames_give_the_same_replies(script):
    land = play(script)
    assert replay(Simulation(), land.frames) == land.replies


@settings(max_examples=20)
@given(steps)
def test_a_snapshot_at_any_tick_continues_identically(script):
    land = play(script)
    original = Simulation()
    for tick, frame in enumerate(land.frames):
        copy = Simulation.restore(msgpack.unpackb(msgpack.packb(original.snapshot())))
        if tick % 10 == 0:
            assert replay(copy, land.frames[tick:]) == land.replies[tick:]
            assert copy.snapshot() == land.simulation.snapshot()
            replay(original, [frame])
        else:
            assert replay(copy, [frame]) == replay(original, [frame])
            assert copy.snapshot() == original.snapshot()


@given(steps)
def test_no_order_hangs_or_ends_twice(script):
    land = play(script)
    for row in land.bodies:
        land.tune(row, 10)
    land.run(80, dt=0.5)
    npcs = land.simulation.world.npcs
    assert all(npcs.phase[npcs.state == State.EXECUTING] == Phase.REST), "only followers go on"
    endings = Counter(order for _, order, event in land.events if event < Event.REPATHED)
    assert set(endings.values()) <= {1}
