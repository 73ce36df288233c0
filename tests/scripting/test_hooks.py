"""Events, timers, state and the hooks of scripts."""

import pytest

from daisy import (
    Commander,
    NPCEntity,
    State,
    Transition,
    announce,
    idle,
    machine,
    received,
    selector,
    send_event,
    state,
    steps,
)
from daisy.testing import FlatWorld
from support.worlds import announced, emitted


@pytest.fixture
def world():
    return FlatWorld()


def counter_of(world, event):
    """An NPC that announces "counted" for each event of that name."""
    behaviour = selector(steps(received(event), announce("counted")), idle)
    npc = world.add_npc(commander=world.add_commander(behaviour))
    world.advance(0.5)
    return npc


def test_a_timer_fires_unless_it_is_cancelled_and_events_drive_a_machine(world):
    class Timed(Commander):
        log: list = state([])
        behaviour = machine(
            State("A", Transition("B", on="go")),
            State("B", send_event("back"), Transition("C", when=received("back"))),
            State("C", Transition("D", on="hurt")),
            State("D", final=True),
        )

        def on_start(self):
            self.set_timer("never", 0.5)
            self.cancel_timer("never")
            self.set_timer("t", 1)

        def on_timer(self, name):
            self.log.append(name)
            self.send_event("go")

        def on_event(self, name):
            self.announce("log", [*self.log, name, round(self.time, 1)])

    commander = world.add_commander(Timed)
    npc = world.add_npc(commander=commander)
    world.advance(1.5)
    npc.perceive_damage(1)
    world.advance(3 / 60)
    assert announced(commander, "log") == [["t", "go", 1.0]]
    assert npc.states == ["A", "B", "C", "D"]


def test_received_counts_hundreds_of_repeats(world):
    npc = counter_of(world, "coin")
    for _ in range(300):
        npc.send_event("coin")
    world.advance(0.5)
    assert len(npc.announcements("counted")) == 300


def test_two_things_noticed_at_once_are_two_events(world):
    npc = counter_of(world, "noticed")
    npc.perceive_hearing((0, 0, 0), "cough")
    npc.perceive_hearing((0, 0, 0), "creak")
    world.advance(0.5)
    assert len(npc.announcements("counted")) == 2


def test_an_npc_s_script_decides_what_counts_as_noticing(world):
    class Picky(NPCEntity):
        def notices(self, entry):
            return entry.is_certain and entry.sense != "body"

    picky, plain = world.add_npc(script=Picky), world.add_npc()
    world.add_target((0, 0, -10))
    world.add_npc((1, 0, -3)).die()
    world.advance(3)
    assert [(each.sense, each.is_certain) for each in emitted(picky)] == [("sight", True)]
    assert [(each.sense, each.is_certain) for each in emitted(plain)] == [
        ("sight", False),
        ("sight", True),
        ("body", True),
    ]
    certain_at = plain.signals("noticed")[1].time
    assert picky.signals("noticed")[0].time == pytest.approx(certain_at, abs=0.02)
