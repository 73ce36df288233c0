"""Runs Daisy beside the stock guard and prints the comparison. See docs/performance.md."""

import argparse
import platform
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from daisy.testing import run_scene

SCENE = "res://scenes/bench/bench.tscn"
TICK_RATE = 60
TARGET_COUNT = 1000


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


def measure(godot: Path, project: Path, side: str, count: int, ticks: int) -> dict[str, Any]:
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
            "count": count,
            "warming_ticks": ticks // 2,
            "measuring_ticks": ticks,
        },
    )
    return dict(run.of("measured")[0].args[0])


def print_comparison(count: int, stock: Side, daisy: Side) -> None:
    print(f"\n{count:,} NPCs, {daisy.figures['polygons']:,} navmesh polygons")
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
    _print_targets(count, stock, daisy)


def _print_targets(count: int, stock: Side, daisy: Side) -> None:
    baseline = stock.steady.main
    for label, value, limit in (
        ("main thread / stock, medians", np.median(daisy.steady.main) / np.median(baseline), 1 / 4),
        ("in all / stock, medians", np.median(daisy.steady.in_all) / np.median(baseline), 1 / 2),
        ("in all / stock, means", daisy.steady.in_all.mean() / baseline.mean(), 1 / 2),
        ("ordering all / stock", daisy.ordering.whole.max() / stock.ordering.whole.max(), 1 / 20),
        ("seconds to get under way", len(daisy.ordering.whole) / TICK_RATE, 2),
    ):
        verdict = f"  target {limit:g}: {'met' if value <= limit else 'MISSED'}"
        print(f"  {label:33}{value:9.3f}{verdict if count == TARGET_COUNT else ''}")


def main(godot: Path, project: Path, arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="run.py bench", description=__doc__)
    parser.add_argument("--counts", type=int, nargs="+", default=[100, 1000, 10000], metavar="N")
    parser.add_argument("--ticks", type=int, default=1200, help="how many to measure")
    parser.add_argument("--rounds", type=int, default=3, help="how often each side is run")
    options = parser.parse_args(arguments)
    if min(*options.counts, options.ticks, options.rounds) < 1:
        parser.error("--counts, --ticks and --rounds must be 1 or more")
    print(f"{platform.platform()}, Python {platform.python_version()}, {godot}")
    for count in options.counts:
        # The sides take turns, so that a machine whose speed drifts treats both alike.
        runs = [
            measure(godot, project, side, count, options.ticks)
            for side in ("stock", "daisy") * options.rounds
        ]
        print_comparison(count, pooled(runs[::2]), pooled(runs[1::2]))
    return 0
