"""Scripts know only what has been noticed and reported."""

import pytest

from daisy import (
    Commander,
    Outcome,
    Vector3,
    action,
    follow,
    hostile,
    idle,
    knows_hostile,
    orders,
    remember,
    selector,
    sequence,
    state,
    steps,
)
from daisy.protocol.enums import ReportMode
from daisy.testing import FlatWorld
from support.worlds import across, announced, finish, until, yard


class Gossip(Commander):
    behaviour = selector(sequence(knows_hostile, remember("seen", hostile, squad=True)), idle)

    def on_report(self, npc, entry):
        self.announce("report", [npc, entry.subject])


@pytest.fixture
def world():
    return FlatWorld()


@pytest.mark.parametrize("is_silenced", [True, False])
def test_a_witness_s_write_reaches_the_squad_with_its_report_or_never(world, is_silenced):
    commander = world.add_commander(Gossip)
    witness, other = world.add_npc((0, 0, 0), commander), world.add_npc((0, 0, 40), commander)
    player = world.add_target((0, 0, -5))
    until(world, witness)
    world.advance(0.7)
    assert "seen" not in commander.blackboard
    if is_silenced:
        witness.die()
    world.advance(2)
    reports = announced(commander, "report")
    told = [bool(reports), other.awareness > 0, "seen" in commander.blackboard]
    assert told == [not is_silenced] * 3
    if not is_silenced:
        assert reports[0] == [witness, player]
        assert commander.blackboard["seen"].subject == player


def test_a_write_that_is_never_reported_is_dropped_and_a_radio_passes_it_on(world):
    commander = world.add_commander(Gossip)
    witness = world.add_npc(
        commander=commander, profile={"report_mode": ReportMode.MANUAL, "memory_time": 2}
    )
    player = world.add_target((0, 0, -5))
    world.advance(2)
    player.position = (0, 0, 50)
    world.advance(4)
    assert "seen" not in commander.blackboard
    player.position = (0, 0, -5)
    world.advance(2)
    witness.report()
    world.advance(0.2)
    assert "seen" in commander.blackboard


def test_a_death_is_known_only_once_the_body_is_reported(world):
    class Counting(Commander):
        def on_start(self):
            self.npcs[0].receive_order(orders.wait(100))

        def on_event(self, name):
            self.announce("count", len(self.npcs))

        def on_order_ended(self, npc, order):
            self.announce("ended", order.reason)

    commander = world.add_commander(Counting)
    victim, other = world.add_npc((0, 0, 0), commander), world.add_npc((0, 0, -5), commander)
    world.advance(1)
    victim.die()
    world.advance(2)
    commander.send_event("count")
    world.advance(3 / 60)
    assert (announced(commander, "count"), announced(commander, "ended")) == ([2], [])
    other.facing = (0, 0, 1)
    world.advance(3)
    commander.send_event("count")
    world.advance(3 / 60)
    assert (announced(commander, "count"), announced(commander, "ended")) == ([2, 1], ["fell"])


def is_refused(deed, npc):
    try:
        deed(npc)
    except PermissionError:
        return True
    return False


@pytest.mark.parametrize(
    "deed",
    [
        pytest.param(lambda npc: npc.knowledge, id="knowledge"),
        pytest.param(lambda npc: npc.awareness, id="awareness"),
        pytest.param(lambda npc: npc.leads, id="leads"),
        pytest.param(lambda npc: npc.blackboard.get("x"), id="blackboard"),
        pytest.param(lambda npc: npc.report(), id="report"),
        pytest.param(lambda npc: npc.events, id="events"),
    ],
)
def test_a_commander_cannot_read_what_is_personal_to_an_npc(world, deed):
    class Prying(Commander):
        behaviour = idle

        def on_start(self):
            self.announce("refused", is_refused(deed, self.npcs[0]))

    commander = world.add_commander(Prying)
    world.add_npc(commander=commander)
    world.advance(0.5)
    assert announced(commander, "refused") == [True]


@pytest.mark.parametrize(
    "deed",
    [
        pytest.param(lambda npc: setattr(npc.commander, "count", 1), id="set a field"),
        pytest.param(lambda npc: npc.commander.send_event("x"), id="send an event"),
        pytest.param(lambda npc: npc.commander.npcs[1].receive_order(orders.wait(1)), id="order"),
        pytest.param(lambda npc: npc.commander.npcs[1].knowledge, id="read a mate's knowledge"),
    ],
)
def test_a_behaviour_cannot_go_round_reporting(world, deed):
    class Leaking(Commander):
        count: int = state(0)
        behaviour = steps(action(lambda npc: npc.announce("refused", is_refused(deed, npc))), idle)

    commander = world.add_commander(Leaking)
    npc = world.add_npc((0, 0, 0), commander)
    world.add_npc((3, 0, 0), commander)
    world.advance(0.5)
    assert announced(npc, "refused") == [True]


def test_an_order_tracks_the_last_known_position_until_that_is_forgotten():
    world = yard()
    commander = world.add_commander(steps(knows_hostile, follow(hostile)))
    npc = world.add_npc((8, 0, 15), commander, profile={"memory_time": 5})
    player = world.add_target((8, 0, 9))
    for _ in range(300):
        world.advance(1 / 60)
        player.position -= Vector3(0, 0, 0.03)
    last_seen, order = player.position, npc.current_order
    assert 1 <= across(npc.position, last_seen) <= 3.5
    player.position = (-25, 0, 15)
    assert finish(world, order) == (Outcome.STUCK, "target_lost")
    assert across(npc.position, last_seen) <= 2.6
    assert order.target == player
