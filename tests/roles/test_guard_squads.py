"""What several guards do together, apart from their search."""

from itertools import combinations

import pytest

from daisy import ReportMode, Vector3
from daisy.testing import FlatWorld
from support.worlds import across, announced, did, each_tick, emitted, reach_state, until

RING = [Vector3(10, 0, 0).turned(60 * at) for at in range(6)]


def squad(world, places, weapons=(), **fields):
    commander = world.add_commander("guard", fields=fields)
    return [world.add_npc(place, commander, weapons=weapons) for place in places]


def alarm(world, guards, place):
    thief = world.add_target(place, visibility=0)
    world.advance(0.2)
    for guard in guards:
        guard.perceive_sight(thief)
    world.advance(0.2)
    thief.free()


def nearest_approaches(world, guards, place, seconds):
    gaps = [[across(guard.position, place) for guard in guards] for _ in each_tick(world, seconds)]
    return [min(each) for each in zip(*gaps, strict=True)]


@pytest.mark.parametrize(
    ("fields", "wanted"),
    [({}, [7, 1, 6]), ({"covers": False}, [7, 1, 10]), ({"shares_work": False}, [1, 1, 1])],
)
def test_the_guard_with_the_shortest_way_goes_to_a_faint_clue(fields, wanted):
    world = FlatWorld((60, 60))
    world.add_wall((0, 1, -3), (14, 2, 0.3), is_transparent=True)
    guards = squad(world, [(0, 0, -7), (8, 0, 0), (-10, 0, 0)], **fields)
    for guard in guards:
        guard.profile.hearing_error = 0
    world.advance(0.5)
    world.emit_sound((0, 0, 0), 20)
    assert nearest_approaches(world, guards, (0, 0, 0), 9) == pytest.approx(wanted, abs=0.7)
    assert did(guards[2], "Check/Cover") == (not fields)
    for guard in guards:
        reach_state(world, guard, "Patrol")


@pytest.mark.parametrize("shares", [True, False])
def test_chasers_fan_out_and_aim_ahead(shares):
    world = FlatWorld((200, 200))
    guards = squad(world, [(0, 0, 8), (0, 0, 11), (0, 0, 14)], shares_work=shares)
    thief = world.add_target((0, 0, 0))
    reach_state(world, guards[2], "Chase")
    thief.walk_to((0, 0, -90), 5.5)
    world.advance(6)
    sides = sorted(guard.position.x for guard in guards)
    if shares:
        assert sides[0] < -1 and sides[2] > 1 and abs(sides[1]) < 0.5
        assert guards[2].activity == "Chase/cut off"
        assert guards[2].current_order.place.z < thief.position.z - 3
    else:
        assert sides == pytest.approx([0, 0, 0], abs=0.1)


def test_chasers_all_catch_a_thief_who_stands():
    world = FlatWorld()
    guards = squad(world, [(0, 0, 10), (0, 0, 13), (1, 0, 16)])
    world.add_target((0, 0, 0))
    world.advance_until(lambda: all(announced(guard, "caught") for guard in guards), 7)


@pytest.mark.parametrize("alarmed", [1, 3])
@pytest.mark.parametrize("pause", [0.0, 1.5])
def test_they_restore_the_spacing_that_they_began_with(alarmed, pause):
    world = FlatWorld((60, 60))
    route = world.add_route(RING)
    guards = squad(world, [RING[0], RING[1], RING[3]], route=route, pause=pause, give_up_time=2.0)
    for guard in guards:
        guard.profile.report_mode = ReportMode.MANUAL
    world.advance(2)
    alarm(world, guards[:alarmed], (22, 0, 22))
    world.advance(45)
    gaps = [across(a.position, b.position) for a, b in combinations(guards, 2)]
    assert gaps == pytest.approx([9.5, 19, 16.5], abs=3.3)


def test_without_keeps_spacing_they_go_on_as_a_group():
    world = FlatWorld((60, 60))
    guards = squad(
        world, RING[::2], route=world.add_route(RING), keeps_spacing=False, give_up_time=0.0
    )
    alarm(world, guards, (22, 0, 22))
    world.advance(25)
    assert across(guards[0].position, guards[1].position) < 10


def test_a_patrol_that_nothing_disturbs_never_waits_for_another():
    def track(keeps):
        world = FlatWorld((60, 60))
        world.add_wall((7.5, 1, -4), (12, 2, 0.3))
        guards = squad(world, RING[::3], route=world.add_route(RING), keeps_spacing=keeps)
        world.advance(40)
        return [guard.position for guard in guards]

    assert track(True) == track(False)


@pytest.mark.parametrize(("watchful_time", "factor"), [(45.0, 1.5), (0.0, 1), (2.0, 1)])
def test_after_an_alarm_a_guard_notices_faster_for_a_while(watchful_time, factor):
    def seconds_to_notice():
        thief = world.add_target((0, 0, -25))
        seconds = world.advance_until(lambda: guard.get_detection(thief) > 0.45, 5)
        thief.free()
        return seconds

    world = FlatWorld()
    (guard,) = squad(
        world, [(0, 0, 0)], watchful_time=watchful_time, give_up_time=1.0, glance_angle=0.0
    )
    world.advance(0.5)
    before = seconds_to_notice()
    alarm(world, [guard], (3, 0, 0))
    reach_state(world, guard, "Return")
    world.advance(5)
    assert before / seconds_to_notice() == pytest.approx(factor, abs=0.12)


@pytest.mark.parametrize("weapon", ["knife", "rifle"])
@pytest.mark.parametrize("fights", [True, False])
def test_it_fights_what_it_catches_if_the_field_says_so(weapon, fights):
    world = FlatWorld()
    (guard,) = squad(world, [(0, 0, 8)], [weapon], fights=fights, catch_distance=4.0)
    health = world.add_health(world.add_target((0, 0, 0)), max_points=1000)
    world.advance(6)
    assert announced(guard, "caught")
    assert (health.points < 1000) == fights


@pytest.mark.parametrize(("angle", "notices"), [(60.0, True), (0.0, False)])
def test_a_guard_glances_about_as_it_walks_and_its_cone_follows(angle, notices):
    world = FlatWorld()
    route = world.add_route([(0, 0, 0), (0, 0, -60)])
    (guard,) = squad(world, [(0, 0, 0)], route=route, pause=0.0, glance_angle=angle)
    guard.profile.walk_speed = 0.2
    world.add_target((-5, 0, 0))
    looks = []
    for _ in each_tick(world, 6):
        looks += [guard.look_direction.x] * guard.activity.startswith("Patrol")
    assert bool(emitted(guard)) == notices
    assert (min(looks) < -0.8) == notices


def moments(guard):
    return list(dict.fromkeys(emitted(guard, "said")))


LINES = {
    f"{each}_lines": each
    for each in [
        "noticing",
        "spotting",
        "losing",
        "searching",
        "giving_up",
        "body",
        "flanking",
        "reloading",
    ]
}


def test_a_guard_speaks_at_each_moment():
    world = FlatWorld()
    (guard,) = squad(world, [(0, 0, 0)], all_clear_lines="all_clear", **LINES)
    world.advance(0.5)
    world.emit_sound((2, 0, 2), 10)
    world.advance(9)
    thief = world.add_target((0, 0, -12))
    reach_state(world, guard, "Chase")
    thief.visibility = 0
    reach_state(world, guard, "Patrol")
    assert moments(guard) == [
        "noticing",
        "all_clear",
        "spotting",
        "losing",
        "searching",
        "giving_up",
    ]
    world.add_npc(guard.position + Vector3(0, 0, -3)).die()
    world.advance(4)
    assert moments(guard)[-1] == "body"


def test_guards_call_out_a_flank_and_a_reload():
    world = FlatWorld()
    guards = squad(world, [(0, 0, 8), (0, 0, 14)], ["rifle"], fights=True, **LINES)
    world.add_target((0, 0, 0))
    until(world, guards[0], "reload_started")
    world.advance(0.3)
    assert "flanking" in moments(guards[1]) and "reloading" in moments(guards[0]) + moments(
        guards[1]
    )


@pytest.mark.parametrize(
    ("fields", "wanted"),
    [
        ({"spotting_lines": " Halt! |  | Halte-là ! "}, {"Halt!", "Halte-là !"}),
        ({"spotting_lines": ""}, set()),
        ({"speaks": False}, set()),
    ],
)
def test_lines_can_be_replaced_or_silenced(fields, wanted):
    world = FlatWorld()
    (guard,) = squad(world, [(0, 0, 0)], noticing_lines="", **fields)
    world.add_target((0, 0, -5))
    world.advance(2)
    assert set(moments(guard)) <= wanted and len(moments(guard)) == bool(wanted)


def test_soldiers_speak_at_each_moment():
    world = FlatWorld(difficulty={"flank_chance": 1})
    commander = world.add_commander(
        "soldier", fields=LINES | {"lose_time": 2.0, "search_time": 9.0}
    )
    soldier = world.add_npc((0, 0, 12), commander, weapons=["rifle"])
    enemy = world.add_target((0, 0, 0))
    until(world, soldier, "reload_started")
    enemy.visibility = 0
    reach_state(world, soldier, "Patrol")
    wanted = {"spotting", "flanking", "reloading", "losing", "searching", "giving_up"}
    assert set(moments(soldier)) - {"noticing"} == wanted
    world.emit_sound(soldier.position + Vector3(3, 0, 0), 10)
    world.advance(1)
    assert emitted(soldier, "said")[-1] == "noticing"


def test_guards_stand_by_while_another_holds_a_thief_that_they_cannot_see():
    world = FlatWorld()
    world.add_wall((1, 1.5, 0), (0.3, 3, 4))
    holder, *others = squad(world, [(0, 0, 4), (12, 0, 0), (-9, 0, 6)])
    for guard in others:
        guard.profile.sight_range = 0
    world.add_target((0, 0, 0))
    world.advance(14)
    assert announced(holder, "caught")
    assert [guard.states for guard in others] == [["Patrol", "Investigate"]] * 2
    assert all(guard.position.x < 1 and across(guard.position, (0, 0, 0)) < 3 for guard in others)


@pytest.mark.parametrize("plans", [True, False])
def test_a_guard_stays_with_a_dim_figure_until_it_is_sure(plans):
    world = FlatWorld()
    (guard,) = squad(world, [(0, 0, 5)], plans_search=plans)
    thief = world.add_target((0, 0, 0), visibility=0.4)
    world.advance(0.2)
    guard.perceive_sight(thief)
    world.advance(15)
    assert (guard.states == ["Patrol", "Investigate", "Chase"]) == plans, guard.states


def test_a_search_that_outlasts_the_guards_memory_still_ends_with_a_word():
    world = FlatWorld()
    (guard,) = squad(world, [(0, 0, 0)], give_up_time=5.0, **LINES)
    guard.profile.memory_time = 3
    alarm(world, [guard], (3, 0, 0))
    reach_state(world, guard, "Return")
    world.advance(0.1)
    assert moments(guard)[-1] == "giving_up"


def test_a_guard_steps_round_a_friend_to_fight():
    world = FlatWorld()
    guards = squad(world, [(0, 0, 1.1), (0, 0, 2)], ["knife"], fights=True)
    world.add_target((0, 0, 0))
    world.advance_until(lambda: all(guard.signals("attack_hit") for guard in guards), 8)


def test_fighting_without_a_weapon_is_reported():
    world = FlatWorld()
    squad(world, [(0, 0, 2)], fights=True)
    world.add_target((0, 0, 0))
    world.advance(2)
    assert "has no weapon to fight with" in world.warnings[0]
