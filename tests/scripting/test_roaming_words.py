"""flee, wander, investigate and search."""

import pytest

from daisy import (
    Relation,
    Stance,
    announce,
    board,
    flee,
    heard,
    idle,
    investigate,
    search,
    selector,
    sound,
    steps,
    wander,
)
from daisy.testing import FlatWorld
from support.worlds import across, did, doing, each_tick, is_hidden


@pytest.fixture
def world():
    return FlatWorld()


def doer(world, *words, at=(0, 0, 0), **options):
    """Returns an NPC that announces `done` each time that the words succeed, and else idles."""
    behaviour = selector(steps(*words, announce("done")), idle)
    npc = world.add_npc(at, world.add_commander(behaviour), **options)
    world.advance(0.2)
    return npc


def done(world, npc, within=30):
    return world.advance_until(lambda: npc.announcements("done"), within)


def why_not(npc):
    return " ".join(why for decision in npc.decisions for _, why in decision.rejected)


def room(world, half):
    for side in (-half, half):
        world.add_wall((side, 1.5, 0), (0.2, 3, 2 * half))
        world.add_wall((0, 1.5, side), (2 * half, 3, 0.2))


def moves(npc):
    return [order for order in npc.orders if order.kind == "move_to"]


@pytest.mark.parametrize(
    ("word", "why"),
    [
        (flee(), "flee failed: nothing alarms it"),
        (flee(board("x")), "flee failed: its threat is missing"),
        (investigate(), "investigate failed: nothing alarms it"),
        (investigate(board("x")), "investigate failed: its clue is missing"),
        (search(), "search failed: it has nobody to look for"),
        (search(board("x")), "search failed: its target is missing"),
        (wander(around=board("x")), "wander failed: the place to wander around is missing"),
    ],
)
def test_with_nothing_to_act_on_a_word_fails_at_once_and_says_why(world, word, why):
    npc = doer(world, word)
    assert why in why_not(npc) and not npc.orders


@pytest.mark.parametrize("relation", [Relation.NEUTRAL, Relation.HOSTILE])
@pytest.mark.parametrize("words", [[flee], [heard("gunshot"), flee], [flee(sound("gunshot"))]])
def test_it_flees_once_from_any_shots_and_then_calms_down(world, relation, words):
    world.set_relation("npc", "player", relation)
    npc = doer(world, *words)
    for x in (-1, 1):
        world.emit_sound((x, 0, 3), 80, "gunshot", world.add_target((x, 0, 3), visibility=0))
    assert 7 < done(world, npc) < 10
    assert npc.position.z < -10 and npc.facing.z > 0.9
    world.advance(3)
    assert (npc.activity, len(moves(npc))) == ("idle", 1)


def test_it_stays_away_while_the_shooting_lasts_but_runs_no_farther(world):
    npc = doer(world, flee(calm_time=3, stance=Stance.CROUCH))
    for _ in range(15):
        world.emit_sound((0, 0, 3), 80, "gunshot")
        world.advance(1)
    assert (len(moves(npc)), npc.stance, npc.announcements("done")) == (1, Stance.CROUCH, [])
    assert 1.9 < done(world, npc) < 2.3


def test_it_runs_again_from_a_threat_that_comes_near(world):
    npc, player = doer(world, flee), world.add_target((0, 0, -3))
    world.advance(5)
    assert len(moves(npc)) == 1
    player.walk_to(npc.position * 0.6, speed=4)
    world.advance(7)
    assert len(moves(npc)) == 2 and across(npc.position, player.position) > 10


def test_a_hostile_that_is_seen_far_off_does_not_prolong_a_flight(world):
    npc = doer(world, flee)
    world.add_target((0, 0, -3))
    assert done(world, npc) < 11


def test_in_a_closed_room_it_runs_to_a_far_corner_and_stays_there(world):
    room(world, 3)
    npc = doer(world, flee)
    for _ in range(8):
        world.emit_sound((2, 0, 2), 80, "gunshot")
        world.advance(1)
    assert across(npc.position, (2, 0, 2)) > 4.5 and len(moves(npc)) <= 2
    assert "it is cornered" in str(npc.decisions) and npc.activity == "flee"
    done(world, npc, within=6)
    assert not world._engine.simulation.host.queries.open


def test_it_does_not_run_past_the_threat_to_reach_cover():
    world = FlatWorld((40, 30))
    world.add_wall((0, 1.5, 1), (12, 3, 8))
    npcs = [doer(world, flee((x, 0, 8.5)), at=(x, 0, 12)) for x in range(-2, 3)]
    assert all(moves(npc)[0].place.z > 9 for npc in npcs)


def test_a_query_whose_answers_are_lost_is_asked_again(world):
    npc, queries = doer(world, flee), world._engine.simulation.host.queries
    npc.perceive_damage(1)
    world.advance_until(lambda: queries.open)
    queries.open.clear()
    world.advance_until(lambda: moves(npc), within=1)


def test_it_flees_from_a_point_and_with_no_calm_time_succeeds_on_arrival(world):
    npc = doer(world, flee((1, 0, 0), distance=6, calm_time=0), announce("done"), idle)
    assert done(world, npc) < 2.5 and -6.5 < npc.position.x < -5


def test_it_comes_back_and_wanders_within_its_radius_with_rests(world):
    npc = doer(world, wander(4, pause=1), at=(5, 0, 5))
    npc.position = (25, 0, 5)
    world.advance(20)
    assert all(across(npc.position, (5, 0, 5)) < 4.1 for _ in each_tick(world, 20))
    rests = [order.duration for order in npc.orders if order.kind == "wait"]
    assert len({order.place for order in moves(npc)}) > 5
    assert len(set(rests)) > 5 and all(0.5 <= each <= 1.5 for each in rests)


def test_it_wanders_in_a_room_that_is_smaller_than_its_radius(world):
    room(world, 2)
    npc = doer(world, wander(pause=0.5))
    world.advance(15)
    assert len(moves(npc)) > 4 and not did(npc, "idle")


def test_wandering_fails_if_the_place_cannot_be_reached(world):
    room(world, 2)
    npc = doer(world, wander(2, around=(20, 0, 0)))
    world.advance(3)
    assert "it can reach no place within its radius" in why_not(npc)


def test_an_interrupted_query_is_dropped(world):
    npc, queries = doer(world, flee), world._engine.simulation.host.queries
    npc.perceive_damage(1)
    world.advance_until(lambda: queries.open)
    npc.knock_out()
    world.advance(0.5)
    assert not queries.open


def test_it_stares_at_a_noise_goes_there_looks_around_and_is_done_with_it(world):
    npc = doer(world, investigate)
    npc.perceive_hearing((6, 0, 0), "stone")
    done(world, npc)
    world.advance(2)
    assert [order.kind for order in npc.orders] == ["wait", "move_to", "wait", "wait"]
    assert across(npc.position, (6, 0, 0)) < 1.6 and npc.activity == "idle"


def test_it_turns_to_a_better_clue_and_then_sees_to_the_first(world):
    npc = doer(world, investigate)
    npc.perceive_hearing((6, 0, 0), "stone")
    world.advance(2)
    world.emit_sound((-5, 0, 0), 80, "gunshot")
    done(world, npc)
    assert npc.position.x < -2
    world.advance_until(lambda: npc.position.x > 4)


def test_a_faint_clue_draws_only_the_one_who_heard_it(world):
    npc = doer(world, investigate)
    other = world.add_npc((0, 0, 9), npc.commander)
    world.advance(0.2)
    npc.perceive_hearing((6, 0, 0), "stone")
    done(world, npc)
    assert other.get_knowledge() and not other.orders


def test_a_clue_that_it_is_stuck_on_the_way_to_is_dismissed(world):
    npc = doer(world, investigate)
    npc.perceive_hearing((9, 0, 0), "stone")
    world.advance(2)
    npc.report_stuck("blocked")
    world.advance(2)
    assert "investigate failed: blocked" in why_not(npc) and npc.activity == "idle"


def test_a_search_gives_up_in_time_and_does_not_know_where_its_target_went(world):
    npc, player = doer(world, search(seconds=10, radius=6)), world.add_target((0, 0, 10))
    npc.perceive_sight(player)
    world.advance(0.1)
    player.position = (80, 0, 80)
    assert 11 < doing(world, npc, "idle", 30) < 14
    assert "it found nobody" in why_not(npc) and npc.current_order is None
    places = [order.place for order in moves(npc)]
    assert len(places) >= 3 and all(across(place, (0, 0, 10)) < 6.1 for place in places)
    world.advance(2)
    assert npc.activity == "idle"


def test_a_search_looks_behind_cover_and_succeeds_when_it_sees_its_target(world):
    world.add_wall((0, 1.5, 14), (8, 3, 0.4))
    npc, player = doer(world, search(radius=7)), world.add_target((0, 0, 10), facing=(0, 0, 1))
    npc.perceive_sight(player)
    world.advance(0.1)
    player.position = (0, 0, 15)
    done(world, npc, within=18)
    assert is_hidden(world, moves(npc)[1].place, 1, (0, 0, 9))


def test_a_search_begins_again_on_news(world):
    npc = doer(world, search(seconds=5, radius=3))
    npc.perceive_hearing((4, 0, 0), "stone")
    world.advance(4)
    npc.perceive_hearing((-12, 0, 0), "bell")
    assert doing(world, npc, "idle") > 7 and npc.position.x < -8
