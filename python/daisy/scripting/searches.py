"""A squad's searches. Each has a probability map, which the members that know its clue share.

The Commander's state holds each search as plain data, so saves and snapshots have it. The floor
comes from Godot and is not saved: after a load it is asked for again.
"""

import base64
from typing import Any, TypedDict

import numpy as np

from daisy.decision.vector import Vector3
from daisy.perception.probability_map import ProbabilityMap
from daisy.protocol.columns import NEVER
from daisy.protocol.messages import ToAddon
from daisy.scripting.script_types import Knowledge
from daisy.scripting.scripts import Commander, NPCEntity
from daisy.scripting.values import encode
from daisy.world import floor_graph

HEAD_START = 4.0
"""Metres that a quarry is assumed to have moved at the moment when it is lost."""

SAME_PLACE, SAME_TIME = 3.0, 1.5
"""Metres and seconds by which two members' entries may differ, and still be the same clue."""

KEPT_FOR = 30.0
"""Seconds after which a search that nobody has worked on is dropped."""

MOST_SEARCHES = 8
"""Maximum number of searches in one squad. The one that has rested longest makes room."""

LARGEST_RADIUS = 100.0
"""Metres. A wider search covers only this much."""

SURVEY_TIME = 3.0
"""Seconds after which a floor that Godot has not sent counts as missing."""


class Search(TypedDict):
    """Times are on the Commander's clock."""

    number: int
    centre: Vector3  # the clue's position, heading and time
    heading: Vector3
    clue_time: float
    radius: float
    speed: float
    start: Vector3  # where the first searcher stood; the map has the floor that it can reach
    heeded_time: float  # of the latest clue that has sharpened the map
    worked_at: float
    weights: str  # the map's arrays in base64, or "" before the first look
    arrived: str


def join(npc: NPCEntity, clue: Knowledge | Vector3, radius: float, speed: float) -> Search:
    """Returns the squad's search about that clue, and begins one if there is none."""
    commander = npc.commander
    state, now = commander._script_state, commander.time
    for search in reversed(state.searches):
        if now - search["worked_at"] < KEPT_FOR and is_about(npc, search, clue):
            return search  # type: ignore[no-any-return]
    is_entry = isinstance(clue, Knowledge)
    time = now - _age_of(npc, clue)
    search = Search(
        number=1 + max((each["number"] for each in state.searches), default=0),
        centre=clue.position if isinstance(clue, Knowledge) else clue,
        heading=Vector3(*getattr(clue, "heading", Vector3()))._replace(y=0.0).normalized(),
        clue_time=time,
        radius=min(float(radius), LARGEST_RADIUS),
        speed=float(speed),
        start=npc.position,
        heeded_time=time + SAME_TIME * is_entry,
        worked_at=now,
        weights="",
        arrived="",
    )
    kept = [each for each in state.searches if now - each["worked_at"] < KEPT_FOR]
    state.searches = [
        *sorted(kept, key=lambda each: each["worked_at"])[1 - MOST_SEARCHES :],
        search,
    ]
    numbers = {each["number"] for each in state.searches}
    for table in (state.surveys, _maps_of(commander)):
        for number in table.keys() - numbers:
            del table[number]
    return search


def find(npc: NPCEntity, number: int) -> Search | None:
    found = (each for each in npc.commander._script_state.searches if each["number"] == number)
    return next(found, None)


def is_about(npc: NPCEntity, search: Search, clue: Knowledge | Vector3) -> bool:
    """A clue that is later than the search's is another clue, unless it is a thing that stays."""
    if not isinstance(clue, Knowledge):
        return clue.distance_to(search["centre"]) <= SAME_PLACE
    later_by = npc.commander.time - _age_of(npc, clue) - search["clue_time"]
    is_as_old = abs(later_by) <= SAME_TIME or clue.sense in ("body", "object")
    return is_as_old and clue.position.distance_to(search["centre"]) <= SAME_PLACE


def reach_of(search: Search, now: float) -> float:
    """Metres that the quarry can have gone."""
    return HEAD_START + search["speed"] * max(now - search["clue_time"], 0)


def await_floor(npc: NPCEntity, search: Search) -> bool:
    """Asks Godot for the search's floor, once. Returns whether the answer is still to come."""
    host, surveys = npc._script_host, npc.commander._script_state.surveys
    if search["number"] not in surveys:
        ticket = host.queries.begin(npc._script_state.row, 1)
        place = encode(search["centre"])
        host.outbox.write(ToAddon.SURVEY, npc._script_state, ticket, place, search["radius"])
        surveys[search["number"]] = {"ticket": ticket, "due": npc.commander.time + SURVEY_TIME}
    survey = surveys[search["number"]]
    if "floor" not in survey:
        answers = host.queries.collect(survey["ticket"])
        if answers is None and npc.commander.time < survey["due"]:
            return True
        host.queries.drop(survey["ticket"])
        survey["floor"] = answers[0] if answers else [[], []]
    return False


def map_of(commander: Commander, search: Search) -> ProbabilityMap | None:
    """Returns None if there is no floor to search, or Godot has yet to send it."""
    maps, number = _maps_of(commander), search["number"]
    floor = commander._script_state.surveys.get(number, {}).get("floor")
    if number not in maps and floor:
        maps[number] = _build(search, *floor)
    return maps.get(number)


def store(search: Search, chances: ProbabilityMap) -> None:
    """Call it after each change to a map."""
    search["weights"] = base64.b64encode(chances.weights.astype("<f4").tobytes()).decode()
    search["arrived"] = base64.b64encode(chances.has_arrived.tobytes()).decode()


def _age_of(npc: NPCEntity, clue: Knowledge | Vector3) -> float:
    """An entry's own `age` is as of when it was read."""
    return max(npc.time - clue.time, 0) if isinstance(clue, Knowledge) else 0.0


def _maps_of(commander: Commander) -> dict[int, ProbabilityMap | None]:
    """The maps follow from the script's state, so they are kept beside it and not in it."""
    maps: dict[int, ProbabilityMap | None] = vars(commander).setdefault("_search_maps", {})
    return maps


def _build(search: Search, corners: list[Any], link_ends: list[Any]) -> ProbabilityMap | None:
    triangles, links = np.reshape(corners, (-1, 3, 3)), np.reshape(link_ends, (-1, 2, 3))
    floor = floor_graph.build(triangles, links, search["centre"], search["radius"])
    if floor is None:
        return None
    reachable = (floor.distances([floor.nearest(search["start"])]) < NEVER).nonzero()[0]
    origin = floor.nearest(search["centre"], reachable)
    chances = ProbabilityMap(floor, origin, search["heading"], search["radius"])
    weights, arrived = (base64.b64decode(search[name]) for name in ("weights", "arrived"))
    if len(weights) == 4 * len(arrived) == 4 * len(floor):  # or the navmesh has changed since
        chances.weights = np.nan_to_num(np.frombuffer(weights, "<f4")).clip(0, 1)
        chances.has_arrived = np.frombuffer(arrived, np.uint8) > 0
    return chances
