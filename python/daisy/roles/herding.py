"""How animals whose homes lie together keep together: one leads, and all flee the same way."""

from typing import NamedTuple

from daisy import NPCEntity, Vector3, action, board
from daisy.scripting import duties

SPOT, DANGER = board("spot"), board("danger")

LEAD_LASTS = 120.0
"""Seconds for which a leader's choice of place holds, unless it chooses another."""

FLIGHT_LASTS = 3.0
"""Seconds after an animal has bolted within which its herd follows it."""


class _Lead(NamedTuple):
    home: Vector3
    goal: Vector3
    beat: int  # of two leaders, the one with the lower goes on leading


class _Flight(NamedTuple):
    start: Vector3
    goal: Vector3


def leaders_goal(npc: NPCEntity) -> Vector3 | None:
    """Where the animal's herd is going, or None if it leads or is alone."""
    wildlife = npc.commander
    if not wildlife.herds:
        return None
    leads = duties.own(npc, "lead") is not None
    others = (
        each
        for each in map(_Lead._make, duties.of_others(npc, "lead"))
        if each.home.distance_to(npc.home) <= wildlife.wander_radius
        and not (leads and each.beat > npc._script_state.beat)
    )
    leader = min(others, key=lambda each: each.beat, default=None)
    return leader and leader.goal


def grazing_centre(npc: NPCEntity) -> Vector3:
    return leaders_goal(npc) or npc.home


def grazing_radius(npc: NPCEntity) -> float:
    return float(npc.commander.herd_radius if leaders_goal(npc) else npc.commander.wander_radius)


def is_left_behind(npc: NPCEntity) -> bool:
    goal = leaders_goal(npc)
    return bool(goal and npc.position.distance_to(goal) > npc.commander.herd_radius + 1)


@action
def lead_herd(npc: NPCEntity) -> None:
    """Tells the herd where the animal is going, unless it follows another."""
    if leaders_goal(npc) or not npc.commander.herds:
        duties.withdraw(npc, "lead")
    else:
        duties.post(npc, "lead", [npc.home, SPOT(npc), npc._script_state.beat], LEAD_LASTS)


def herds_flight(npc: NPCEntity) -> _Flight | None:
    if not npc.commander.herds:
        return None
    here, near = npc.position, 2 * npc.commander.herd_radius + 1
    flights = map(_Flight._make, duties.of_others(npc, "flight"))
    return next((each for each in flights if each.start.distance_to(here) <= near), None)


def herd_has_bolted(npc: NPCEntity) -> bool:
    return herds_flight(npc) is not None


def behind_the_herd(npc: NPCEntity) -> Vector3 | None:
    """Where the danger must be, for an animal that has only seen its herd bolt."""
    flight = herds_flight(npc)
    return flight and flight.start - (flight.goal - flight.start) / 2


@action
def flee_with_herd(npc: NPCEntity) -> None:
    """Takes over the way of a herd that has bolted, unless that leads toward the danger."""
    here, flight = npc.position, herds_flight(npc)
    danger = npc.locate(DANGER(npc)) or here
    if flight and flight.goal.distance_to(danger) > here.distance_to(danger):
        beside = here - flight.start
        beside *= min(npc.commander.herd_radius / (beside.length() or 1), 1)
        npc.blackboard["spot"] = flight.goal + beside
    elif npc.commander.herds:
        duties.post(npc, "flight", [here, SPOT(npc)], FLIGHT_LASTS)
