"""Where a move ends, and how near a follower stays."""

import pytest

from daisy import Outcome, orders
from support.worlds import across, emitted, finish, yard


@pytest.fixture
def world():
    return yard()


def test_a_move_ends_at_the_order_s_arrival_distance(world):
    npc = world.add_npc()
    order = npc.receive_order(orders.move_to((12, 0, 0), arrival_distance=4))
    assert finish(world, order) == (Outcome.COMPLETED, "")
    assert 8 <= npc.position.x <= 8.3


def test_a_follower_keeps_the_profile_s_distance(world):
    npc, leader = world.add_npc((12, 0, 5)), world.add_node((14, 0, 5))
    npc.receive_order(orders.follow(leader))
    world.advance(0.5)
    npc.profile.follow_distance = 6
    leader.position = (14, 0, 14)
    world.advance(5)
    assert 5 <= across(leader.position, npc.position) <= 6


def test_a_follower_is_stuck_when_its_leader_cannot_be_reached(world):
    npc, leader = world.add_npc((13, 0, 8)), world.add_node((14, 0, 14))
    order = npc.receive_order(orders.follow(leader))
    world.advance(0.5)
    leader.position = (20, 0, -12)
    assert finish(world, order) == (Outcome.STUCK, "no_path")


def test_a_follower_whose_place_is_in_a_wall_stays_as_near_as_it_can(world):
    npc, leader = world.add_npc((-8, 0, 0)), world.add_node((-2, 0, -12))
    order = npc.receive_order(orders.follow(leader, offset=(1.9, 0, 0)))
    world.advance(10)
    assert (order.outcome, emitted(npc, "order_repathed")) == (Outcome.PENDING, [])
    assert 0.5 <= across(npc.position, (-0.1, 0, -12)) <= 1
