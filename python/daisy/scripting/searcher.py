"""One NPC's part in a search during one thought: what it has looked at, and where it should go."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from daisy.decision.nodes import Memo
from daisy.decision.vector import Vector3
from daisy.perception import coverage, detection_meter, search_planning
from daisy.perception.probability_map import ProbabilityMap
from daisy.protocol.columns import Floats, Ints
from daisy.protocol.enums import Awareness
from daisy.scripting import duties, knowledge_view, searches
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.searches import Search

DUTY = "search"

LOOK_INTERVAL = 0.2
"""Seconds between two looks of a searcher, in a search of up to `FEW` members."""

EARLY = 0.002
"""Seconds by which a searcher's times fall before a tick. If they fell on one, rounding would
decide between two ticks, and so would the number of frames that the senses have caused."""

FEW = 4
"""Searchers beyond this number share the looks of this many, which bounds a search's cost."""

LONGEST_LOOK = 0.4
"""The most seconds that one look counts for."""

MOST_RAYS = 96
"""Maximum number of rays in one look."""

CROUCHED = 0.6
"""Metres above the floor that a place must be in view for it to count as looked at."""

HIDING = 0.4
"""How visible the quarry is assumed to be. It may crouch, and be partly behind something."""

UNDERFOOT, BUMP = 1.0, 0.15
"""Metres within which each look has that chance, wherever it is aimed. So even a blind searcher
gets on."""

BESIDE = 10.0
"""Metres within which places outside the cone get rays too, to find where to look next."""

PLAIN_VIEW = 7.0
"""Metres within which a place in clear line is looked at, and not walked to."""

TRUST = {Awareness.SUSPICIOUS: 0.4, Awareness.ALERT: 0.8, Awareness.COMBAT: 0.9}
"""The chance that a new clue is the quarry's, by how alarming it is."""


class Part(NamedTuple):
    """What a searcher tells the others, as its duty."""

    search: int
    node: int
    goal: int  # or -1
    watches_exit: bool


class Searcher:
    def __init__(self, npc: NPCEntity, search: Search, chances: ProbabilityMap) -> None:
        self.npc, self.search, self.chances, self.floor = npc, search, chances, chances.floor
        self._host, self._state = npc._script_host, npc._script_state
        self.reach = searches.reach_of(search, npc.commander.time)
        posted = duties.of_others(npc, DUTY)
        self.others = [each for each in map(Part._make, posted) if each.search == search["number"]]

    @cached_property
    def node(self) -> int:
        return self.floor.nearest(self.npc.position, np.isfinite(self.chances.metres).nonzero()[0])

    @cached_property
    def metres(self) -> Floats:
        return self.floor.distances([self.node])

    @cached_property
    def density(self) -> Floats:
        return self.chances.density(self.reach)

    @cached_property
    def open_nodes(self) -> Ints:
        return search_planning.in_the_open(self.floor, self.metres, self.npc.position)

    def point(self, node: int) -> Vector3:
        return Vector3(*self.floor.nooks[node].tolist())

    def post(self, goal: int, watches_exit: bool) -> None:
        part = Part(self.search["number"], self.node, goal, watches_exit)
        duties.post(self.npc, DUTY, list(part), duties.LASTS + self._interval)

    def look(self, memo: Memo) -> bool:
        """Takes in the answers to the last look, or begins the next if that is due.

        Returns whether a look has just ended. `memo["in_view"]` has the nodes in clear line.
        """
        queries, now, asked = self._host.queries, self.npc.time, memo.get("look", {})
        if has_ended := bool(asked and self._is_open(asked)):
            if (answers := queries.collect(asked["ticket"])) is None:
                return False
            is_clear = np.array(answers, np.bool_)
            nodes = np.array(asked["nodes"], np.int64)
            memo["in_view"] = nodes[is_clear].tolist()
            self._update(nodes[is_clear], np.array(asked["chances"])[is_clear], nodes[~is_clear])
        memo.pop("look", None)
        since = now - memo.get("looked_at", now - self._interval)
        if since >= self._interval - 2 * EARLY:
            memo["looked_at"], since = now, 0
            self._ask(memo)
            has_ended |= "look" not in memo
        self.npc.think_in(self._interval - since - EARLY)
        return has_ended

    def stop_looking(self, memo: Memo) -> None:
        if (asked := memo.pop("look", None)) and self._is_open(asked):
            self._host.queries.drop(asked["ticket"])

    def next_place(self, memo: Memo, apart: float) -> int:
        """Keeps that many metres from the others' goals, unless nothing is left elsewhere."""
        goals = self.floor.nooks[[each.goal for each in self.others if each.goal >= 0]]
        gaps = np.linalg.norm(self.floor.nooks[:, None] - goals, axis=2)
        free = self.density * (gaps >= apart).all(axis=1)
        density = free if free.any() else self.density.copy()
        in_view = self._in_view(memo)
        density[in_view[self.metres[in_view] < PLAIN_VIEW]] *= 0.1
        taken = [node for each in self.others for node in (each.node, each.goal) if node >= 0]
        return search_planning.next_place(self.floor, density, self.metres, taken)

    def best_view(self, memo: Memo, degrees: float = 180) -> int:
        """The node in view that is most worth a look, within that angle of its front, or -1."""
        nodes = self._in_view(memo)
        ways = (self.floor.nooks[nodes] - self.npc.position) * (1, 0, 1)
        least = np.linalg.norm(ways, axis=1) * np.cos(np.radians(min(degrees, 180)))
        nodes = nodes[(ways @ self.npc.facing >= least) & self._is_uncleared(nodes)]
        return search_planning.best_view(self.floor, self.density, nodes, self.npc.position)

    def is_nearest_to(self, node: int) -> bool:
        metres = self.floor.distances([node])
        return all(metres[self.node] <= metres[each.node] for each in self.others)

    def rule_out(self, node: int) -> None:
        self.chances.rule_out(node, 3 * self.floor.cell)
        self._note_change()

    @property
    def _interval(self) -> float:
        return LOOK_INTERVAL * max((len(self.others) + 1) / FEW, 1)

    def _in_view(self, memo: Memo) -> Ints:
        return np.array([n for n in memo.get("in_view", ()) if n < len(self.floor)], np.int64)

    def _is_uncleared(self, nodes: Ints) -> Any:
        """Compares with what is left in all, so that a second sweep is made as the first was."""
        return self.density[nodes] > 0.2 * self.chances.prior[nodes] * self.chances.remaining

    def _is_open(self, asked: dict[str, Any]) -> bool:
        return self._host.queries.is_open(asked, self._state.row, self._state.binding)

    def _ask(self, memo: Memo) -> None:
        senses, here = self._host.world.senses, self.npc.position
        nodes = self.open_nodes[self.density[self.open_nodes] > 0]
        points = self.floor.nooks[nodes]
        distance = np.linalg.norm(points - here, axis=1)
        rates = coverage.noticing_rates(senses, self._state.row, points)
        chances = 1 - np.exp(-rates * HIDING * min(self._interval, LONGEST_LOOK))
        chances = np.maximum(chances, BUMP * (distance <= UNDERFOOT))
        worth = self.density[nodes] * np.maximum(chances, 0.1 * (distance <= BESIDE))
        best = (-worth).argsort(kind="stable")[: min(MOST_RAYS, np.count_nonzero(worth))]
        if not len(best):
            memo["in_view"] = []
            self._update(best, chances[best], best)
            return
        eye = detection_meter.eyes_of(senses.perceivers, np.array([self._state.row]))[0].tolist()
        lines = [(eye, end) for end in (points[best] + (0, CROUCHED, 0)).tolist()]
        memo["look"] = {
            "ticket": self._host.queries.ask_lines(self._state.row, lines),
            "binding": self._state.binding,
            "nodes": nodes[best].tolist(),
            "chances": chances[best].tolist(),
        }

    def _update(self, nodes: Ints, chances: Floats, hidden: Ints) -> None:
        now = self.npc.commander.time
        self.chances.doubt(now - self.search["worked_at"], np.setdiff1d(self.open_nodes, hidden))
        self.search["worked_at"] = now
        self._heed_clues(now)
        self.chances.clear(self.reach, nodes, chances)
        self._note_change()

    def _heed_clues(self, now: float) -> None:
        """Only what has been reported to the Commander counts, since others may read the map."""
        since = self.search["heeded_time"]
        for entry in knowledge_view.knowledge_of(self._host, self._state.commander):
            is_trace = (
                entry.alarm and entry.kind != "shout" and entry.sense not in ("body", "object")
            )
            if is_trace and now - entry.age > since:
                self.chances.sharpen(entry.position, TRUST[entry.alarm])
                self.search["heeded_time"] = max(self.search["heeded_time"], now - entry.age + 0.5)

    def _note_change(self) -> None:
        vars(self).pop("density", None)
        searches.store(self.search, self.chances)
