"""What a strategist's units do, each by the `kind` on its blackboard."""

import math

from daisy import (
    Knowledge,
    NPCEntity,
    Pace,
    Vector3,
    action,
    attack,
    chase,
    force_success,
    look_around,
    move_to,
    repeat,
    selector,
    sequence,
    steps,
    timeout,
    wait,
    with_token,
)
from daisy.roles.enemies import TARGET, enemies, settle_on

LEASH = 4.0
"""Metres beyond its range at which a unit leaves its way for an enemy."""


def is_army(npc: NPCEntity) -> bool:
    return bool(npc.blackboard.get("kind") == "army")


def reach(npc: NPCEntity) -> float:
    return max((weapon.max_range for weapon in npc.weapons), default=0)


def is_armed(npc: NPCEntity) -> bool:
    return reach(npc) > 0


@action
def has_enemy(npc: NPCEntity) -> bool:
    """Chooses a target. Enemies that can hit back come first, and then the nearest."""
    here, most = npc.position, reach(npc) + LEASH * is_army(npc)
    before = getattr(npc.blackboard.get("target"), "subject", None)
    scored: list[tuple[float, Knowledge, str]] = []
    for entry in enemies(npc, 3):
        if (metres := here.distance_to(entry.position)) <= most:
            can_hit = entry.threat >= 0.5
            score = can_hit + 1 / (1 + metres / 10) + 0.2 * (entry.subject == before)
            scored.append((score, entry, "armed" * can_hit))
    return settle_on(npc, scored)


def _plan(npc: NPCEntity) -> str:
    return str(npc.squad_blackboard.get("plan", [""])[0])


def is_to_scout(npc: NPCEntity) -> bool:
    return is_army(npc) and "wants_scout" in npc.squad_blackboard and _plan(npc) == "gather"


def enemy_base(npc: NPCEntity) -> Vector3:
    return npc.commander.front or npc.position


def lookout(npc: NPCEntity) -> Vector3:
    """A place toward home from which the enemy's base is still in sight."""
    return (
        enemy_base(npc) + (npc.home - enemy_base(npc)).normalized() * npc.profile.sight_range * 0.6
    )


def waypoint(npc: NPCEntity) -> Vector3 | None:
    """The route's waypoint, or its goal once the unit is about as near to that as the waypoint."""
    route: list[Vector3] = npc.squad_blackboard.get("route", [])
    if len(route) > 1 and npc.position.distance_to(route[1]) > route[0].distance_to(route[1]) + 5:
        return route[0]
    return route[-1] if route else None


def is_off_station(npc: NPCEntity) -> bool:
    place = waypoint(npc) if is_army(npc) else None
    return bool(place and npc.position.distance_to(place) > 4)


@action
def explain_orders(npc: NPCEntity) -> None:
    told = [npc.squad_blackboard.get(by) for by in ("style", "plan")]
    if told != npc.blackboard.get("told") and all(told):
        npc.blackboard["told"] = told
        for by, (choice, reason) in zip(("style", "plan"), told, strict=True):
            npc.explain(by, choice, reason)


_fight = selector(
    attack(TARGET),
    steps(is_army, force_success(timeout(1, chase(TARGET, lambda npc: reach(npc) * 0.5)))),
    wait(0.5, facing=TARGET),
    memory=True,
)
_scout = steps(
    force_success(move_to(lookout, Pace.RUN, accept_nearest=True)), wait(math.inf, enemy_base)
)
_march = steps(
    explain_orders,
    force_success(timeout(2, move_to(waypoint, Pace.RUN, arrival_distance=3, accept_nearest=True))),
)

behaviour = selector(
    sequence(is_armed, has_enemy, repeat(_fight)).named("Fight"),
    sequence(is_to_scout, with_token("scout", _scout)).named("Scout"),
    sequence(is_off_station, repeat(_march)).named("March"),
    sequence(is_armed, look_around(4)).named("Watch"),
    wait(math.inf).named("Stand"),
)
