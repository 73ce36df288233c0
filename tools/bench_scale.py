"""The part of the benchmark in which somebody watches: a city of NPCs, and a crowd."""

import math
from pathlib import Path
from typing import Any

import numpy as np

from tools.bench_runs import SAMPLE_TICKS, TICK_RATE, Bench, Side, pooled, print_result
from tools.bench_senses import PER_BLOCK

SQUAD = 10
TIERS = ("inspected", "high", "medium", "low", "minimal")


def compare(bench: Bench, count: int, ticks: int, rounds: int, plot: Path | None) -> None:
    """All other numbers follow from `count`: at 10,000 they are those of the targets."""
    tenth, third, few, many = (max(count // share, 1) for share in (10, 3, 20, 5))
    sides = {
        **{("stock", each): _stock(each) for each in (few, tenth, many)},
        **{("tiers", each): _commanded(each, True) for each in (tenth, third, count)},
        ("crowd", count * 10): {**_town(count), "crowd": count * 10, "has_viewer": True},
    }
    runs: dict[tuple[str, int], list[dict[str, Any]]] = {key: [] for key in sides}
    for _ in range(rounds):  # in turns, so that a machine whose speed drifts treats all alike
        for key, properties in sides.items():
            runs[key].append(bench.measure(ticks, **{"count": 0, **properties}))
    runs["stock", count] = [bench.measure(ticks, **_stock(count))]
    for each in (tenth, count):
        runs["full detail", each] = [bench.measure(ticks, **_commanded(each, False))]
    found = {key: pooled(each) for key, each in sorted(runs.items())}
    _print_table(found)
    limits = _median(found["stock", few].steady.main), _median(found["stock", many].steady.main)
    city, crowd = found["tiers", count], found["crowd", count * 10]

    print(f"\n{count:,} NPCs in squads of {SQUAD}, and a viewer")
    _print_costs(city, limits, (few, many))
    samples = max(ticks // SAMPLE_TICKS, 1)
    tiers = zip(TIERS, city.figures["tiers"], strict=True)
    print("  mean NPCs: " + ", ".join(f"{total / samples:,.0f} {tier}" for tier, total in tiers))
    full = found["full detail", count].figures["metres"]
    print_result("distance, off that of full detail", abs(city.figures["metres"] / full - 1), 0.1)

    print(f"\n{count * 10:,} members of a crowd, and a viewer")
    _print_costs(crowd, limits, (few, many))
    work = crowd.figures["crowd"]
    drawn, promoted = work["drawn"] / samples, work["promoted"] / samples
    print(f"  mean members: {drawn:,.0f} drawn, {promoted:,.1f} promoted")
    due = work["pace"] * samples * SAMPLE_TICKS / TICK_RATE
    print_result("distance of a sample, off its pace", abs(work["metres"] / due - 1), 0.1)

    print(f"\nFrom {tenth:,} NPCs to {count:,}")
    _print_growth(runs["tiers", tenth], runs["tiers", count], count)
    if plot:
        _draw(found, plot)


def _town(count: int) -> dict[str, Any]:
    """With room for about two and a half times as many to a building as elsewhere."""
    return {"Town:blocks": max(round(math.sqrt(count / PER_BLOCK / 2.5)), 4)}


def _stock(count: int) -> dict[str, Any]:
    return {**_town(count), "side": "stock", "count": count, "has_viewer": True}


def _commanded(count: int, has_viewer: bool) -> dict[str, Any]:
    roles = {"side": "commanded", "squad": SQUAD, "at_peace": True}
    return {**_town(count), **roles, "count": count, "has_viewer": has_viewer}


def _median(times: Any) -> float:
    return float(np.median(times))


def _spread(times: Any) -> str:
    return f"{_median(times):.2f} / {np.percentile(times, 99):.1f} / {times.max():.1f}"


def _print_table(found: dict[tuple[str, int], Side]) -> None:
    print("\nScale: ms per tick as median / p99 / worst")
    heads = f"{'main thread':>22}{'Python':>22}{'worker':>8}{'walked, m':>11}{'in view':>9}"
    print(f"  {'':20}{heads}{'sightings':>11}")
    for (kind, count), side in found.items():
        costs, figures = side.steady, side.figures
        in_view = figures["in_view"] / max(len(figures["ticks"]) // SAMPLE_TICKS, 1)
        print(
            f"  {kind:12}{count:8,}{_spread(costs.main):>22}{_spread(costs.python):>22}"
            f"{costs.worker.mean():8.2f}{figures['metres']:11,.0f}{in_view:9.1f}"
            f"{figures['sightings']:11,}"
        )


def _print_costs(side: Side, limits: tuple[float, float], counts: tuple[int, int]) -> None:
    costs = {"main thread": side.steady.main, "Python": side.steady.python}
    for (name, times), limit, count in zip(costs.items(), limits, counts, strict=True):
        usual = _median(times)
        print_result(f"{name} / {count:,} stock, medians", usual / limit, 1)
        if usual > 0:
            print_result("  p99 / median", float(np.percentile(times, 99)) / usual, 3)
            print_result("  worst / median", times.max() / usual, 6)
    parts = side.figures["parts"].items()
    print("  main thread, mean ms: " + ", ".join(f"{part} {ms:.2f}" for part, ms in parts))


def _print_growth(few: list[dict[str, Any]], many: list[dict[str, Any]], count: int) -> None:
    def typical(runs: list[dict[str, Any]], *names: str) -> float:
        return _median([sum(run[name] for name in names) for run in runs])

    small, large = (pooled(runs).steady.in_all.mean() for runs in (few, many))
    print_result(f"time in all, {small:.2f} to {large:.2f} ms", large / small, 12)
    for label, names, unit, size in (
        ("spawning", ["spawn_usec"], "ms", 1e3),
        ("Godot's memory", ["godot_bytes"], "MB", 1e6),
        ("server's memory", ["server_bytes"], "MB", 1e6),
    ):
        small, large = typical(few, *names) / size, typical(many, *names) / size
        if small > 0:
            print_result(f"{label}, {small:,.0f} to {large:,.0f} {unit}", large / small, 12)
    added = typical(many, "server_bytes") - typical(few, "server_bytes")
    print_result("server's KB for each further NPC", added / 1e3 / max(count - count // 10, 1), 10)


def _draw(found: dict[tuple[str, int], Side], path: Path) -> None:
    from matplotlib.figure import Figure  # it takes a second to import

    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.add_subplot(xscale="log", yscale="log", xlabel="NPCs, or members of a crowd")
    axes.set_ylabel("Milliseconds per tick, median")
    for kind, label, color in (
        ("stock", "Stock guards", "#777777"),
        ("full detail", "Daisy with no viewer", "#d9822b"),
        ("tiers", "Daisy with a viewer", "#2b6cb0"),
        ("crowd", "A DaisyCrowd", "#2f855a"),
    ):
        counts = [count for each, count in found if each == kind]
        costs = [found[kind, count].steady for count in counts]
        axes.plot(counts, [_median(each.main) for each in costs], "o-", color=color, label=label)
        if kind != "stock":
            python = [_median(each.python) for each in costs]
            axes.plot(counts, python, "o:", color=color, markerfacecolor="white")
    axes.plot([], [], "o:", color="black", markerfacecolor="white", label="Python, beside each")
    axes.axhline(2, color="#c53030", linewidth=0.8, label="A usual budget")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter("{x:g}")
    axes.grid(alpha=0.25, which="both")
    axes.legend(title="Main thread")
    figure.savefig(path, dpi=110)
