"""The search behind GOAP. Facts are bits of an integer."""

import heapq
import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

Point = tuple[float, ...]


class Facts(NamedTuple):
    """The facts that must be, or become, true and false."""

    true: int = 0
    false: int = 0

    def hold_in(self, state: int) -> bool:
        return state & self.true == self.true and not state & self.false

    def applied_to(self, state: int) -> int:
        return state & ~self.false | self.true

    def each(self) -> Iterator[tuple[int, bool]]:
        """Yields each fact as a single bit with its value."""
        both = self.true | self.false
        for bit in (1 << place for place in range(both.bit_length())):
            if both & bit:
                yield bit, bool(self.true & bit)


class Move(NamedTuple):
    step: int
    needs: Facts
    gives: Facts
    cost: float
    place: Point | None


class Puzzle(NamedTuple):
    """All that a plan depends on, so that it can be the key of a cache."""

    state: int
    wants: Facts
    moves: tuple[Move, ...]
    start: Point | None
    cost_per_metre: float
    limit: int


class Plan(NamedTuple):
    steps: tuple[int, ...] | None
    """The plan's steps, or None if no plan was found."""
    cost: float = math.inf
    is_cut_short: bool = False


@lru_cache(maxsize=4096)
def solve(puzzle: Puzzle) -> Plan:
    """A* over the facts and the place of the last step. At most `limit` states are expanded."""
    cheapest = [
        (bit, value, min((m.cost for m in puzzle.moves if _gives(m, bit, value)), default=math.inf))
        for bit, value in puzzle.wants.each()
    ]

    def estimate(state: int) -> float:
        return max((cost for bit, value, cost in cheapest if bool(state & bit) != value), default=0)

    best = {(puzzle.state, puzzle.start): 0.0}
    queue: list[tuple[float, int, float, int, Point | None, tuple[int, ...]]] = []
    queue.append((0, 0, 0, puzzle.state, puzzle.start, ()))
    expanded = pushed = 0
    while queue:
        _, _, spent, state, place, steps = heapq.heappop(queue)
        if puzzle.wants.hold_in(state):
            return Plan(steps, spent)
        if spent > best[state, place]:
            continue
        if expanded == puzzle.limit:
            return Plan(None, is_cut_short=True)
        expanded += 1
        for move in puzzle.moves:
            after = move.gives.applied_to(state)
            if after == state or not move.needs.hold_in(state):
                continue
            metres = math.dist(place, move.place) if place and move.place else 0
            cost, there = spent + move.cost + metres * puzzle.cost_per_metre, move.place or place
            if cost < best.get((after, there), math.inf) and estimate(after) < math.inf:
                best[after, there], pushed = cost, pushed + 1
                entry = (cost + estimate(after), pushed, cost, after, there, (*steps, move.step))
                heapq.heappush(queue, entry)
    return Plan(None)


def missing_fact(puzzle: Puzzle) -> tuple[int, bool] | None:
    """A fact that the goal depends on and that no order of moves can bring about.

    It is traced back from the goal as far as it goes. None if each could be had, but not together.
    """
    can_be = {True: puzzle.state, False: ~puzzle.state}

    def lacking(facts: Facts) -> list[tuple[int, bool]]:
        return [(bit, value) for bit, value in facts.each() if not can_be[value] & bit]

    for _ in puzzle.moves:
        for move in puzzle.moves:
            if not lacking(move.needs):
                can_be[True] |= move.gives.true
                can_be[False] |= move.gives.false
    chain = lacking(puzzle.wants)[:1]
    for fact in chain:
        causes = [each for m in puzzle.moves if _gives(m, *fact) for each in lacking(m.needs)]
        chain += [each for each in causes if each not in chain][:1]
    return chain[-1] if chain else None


def _gives(move: Move, bit: int, value: bool) -> bool:
    return bool((move.gives.true if value else move.gives.false) & bit)
