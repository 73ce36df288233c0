"""Cars are on a lap of 300 m. Unless a test says otherwise, each could go 30 m/s all round it."""

import math
import random
from types import SimpleNamespace

import numpy as np
import pytest

from daisy.kits import racing
from daisy.protocol.constants import PassVerdict
from daisy.protocol.frames import Frame
from daisy.protocol.kit_tables import Cars, SpeedProfiles
from daisy.simulation import Simulation
from daisy.testing.flat.tables import rows_of

STRAIGHT = np.full(100, 30.0)
USUAL = {
    **{"track": 1, "lap_length": 300, "room": 4, "top_speed": 30, "length": 4, "width": 1.8},
    **{"is_player": False, "overtakes": True, "rubber_banding": True, "laps": 1, "lap_time": 0},
    **{"distance": 0, "speed": 20, "offset": 0, "line_offset": 0, "passing": 0, "side": 0},
}


def table(*cars):
    """The cars are numbered from 1."""
    rows = [USUAL | car | {"car": at + 1} for at, car in enumerate(cars)]
    rows = [row | {"point": int(row["distance"] % 300 / 3)} for row in rows]
    return Cars.of(len(rows), **{name: [row[name] for row in rows] for name in rows[0]})


def plans(*cars, profile=STRAIGHT):
    return rows_of(racing.plan(table(*cars), table(*cars), [profile] * len(cars)))


def corner_at(metres):
    return np.minimum(STRAIGHT, 10 + 4 * abs(np.arange(100) - metres / 3))


def test_a_car_alone_has_the_whole_room_and_no_limit():
    (plan,) = plans({})
    assert (plan.min_offset, plan.max_offset, plan.speed_limit, plan.pace) == (-4, 4, math.inf, 1)
    assert (plan.verdict, plan.rival) == (PassVerdict.NO_RIVAL, 0)


@pytest.mark.parametrize(
    ("own", "other", "verdict"),
    [
        ({}, {}, PassVerdict.PASSING),
        ({"overtakes": False}, {}, PassVerdict.SWITCHED_OFF),
        ({"laps": 0, "lap_time": 2.9}, {}, PassVerdict.TOO_EARLY),
        ({"laps": 0, "lap_time": 3}, {}, PassVerdict.PASSING),
        ({}, {"speed": 28.1}, PassVerdict.TOO_SLOW),
        ({}, {"speed": 27.9}, PassVerdict.PASSING),
        ({"room": 2.6}, {}, PassVerdict.TOO_NARROW),
        ({"room": 2.8}, {}, PassVerdict.PASSING),
        ({}, {"distance": 25}, PassVerdict.NO_RIVAL),
        ({}, {"track": 2}, PassVerdict.NO_RIVAL),
        ({"distance": 595}, {"distance": 5}, PassVerdict.PASSING),
    ],
)
def test_a_car_pulls_out_only_when_every_condition_holds(own, other, verdict):
    plan, _ = plans(own, {"distance": 10} | other)
    assert (plan.verdict, plan.rival) == (verdict, 2 * (verdict != PassVerdict.NO_RIVAL))
    assert (plan.min_offset > 0) == (verdict == PassVerdict.PASSING)


def test_a_small_advantage_is_not_tried_before_a_corner():
    cars = {}, {"distance": 10, "speed": 26}  # It would draw level after 87 m.
    plan, _ = plans(*cars, profile=corner_at(60))
    assert (plan.verdict, plan.to_corner, plan.advantage) == (PassVerdict.CORNER_TOO_NEAR, 60, 3)
    assert plans(*cars, profile=corner_at(90))[0].verdict == PassVerdict.PASSING


def test_the_next_corner_may_be_in_the_next_lap():
    assert racing.metres_to_corner(corner_at(60), 90, 300) == 90
    assert racing.metres_to_corner(STRAIGHT, 0, 300) == math.inf


@pytest.mark.parametrize(("line", "theirs", "side"), [(1, 0, 1), (-1, 0, -1), (3, 2, -1)])
def test_it_passes_on_the_side_of_its_line_if_there_is_room(line, theirs, side):
    plan, _ = plans({"line_offset": line}, {"distance": 10, "offset": theirs})
    edge = plan.min_offset if side > 0 else plan.max_offset
    assert (plan.side, edge) == (side, pytest.approx(theirs + side * 2.7))


@pytest.mark.parametrize(("gap", "goes_on"), [(-5.3, False), (-5.1, True), (35, True), (37, False)])
def test_a_pass_goes_on_until_the_rival_is_behind_or_has_got_away(gap, goes_on):
    plan, _ = plans({"passing": 2, "side": -1, "offset": -3}, {"distance": gap, "speed": 40})
    assert (plan.verdict == PassVerdict.PASSING) == goes_on
    assert plan.max_offset == pytest.approx(-2.7 if goes_on else 4)


def test_it_follows_a_car_for_as_long_as_that_is_in_its_way():
    leader = {"distance": 8, "speed": 10}
    assert plans({}, leader)[0].speed_limit == pytest.approx(11.6)
    assert plans({"offset": 2.3}, leader)[0].speed_limit == math.inf
    assert plans({}, {"distance": 6, "speed": 0})[0].speed_limit == 2


def test_cars_side_by_side_leave_room_and_one_that_is_squeezed_out_backs_off():
    left, right = plans({"offset": -1}, {"offset": 1, "distance": 2})
    assert (left.max_offset, right.min_offset) == pytest.approx((-1.7, 1.7))
    assert left.speed_limit == math.inf
    assert plans({"offset": -4.5}, {"offset": -2, "distance": 2})[0].speed_limit == 18
    between = plans({"offset": 0}, {"offset": -2}, {"offset": 2.4})[0]
    assert between.min_offset == between.max_offset == pytest.approx(0.2)


@pytest.mark.parametrize(
    ("lead", "pace"),
    [(5, 1), (15, 1.1), (57.5, 1.15), (110, 1.2), (-14, 1), (-15, 0.95), (-110, 0.85), (400, 1.2)],
)
def test_rubber_banding_goes_by_the_nearest_player(lead, pace):
    players = [{"is_player": True, "distance": metres} for metres in (-500, lead)]
    elsewhere = {"is_player": True, "track": 2}
    banded, free = plans({}, {"rubber_banding": False}, elsewhere, *players)
    assert (banded.pace, free.pace) == (pytest.approx(pace), 1)


def test_a_plan_allows_for_what_the_car_ahead_will_do_before_it_is_driven():
    simulation = Simulation()
    told = SpeedProfiles.of(200, car=np.repeat([1, 2], 100), speed=30)
    simulation.step(Frame(0.1, cars=table({}, {"distance": 10}), speed_profiles=told))
    braking = table({"distance": 2}, {"distance": 12, "speed": 19})
    limit = simulation.step(Frame(0.1, cars=braking)).car_plans.speed_limit[0]
    assert limit == pytest.approx((19 - 0.75) + (10 - 0.075) - 6.4)


def test_a_car_that_is_about_to_clear_the_leader_still_waits_until_it_has():
    leader = {"distance": 8, "speed": 10}
    now, expected = table({"offset": 2}, leader), table({"offset": 2.5}, leader)
    assert racing.plan(now, expected, [STRAIGHT] * 2).speed_limit[0] == pytest.approx(11.6)


def obvious_limits(car, cars, verdict, side, rival):
    """One car's offsets and speed limit, worked out against one other car at a time."""
    lows, highs, limit, leader = [-math.inf], [math.inf], math.inf, None
    for other in (each for each in cars if each is not car and each.track == car.track):
        gap, apart = math.remainder(other.distance - car.distance, 300), 2.7
        lane = min(max(other.offset, -4), 4)
        if abs(gap) < 5.2:
            if car.offset > other.offset:
                lows.append(lane + apart)
            else:
                highs.append(lane - apart)
            if gap > 0 and abs(car.offset) > 4.45:
                limit = min(limit, max(other.speed - 2, 2))
        elif 0 < gap < (leader.gap if leader else 8 + 0.8 * car.speed):
            leader = SimpleNamespace(gap=gap, **vars(other))
    if leader and abs(leader.offset - car.offset) < 2.25:
        limit = min(limit, max(leader.speed + leader.gap - 6.4, 2))
    ends = [max(lows), min(highs)]
    ends = [sum(ends) / 2] * 2 if ends[0] > ends[1] else ends
    if verdict == PassVerdict.PASSING:
        edge = min(max(cars[rival - 1].offset, -4), 4) + side * 2.7
        ends = [(max if side > 0 else min)(end, edge) for end in ends]
    return [*(min(max(end, -4), 4) for end in ends), limit]


def test_the_array_pass_agrees_with_the_obvious_loop():
    pick, verdicts = random.Random(0), set()
    spans = {"distance": (280, 320), "offset": (-5, 5), "speed": (0, 30), "line_offset": (-4, 4)}
    for _ in range(100):
        field = [{name: pick.uniform(*span) for name, span in spans.items()} for _ in range(6)]
        field = [car | {"track": pick.choice((1, 1, 2))} for car in field]
        cars = rows_of(table(*field))
        for car, plan in zip(cars, plans(*field), strict=True):
            wanted = obvious_limits(car, cars, plan.verdict, plan.side, plan.rival)
            assert [plan.min_offset, plan.max_offset, plan.speed_limit] == pytest.approx(wanted)
            verdicts.add(plan.verdict)
    assert verdicts >= {PassVerdict.NO_RIVAL, PassVerdict.PASSING, PassVerdict.TOO_SLOW}


def test_a_profile_is_told_once_survives_a_snapshot_and_goes_with_its_car():
    simulation, cars = Simulation(), table({}, {"distance": 10, "speed": 26})
    told = SpeedProfiles.of(200, car=np.repeat([1, 2], 100), speed=np.tile(corner_at(60), 2))
    simulation.step(Frame(0.1, cars=cars, speed_profiles=told))
    simulation = Simulation.restore(simulation.snapshot())
    assert simulation.step(Frame(0.1, cars=cars)).car_plans.to_corner[0] == 60
    assert len(simulation.step(Frame(0.1)).car_plans) == 0
    simulation.step(Frame(0.1, cars=table({})))
    assert list(simulation.world.kits.speed_profiles) == [1]
