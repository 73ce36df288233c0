"""What a soldier does about its target, one bout of a few seconds at a time."""

import math

from daisy import (
    Knowledge,
    Node,
    NPCEntity,
    Pace,
    Stance,
    Vector3,
    Weapon,
    attack,
    board,
    by_chance,
    by_distance,
    by_path,
    chase,
    cooldown,
    erase,
    find_cover,
    find_flank,
    find_place,
    force_success,
    has_weapon,
    hidden_from,
    move_to,
    remember,
    repeat,
    ring,
    selector,
    steps,
    timeout,
    token_is_held,
    unclaim,
    visible_from,
    wait,
    with_token,
)
from daisy.roles.enemies import TARGET, enemies
from daisy.roles.speech import Remark

COVER, SPOT = board("cover"), board("spot")

FRESH = 3.0
"""Seconds for which a last known position is worth a shot."""


def attacking(do: Node) -> Node:
    return with_token("attack", do, lambda npc: npc.commander.most_attackers, on=TARGET)


def distance(npc: NPCEntity) -> float:
    target = TARGET(npc)
    return npc.position.distance_to(target.position) if target else math.inf


def gun_range(npc: NPCEntity) -> float:
    gun = npc.weapon("ranged")
    return 0.9 * gun.max_range if gun else 0


def arm_length(npc: NPCEntity) -> float:
    weapon = close_weapon(npc)
    return 0.7 * weapon.max_range if weapon else 1


def close_weapon(npc: NPCEntity) -> Weapon | None:
    """An area weapon while that is ready, and otherwise a melee one."""
    area, blade = npc.weapon("area"), npc.weapon("melee")
    return area if area and (area.is_ready or not blade) else blade


def close_weapon_type(npc: NPCEntity) -> str:
    weapon = close_weapon(npc)
    return weapon.type if weapon else "melee"


def has_use_for_cover(npc: NPCEntity) -> bool:
    """A brawler can do nothing from cover, so it hides only while it is being shot at."""
    if npc.weapon("ranged") or not close_weapon(npc):
        return True
    is_far = distance(npc) > npc.commander.charge_distance
    return is_far and any(
        entry.age < FRESH and (entry.sense == "damage" or (entry.kind == "gunshot" and entry.alarm))
        for entry in npc._attended
    )


def is_bold(npc: NPCEntity) -> bool:
    return not npc.blackboard.get("has_fled")


def wants_melee(npc: NPCEntity) -> bool:
    if not close_weapon(npc):
        return False
    charge = npc.commander.charge_distance * 2 * npc.difficulty.aggression * is_bold(npc)
    return not npc.weapon("ranged") or distance(npc) <= max(charge, arm_length(npc))


def cluster(npc: NPCEntity) -> Knowledge | None:
    """The enemy with the most others within a blast, if they are enough."""
    grenade, here = npc.weapon("thrown"), npc.position
    if not (grenade and grenade.is_ready):
        return None
    known = enemies(npc, FRESH)
    best, most = None, npc.commander.cluster_size - 1
    for entry in known:
        if grenade.min_range <= here.distance_to(entry.position) <= grenade.max_range:
            near = sum(entry.position.distance_to(e.position) < grenade.blast_radius for e in known)
            if near > most:
                best, most = entry, near
    return best


def feels_like_throwing(npc: NPCEntity) -> bool:
    return npc.random() < npc.difficulty.grenade_frequency


def feels_like_flanking(npc: NPCEntity) -> bool:
    return is_bold(npc) and npc.random() < npc.difficulty.flank_chance


def feels_like_cover(npc: NPCEntity) -> bool:
    return not is_bold(npc) or npc.random() < npc.difficulty.cover_preference


def is_coordinated(npc: NPCEntity) -> bool:
    return npc.difficulty.squad_coordination


def can_shoot(npc: NPCEntity) -> bool:
    target = TARGET(npc)
    return bool(target and target.age < FRESH and distance(npc) <= gun_range(npc) / 0.9)


def is_near_enough(npc: NPCEntity) -> bool:
    return bool(distance(npc) <= (gun_range(npc) or math.inf) + npc.commander.cover_radius / 2)


def pause(npc: NPCEntity) -> float:
    return float(npc.commander.hide_time * 2 * (1 - npc.difficulty.aggression) + 0.1)


def old_cover(npc: NPCEntity) -> list[Vector3]:
    return [COVER(npc)] if COVER(npc) else []


def shooting_target(npc: NPCEntity) -> Knowledge | None:
    return TARGET(npc) if can_shoot(npc) else None


def _run_to(place: object) -> Node:
    return move_to(place, Pace.RUN, arrival_distance=0.25)


_shoot = steps(can_shoot, attack(TARGET, "ranged"))

_melee = steps(
    wants_melee,
    attacking(
        steps(
            unclaim,
            force_success(timeout(3, chase(TARGET, arm_length))),
            attack(TARGET, close_weapon_type),
        )
    ),
)
_grenade = steps(
    has_weapon("thrown"),
    feels_like_throwing,
    cluster,
    remember("cluster", cluster),
    with_token("grenade", attacking(attack(board("cluster"), "thrown"))),
)
_suppress = steps(
    is_coordinated,
    token_is_held("flank", on=TARGET),
    with_token(
        "suppress",
        attacking(steps(_shoot, force_success(repeat(steps(token_is_held("flank"), _shoot))))),
        on=TARGET,
    ),
)
_flank = steps(
    has_weapon("ranged"),
    feels_like_flanking,
    cooldown(
        8,
        with_token(
            "flank",
            steps(
                find_flank("spot", TARGET),
                Remark("flanking"),
                erase("cover"),
                timeout(8, _run_to(SPOT)),
            ),
            lambda npc: 1 if is_coordinated(npc) else math.inf,
            on=TARGET,
        ),
    ),
    force_success(attacking(_shoot)),
)
_get_to_cover = steps(
    selector(
        find_place(
            "cover",
            old_cover,
            hidden_from(TARGET),
            by_distance(TARGET, least=3, most=lambda npc: gun_range(npc) or math.inf),
            claim=1.5,
        ),
        find_cover(
            "cover",
            TARGET,
            lambda npc: npc.commander.cover_radius,
            most=lambda npc: gun_range(npc) or math.inf,
        ),
        memory=True,
    ),
    _run_to(COVER),
)
# The soldier fires over its cover, or else round it. Cover that allows neither is given up.
_peek = selector(
    _shoot,
    steps(
        can_shoot,
        find_place(
            "spot",
            ring(2, count=8),
            visible_from(TARGET, 1.4),
            by_path(weight=-1, most=3.5),
            shortlist=4,
        ),
        _run_to(SPOT),
        _shoot,
    ),
    steps(erase("cover"), unclaim),
    memory=True,
)
_cover = steps(
    is_near_enough,
    has_use_for_cover,
    feels_like_cover,
    _get_to_cover,
    wait(pause, facing=TARGET, stance=Stance.CROUCH).named("hide"),
    force_success(attacking(_peek).named("Peek")),
)
_sidestep = steps(
    find_place(
        "spot",
        ring(3, count=8),
        by_chance(),
        by_distance(TARGET, least=3),
        by_path(most=5),
        claim=1.5,
    ),
    move_to(SPOT, facing=TARGET),
)
_fire = steps(attacking(_shoot), force_success(_sidestep))


def has_no_shot(npc: NPCEntity) -> bool:
    """Whether the target is out of range or sight, so that waiting for a turn would not help."""
    target, reach = TARGET(npc), gun_range(npc) or (5 if close_weapon(npc) else math.inf)
    return bool(target and reach < math.inf and (distance(npc) > reach or not target.is_in_sight))


_close_in = steps(
    has_no_shot,
    unclaim,
    force_success(
        timeout(
            1.5,
            selector(
                attacking(move_to(TARGET, Pace.RUN, accept_nearest=True, fire_at=shooting_target)),
                move_to(TARGET, Pace.RUN, accept_nearest=True),
                memory=True,
            ),
        )
    ),
    wait(0.1, facing=TARGET),
)

bout = selector(
    _melee.named("Melee"),
    _grenade.named("Grenade"),
    _suppress.named("Suppress"),
    _flank.named("Flank"),
    _cover.named("Cover"),
    _fire.named("Fire"),
    _close_in.named("Close in"),
    _sidestep.named("Sidestep"),
    wait(0.5, facing=TARGET).named("Stand"),
    memory=True,
).named("Fight")
