"""Orders from behaviours and Commanders, and how often a behaviour thinks."""

from daisy import (
    Commander,
    Outcome,
    SceneNode,
    action,
    announce,
    board,
    export,
    follow,
    idle,
    move_to,
    orders,
    selector,
    sequence,
    steps,
    think_every,
    wait,
)
from daisy.testing import FlatWorld
from support.worlds import across, announced, emitted, yard


def test_the_old_branch_does_not_cancel_its_successor_s_order():
    world = yard()
    behaviour = selector(sequence(board("go"), move_to((0, 0, 9))), wait)
    npc = world.add_npc(commander=world.add_commander(behaviour))
    world.advance(1)
    npc.blackboard["go"] = True
    world.advance(5)
    assert across(npc.position, (0, 0, 9)) <= 0.5
    assert [order.reason for order in emitted(npc, "order_cancelled")] == ["replaced"]
    assert str(npc.decisions[-1]) == "move_to (go); not wait (comes later)"
    assert 2 <= len(npc.orders) <= 4  # and not one more on every tick


def test_a_commander_s_order_holds_up_the_behaviour_and_it_hears_of_stuck():
    class Interfering(Commander):
        behaviour = move_to((-25, 0, 0))

        def on_event(self, name):
            self.npcs[0].receive_order(orders.move_to((20, 0, -12)))

        def on_order_ended(self, npc, order):
            self.announce("ended", [order.outcome.name, order.reason])
            if order.outcome == Outcome.STUCK:
                npc.receive_order(orders.move_to((0, 0, 8)))

    world = yard()
    commander = world.add_commander(Interfering)
    npc = world.add_npc(commander=commander)
    world.advance(1)
    commander.send_event("go")
    world.advance_until(lambda: len(commander.announcements("ended")) >= 2)
    assert announced(commander, "ended") == [["STUCK", "no_path"], ["COMPLETED", ""]]
    assert across(npc.position, (0, 0, 8)) <= 0.5
    world.advance_until(lambda: across(npc.position, (-25, 0, 0)) <= 0.5, within=11)


def test_a_behaviour_can_set_how_often_it_thinks():
    world = FlatWorld()
    behaviour = sequence(action(lambda npc: npc.announce("thought")), think_every(0.1, idle))
    npc = world.add_npc(commander=world.add_commander(behaviour))
    world.advance(3)
    assert 25 <= len(npc.announcements("thought")) <= 31


def test_an_order_that_fails_as_it_is_given_is_not_given_on_every_tick():
    class Following(Commander):
        who: SceneNode = export()
        behaviour = steps(announce("try"), follow(who))

    world = FlatWorld()
    commander = world.add_commander(Following, fields={"who": world.add_target((0, 0, 9))})
    npc = world.add_npc(commander=commander)
    world.advance(2)
    assert 5 <= len(npc.announcements("try")) <= 22
