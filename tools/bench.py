"""Runs Daisy beside the stock guard and prints the comparison.

See docs/internals/performance.md.
"""

import argparse
import platform
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from tools import (
    bench_combat,
    bench_editor,
    bench_export,
    bench_faults,
    bench_frames,
    bench_kits,
    bench_scale,
    bench_senses,
    bench_tools,
    bench_trees,
)
from tools.bench_runs import SAMPLE_TICKS, TICK_RATE, Bench, Side, pooled, print_result

TARGET_COUNT = 1000


@dataclass(frozen=True)
class Plan:
    title: str
    counts: tuple[int, ...]
    ticks: int
    rounds: int
    targets: tuple[
        float | None, ...
    ]  # at TARGET_COUNT, in the order in which the ratios are printed
    scene: dict[str, Any] = field(default_factory=dict)  # properties of its root
    side: str = "daisy"


PLANS = {
    "plain": Plan(
        "plain nodes with avoidance off",
        (100, 1000, 10000),
        1200,
        3,
        (1 / 4, 1 / 2, 1 / 2, 1 / 20, 2),
    ),
    "character": Plan(
        "CharacterBody3Ds with gravity and avoidance",
        (1000,),
        300,
        5,
        (1.1,),
        {"body": "character"},
    ),
    "commanders": Plan(
        "guards with a Commander each",
        (1000,),
        1200,
        3,
        (None, 1, 1),
        {"at_peace": True},
        "commanded",
    ),
}
DEFAULT_PARTS = ["frames", "hitches"]
STUDIES = [*PLANS, "budget", "factions", "trees", "faults", "scale", "tools", "arena", "battle"]
STUDIES += ["turns", "strategy", "editor", "seek", "export", "2d"]
PARTS = DEFAULT_PARTS + STUDIES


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
    samples = max(len(daisy.figures["ticks"]) // SAMPLE_TICKS, 1)
    print(f"  {'':24}{'stock':>18}{'Daisy':>18}")
    for label, read in (
        ("metres walked", lambda side: f"{side.figures['metres']:,.0f}"),
        ("trips ended, failed", lambda side: "{trips}, {failures}".format(**side.figures)),
        ("targets in view, mean", lambda side: f"{side.figures['in_view'] / samples:.1f}"),
        ("sightings", lambda side: side.figures["sightings"] or "-"),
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
        print_result(label, value, limit)


def main(godot: Path, project: Path, arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="run.py bench", description=__doc__)
    parser.add_argument(
        "--parts",
        choices=PARTS,
        nargs="+",
        default=DEFAULT_PARTS,
        help="frames and hitches are the default, and take 9 minutes. The rest are longer studies.",
    )
    parser.add_argument(
        "--all", action="store_const", const=PARTS, dest="parts", help="every part, in some hours"
    )
    loads = list(bench_frames.LOADS)
    parser.add_argument(
        "--loads", choices=loads, nargs="+", default=loads, help="of the part frames"
    )
    parser.add_argument("--counts", type=_positive, nargs="+", metavar="N", help="of NPCs")
    parser.add_argument("--ticks", type=_positive, help="how many to measure")
    parser.add_argument("--rounds", type=_positive, help="how often each side is run")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="for the part scale: a picture")
    options = parser.parse_args(arguments)
    print(f"{platform.platform()}, Python {platform.python_version()}, {godot}")
    bench = Bench(godot, project)
    for part in (part for part in options.parts if part in PLANS):
        plan = PLANS[part]
        for count in options.counts or plan.counts:
            # The sides take turns, so that a machine whose speed drifts treats both alike.
            runs = [
                bench.measure(options.ticks or plan.ticks, side=side, count=count, **plan.scene)
                for side in ("stock", plan.side) * (options.rounds or plan.rounds)
            ]
            print_comparison(plan, count, pooled(runs[::2]), pooled(runs[1::2]))
    counts = options.counts or [0]
    chosen = {"frames": options.loads, "2d": list(bench_frames.LOADS_2D)}
    if loads := [load for part in chosen if part in options.parts for load in chosen[part]]:
        ticks, rounds = options.ticks or 180, options.rounds or 3
        bench_frames.compare(bench, loads, counts[0], ticks, rounds)
    if "hitches" in options.parts:
        bench_frames.measure_hitches(bench, counts[0] or TARGET_COUNT)
    if "seek" in options.parts:
        bench_tools.measure_seeking(bench, counts[0] or 100, options.ticks or 30 * 60 * TICK_RATE)
    if "budget" in options.parts:
        bench_senses.compare_budgets(bench, counts[0] or TARGET_COUNT, options.ticks or 1200)
    if "factions" in options.parts:
        bench_senses.compare_crowds(
            bench, counts[0] or 500, options.ticks or 600, options.rounds or 2
        )
    if "trees" in options.parts:
        bench_trees.compare(counts[0] or TARGET_COUNT, options.rounds or 5)
    if "faults" in options.parts:
        bench_faults.measure(bench, counts[0] or TARGET_COUNT, options.ticks or 1200)
    if "scale" in options.parts:
        count, ticks = counts[0] or 10_000, options.ticks or 1200
        bench_scale.compare(bench, count, ticks, options.rounds or 2, options.plot)
    if "tools" in options.parts:
        count, ticks = counts[0] or TARGET_COUNT, options.ticks or 1200
        bench_tools.compare(bench, count, ticks, options.rounds or 3)
    if "editor" in options.parts:
        bench_editor.measure(godot, counts[0] or 500, options.rounds or 5)
    if "export" in options.parts:
        bench_export.measure(godot, project, options.rounds or 5)
    if "arena" in options.parts:
        bench_combat.compare_difficulties(bench, options.rounds or 30)
    if "battle" in options.parts:
        bench_combat.compare_battles(bench, counts[0] or 50, options.rounds or 6)
    if "turns" in options.parts:
        count, ticks = counts[0] or TARGET_COUNT, options.ticks or 1200
        bench_kits.compare_frames(bench, count, ticks, options.rounds or 3)
        bench_kits.compare_searches(bench_kits.SIMULATIONS, options.rounds or 40)
    if "strategy" in options.parts:
        bench_kits.compare_strategists(bench, options.rounds or 8)
    return 0


def _positive(text: str) -> int:
    if not text.isdigit() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number from 1 up")
    return int(text)
