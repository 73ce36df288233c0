"""Restores the spacing with which the members of a squad began their shared patrol.

A round of the route takes a known time, so each moment of it has a **phase** from 0 to 1. An NPC's
**lead** is the phase at which it began. Its **shift** is its phase less its lead and less the
rounds that the clock has made. The spacing is right when all have the same shift.
"""

from itertools import accumulate, pairwise
from typing import NamedTuple

from daisy.decision.vector import Vector3
from daisy.scripting import duties
from daisy.scripting.script_types import Stop
from daisy.scripting.scripts import NPCEntity

DUTY = "patrol"

LARGEST_SQUAD = 16
"""A larger squad does not keep its spacing."""

ON_TIME = 1.0
"""Seconds by which an NPC may be early or late."""

LONGEST_HOLD = 15.0
"""The most seconds that an NPC waits at one stop for the others."""

DETOUR = 1.2
"""The factor by which the way back to the route is taken to be longer than a straight line."""


class _Progress(NamedTuple):
    """What a patroller tells the others, as its duty."""

    round_time: float
    shift: float
    is_settling: bool  # it has rejoined the patrol within its last round
    is_returning: bool = False  # it has yet to rejoin, so its shift is a forecast


class Timetable:
    """One NPC's round. A route that is no loop is walked there and back."""

    def __init__(
        self, npc: NPCEntity, stops: list[Stop], loops: bool, pause: float, speed: float
    ) -> None:
        self._npc, self._stops, self._speed = npc, stops, speed
        self._visits = [(at, 1) for at in range(len(stops))]  # each is a stop and a direction
        self._visits += [] if loops else [(at, -1) for at in range(len(stops) - 2, 0, -1)]
        walked = [stops[at] for at, _ in (*self._visits, self._visits[0])]
        legs = (
            pause * a.is_waypoint + a.position.distance_to(b.position) / speed
            for a, b in pairwise(walked)
        )
        *self._arrivals, total = accumulate(legs, initial=0.0)
        self._round_time = max(total, ON_TIME)
        posted = map(_Progress._make, duties.of_others(npc, DUTY))
        self._others = [each for each in posted if abs(each.round_time - total) < ON_TIME]

    def join(self, stop: int) -> tuple[int, int]:
        """Begins the patrol at that stop. Returns the direction in which to walk, and at how many
        stops the spacing has to be checked, which is none on the NPC's first patrol."""
        state = self._npc._script_state
        seconds = self._npc.position.distance_to(self._stops[stop].position) / self._speed
        if self._has_lead():
            visits = [visit for visit, (at, _) in enumerate(self._visits) if at == stop]
            visit = min(visits, key=lambda each: self._cost(each, seconds))
            return self._visits[visit][1], 2 + sum(each.is_waypoint for each in self._stops)
        phase = (self._arrivals[stop] - seconds) / self._round_time
        clock = self._npc.commander.time / self._round_time
        shift = self._others[0].shift if self._others else -clock
        state.patrol_lead = [len(self._stops), (phase - clock - shift) % 1]
        self._post(shift, False)
        return 1, 0

    def hold(self, stop: int, direction: int, is_settling: bool) -> float:
        """Returns the seconds to wait for the others at a stop that the NPC has just reached."""
        if not self._has_lead():
            self.join(stop)
        visit = self._visits.index((stop, direction)) if (stop, direction) in self._visits else stop
        shift, seconds = self._shift(visit, 0), 0.0
        if is_settling or any(each.is_settling for each in self._others):
            shifts = [shift, *(each.shift for each in self._others)]
            last = min(shifts, key=lambda late: sum(self._ahead(each, late) for each in shifts))
            seconds = min(self._ahead(shift, last), LONGEST_HOLD)
        self._post(shift - seconds / self._round_time, is_settling)
        return seconds

    def best_stop(self, may_start_over: bool) -> Vector3 | None:
        """Where to rejoin the patrol: in its old place among the others, or else where it began.

        It tells the others when to expect it.
        """
        self._others = [each for each in self._others if not each.is_returning]
        if not (self._has_lead() and (self._others or may_start_over)):
            return None
        places = [self._stops[at].position for at, _ in self._visits]
        walks = [DETOUR * self._npc.position.distance_to(each) / self._speed for each in places]
        visit = min(
            range(len(places)),
            key=lambda at: self._cost(at, walks[at]) + walks[at] * bool(self._others),
        )
        forecast = _Progress(self._round_time, self._shift(visit, walks[visit]), True, True)
        duties.post(self._npc, DUTY, list(forecast), walks[visit] + ON_TIME)
        return places[visit]

    def _has_lead(self) -> bool:
        return self._npc._script_state.patrol_lead[:1] == [len(self._stops)]

    def _cost(self, visit: int, seconds: float) -> float:
        """The wait after arriving in that many seconds. Alone, it is the time from its own lead."""
        if self._others:
            return self._ahead(self._shift(visit, seconds), self._others[0].shift)
        lead: float = self._npc._script_state.patrol_lead[1]
        return abs((self._arrivals[visit] / self._round_time - lead + 0.5) % 1 - 0.5)

    def _shift(self, visit: int, seconds: float) -> float:
        rounds = (self._arrivals[visit] - self._npc.commander.time - seconds) / self._round_time
        return float(rounds - self._npc._script_state.patrol_lead[1]) % 1

    def _ahead(self, shift: float, other: float) -> float:
        """The seconds that an NPC with `shift` has to wait to match `other`."""
        seconds = (shift - other) % 1 * self._round_time
        return seconds if ON_TIME < seconds < self._round_time - ON_TIME else 0.0

    def _post(self, shift: float, is_settling: bool) -> None:
        progress = _Progress(self._round_time, shift % 1, is_settling)
        duties.post(self._npc, DUTY, list(progress), self._round_time + LONGEST_HOLD)


def timetable_for(
    npc: NPCEntity, stops: list[Stop], loops: bool, pause: float, speed: float
) -> Timetable | None:
    """Returns None if there is no spacing to keep."""
    is_shared = len(stops) > 1 and 1 < len(npc.commander._script_state.squad) <= LARGEST_SQUAD
    return Timetable(npc, stops, loops, pause, speed) if is_shared and pause < 1e6 else None
