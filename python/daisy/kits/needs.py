"""A villager's needs, day and friends.

A need is a level at some hour and a rate, so it costs nothing between changes. All is on the
villager's blackboard, where the addon's `DaisyVillager` reads it.
"""

from collections.abc import Mapping
from typing import Any

from daisy import NPCEntity, SceneNode

NEEDS = ("hunger", "rest", "company")

ASLEEP = 0.25
"""The factor on the growth of hunger and loneliness during sleep."""

RESTAMP = 3.0
"""Hours after which a villager that is thinking writes its needs again."""

ABSENCE = 6.0
"""Needs that are this many hours old show that the villager has not been simulated meanwhile."""

MOST_FRIENDS = 6
"""How many others a villager remembers, apart from the friends that the game gave it."""

MEETING = 0.2
"""How much closer one meeting brings two villagers."""


def peek(npc: NPCEntity, key: str, default: Any = None) -> Any:
    """Reads its blackboard without making a copy. The caller must not change the value."""
    return npc._script_state.board.get(key, default)


def level(npc: NPCEntity, need: str) -> float:
    """The need's level, from 0 up. Hunger goes on beyond 1, and the other needs stop there."""
    needs = peek(npc, "needs")
    value = max(float(needs[need][0] + needs[need][1] * max(npc.hours - needs["at"], 0)), 0.0)
    return value if need == "hunger" else min(value, 1.0)


def urge(npc: NPCEntity, need: str) -> float:
    """The need's level, held at its starting value during relief so that a meal is finished."""
    _, rate, at_start = peek(npc, "needs")[need]
    return min(float(at_start) if rate < 0 else level(npc, need), 1.0)


def growth(npc: NPCEntity, need: str) -> float:
    """How much the need rises in an hour."""
    own = peek(npc, "personality", {}).get(need, 1) * peek(npc, "nature")[need]
    return float(own / getattr(npc.commander, need + "_hours"))


def relieve(npc: NPCEntity, relief: Mapping[str, float]) -> None:
    """From now on those needs fall by so much an hour, and the others rise."""
    needs: dict[str, Any] = {"at": npc.hours}
    for need in NEEDS:
        now, rise = level(npc, need), growth(npc, need) * (ASLEEP if "rest" in relief else 1)
        needs[need] = [now, rise, now]
        if relief.get(need, 0) > 0:
            needs[need] = [now, -relief[need], urge(npc, need)]
    npc.blackboard["needs"] = needs


def hour(npc: NPCEntity) -> float:
    """The time of day as its own schedule has it."""
    shift = peek(npc, "nature")["shift"] + peek(npc, "personality", {}).get("shift", 0)
    return float(npc.hours - shift) % 24


def is_between(npc: NPCEntity, start: float, end: float) -> bool:
    return (hour(npc) - start) % 24 < (end - start) % 24


def trade(npc: NPCEntity) -> str:
    return str(peek(npc, "personality", {}).get("trade") or "work")


def live(npc: NPCEntity) -> None:
    """Keeps its personality, needs and friends up to date. It runs before each choice."""
    village, needs = npc.commander, peek(npc, "needs")
    if peek(npc, "nature") is None:
        spread = village.personality_spread
        nature = {need: npc.random(1 - spread, 1 + spread) for need in NEEDS}
        shift = npc.random(-0.5, 0.5) * village.schedule_spread
        npc.blackboard["nature"] = {**nature, "shift": shift}
    if needs is None or not -1 < npc.hours - needs["at"] < ABSENCE:
        _catch_up(npc, needs)
    elif npc.hours - needs["at"] > RESTAMP:
        renewed = {need: [level(npc, need), *needs[need][1:]] for need in NEEDS}
        for need in (need for need in NEEDS if renewed[need][1] >= 0 and needs["rest"][1] >= 0):
            renewed[need][1] = growth(npc, need)
        npc.blackboard["needs"] = {"at": npc.hours, **renewed}
    known = dict(peek(npc, "friends", ()))
    given = peek(npc, "personality", {}).get("friends", ())
    if new := [[each, 1.0] for each in given if each and each not in known]:
        npc.blackboard["friends"] = [*new, *peek(npc, "friends", ())]


def _catch_up(npc: NPCEntity, needs: Any) -> None:
    """It is taken to have lived its usual day meanwhile, and to have eaten if it last could."""
    village = npc.commander
    awake, day = (hour(npc) - village.wake_time) % 24, (village.bed_time - village.wake_time) % 24
    awake = awake if awake <= day else day * (24 - awake) / (24 - day)
    levels = {need: npc.random(0, 0.5) * (growth(npc, need) > 0) for need in NEEDS}
    levels["rest"] = min(awake * growth(npc, "rest"), 0.8)
    if needs and peek(npc, "found_no_food"):
        levels["hunger"] = level(npc, "hunger")
    fresh = {need: [levels[need], growth(npc, need), 0.0] for need in NEEDS}
    npc.blackboard["needs"] = {"at": npc.hours, **fresh}


def friends(npc: NPCEntity) -> list[SceneNode]:
    """The villagers, three at most, for whom it would go out of its way."""
    return [each for each, closeness in peek(npc, "friends", ()) if closeness > MEETING][:3]


def meet(npc: NPCEntity, others: list[SceneNode]) -> float:
    """It talks to two of them, friends first. Returns how close the closest is."""
    known: dict[SceneNode, float] = dict(peek(npc, "friends", ()))
    met = sorted(others, key=lambda each: -known.get(each, 0))[:2]
    for each in met:
        known[each] = min(known.get(each, 0) + MEETING, 1.0)
    ranked = sorted(known.items(), key=lambda pair: (-pair[1], pair[0] not in met))
    most = MOST_FRIENDS + len(peek(npc, "personality", {}).get("friends", ()))
    npc.blackboard["friends"] = [list(pair) for pair in ranked[:most]]
    return max((known[each] for each in met), default=0)
