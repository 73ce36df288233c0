"""Plans overtaking and rubber-banding for all cars at once. The addon's `DaisyDriver` steers.

In each matrix a row is the car that plans, and a column is another car.
"""

from dataclasses import replace

import numpy as np

from daisy.protocol.columns import NEVER, Flags, Floats, Ints
from daisy.protocol.constants import ALONGSIDE, CRAWL_SPEED, FOLLOWING_GAP, PassVerdict
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.kit_tables import CarPlans, Cars
from daisy.scripting.host import ScriptHost

LATENCY = 0.075
"""Seconds from a report of the cars to about the middle of the time in which its plans hold."""

HORIZON = 0.8
"""Seconds of driving within which a car ahead matters."""

LEAST_ADVANTAGE = 1.0
"""Metres per second by which a car has to be faster before it tries to pass."""

SPARE_SPEED = 0.3
"""The share of its top speed that a car counts on gaining while it passes."""

SIDE_GAP = 0.9
"""Metres between two cars that are side by side."""

BACK_OFF = 2.0
"""Metres per second by which a car that is being squeezed out falls back."""

GETAWAY = 3.0
"""Seconds from the start in which speeds do not show which car is faster."""

CORNER_SPEED = 0.85
"""A place is a corner if its speed is under this share of the fastest on the way there."""

BAND_METRES = (15.0, 100.0)
"""The distances from a player at which rubber-banding begins, and at which it is strongest."""

PACE_AHEAD, PACE_BEHIND = (0.95, 0.85), (1.1, 1.2)
"""The factors on a car's speed at those two distances."""


def plan_cars(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    if not len(frame.cars.car):
        return
    kits, told, numbers = host.world.kits, frame.speed_profiles, frame.cars.car.tolist()
    for car in set(told.car.tolist()):
        kits.speed_profiles[car] = told.take((told.car == car).nonzero()[0])
    kits.speed_profiles = {car: kits.speed_profiles[car] for car in numbers}
    now = host.world.senses.time
    expected = predict(frame.cars, kits.last_cars, now - kits.last_cars_at)
    kits.last_cars, kits.last_cars_at = frame.cars, now
    reply.car_plans = plan(frame.cars, expected, [kits.speed_profiles[n].speed for n in numbers])


def predict(cars: Cars, earlier: Cars, seconds: float) -> Cars:
    """Moves the cars on by the latency, at the rates that they have had for that many seconds."""
    if not (seconds > 0 and np.array_equal(cars.car, earlier.car)):
        return cars
    share = LATENCY / seconds
    return replace(
        cars,
        distance=cars.distance + cars.speed * LATENCY,
        speed=cars.speed + (cars.speed - earlier.speed) * share,
        offset=cars.offset + (cars.offset - earlier.offset) * share,
    )


def plan(cars: Cars, expected: Cars, profiles: list[Floats]) -> CarPlans:
    """Passes are judged on the cars as they were reported, and limits set on them as expected.

    `profiles` has each car's speed at each point of its racing line.
    """
    traffic = _Traffic(expected)
    plans = CarPlans.of(len(cars), car=cars.car, pace=_rubber_band(cars, traffic))
    _leave_room(expected, traffic, plans)
    rivals = _continue_passes(cars, traffic, plans)
    for at in (traffic.has_leader & (plans.rival == 0) & ~cars.is_player).nonzero()[0].tolist():
        rivals[at] = traffic.leader[at]
        plans.rival[at] = cars.car[rivals[at]]
        plans.verdict[at] = _judge_pass(cars, traffic, plans, at, profiles[at])
    _pull_out(expected, traffic, plans, rivals)
    _follow(expected, traffic, plans)
    _follow(cars, _Traffic(cars), plans)  # A prediction may lower a speed limit, but not raise it.
    return plans.take((~cars.is_player).nonzero()[0])


def metres_to_corner(profile: Floats, point: int, lap_length: float) -> float:
    """The distance to the slowest point of the next place that the car has to brake for."""
    speeds = np.roll(profile, -point)
    is_slow = speeds < CORNER_SPEED * np.maximum.accumulate(speeds)
    apexes = (is_slow & (np.roll(speeds, -1) >= speeds)).nonzero()[0]
    return float(apexes[0] * lap_length / len(profile)) if len(apexes) else NEVER


class _Traffic:
    """How each car stands to each other car on its track."""

    def __init__(self, cars: Cars) -> None:
        self.own = np.arange(len(cars))
        self.is_other: Flags = (cars.track[:, None] == cars.track) & (self.own[:, None] != self.own)
        # Metres by which the other is ahead: in the race, and on the road.
        self.lead = cars.distance - cars.distance[:, None]
        lap = cars.lap_length[:, None]
        self.gap = (self.lead + lap / 2) % lap - lap / 2
        self.reach = 2 * cars.length + HORIZON * cars.speed
        # Metres between the middles of the two when they are side by side.
        self.spacing = (cars.width[:, None] + cars.width) / 2 + SIDE_GAP
        # The other's offset, as far as that is within the room.
        self.lane = np.clip(cars.offset, -cars.room[:, None], cars.room[:, None])
        self.is_alongside = self.is_other & (abs(self.gap) < ALONGSIDE * cars.length[:, None])
        is_ahead = self.is_other & ~self.is_alongside & (self.gap > 0)
        gaps = np.where(is_ahead, self.gap, NEVER)
        self.leader = gaps.argmin(1)  # the nearest car ahead
        self.has_leader = gaps[self.own, self.leader] < self.reach


def _rubber_band(cars: Cars, traffic: _Traffic) -> Floats:
    leads = np.where(traffic.is_other & cars.is_player, traffic.lead, NEVER)
    lead = leads[traffic.own, abs(leads).argmin(1)]  # of the nearest player
    slowed, hurried = (np.interp(abs(lead), BAND_METRES, p) for p in (PACE_AHEAD, PACE_BEHIND))
    applies = cars.rubber_banding & (abs(lead) >= BAND_METRES[0]) & (lead < NEVER)
    return np.where(applies, np.where(lead < 0, slowed, hurried), 1.0)


def _leave_room(cars: Cars, traffic: _Traffic, plans: CarPlans) -> None:
    """Keeps clear of the cars alongside. A car between two that are too close takes the middle."""
    side = np.sign(cars.offset[:, None] - cars.offset)
    edges = traffic.lane + side * traffic.spacing
    low = edges.max(1, where=traffic.is_alongside & (side > 0), initial=-NEVER)
    high = edges.min(1, where=traffic.is_alongside & (side <= 0), initial=NEVER)
    is_tight = low > high
    low[is_tight] = high[is_tight] = (low[is_tight] + high[is_tight]) / 2
    plans.min_offset, plans.max_offset = low, high
    is_squeezed_out = abs(cars.offset) > cars.room + SIDE_GAP / 2
    yields_to = traffic.is_alongside & (traffic.gap > 0) & is_squeezed_out[:, None]
    slower = np.maximum(cars.speed - BACK_OFF, CRAWL_SPEED)
    plans.speed_limit = np.where(yields_to, slower, NEVER).min(1)


def _continue_passes(cars: Cars, traffic: _Traffic, plans: CarPlans) -> Ints:
    """A pass goes on until the rival is behind or has got away. Returns each rival's index."""
    is_rival = traffic.is_other & (cars.passing[:, None] == cars.car)
    is_rival &= traffic.gap >= -ALONGSIDE * cars.length[:, None]
    is_rival &= traffic.gap <= 1.5 * traffic.reach[:, None]
    goes_on = is_rival.any(1)
    plans.verdict[goes_on] = PassVerdict.PASSING
    plans.rival[goes_on], plans.side[goes_on] = cars.passing[goes_on], cars.side[goes_on]
    rivals: Ints = is_rival.argmax(1)
    return rivals


def _judge_pass(
    cars: Cars, traffic: _Traffic, plans: CarPlans, at: int, profile: Floats
) -> PassVerdict:
    """Decides whether one car pulls out, and notes the side and the figures in its plan."""
    other = traffic.leader[at]
    possible = profile[cars.point[other] % len(profile)] * plans.pace[at]
    possible = min(possible, cars.speed[at] + SPARE_SPEED * cars.top_speed[at])
    plans.advantage[at] = advantage = possible - cars.speed[other]
    if not cars.overtakes[at]:
        return PassVerdict.SWITCHED_OFF
    if cars.laps[at] == 0 and cars.lap_time[at] < GETAWAY:
        return PassVerdict.TOO_EARLY
    if advantage < LEAST_ADVANTAGE:
        return PassVerdict.TOO_SLOW
    wanted = min(max(cars.line_offset[at], plans.min_offset[at]), plans.max_offset[at])
    theirs, spacing = cars.offset[other], traffic.spacing[at, other]
    sides = (1, -1) if wanted >= theirs else (-1, 1)
    plans.side[at] = next((s for s in sides if abs(theirs + s * spacing) <= cars.room[at]), 0)
    if not plans.side[at]:
        return PassVerdict.TOO_NARROW
    plans.to_corner[at] = metres_to_corner(profile, cars.point[at], cars.lap_length[at])
    if traffic.gap[at, other] / advantage * cars.speed[other] > plans.to_corner[at]:
        return PassVerdict.CORNER_TOO_NEAR
    return PassVerdict.PASSING


def _pull_out(cars: Cars, traffic: _Traffic, plans: CarPlans, rivals: Ints) -> None:
    """Keeps a passing car on its side of the rival, and then every car within the room."""
    side = plans.side * (plans.verdict == PassVerdict.PASSING)
    edge = traffic.lane[traffic.own, rivals] + side * traffic.spacing[traffic.own, rivals]
    low, high = np.where(side > 0, edge, -NEVER), np.where(side < 0, edge, NEVER)
    plans.min_offset = plans.min_offset.clip(low, high).clip(-cars.room, cars.room)
    plans.max_offset = plans.max_offset.clip(low, high).clip(-cars.room, cars.room)


def _follow(cars: Cars, traffic: _Traffic, plans: CarPlans) -> None:
    """Holds a car behind its leader for as long as that is in its way."""
    pair = traffic.own, traffic.leader
    is_in_line = abs(cars.offset[pair[1]] - cars.offset) < traffic.spacing[pair] - SIDE_GAP / 2
    closing = cars.speed[pair[1]] + traffic.gap[pair] - FOLLOWING_GAP * cars.length
    limit = np.where(traffic.has_leader & is_in_line, np.maximum(closing, CRAWL_SPEED), NEVER)
    plans.speed_limit = np.minimum(plans.speed_limit, limit)
