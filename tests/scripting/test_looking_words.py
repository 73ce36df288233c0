import pytest

from daisy import Vector3, glance, move_to, parallel, stay_watchful, steps, timeout, wait, watch
from daisy import force_success as regardless
from daisy.testing import FlatWorld
from support.worlds import each_tick, emitted


def npc_with(behaviour, **profile):
    world = FlatWorld()
    return world, world.add_npc((0, 0, 0), world.add_commander(behaviour), profile=profile)


def test_watch_turns_the_head_and_not_the_body_until_it_ends():
    walk = move_to((0, 0, -50))
    world, npc = npc_with(steps(regardless(timeout(2, parallel(walk, watch((-10, 0, -15))))), walk))
    world.advance(1.5)
    assert npc.facing == pytest.approx((0, 0, -1))
    wanted = (Vector3(-10, 0, -15) - npc.position).normalized()
    assert npc.look_direction == pytest.approx(wanted, abs=0.08)
    world.advance(1.5)
    assert npc.look_direction == pytest.approx((0, 0, -1))


@pytest.mark.parametrize(("most", "is_seen"), [(70, True), (20, False)])
def test_the_cone_follows_the_head_as_far_as_that_turns(most, is_seen):
    world, npc = npc_with(watch((9, 0, 5)), max_look_angle=most)
    ahead, aside = world.add_target((-14, 0, -14), name="Ahead"), world.add_target((6, 0, 0))
    world.advance(3)
    assert [each.subject for each in emitted(npc)][:1] == [aside] * is_seen
    assert npc.get_view(ahead) == 0
    assert npc.look_direction == pytest.approx(Vector3(0, 0, -1).turned(-most))


def test_the_head_turns_at_the_profiles_speed():
    world, npc = npc_with(watch((9, 0, 0)), head_turn_speed=20)
    assert world.advance_until(lambda: npc.look_direction.x > 0.5) == pytest.approx(1.7, abs=0.15)


@pytest.mark.parametrize(
    ("doing", "glances"),
    [(move_to((0, 0, -50)), True), (wait(), False), (steps(stay_watchful(), wait()), True)],
)
def test_an_npc_glances_both_ways_while_it_walks_or_is_watchful(doing, glances):
    world, npc = npc_with(parallel(doing, glance(30)))
    sides = [npc.look_direction.x for _ in each_tick(world, 6)]
    assert (min(sides), max(sides)) == pytest.approx((-0.5 * glances, 0.5 * glances))
