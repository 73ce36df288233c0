"""Searching as a squad, by a shared map of where a lost character can be."""

import math
from typing import Any

from daisy.decision.nodes import FAILURE, RUNNING, SUCCESS, Action, Memo, Node, Run, Status
from daisy.decision.vector import Vector3
from daisy.decision.words import Number, Place, amount, getter, word
from daisy.perception import search_planning
from daisy.protocol.enums import Awareness, Outcome, Pace
from daisy.scripting import duties, orders, searcher, searches
from daisy.scripting.script_types import Knowledge
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.searcher import EARLY, Searcher
from daisy.scripting.words import roaming
from daisy.scripting.words.looking import free_head, turn_head
from daisy.scripting.words.order_actions import Gait

EXHAUSTED = 0.004
"""The chance of finding the quarry under which a search is given up."""

CLEARED = 0.25
"""A goal counts as looked at once its chance has fallen to this share of what it was."""

NEAR = 4.0
"""Metres from a goal that has been looked at, within which the searcher stops to look around."""

MOST_SEARCHERS = 12
"""Maximum number of NPCs that share one map. Each has to know what all the others do."""

RESTART_INTERVAL = 2.0
"""The least seconds between two searches that one NPC begins, since each needs a new map."""

STARE = 1.5
"""Seconds for which `squad_search` stands and looks at a glimpse."""

SHORTEST_STEP = 0.5
"""Seconds for which a searcher keeps to a goal or a direction, so that it does not dither."""


class Sweep(Action):
    """Takes part in the squad's search about a clue, from where the NPC stands.

    It succeeds when no probability is left. It fails if there is no clue, no floor that stays
    still, or no room for another searcher.

    In the memo, `step` is "go", "look" or "exit", and it is about the node `goal`.
    """

    _is_reaction = True

    def __init__(
        self,
        clue: Any,
        radius: Any,
        speed: Any,
        look_time: Any,
        pace: Any,
        exit_from: Any,
        apart: Any = 0,
        into: str = "",
    ) -> None:
        """Goals are `apart` metres from the others' where they can be, and go to the key `into`."""
        self.apart, self.into = amount(apart, "apart"), into
        self.name, self.clue, self.pace = "sweep", getter(clue), getter(pace)
        self.radius, self.speed = amount(radius, "radius", 1), amount(speed, "speed")
        self.look_time = amount(look_time, "look_time")
        self.exit_from = amount(exit_from, "exit_from")

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        return self.sweep(npc, memo, self.clue(npc))

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        if me := _searcher(npc, memo):
            me.stop_looking(memo)
        duties.withdraw(npc, searcher.DUTY)
        free_head(npc)

    def sweep(self, npc: NPCEntity, memo: Memo, clue: Any) -> Status:
        search = searches.find(npc, memo.get("search", 0))
        if search is None or _is_outdated(npc, memo, search, clue):
            if me := _searcher(npc, memo):
                me.stop_looking(memo)
            about = clue if isinstance(clue, Knowledge) else npc.locate(clue)
            if about is None:
                memo["why"] = "its clue is missing"
                return FAILURE
            search = searches.join(npc, about, self.radius(npc), self.speed(npc))
            memo.clear()
            memo.update(search=search["number"], joined_at=npc.time, step="")
        if searches.await_floor(npc, search):
            npc.think_in(0.05)
            return RUNNING
        if not (me := _searcher(npc, memo)):
            memo["why"] = "there is no floor that stays still"
            return FAILURE
        if not (memo["step"] or "looked_at" in memo):
            if len(me.others) >= MOST_SEARCHERS:
                memo["why"] = f"{MOST_SEARCHERS} others are searching there"
                return FAILURE
            me.post(-1, False)
        has_looked = me.look(memo)
        if me.chances.remaining < EXHAUSTED:
            npc.explain(self.name, "give up", "every place has been looked at")
            if isinstance(clue, Knowledge):
                npc.dismiss(clue)
            return SUCCESS
        if has_looked or (memo["step"] and memo["order"].outcome != Outcome.PENDING):
            self._carry_on(me, memo)
        return RUNNING

    def _doing(self, run: Run) -> list[str]:
        step = run.memory[self._slot].get("step")
        return [{"look": "look_around", "exit": "watch the exit"}.get(step, "move_to")]

    def _carry_on(self, me: Searcher, memo: Memo) -> None:
        npc, order = me.npc, memo.get("order")
        if order and order.reason == "replaced" and npc.order:
            return  # the Commander has given an order of its own
        if max(memo.get("goal", 0), memo.get("claim", 0)) >= len(me.floor):
            memo.update(step="", claim=-1)  # the navmesh has changed since a save
        if memo["step"] == "exit":
            self._keep_watch(me, memo)
        elif found := self._exit_to_watch(me, memo):
            post, gate = found
            memo["gate"] = Vector3(*me.floor.centres[gate].tolist())
            self._begin(me, memo, "exit", post, orders.move_to(me.point(post), pace=self.pace(npc)))
            npc.explain(self.name, "watch the exit", f"{len(me.others)} others are searching")
        elif not memo["step"] or self._is_done(me, memo):
            self._take_next_step(me, memo)
        view = me.best_view(memo, npc.profile.max_look_angle + npc.profile.focus_angle / 2)
        turn_head(npc, me.point(view) if view >= 0 else None)
        me.post(memo.get("claim", -1), memo["step"] == "exit")

    def _is_done(self, me: Searcher, memo: Memo) -> bool:
        if memo["order"].outcome != Outcome.PENDING:
            return True
        is_cleared = me.density[memo["goal"]] < CLEARED * memo["chance"]
        return bool(is_cleared and me.npc.time >= memo["since"] + SHORTEST_STEP - EARLY)

    def _take_next_step(self, me: Searcher, memo: Memo) -> None:
        npc, look_time = me.npc, self.look_time(me.npc)
        if memo["step"] == "go":
            if memo["order"].outcome == Outcome.STUCK:
                me.rule_out(memo["goal"])
            elif me.metres[memo["goal"]] <= NEAR and not _is_on_its_heels(me, memo["goal"]):
                memo["looks_until"] = npc.time + look_time
        left = memo.get("looks_until", 0) - npc.time
        if left > 0.1 + EARLY and (view := me.best_view(memo)) >= 0:
            order = orders.wait(max(min(left, look_time / 2) - EARLY, 0), facing=me.point(view))
            self._begin(me, memo, "look", view, order)
        elif (goal := me.next_place(memo, self.apart(npc))) >= 0:
            memo["looks_until"] = 0
            order = orders.move_to(me.point(goal), pace=self.pace(npc), arrival_distance=0.8)
            self._begin(me, memo, "go", goal, order)
            chance = me.floor.blurred(me.density)[goal] * 9 / me.chances.remaining
            reason = f"a {chance:.0%} chance around there, {me.metres[goal]:.0f} m away"
            npc.explain(self.name, str(me.point(goal)), reason)
        else:
            self._begin(me, memo, "look", me.node, orders.wait(1))

    def _exit_to_watch(self, me: Searcher, memo: Memo) -> tuple[int, int] | None:
        enough = self.exit_from(me.npc)
        if not 0 < enough <= len(me.others) + 1 or any(each.watches_exit for each in me.others):
            return None
        found = search_planning.exit_post(me.chances, me.search["radius"])
        return (
            found if found and not memo.get("has_no_exit") and me.is_nearest_to(found[0]) else None
        )

    def _keep_watch(self, me: Searcher, memo: Memo) -> None:
        order, is_needed = memo["order"], len(me.others) + 1 >= max(self.exit_from(me.npc) - 1, 2)
        if order.outcome == Outcome.STUCK or not is_needed:
            memo["has_no_exit"] = order.outcome == Outcome.STUCK
            self._take_next_step(me, memo)
        elif order.outcome != Outcome.PENDING:
            memo["order"] = me.npc.receive_order(orders.wait(math.inf, facing=memo["gate"]))

    def _begin(self, me: Searcher, memo: Memo, step: str, goal: int, order: orders.Order) -> None:
        npc = me.npc
        if step != "look":
            memo["claim"] = goal
        memo.update(step=step, goal=goal, since=npc.time, chance=me.density.item(goal))
        memo["order"] = npc.receive_order(order)
        if self.into and step != "look":
            npc.blackboard[self.into] = me.point(goal)
        if npc._runner:
            npc._runner.has_changed = True


def _is_outdated(npc: NPCEntity, memo: Memo, search: searches.Search, clue: Any) -> bool:
    """Whether there is serious news, from which the search has to begin again."""
    is_serious = isinstance(clue, Knowledge) and clue.alarm >= Awareness.ALERT
    is_due = npc.time > memo["joined_at"] + RESTART_INTERVAL
    return bool(is_serious and is_due and not searches.is_about(npc, search, clue))


def _is_on_its_heels(me: Searcher, goal: int) -> bool:
    """Whether the quarry can only just have got that far, so that there is no time to stop."""
    return bool(me.search["speed"] and me.reach < me.chances.metres[goal] + 2 * NEAR)


def _searcher(npc: NPCEntity, memo: Memo) -> Searcher | None:
    search = searches.find(npc, memo.get("search", 0))
    chances = search and searches.map_of(npc.commander, search)
    return Searcher(npc, search, chances) if search and chances else None


class _SquadSearch(Sweep):
    """In the memo, `until` is when it gives up, and `sweep` is the memo of its `Sweep`. It has
    neither on its way to the clue. `alone` is the memo of the `search` that stands in for it.
    """

    def __init__(self, target: Any, seconds: Any, radius: Any, speed: Any, *rest: Any) -> None:
        super().__init__(None, radius, speed, *rest)
        self.name, self.alone = "squad_search", roaming.Search(target, seconds, radius, *rest[:2])

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        if "alone" in memo:
            status = self.alone.tick(npc, memo["alone"])
            memo.update(why=memo["alone"].get("why", ""))
            return status
        target = self.alone.target_for(npc)
        if isinstance(target, Knowledge) or npc.locate(target) is not None:
            memo["target"] = target
        elif "target" not in memo:
            memo["why"] = "it has nobody to look for"
            return FAILURE
        if roaming.has_found(npc, memo["target"]):
            return self._end(npc, SUCCESS)
        if self._stares(npc, memo):
            return RUNNING
        if "until" not in memo and not self._has_arrived(npc, memo):
            return RUNNING
        inner = memo.setdefault("sweep", {})
        status = self.sweep(npc, inner, memo["target"])
        if status is FAILURE:
            super().exit(npc, inner, status)
            memo.clear()
            memo["alone"] = {}
            return self.tick(npc, memo)
        if inner["search"] != memo.get("search"):
            memo.update(search=inner["search"], until=npc.time + self.alone.seconds(npc))
        if status is SUCCESS or npc.time >= memo["until"]:
            return self._end(npc, self.alone.give_up(npc, memo))
        npc.think_in(memo["until"] - npc.time)
        return RUNNING

    def exit(self, npc: NPCEntity, memo: Memo, status: Status) -> None:
        self.alone.exit(npc, memo.get("alone", {}), status)
        super().exit(npc, memo.get("sweep", {}), status)

    def _doing(self, run: Run) -> list[str]:
        return [self.name]

    def _stares(self, npc: NPCEntity, memo: Memo) -> bool:
        """Stops for a glimpse of a hostile, since running on would lose it before it is certain."""
        glimpses = (e for e in npc.knowledge if e.is_in_sight and e.is_hostile and e.confidence < 1)
        if (glimpse := next(glimpses, None)) and npc.time >= memo.get(
            "stared_at", -math.inf
        ) + 2 * STARE:
            super().exit(npc, memo.pop("sweep", {}), RUNNING)
            memo.pop("order", None)
            memo["stared_at"] = npc.time
            npc.receive_order(orders.wait(STARE, facing=glimpse))
        return bool(npc.time < memo.get("stared_at", -math.inf) + STARE - 0.05)

    def _has_arrived(self, npc: NPCEntity, memo: Memo) -> bool:
        """It joins in from well inside the area, so that the squad does not crowd the clue."""
        place: Vector3 | None = npc.locate(memo["target"])
        if place is None or npc.position.distance_to(place) <= self.radius(npc) / 2:
            return True
        if "order" not in memo:
            options = {"arrival_distance": 1.5, "accept_nearest": True, "pace": self.pace(npc)}
            memo["order"] = npc.receive_order(orders.move_to(memo["target"], **options))
        return bool(memo["order"].outcome != Outcome.PENDING)

    def _end(self, npc: NPCEntity, status: Status) -> Status:
        if npc._runner:
            npc._runner.release(self._slot)
        return status


@word()
def squad_search(
    target: Place = None,
    seconds: Number = 30,
    radius: Number = 15,
    speed: Number = 3,
    look_time: Number = 2,
    pace: Gait = Pace.RUN,
    exit_from: Number = 4,
) -> Node:
    """Searches with the squad, by a shared map of where someone who was lost can be by now.

    The searchers divide the likely places, and look into corners and behind things. It succeeds as
    soon as the NPC sees the target, or any hostile if the target is no character. When the time is
    up or every place has been looked at, it dismisses the target and fails. It fails at once if
    there is no target. A flier, or an NPC on a moving floor, does a plain `search`.

    Args:
        target: The entry, node or point to search around. If it is left out, it is a hostile that
            the NPC knows of, or else whatever alarms it most.
        seconds: How long it searches once it is near the last known position, in seconds.
        radius: How far from that position it looks, in metres from 1 to 100.
        speed: How fast the target is assumed to move, in metres per second.
        look_time: The longest that it looks around at each place, in seconds.
        pace: Whether the NPC walks or runs.
        exit_from: The number of searchers from which one of them watches the way out. At 0 nobody
            does.
    """
    return _SquadSearch(target, seconds, radius, speed, look_time, pace, exit_from)
