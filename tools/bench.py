"""Runs Daisy beside the stock guard and prints the comparison. See docs/performance.md."""

import argparse
import platform
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from daisy.testing import run_scene

SCENE = "res://scenes/bench/bench.tscn"
TICK_RATE = 60
TARGET_COUNT = 1000


@dataclass(frozen=True)
class Plan:
    title: str
    counts: tuple[int, ...]
    ticks: int
    rounds: int
    targets: tuple[float, ...]  # at TARGET_COUNT, in the order in which the ratios are printed


PLANS = {
    "plain": Plan("plain nodes", (100, 1000, 10000), 1200, 3, (1 / 4, 1 / 2, 1 / 2, 1 / 20, 2)),
    "character": Plan("CharacterBody3Ds with gravity and avoidance", (1000,), 300, 5, (1.1,)),
}


@dataclass(frozen=True)
class Costs:
    """Milliseconds, one per tick."""

    whole: NDArray[np.float64]
    main: NDArray[np.float64]
    python: NDArray[np.float64]
    worker: NDArray[np.float64]

    @classmethod
    def from_samples(cls, samples: list[list[int]]) -> "Costs":
        whole, slept, python, worker = np.array(samples).T / 1000
        return cls(whole, whole - slept, python, worker)

    @property
    def in_all(self) -> NDArray[np.float64]:
        return self.main + self.python + self.worker


@dataclass(frozen=True)
class Side:
    steady: Costs
    ordering: Costs
    figures: dict[str, Any]


def pooled(runs: list[dict[str, Any]]) -> Side:
    """Pools the rounds' ticks and takes their median freeze. The work done repeats exactly."""
    steady = Costs.from_samples([tick for run in runs for tick in run["ticks"]])
    orderings = [Costs.from_samples(run["ordering"]) for run in runs]
    orderings.sort(key=lambda costs: costs.whole.max())
    return Side(steady, orderings[len(runs) // 2], runs[-1])


def measure(
    godot: Path, project: Path, side: str, body: str, count: int, ticks: int
) -> dict[str, Any]:
    run = run_scene(
        SCENE,
        project=project,
        godot=godot,
        seconds=3600,
        timeout=3600,
        until_idle=False,
        record_npcs=False,
        properties={
            "side": side,
            "body": body,
            "count": count,
            "warming_ticks": ticks // 2,
            "measuring_ticks": ticks,
        },
    )
    return dict(run.of("measured")[0].args[0])


def print_comparison(plan: Plan, count: int, stock: Side, daisy: Side) -> None:
    print(f"\n{count:,} {plan.title}, {daisy.figures['polygons']:,} navmesh polygons")
    print(f"  {'ms per tick':24}{'median':>9}{'mean':>9}{'p99':>9}{'worst':>9}")
    for label, times in (
        ("stock, all on main", stock.steady.main),
        ("Daisy, main thread", daisy.steady.main),
        ("Daisy, Python", daisy.steady.python),
        ("Daisy, path worker", daisy.steady.worker),
        ("Daisy, those three", daisy.steady.in_all),
        ("Daisy, whole tick", daisy.steady.whole),
    ):
        row = (np.median(times), times.mean(), np.percentile(times, 99), times.max())
        print(f"  {label:24}" + "".join(f"{value:9.3f}" for value in row))
    print(f"  {'':24}{'stock':>18}{'Daisy':>18}")
    for label, read in (
        ("metres walked", lambda side: f"{side.figures['metres']:,.0f}"),
        ("trips ended, failed", lambda side: "{trips}, {failures}".format(**side.figures)),
        ("Godot memory, MB", lambda side: f"{side.figures['godot_bytes'] / 1e6:.1f}"),
        ("server memory, MB", lambda side: f"{side.figures['server_bytes'] / 1e6:.1f}"),
        ("ordering all: worst ms", lambda side: f"{side.ordering.whole.max():.1f}"),
        ("all under way after s", lambda side: f"{len(side.ordering.whole) / TICK_RATE:.2f}"),
    ):
        print(f"  {label:24}{read(stock):>18}{read(daisy):>18}")  # type: ignore[no-untyped-call]
    _print_targets(plan, count, stock, daisy)


def _print_targets(plan: Plan, count: int, stock: Side, daisy: Side) -> None:
    baseline, ours = stock.steady.main, daisy.steady
    results = {
        "main thread / stock, medians": np.median(ours.main) / np.median(baseline),
        "in all / stock, medians": np.median(ours.in_all) / np.median(baseline),
        "in all / stock, means": ours.in_all.mean() / baseline.mean(),
        "ordering all / stock": daisy.ordering.whole.max() / stock.ordering.whole.max(),
        "seconds to get under way": len(daisy.ordering.whole) / TICK_RATE,
    }
    limits = plan.targets if count == TARGET_COUNT else ()
    for (label, value), limit in zip_longest(results.items(), limits):
        verdict = f"  target {limit:g}: {'met' if value <= limit else 'MISSED'}" if limit else ""
        print(f"  {label:33}{value:9.3f}{verdict}")


def main(godot: Path, project: Path, arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="run.py bench", description=__doc__)
    parser.add_argument("--bodies", choices=PLANS, nargs="+", default=list(PLANS))
    parser.add_argument("--counts", type=_positive, nargs="+", metavar="N", help="of NPCs")
    parser.add_argument("--ticks", type=_positive, help="how many to measure")
    parser.add_argument("--rounds", type=_positive, help="how often each side is run")
    options = parser.parse_args(arguments)
    print(f"{platform.platform()}, Python {platform.python_version()}, {godot}")
    for body in options.bodies:
        plan = PLANS[body]
        for count in options.counts or plan.counts:
            # The sides take turns, so that a machine whose speed drifts treats both alike.
            runs = [
                measure(godot, project, side, body, count, options.ticks or plan.ticks)
                for side in ("stock", "daisy") * (options.rounds or plan.rounds)
            ]
            print_comparison(plan, count, pooled(runs[::2]), pooled(runs[1::2]))
    return 0


def _positive(text: str) -> int:
    if not text.isdigit() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number from 1 up")
    return int(text)
