import pytest

from daisy.protocol.enums import Event
from support.flatland import Flatland, OrderKind


def send(land, row=0, goal=(6, 0, 0)):
    land.tune(row)
    land.order(row, OrderKind.MOVE_TO, goal)


def test_whoever_has_waited_longest_gets_the_quota():
    land = Flatland(quota=0)
    for row in (2, 0, 3, 1):
        send(land, row)
        land.tick(0.05)
    send(land, 2)  # a new order does not cost the place in the queue
    land.quota = 1
    land.run(0.2)
    assert land.asked == [2, 0, 3, 1]


def test_waiting_for_the_quota_is_not_being_stuck():
    land = Flatland(quota=0)
    send(land)
    land.run(10)
    land.quota = 1
    land.run(3)
    assert [event for _, _, event in land.events] == [Event.DONE]


def test_a_search_that_failed_is_tried_once_more():
    land = Flatland()
    land.has_navmesh = False
    send(land)
    land.run(0.2)
    land.has_navmesh = True
    land.run(3)
    assert [event for _, _, event in land.events] == [Event.DONE]


@pytest.mark.parametrize(
    ("busy", "has_navmesh", "after"), [(False, True, 0.25), (True, True, 3), (True, False, 60)]
)
def test_no_path_waits_for_a_busy_navmesh_but_not_for_ever(busy, has_navmesh, after):
    land = Flatland()
    land.navigation_busy, land.has_navmesh = busy, has_navmesh
    send(land, goal=(70, 0, 0))
    land.run(after + 1)
    assert land.events == [(pytest.approx(after + 0.15, abs=0.06), 1, Event.NO_PATH)]
    assert land.bodies[0].position == [0, 0, 0]


def test_storage_for_routes_stays_bounded_and_keeps_live_routes():
    land = Flatland()
    send(land, 0, (40, 0, 40))
    for turn in range(250):
        send(land, 1, (10, 0, turn))
        land.run(0.15)
    assert land.events == [(pytest.approx(26.6, abs=0.2), 1, Event.DONE)]
    assert len(land.simulation.world.routes.waypoints) < 300


def test_progress_past_a_stall_earns_another_repath():
    land = Flatland()
    send(land, goal=(30, 0, 0))
    for glued, seconds in [(True, 2.5), (False, 1), (True, 6)]:
        land.bodies[0].glued = glued
        land.run(seconds)
    assert [event for _, _, event in land.events] == [Event.REPATHED] * 2 + [Event.BLOCKED]
