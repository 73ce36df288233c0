"""The part of the benchmark that ticks one behaviour tree in Daisy and in py_trees."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import py_trees
from py_trees.common import Status
from py_trees.composites import Selector, Sequence

import daisy
from tools.bench_runs import print_result

TICKS = 100
BRANCHES = ("hurt", "sees", "hears")
"""A selector over three sequences of a condition and an action, and a last action: 11 nodes."""

CHANGE = 0.05
"""The chance in each tick that a guard's situation changes."""


@dataclass
class Guard:
    situation: str = ""
    work: int = 0  # leaves that have been ticked


def _test(guard: Guard, situation: str) -> bool:
    guard.work += 1
    return guard.situation == situation


class _OurAction(daisy.Action):
    def tick(self, npc: Guard, memo: daisy.Memo) -> daisy.Status:
        npc.work += 1
        return _RUNNING


_RUNNING = daisy.RUNNING


class _TheirLeaf(py_trees.behaviour.Behaviour):
    def __init__(self, guard: Guard, situation: str = "") -> None:
        super().__init__("leaf")
        self.guard, self.situation = guard, situation

    def update(self) -> Status:
        if self.situation:
            return Status.SUCCESS if _test(self.guard, self.situation) else Status.FAILURE
        self.guard.work += 1
        return Status.RUNNING


def _ours(guards: list[Guard]) -> Callable[[int], None]:
    def when(situation: str) -> Any:
        return lambda guard: _test(guard, situation)

    branches = [daisy.sequence(when(each), _OurAction) for each in BRANCHES]
    behaviour = daisy.Behaviour(daisy.selector(*branches, _OurAction))
    runners = [daisy.Runner(behaviour, guard) for guard in guards]

    def tick(now: int) -> None:
        for runner in runners:
            runner.tick(now)

    return tick


def _theirs(guards: list[Guard]) -> Callable[[int], None]:
    def tree(guard: Guard) -> Selector:
        branches = [
            Sequence(each, False, [_TheirLeaf(guard, each), _TheirLeaf(guard)]) for each in BRANCHES
        ]
        return Selector("root", False, [*branches, _TheirLeaf(guard)])

    roots = [tree(guard) for guard in guards]

    def tick(now: int) -> None:
        for root in roots:
            root.tick_once()

    return tick


def compare(count: int, rounds: int) -> None:
    """The two take turns tick by tick, on the same situations."""
    crowds = [[Guard() for _ in range(count)] for _ in range(2)]
    sides = _theirs(crowds[0]), _ours(crowds[1])
    chance, times = random.Random(0), np.zeros((2, TICKS * rounds))
    for now in range(TICKS * rounds):
        for pair in zip(*crowds, strict=True):
            if chance.random() < CHANGE:
                pair[0].situation = pair[1].situation = chance.choice([*BRANCHES, "", "", ""])
        for side, tick in enumerate(sides):
            began = time.perf_counter()
            tick(now)
            times[side, now] = (time.perf_counter() - began) * 1000
    theirs, ours = np.median(times, axis=1)
    work = [sum(guard.work for guard in crowd) for crowd in crowds]
    print(f"\n{count:,} reactive trees of 11 nodes")
    print(f"  {'':24}{'py_trees':>18}{'Daisy':>18}")
    print(f"  {'ms per tick, median':24}{theirs:18.3f}{ours:18.3f}")
    print(f"  {'leaves ticked':24}{work[0]:18,}{work[1]:18,}")
    print_result("Daisy / py_trees", ours / theirs, 1 / 8)
