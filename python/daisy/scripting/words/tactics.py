"""Words for fights: tactical positions, sharing out work, weapons and difficulty."""

import math
from typing import Any, Literal

from daisy.decision.nodes import Condition, Node
from daisy.decision.vector import Vector3
from daisy.decision.words import (
    Anything,
    Child,
    Key,
    Number,
    Place,
    Text,
    Value,
    amount,
    getter,
    one_of,
    word,
)
from daisy.scripting.claims import Token
from daisy.scripting.script_types import Difficulty
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.words.knowledge import distance_to, hostile
from daisy.scripting.words.position_queries import find_place
from daisy.scripting.words.query_criteria import (
    by_distance,
    by_function,
    by_influence,
    by_path,
    disc,
    hidden_from,
    ring,
    visible_from,
)

CROUCHED, MUZZLE = 1.0, 1.4
"""Metres above the ground: the top of a crouching character, and the gun of a standing one."""

ELBOW_ROOM = 1.5
"""Radius in metres of the claim on a tactical position."""


@word()
def find_cover(
    into: Key = "cover", threat: Place = hostile, radius: Number = 10, most: Number = None
) -> Node:
    """Finds and claims a nearby place that hides a crouching character from a threat.

    It prefers a place that the NPC can fire over, and keeps 4 metres from the threat. It takes a
    few ticks and does not move the NPC. It succeeds once it has chosen, and fails if there is no
    such place.

    Args:
        into: The blackboard key to which the place is written.
        threat: The entry, node or point to hide from.
        radius: How far from the NPC to look, in metres.
        most: The greatest distance from the threat, in metres. If it is left out, there is no
            limit.
    """
    metres = amount(radius, "radius")
    return find_place(
        into,
        disc(radius, count=64),
        hidden_from(threat, CROUCHED),
        visible_from(threat, MUZZLE, weight=1.5),
        by_distance(threat, least=4, most=most),
        by_path(weight=-1, most=lambda npc: 1.6 * metres(npc)),
        by_influence("threat", weight=-0.3),
        claim=ELBOW_ROOM,
        shortlist=10,
    )


@word()
def find_flank(into: Key = "flank", target: Place = hostile, angle: Number = 60) -> Node:
    """Finds and claims a place to the side of a target, with a line of fire.

    It prefers a way that keeps away from what the NPC knows to be dangerous, by the influence map
    threat. It takes a few ticks and does not move the NPC. It succeeds once it has chosen, and
    fails if there is no such place.

    Args:
        into: The blackboard key to which the place is written.
        target: The entry, node or point to get round.
        angle: How far round the target the place must be from where the NPC stands, in degrees.
    """
    where, far = getter(target), distance_to(target)

    def degrees_round(npc: NPCEntity, point: Vector3) -> float:
        middle = npc.locate(where(npc)) or point
        cosine = (point - middle).normalized().dot((npc.position - middle).normalized())
        return math.degrees(math.acos(min(max(cosine, -1), 1)))

    def candidates(npc: NPCEntity) -> list[Vector3]:
        points = circle(npc)
        return [point for point in points if degrees_round(npc, point) >= least(npc)]

    least = amount(angle, "angle")
    circle = ring(lambda npc: min(max(far(npc) or 0, 6), 12), around=target, count=24)
    return find_place(
        into,
        candidates,
        visible_from(target, MUZZLE),
        by_function(degrees_round, weight=0.3, least=least),
        by_path(weight=-1, most=45),
        by_influence("threat", weight=-1, on_way_to=target),
        claim=2 * ELBOW_ROOM,
        shortlist=6,
    )


@word()
def find_retreat(into: Key = "retreat", threat: Place = hostile, radius: Number = 16) -> Node:
    """Finds and claims a place that is farther from a threat than the NPC is now.

    It prefers one that is hidden, low on the influence map threat, and high on the influence map
    territory. It takes a few ticks and does not move the NPC. It succeeds once it has chosen, and
    fails if there is no such place.

    Args:
        into: The blackboard key to which the place is written.
        threat: The entry, node or point to get away from.
        radius: How far from the NPC to look, in metres.
    """
    far, metres = distance_to(threat), amount(radius, "radius")
    return find_place(
        into,
        disc(radius, count=48),
        by_distance(threat, weight=0.7, least=lambda npc: (far(npc) or 0) + metres(npc) / 4),
        by_path(weight=-0.3, most=lambda npc: 2 * metres(npc)),
        by_influence("threat", weight=-2),
        by_influence("territory", weight=0.5),
        hidden_from(threat, CROUCHED, weight=1.5),
        claim=ELBOW_ROOM,
    )


@word()
def with_token(name: str, do: Child, most: Number = 1, on: Anything = None) -> Node:
    """Runs its child while it holds a token, so that only a few of the squad do it at once.

    It fails if no token is free, and otherwise ends as its child does.

    Args:
        name: The name of the token, such as attack.
        do: The behaviour to run while the token is held.
        most: The number of the squad that may hold the token at once.
        on: A target. If it is given, each target has tokens of its own.
    """
    return Token(name, do, most, on)


@word("condition")
def token_is_held(name: str, on: Anything = None) -> Condition:
    """Holds if another member of the squad is running a `with_token` of that name.

    Otherwise it fails.

    Args:
        name: The name of the token.
        on: A target. If it is given, only the tokens for that target count.
    """
    about = getter(on)

    def test(npc: NPCEntity) -> bool:
        return any(other is not npc for other in npc.holders(name, about(npc)))

    return Condition(test, f"the {name} token is held")


@word("condition")
def has_weapon(which: Text = "ranged") -> Condition:
    """Holds if the NPC has a weapon of that name or type, with ammunition.

    Otherwise it fails.

    Args:
        which: The name of a weapon, or a type: melee, ranged, thrown or area.
    """
    read = getter(which)
    return Condition(lambda npc: npc.weapon(read(npc)), f"has_weapon {which}")


@word("number")
def difficulty(
    figure: Literal[
        "aggression", "flank_chance", "grenade_frequency", "cover_preference", "squad_coordination"
    ],
) -> Value:
    """One setting of the DaisyDifficulty that applies to the NPC, as a number.

    Args:
        figure: The setting to read. The switch squad_coordination gives 1 for on and 0 for off.
    """
    one_of(figure, "figure", *Difficulty._fields)

    def read(npc: NPCEntity) -> Any:
        return float(getattr(npc.difficulty, figure))

    return Value(figure, read)
