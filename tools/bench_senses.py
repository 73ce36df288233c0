"""The parts of the benchmark that compare Daisy's senses with themselves."""

import math
from collections import defaultdict
from typing import Any

import numpy as np

from tools.bench_runs import TICK_RATE, Bench, pooled, print_result

UNLIMITED = 1 << 24
PER_BLOCK = 1000 / 16**2
"""Guards per building, as in the comparison with the stock guard."""


def compare_budgets(bench: Bench, count: int, ticks: int) -> None:
    """The guards and targets walk the same ways in both runs, so sightings can be paired."""
    free, usual = (
        bench.measure(ticks, rays, count=count, audit=True)["audit"] for rays in (UNLIMITED, None)
    )
    starts = _ticks_of("in_view", free)
    without, within = (_detection_times(starts, _ticks_of("noticed", run)) for run in (free, usual))
    both = sorted(without.keys() & within.keys())
    print(f"\n{count:,} plain nodes: from coming into view to being noticed")
    print(f"  {'':24}{'unbudgeted':>18}{'usual budget':>18}")
    print(f"  {'detections':24}{len(without):18}{len(within):18}")
    if both:
        times = np.array([(without[key], within[key]) for key in both]) / TICK_RATE
        print(f"  {'mean seconds':24}{times[:, 0].mean():18.3f}{times[:, 1].mean():18.3f}")
        gaps = np.abs(times[:, 1] / times[:, 0] - 1)
        print_result("relative difference, mean", gaps.mean(), 0.1)
        print_result("relative difference, p95", float(np.percentile(gaps, 95)))


def compare_crowds(bench: Bench, count: int, ticks: int, rounds: int) -> None:
    """Two hostile factions, and ten times as many in ten times the area, with no limit on rays."""
    counts = (count, count * 10)
    runs = [
        bench.measure(
            ticks,
            UNLIMITED,
            **{"Town:blocks": round(math.sqrt(each / PER_BLOCK))},
            count=each,
            targets=0,
            two_factions=True,
        )
        for each in counts * rounds
    ]
    few, many = pooled(runs[::2]), pooled(runs[1::2])
    print("\nTwo hostile factions at one density")
    print(f"  {'NPCs':24}{counts[0]:12,}{counts[1]:12,}{'ratio':>12}")
    for label, values in {
        "metres walked": [side.figures["metres"] for side in (few, many)],
        "sightings": [side.figures["sightings"] for side in (few, many)],
        "rays per tick": [side.figures["rays"] / ticks for side in (few, many)],
        "main thread, mean ms": [side.steady.main.mean() for side in (few, many)],
        "Python, mean ms": [side.steady.python.mean() for side in (few, many)],
        "path worker, mean ms": [side.steady.worker.mean() for side in (few, many)],
    }.items():
        ratio = values[1] / values[0] if values[0] else math.nan
        print(f"  {label:24}{values[0]:12,.2f}{values[1]:12,.2f}{ratio:12.1f}")
    print_result("in all, means", many.steady.in_all.mean() / few.steady.in_all.mean(), 12)


def _ticks_of(kind: str, audit: list[list[Any]]) -> dict[tuple[int, int], list[int]]:
    ticks = defaultdict(list)
    for what, guard, target, tick in audit:
        if what == kind:
            ticks[guard, target].append(tick)
    return ticks


def _detection_times(
    starts: dict[tuple[int, int], list[int]], noticed: dict[tuple[int, int], list[int]]
) -> dict[tuple[int, int, int], int]:
    """Ticks from each coming into view to the first notice, if that comes before the next."""
    times = {}
    for pair, ticks in starts.items():
        for start, end in zip(ticks, [*ticks[1:], math.inf], strict=True):
            first = next((tick for tick in noticed.get(pair, ()) if start < tick < end), None)
            if first is not None:
                times[(*pair, start)] = first - start
    return times
