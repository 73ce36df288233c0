import pytest

from daisy import Relation, Vector3
from support.worlds import across, reach_state, until, yard


@pytest.fixture
def world():
    return yard()


def guard(world, position, **fields):
    return world.add_npc(position, world.add_commander("guard", fields=fields))


def test_it_searches_where_it_lost_the_player_gives_up_and_returns(world):
    post = (10, 0, 15)
    npc, player = guard(world, post), world.add_target((10, 0, 3))
    reach_state(world, npc, "Chase")
    lost_at, player.position = player.position, (-28, 0, -19)
    reach_state(world, npc, "Search")
    assert across(npc.position, lost_at) <= 2
    began, walked = world.time, 0
    while npc.activity.startswith("Search"):
        world.advance(1 / 60)
        walked += npc.velocity.length() / 60
        could_have_got = 4 + 3 * (world.time - npc.signals("lost_sight")[0].time + 0.6)
        assert across(npc.position, lost_at) <= min(could_have_got, 15)
    assert world.time - began == pytest.approx(10, abs=0.1)
    assert walked > 15
    reach_state(world, npc, "Patrol")
    world.advance(1)
    assert across(npc.position, post) <= 0.5
    assert npc.facing == pytest.approx(Vector3(0, 0, -1), abs=0.1)
    assert npc.states == ["Patrol", "Investigate", "Chase", "Search", "Return", "Patrol"]


def test_it_investigates_a_noise_once(world):
    npc = guard(world, (10, 0, 15), hesitation=2.0)
    world.advance(1)
    world.emit_sound((4, 0, 15), 12)
    world.advance(2)
    assert across(npc.position, (10, 0, 15)) <= 0.1
    reach_state(world, npc, "Return")
    assert across(npc.position, (4, 0, 15)) <= 1.7
    world.advance(10)
    assert npc.states == ["Patrol", "Investigate", "Return", "Patrol"]


def test_it_reacts_at_once_when_a_neutral_turns_hostile(world):
    world.set_relation("npc", "player", Relation.NEUTRAL)
    npc = guard(world, (10, 0, 15))
    world.add_target((10, 0, 8))
    world.advance(3)
    assert npc.states == ["Patrol"]
    world.set_relation("npc", "player", Relation.HOSTILE)
    reach_state(world, npc, "Chase", 0.3)


@pytest.mark.parametrize(
    ("calls", "is_silenced", "help_comes"),
    [(True, False, True), (False, False, False), (True, True, False)],
)
def test_it_calls_for_help_unless_it_is_told_not_to_or_is_silenced(
    world, calls, is_silenced, help_comes
):
    npc, stranger = guard(world, (10, 0, 10), calls_for_help=calls), guard(world, (-8, 0, 12))
    stranger.profile.sight_range = 0
    player = world.add_target((10, 0, 5))
    reach_state(world, npc, "Chase")
    world.advance(0.3)
    if is_silenced:
        npc.knock_out()
    world.advance(5)
    assert (across(stranger.position, player.position) < 5) == help_comes


def test_it_raises_the_alarm_over_a_body_once(world):
    commander = world.add_commander("guard")
    finder, other, victim = (
        world.add_npc(each, commander) for each in [(10, 0, 10), (-20, 0, 10), (10, 0, 4)]
    )
    victim.die()
    until(world, finder)
    assert commander.announcements("alarm") == []
    reach_state(world, other, "Search")
    assert across(other.position, victim.position) <= 3
    reach_state(world, other, "Patrol", 60)
    reach_state(world, finder, "Patrol", 60)
    assert [each.value.subject for each in commander.announcements("alarm")] == [victim]
    assert commander.blackboard["alarm"]


def test_when_it_is_shot_it_goes_for_where_that_came_from(world):
    npc = guard(world, (10, 0, 0), give_up_time=2.0)
    sniper = world.add_target((-25, 0, 0), visibility=0)
    world.advance(1)
    npc.perceive_damage(10, sniper)
    reach_state(world, npc, "Search")
    assert 0 <= npc.position.x <= 2
    assert reach_state(world, npc, "Return") == pytest.approx(2, abs=0.1)


def test_a_stone_draws_a_searcher_aside_and_the_search_goes_on(world):
    npc, thief = guard(world, (10, 0, 10)), world.add_target((10, 0, 2), visibility=0)
    world.advance(0.5)
    npc.perceive_sight(thief)
    reach_state(world, npc, "Search")
    world.advance(1.5)
    npc.perceive_hearing(npc.position + Vector3(2, 0, 0), "stone")
    reach_state(world, npc, "Return")
    assert npc.states[2:] == ["Search", "Investigate", "Search", "Return"]


def test_a_glimpse_of_a_thief_who_was_reported_does_not_end_the_hunt(world):
    thief, commander = world.add_target((-10, 0, 10)), world.add_commander("guard")
    witness = world.add_npc((-10, 0, 16), commander)
    helper = world.add_npc((14, 0, 10), commander, facing=(1, 0, 0), profile={"run_speed": 3})
    until(world, witness, "reported")
    world.advance(1.2)
    witness.die()
    witness.visibility = 0
    world.advance_until(lambda: helper.get_detection(thief) >= 0.6)
    thief.visibility = 0
    assert helper.get_knowledge_of(thief).is_certain
    reach_state(world, helper, "Search", 15)
    assert helper.states == ["Patrol", "Investigate", "Search"]
