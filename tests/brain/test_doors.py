"""How NPCs deal with doors. tests/godot/cases/doors.gd has real navmeshes and moving panels."""

import pytest

from daisy import (
    Outcome,
    Pace,
    announce,
    close_door,
    found_locked,
    idle,
    open_door,
    orders,
    selector,
    steps,
)
from daisy.simulation import Simulation
from daisy.testing import FlatWorld
from support.worlds import emitted, finish

BEYOND = (0, 0, -5)
DONE = (Outcome.COMPLETED, "")


@pytest.fixture
def level():
    """A wall along z = 0, with a door at x = 0 and another at x = 10."""
    world = FlatWorld((30, 20))
    for centre, length in ((-7.85, 14.3), (5, 8.6), (12.85, 4.3)):
        world.add_wall((centre, 1.5, 0), (length, 3, 0.3))
    near = world.add_door((0, 1.1, 0), (1.4, 2.2, 0.1), name="Near")
    far = world.add_door((10, 1.1, 0), (1.4, 2.2, 0.1), name="Far")
    return world, world.add_npc((0, 0, 5)), near, far


def go(world, npc, goal=BEYOND, **options):
    return finish(world, npc.receive_order(orders.move_to(goal, **options)))


def test_an_npc_stops_at_a_door_opens_it_and_closes_it_behind(level):
    world, npc, near, far = level
    order = npc.receive_order(orders.move_to(BEYOND))
    world.advance_until(lambda: near.is_open)
    assert 0.7 < npc.position.z < 1.3
    assert "waits for Near to open" in npc.explain()
    assert finish(world, order) == DONE
    assert (emitted(near, "opened"), emitted(near, "closed"), far.is_open) == ([npc], [npc], False)


@pytest.mark.parametrize("why", ["runs", "found it open", "the door says so"])
def test_a_door_is_left_open(level, why):
    world, npc, near, _ = level
    near.is_open, near.closes_behind = why == "found it open", why != "the door says so"
    assert go(world, npc, pace=Pace.RUN if why == "runs" else Pace.WALK) == DONE
    world.advance(2)
    assert near.is_open


def test_a_door_is_held_for_a_follower_and_not_closed_on_a_player(level):
    world, npc, near, _ = level
    second = world.add_npc((0, 0, 9))
    second.receive_order(orders.move_to((2, 0, -5)))
    go(world, npc)
    world.advance(3)
    assert (len(near.signals("opened")), emitted(near, "closed")) == (1, [second])
    world.add_target((0.3, 0, 0.2))
    go(world, npc, (0, 0, 5))
    assert near.is_open


def test_a_lock_is_found_only_by_trying_and_then_avoided_for_a_while(level):
    world, npc, near, far = level
    near.is_locked = True
    order = npc.receive_order(orders.move_to(BEYOND))
    world.advance_until(lambda: near.signals("found_locked"))
    assert npc.position.z < 1.3, "it walked up to the door"
    world.advance(0.5)
    assert "takes another way, since it found Near locked" in npc.explain()
    assert finish(world, order) == DONE
    near.is_locked = False
    assert go(world, npc, (0, 0, 5)) == DONE
    assert (len(near.signals("opened")), len(far.signals("opened"))) == (0, 2)
    world.advance(30)
    go(world, npc)
    assert near.signals("opened")


def test_with_every_door_locked_it_tries_each_once_and_again_on_the_next_order(level):
    world, npc, near, far = level
    near.is_locked = far.is_locked = True
    assert go(world, npc) == (Outcome.STUCK, "door_locked")
    assert "found Near locked and it found Far locked, and there is no other way" in npc.explain()
    assert [len(each.signals("found_locked")) for each in (near, far)] == [1, 1]
    near.is_locked = False
    assert go(world, npc) == DONE


def test_a_move_that_accepts_the_nearest_point_ends_at_the_wall(level):
    world, npc, near, far = level
    near.is_locked = far.is_locked = True
    assert go(world, npc, (5, 0, -5), accept_nearest=True) == DONE
    assert npc.position.z == pytest.approx(0.65, abs=0.1)


def test_a_key_opens_a_locked_door_for_its_faction_alone(level):
    world, npc, near, far = level
    near.is_locked = far.is_locked = True
    near.key_factions = ["npc"]
    assert go(world, npc) == DONE
    assert go(world, world.add_npc((0, 0, 5), faction="thief")) == (Outcome.STUCK, "door_locked")


@pytest.mark.parametrize(
    ("setting", "reason"),
    [({"opens_doors": False}, "door_shut"), ({"radius": 0.8}, "door_too_narrow")],
)
def test_an_npc_that_cannot_use_the_doors_says_so(level, setting, reason):
    world, npc, _, _ = level
    setattr(npc.profile, *next(iter(setting.items())))
    assert go(world, npc) == (Outcome.STUCK, reason)


def test_a_door_that_is_held_shut_is_given_up(level):
    world, npc, near, far = level
    order = npc.receive_order(orders.move_to(BEYOND))
    while order.outcome == Outcome.PENDING and world.time < 30:
        near.is_open = False
        world.advance(0.1)
    assert (order.outcome, emitted(far, "opened")) == (Outcome.COMPLETED, [npc])


def test_a_door_that_is_shut_ahead_of_an_npc_is_opened_again(level):
    world, npc, near, _ = level
    near.is_open = True
    order = npc.receive_order(orders.move_to(BEYOND))
    world.advance(0.5)
    near.is_open = False
    assert finish(world, order) == DONE
    assert emitted(near, "opened")[-1] is npc


def test_the_words_open_close_and_tell_of_a_lock(level):
    world, npc, near, far = level
    far.is_locked = True
    told = steps(found_locked(far), announce("locked"), idle)
    chores = steps(open_door(near), announce("open"), close_door(near), open_door(far))
    npc.commander = world.add_commander(selector(told, chores))
    world.advance_until(lambda: npc.announcements("open"))
    assert near.is_open
    world.advance_until(lambda: npc.announcements("locked"))
    assert not near.is_open
    assert npc.position.distance_to(far.position) < 1.5


def test_a_snapshot_at_a_door_restores_identically(level):
    world, npc, near, _ = level
    near.is_locked = True
    npc.receive_order(orders.move_to(BEYOND))
    world.advance(3)
    simulation = world._engine.simulation
    assert simulation.world.doors.refusals
    assert Simulation.restore(simulation.snapshot()).world.doors == simulation.world.doors
