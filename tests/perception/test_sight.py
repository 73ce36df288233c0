import pytest

from daisy import Vector3
from daisy.testing import FlatWorld
from support.worlds import emitted, until

AHEAD = Vector3(0, 0, -10)
ASIDE = AHEAD.turned(42.5)


@pytest.fixture
def world():
    return FlatWorld()


def appear(world, position, **settings):
    """Adds a target that stands far off at first, and then appears at the position."""
    player = world.add_target((0, 0, 500), **settings)
    world.advance(0.3)
    player.position = position
    return player


def about(seconds):
    """The time to fill a meter, allowing for the wait for a round of sensing."""
    return pytest.approx(seconds + 0.03, abs=0.09 + seconds * 0.04)


@pytest.mark.parametrize(
    ("position", "profile", "target", "seconds"),
    [
        pytest.param(AHEAD, {}, {}, 1.2, id="ahead"),
        pytest.param(AHEAD * 0.2, {}, {}, 0.48, id="near"),
        pytest.param(AHEAD * 2.5, {}, {}, 2.55, id="far"),
        pytest.param(ASIDE, {}, {}, 1.2 / 0.65, id="aside"),
        pytest.param(ASIDE, {"focus_angle": 90}, {}, 1.2, id="focus_angle"),
        pytest.param(ASIDE, {"peripheral_strength": 0.8}, {}, 1.2 / 0.9, id="peripheral_strength"),
        pytest.param(AHEAD, {"fill_time_near": 1.5}, {}, 2.0, id="fill_time_near"),
        pytest.param(AHEAD, {"fill_time_far": 6}, {}, 2.2, id="fill_time_far"),
        pytest.param(AHEAD, {}, {"visibility": 0.5}, 2.4, id="half as visible"),
        pytest.param(AHEAD, {}, {"visibility": 2}, 0.6, id="twice as visible"),
        pytest.param(AHEAD, {}, {"light_override": 0.5}, 0.3 + 2.7 * 10 / 16, id="dim"),
    ],
)
def test_the_meter_follows_its_formula(world, position, profile, target, seconds):
    npc = world.add_npc(profile=profile)
    appear(world, position, **target)
    assert until(world, npc, count=2) == about(seconds)


def test_motion_fills_the_meter_faster(world):
    npc = world.add_npc()
    appear(world, AHEAD).walk_to(AHEAD + Vector3(4, 0, 0), speed=3)
    assert until(world, npc, count=2) == about(1.2 / 1.45)


def test_cover_fills_the_meter_slower(world):
    npc = world.add_npc()
    world.add_wall((0, 0.75, -9), (4, 1.5, 0.3))
    appear(world, AHEAD)
    assert until(world, npc, count=2) == about(4.8)


def test_the_threshold_is_a_setting(world):
    npc = world.add_npc(profile={"notice_threshold": 0.9})
    world.add_target(AHEAD)
    assert 1.08 <= until(world, npc) <= 1.3


def test_sight_is_kept_farther_than_it_is_gained(world):
    npc, newcomer = world.add_npc(), world.add_npc((1, 0, 0), profile={"sight_range": 0})
    player = world.add_target((0, 0, -28))
    until(world, npc, count=2)
    player.position = (0, 0, -35)
    world.advance(0.2)
    newcomer.profile.sight_range = 30
    world.advance(6)
    assert (emitted(npc, "lost_sight"), emitted(newcomer)) == ([], [])
    assert npc.get_knowledge_of(player).position.z == -35
    player.position = (0, 0, -37)
    assert 0.35 <= until(world, npc, "lost_sight") <= 0.7
    assert npc.get_knowledge_of(player).position.z == -35


def test_it_does_not_look_straight_up(world):
    npc, drone = world.add_npc(), world.add_npc((0.1, 0, 0), profile={"vertical_angle": 180})
    world.add_target((0, 8, -2))
    world.advance(4)
    assert (len(emitted(npc)), len(emitted(drone))) == (0, 2)


def test_a_moment_behind_a_post_is_not_losing_sight(world):
    npc, player = world.add_npc(), world.add_target((0, 0, -5))
    until(world, npc, count=2)

    def losses_after_hiding(seconds, lose_sight_time):
        npc.profile.lose_sight_time = lose_sight_time
        player.visibility = 0
        world.advance(seconds)
        player.visibility = 1
        world.advance(1)
        return len(emitted(npc, "lost_sight"))

    assert losses_after_hiding(0.3, lose_sight_time=0.5) == 0
    assert losses_after_hiding(1, lose_sight_time=1.5) == 0
    assert losses_after_hiding(1, lose_sight_time=0.5) == 1
    assert (len(emitted(npc)), len(npc.get_knowledge())) == (4, 1)
