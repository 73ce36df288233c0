"""Actions that choose their own way: fleeing, wandering, investigating and searching."""

import math
from typing import Any

import numpy as np

from daisy.decision.nodes import FAILURE, RUNNING, SUCCESS, Memo, Node, Status
from daisy.decision.traits import Endings, Odds
from daisy.decision.vector import Vector3
from daisy.decision.words import Number, Place, amount, getter, word
from daisy.perception import memory
from daisy.protocol.enums import Awareness, Outcome, Pace, Stance
from daisy.scripting import orders
from daisy.scripting.orders import Order
from daisy.scripting.script_types import Knowledge
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.words.knowledge import hostile
from daisy.scripting.words.order_actions import Gait, OrderAction, Posture, look_around
from daisy.scripting.words.position_queries import PlaceQuery
from daisy.scripting.words.query_criteria import (
    by_chance,
    by_distance,
    by_function,
    by_heading,
    by_path,
    disc,
    hidden_from,
    ring,
)

LEAST_GAIN = 1.5
"""Metres by which a place must be farther from a threat to be worth fleeing to."""

RETRY_TIME = 1.0
"""Seconds before an NPC that found no place to go to looks for one again."""

MOST_FAILURES = 3
"""Number of walks in a row that may come to nothing before `wander` fails."""

_best_hostile = hostile()


class _Roaming(OrderAction):
    """An action that looks for a place between two orders."""

    def query(self, npc: NPCEntity, memo: Memo) -> PlaceQuery:
        raise NotImplementedError

    def find(self, npc: NPCEntity, memo: Memo) -> Vector3 | Status:
        """Begins the query or goes on with it. Returns the place, RUNNING or FAILURE."""
        query = self.query(npc, memo)
        if not self._is_asking(npc, memo):
            memo["query"] = {"binding": npc._script_state.binding}
            query.enter(npc, memo["query"])
        if (status := query.tick(npc, memo["query"])) is RUNNING:
            return status
        place: Vector3 | None = memo.pop("query").get("place")
        return place or FAILURE

    def drop_query(self, npc: NPCEntity, memo: Memo) -> None:
        if self._is_asking(npc, memo):
            npc._script_host.queries.drop(memo["query"]["ticket"])
        memo.pop("query", None)

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        self.drop_query(npc, memo)

    def _is_asking(self, npc: NPCEntity, memo: Memo) -> bool:
        """No answer outlasts the server, so after a load the query begins again."""
        asked, state = memo.get("query", {}), npc._script_state
        return npc._script_host.queries.is_open(asked, state.row, state.binding)


def _stop(npc: NPCEntity, memo: Memo) -> None:
    """Cancels the action's own order, so that `next_order` runs as if for the first time."""
    if order := memo.pop("order", None):
        npc.cancel_order(order)


def _alarms(npc: NPCEntity) -> list[tuple[int, Knowledge]]:
    """Returns the leads that alarm the NPC, each with its level.

    A neutral's gunshot raises no awareness, but it is as good a reason to run as any other.
    """
    senses, leads = npc._script_host.world.senses, npc.leads
    slots = memory.slots_of(senses, np.array([npc._script_state.row]))
    loud = set(senses.entries.entry[slots][senses.entries.alarm[slots] >= Awareness.ALERT].tolist())
    levels = (Awareness.ALERT if e.sense == "sound" and e.id in loud else e.alarm for e in leads)
    return [(int(level), entry) for level, entry in zip(levels, leads, strict=True) if level]


def _best_clue(npc: NPCEntity) -> Knowledge | None:
    """A faint clue counts only for the NPC that noticed it, or one stone would draw a squad."""
    clues = [
        (level, entry.time, entry)
        for level, entry in _alarms(npc)
        if level >= Awareness.ALERT or not entry.is_reported
    ]
    return max(clues, key=lambda clue: clue[:2])[2] if clues else None


def _is_other(new: Any, old: Any) -> bool:
    """Returns whether `new` is an entry about something else than the entry `old`."""
    are_entries = isinstance(new, Knowledge) and isinstance(old, Knowledge)
    return are_entries and not new.is_about_the_same(old)


class _Flee(_Roaming):
    """In the memo, `left_at` is when it last chose where to run, and `hidden_at` is when it got
    there. It has no `hidden_at` on the way."""

    _is_reaction = True

    def __init__(self, threat: Any, distance: Any, calm_time: Any, stance: Any) -> None:
        self.name, self.threat = "flee", None if threat is None else getter(threat)
        self.distance = amount(distance, "distance", 2 * LEAST_GAIN)
        self.calm_time, self.stance = amount(calm_time, "calm_time"), getter(stance)

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        threats = self._threats(npc, memo)
        if points := [point for point in map(npc.locate, threats) if point]:
            memo["from"] = points
        elif "from" not in memo:
            memo["why"] = "its threat is missing" if self.threat else "nothing alarms it"
            return FAILURE
        if "hidden_at" in memo and self._is_over(npc, memo, threats):
            _stop(npc, memo)
            self._dismiss(npc, memo)
            return SUCCESS
        return super().tick(npc, memo)

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        if last is None:
            place = self.find(npc, memo)
            if place is RUNNING:
                return RUNNING
            memo["left_at"] = npc.time
            if isinstance(place, Vector3):
                return orders.move_to(place, pace=Pace.RUN)
            npc.explain(self.name, "stay", "it is cornered: no place is farther from the threat")
        memo.setdefault("hidden_at", npc.time)
        npc.think_in(min(self.calm_time(npc), RETRY_TIME))
        nearest = min(memo["from"], key=npc.position.distance_to)
        return orders.wait(math.inf, facing=nearest, stance=self.stance(npc))

    def query(self, npc: NPCEntity, memo: Memo) -> PlaceQuery:
        here, metres = npc.position, self.distance(npc)
        nearest = min(memo["from"], key=here.distance_to)
        away = (here - nearest).normalized()
        criteria = (
            by_distance(memo["from"], weight=1, least=here.distance_to(nearest) + LEAST_GAIN),
            hidden_from(nearest, weight=0.3),
            by_function(lambda _, point: (point - here).normalized().dot(away), name="away"),
            by_path(weight=-0.2, most=4 * metres),
        )
        criteria[0].name, criteria[1].name = "distance from the threat", "hidden"
        return PlaceQuery(self.name, ring(metres, count=16), criteria, snap=metres)

    def _threats(self, npc: NPCEntity, memo: Memo) -> list[Any]:
        """Once something serious has started a flight, faint things do not prolong it."""
        if self.threat:
            return [threat] if (threat := self.threat(npc)) is not None else []
        alarms = _alarms(npc)
        worst = min(max((level for level, _ in alarms), default=0), Awareness.ALERT.value)
        memo["level"] = max(memo.get("level", 0), worst)
        return [entry for level, entry in alarms if level >= memo["level"]]

    def _is_over(self, npc: NPCEntity, memo: Memo, threats: list[Any]) -> bool:
        """Returns whether the NPC has calmed down. Sends it on if the threat has come near."""
        now, latest, is_pressed = npc.time, memo["hidden_at"], False
        for threat in threats:
            entry = threat if isinstance(threat, Knowledge) else None
            if entry is None and getattr(threat, "is_character", False):
                entry = npc.latest(threat)
            if entry is None:
                continue
            time = now if entry.is_in_sight else entry.time
            is_near = npc.position.distance_to(entry.position) < self.distance(npc)
            is_pressed |= is_near and time > memo["left_at"] + RETRY_TIME
            if is_near or entry.sense != "sight":
                latest = max(latest, time)
        if now >= latest + self.calm_time(npc):
            return True
        npc.think_in(latest + self.calm_time(npc) - now)
        if is_pressed:
            del memo["hidden_at"]
            _stop(npc, memo)
        return False

    def _dismiss(self, npc: NPCEntity, memo: Memo) -> None:
        """A threat such as `sound` gives the next entry that fits once one is dismissed."""
        for _ in npc.knowledge:
            entries = [e for e in self._threats(npc, memo) if isinstance(e, Knowledge)]
            if not entries:
                break
            npc.dismiss(*entries)


@word()
def flee(
    threat: Place = None,
    distance: Number = 12,
    calm_time: Number = 5,
    stance: Posture = Stance.STAND,
) -> Node:
    """Runs away from a threat, and stays away until it has calmed down.

    It prefers a hidden place that lies away from the threat, and runs again if the threat comes
    near. An NPC that is cornered stays where it is. It succeeds, and dismisses the threat, once
    that has not been heard, felt, or seen within `distance` for `calm_time`. It fails at once if
    there is no threat.

    Args:
        threat: The entry, node or point to run from. If it is left out, it is whatever alarms the
            NPC most, which includes anyone's gunshots but an ally's.
        distance: How far it runs at a time, and how near the threat may come, in metres from 3 up.
        calm_time: How long all must be quiet before it is over, in seconds. At 0 it succeeds on
            arrival.
        stance: Whether the NPC stands or crouches while it waits.
    """
    return _Flee(threat, distance, calm_time, stance)


class _Wander(_Roaming):
    _endings = Endings(Odds.NEVER, Odds.SELDOM)

    def __init__(self, radius: Any, around: Any, pause: Any, pace: Any) -> None:
        self.name, self.around = "wander", None if around is None else getter(around)
        self.radius, self.pause = amount(radius, "radius"), amount(pause, "pause")
        self.pace = getter(pace)

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        if last and last.kind == "move_to":
            is_done = last.outcome == Outcome.COMPLETED
            return self._rest(npc, memo, "" if is_done else last.reason)
        memo["centre"] = npc.locate(self.around(npc)) if self.around else npc.home
        if memo["centre"] is None:
            memo["why"] = "the place to wander around is missing"
            return FAILURE
        place = self.find(npc, memo)
        if place is FAILURE:
            return self._rest(npc, memo, "it can reach no place within its radius")
        return place if isinstance(place, Status) else orders.move_to(place, pace=self.pace(npc))

    def query(self, npc: NPCEntity, memo: Memo) -> PlaceQuery:
        # The snap lets an NPC in a room that is smaller than its radius find places in the room.
        radius = self.radius(npc)
        points = disc(radius, around=memo["centre"], count=4)
        criteria = by_distance(memo["centre"], most=radius + 1), by_chance()
        return PlaceQuery(self.name, points, criteria, snap=radius + 1)

    def _rest(self, npc: NPCEntity, memo: Memo, trouble: str) -> Order | Status:
        memo["failures"] = memo.get("failures", 0) + 1 if trouble else 0
        if memo["failures"] >= MOST_FAILURES:
            memo["why"] = trouble
            return FAILURE
        return orders.wait(RETRY_TIME if trouble else self.pause(npc) * npc.random(0.5, 1.5))


@word()
def wander(
    radius: Number = 8, around: Place = None, pause: Number = 3, pace: Gait = Pace.WALK
) -> Node:
    """Strolls from one random place to the next, and rests at each.

    An NPC that is elsewhere comes back first. It keeps running until it is interrupted. It fails if
    the centre is missing, or if three walks in a row come to nothing.

    Args:
        radius: How far from the centre it goes, in metres.
        around: The place at the centre. If it is left out, it is the NPC's home.
        pause: How long it rests at each place on average, in seconds.
        pace: Whether the NPC walks or runs.
    """
    return _Wander(radius, around, pause, pace)


class _Investigate(OrderAction):
    """In the memo, `arrived_at` is when it began to look around."""

    _is_reaction = True

    def __init__(self, clue: Any, hesitation: Any, look_time: Any, pace: Any) -> None:
        self.name, self.is_own_choice = "investigate", clue is None
        self.clue = _best_clue if clue is None else getter(clue)
        self.hesitation, self.pace = amount(hesitation, "hesitation"), getter(pace)
        self.look = _looking(look_time)

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        if "clue" not in memo:
            memo["clue"] = self.clue(npc)
            if npc.locate(memo["clue"]) is None:
                memo["why"] = "nothing alarms it" if self.is_own_choice else "its clue is missing"
                return FAILURE
        elif _is_other(newer := self.clue(npc), memo["clue"]):
            _stop(npc, memo)
            memo.clear()
            memo.update(clue=newer, has_stared=True)
        return super().tick(npc, memo)

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        clue = memo["clue"]
        if not memo.get("has_stared"):
            memo["has_stared"] = True
            return orders.wait(self.hesitation(npc), facing=clue)
        if "arrived_at" not in memo:
            if last is None or last.kind == "wait":
                pace = self.pace(npc)
                return orders.move_to(clue, pace=pace, arrival_distance=1.5, accept_nearest=True)
            memo["arrived_at"] = npc.time
            if last.outcome != Outcome.COMPLETED:
                self._dismiss(npc, memo)
                return FAILURE
        step = self.look.next_order(npc, memo, last)
        if step is SUCCESS:
            self._dismiss(npc, memo)
        return step

    def _dismiss(self, npc: NPCEntity, memo: Memo) -> None:
        """What the NPC has perceived again since it arrived is still to be looked into."""
        entry = isinstance(memo["clue"], Knowledge) and npc.latest(memo["clue"])
        if entry and entry.time <= memo["arrived_at"]:
            npc.dismiss(entry)


def _looking(seconds: Any) -> OrderAction:
    amount(seconds, "look_time")
    look = look_around(seconds)
    assert isinstance(look, OrderAction)
    return look


@word()
def investigate(
    clue: Place = None, hesitation: Number = 1, look_time: Number = 2, pace: Gait = Pace.WALK
) -> Node:
    """Stares toward a clue, goes as near as it can, and looks around.

    It then dismisses the clue and succeeds. It turns to a better clue if one comes up. It fails at
    once if there is no clue, and it dismisses the clue and fails if the NPC is blocked.

    Args:
        clue: The entry, node or point to look into. If it is left out, it is whatever alarms the
            NPC most, but not a glimpse or a faint sound that it was only told of.
        hesitation: How long it stares before it sets off, in seconds.
        look_time: How long it looks around when it gets there, in seconds.
        pace: Whether the NPC walks or runs.
    """
    return _Investigate(clue, hesitation, look_time, pace)


def has_found(npc: NPCEntity, target: Any) -> bool:
    """Whether the NPC sees the target for certain, or any hostile if the target is no character."""
    sought = getattr(target, "subject", None) or getattr(target, "node", target)
    is_anyone = getattr(target, "sense", "") == "body" or not getattr(sought, "is_character", False)
    return any(
        entry.is_hostile if is_anyone else entry.subject == sought
        for entry in npc.knowledge
        if entry.is_in_sight and entry.confidence >= 1 and entry.sense != "body"
    )


class Search(_Roaming):
    """In the memo, `until` is when it gives up, and `searched` lists where it has looked. It has no
    `until` on its way to the last known position."""

    _is_reaction = True

    def __init__(self, target: Any, seconds: Any, radius: Any, look_time: Any, pace: Any) -> None:
        self.name, self.target = "search", None if target is None else getter(target)
        self.seconds, self.radius = amount(seconds, "seconds"), amount(radius, "radius")
        self.look, self.pace = _looking(look_time), getter(pace)

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        target = self.target_for(npc)
        if "target" not in memo and npc.locate(target) is None:
            memo["why"] = "its target is missing" if self.target else "it has nobody to look for"
            return FAILURE
        if "target" not in memo or ("until" in memo and self._is_news(target, memo)):
            self.drop_query(npc, memo)
            _stop(npc, memo)
            memo.clear()
            memo["target"] = target
        if has_found(npc, memo["target"]):
            _stop(npc, memo)
            return SUCCESS
        if npc.time >= memo.get("until", math.inf):
            return self.give_up(npc, memo)
        status = super().tick(npc, memo)
        if "until" in memo:
            npc.think_in(memo["until"] - npc.time)
        return status

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        if last is None:
            options = {"arrival_distance": 1.5, "accept_nearest": True, "pace": self.pace(npc)}
            return orders.move_to(memo["target"], **options)
        if "until" not in memo:
            centre = npc.locate(memo["target"]) or npc.position
            memo.update(since=npc.time, until=npc.time + self.seconds(npc), centre=centre)
        if last.kind == "move_to":
            memo.update(searched=[*memo.get("searched", []), npc.position], look={})
        step = self.look.next_order(npc, memo["look"], last)
        if step is not SUCCESS:
            return step
        place = self.find(npc, memo)
        if place is FAILURE:
            memo["look"] = {}
            return orders.wait(RETRY_TIME)
        return place if isinstance(place, Status) else orders.move_to(place, pace=self.pace(npc))

    def query(self, npc: NPCEntity, memo: Memo) -> PlaceQuery:
        radius, target = self.radius(npc), memo["target"]
        criteria = (
            by_path(most=3 * radius),
            by_distance(memo["searched"], least=2, weight=0.5),
            by_heading(npc.latest(target) or target if isinstance(target, Knowledge) else None),
            hidden_from(npc.position, weight=1),
            by_chance(0.5),
        )
        criteria[1].name, criteria[3].name = "distance from where it has looked", "hidden"
        return PlaceQuery(self.name, disc(radius, around=memo["centre"]), criteria)

    def _is_news(self, target: Any, memo: Memo) -> bool:
        return isinstance(target, Knowledge) and target.time > memo["since"]

    def target_for(self, npc: NPCEntity) -> Any:
        return self.target(npc) if self.target else _best_hostile(npc) or _best_clue(npc)

    def give_up(self, npc: NPCEntity, memo: Memo) -> Status:
        _stop(npc, memo)
        if self.target is None:
            npc.dismiss()
        elif isinstance(memo["target"], Knowledge):
            npc.dismiss(memo["target"])
        memo["why"] = "it found nobody, and gave up"
        return FAILURE


@word()
def search(
    target: Place = None,
    seconds: Number = 15,
    radius: Number = 10,
    look_time: Number = 2,
    pace: Gait = Pace.RUN,
) -> Node:
    """Goes to where someone was last known to be, and looks in the likely places around it.

    It prefers hidden places that lie the way that they went, and begins again on news of them. It
    succeeds as soon as it sees them, or any hostile if the target is no character. When the time is
    up, it dismisses the target and fails. It fails at once if there is no target.

    Args:
        target: The entry, node or point to search around. If it is left out, it is a hostile that
            the NPC knows of, or else whatever alarms it most.
        seconds: How long it searches once it has reached the last known position, in seconds.
        radius: How far from that position it looks, in metres.
        look_time: How long it looks around at each place, in seconds.
        pace: Whether the NPC walks or runs.
    """
    return Search(target, seconds, radius, look_time, pace)
