"""The default benchmark: what a real-time game on default settings costs, beside stock guards."""

from dataclasses import dataclass, replace
from statistics import median
from typing import Any

from tools.bench_runs import Bench, print_result

FRAME_COST, HITCHES = "res://scenes/bench/frame_cost.tscn", "res://scenes/bench/hitches.tscn"
FRAME_COST_2D = "res://scenes/bench/2d/frame_cost.tscn"
OVER_BUDGET = "Daisy: a tick takes"
"""The frame budget's warning, which the larger loads earn."""

LONGEST_FRAME = 33
"""Milliseconds."""

Figures = dict[str, Any]


@dataclass(frozen=True)
class Load:
    """The fields but `targets` and `is_2d` are properties of the scene's root."""

    count: int
    stock_count: int
    has_bodies: bool
    targets: tuple[float, ...]  # the ratios to stock: on the main thread, and in all
    is_battle: bool = False
    has_camera: bool = True
    is_2d: bool = False

    def properties(self) -> dict[str, Any]:
        listed = {key: each for key, each in vars(self).items() if key not in ("targets", "is_2d")}
        blocks = 6 if self.count <= 100 or self.is_battle else 8 if self.count <= 200 else 16
        return {**listed, "Town:blocks": blocks}


LOADS = {
    "battle": Load(50, 100, True, (0.75, 2), is_battle=True),
    "large_battle": Load(200, 100, True, (), is_battle=True),
    "twenty_bodies": Load(20, 20, True, (0.5, 0.8)),
    "hundred_bodies": Load(100, 100, True, (0.25, 0.5)),
    "thousand_bodies": Load(1000, 1000, True, (0.06, 0.12)),
    "thousand_plain": Load(1000, 1000, False, (0.3, 0.6)),
    "thousand_unviewed": Load(1000, 1000, False, (1, 1.5), has_camera=False),
    "ten_thousand_plain": Load(10_000, 1000, False, (0.6, 1.5)),
}
LOADS_2D = {
    "bodies_2d": Load(200, 200, True, (0.75,), is_2d=True),
    "unviewed_2d": Load(200, 200, True, (), has_camera=False, is_2d=True),
}


def compare(bench: Bench, names: list[str], count: int, ticks: int, rounds: int) -> None:
    """A `count` above 0 replaces each load's own, and its targets are then left out."""
    loads = {name: (LOADS | LOADS_2D)[name] for name in names}
    if count:
        smaller = {"count": count, "stock_count": count, "targets": ()}
        loads = {name: replace(load, **smaller) for name, load in loads.items()}  # type: ignore[arg-type]
    runs: dict[str, list[Figures]] = {name: [] for name in loads}
    for number in range(rounds):  # in turns, so that a machine whose speed drifts treats all alike
        for name, load in loads.items():
            print(f"Round {number + 1} of {rounds}: {name}", flush=True)
            scene = FRAME_COST_2D if load.is_2d else FRAME_COST
            runs[name].append(_play(bench, scene, ticks=ticks, **load.properties()))
    for name, load in loads.items():
        _print_load(name, load, runs[name])
    if {"battle", "large_battle"} <= runs.keys() and not count:
        print("\nFrom 50 against 50 to 200 against 200, each over the stock guards of its run")
        for label, cost in (("main thread", "main"), ("in all", "in_all")):
            small, large = (
                median(_ratios(runs[each], cost)) for each in ("battle", "large_battle")
            )
            print_result(f"growth, {label}", large / small, 5)


def measure_hitches(bench: Bench, count: int) -> None:
    """Guards with a Commander each, and then soldiers: a fifth as many, and a fiftieth."""
    figures = _play(bench, HITCHES, count=count, has_bodies=False)
    print(
        f"\n{count:,} guards with a Commander each, of which {figures['busy']:,} patrol in the end"
    )
    for step, label in (("role", "giving them a role"), ("save", "saving"), ("load", "loading")):
        seconds, longest = figures[step]
        print_result(f"{label}: longest frame, ms", longest, LONGEST_FRAME)
        if step != "role":
            print_result("  seconds until it is done", seconds)
    sides = max(count // 100, 1), max(count // 10, 1)
    town = {"Town:blocks": 6, "is_battle": True}
    few, many = (_play(bench, HITCHES, count=each, **town) for each in sides)
    print(f"\nA save of {2 * sides[0]} soldiers in a fight, and one of {2 * sides[1]}")
    for label, figures in (("few", few), ("many", many)):
        print_result(f"{label}: KB", figures["bytes"] / 1e3)
        print_result(f"{label}: seconds", figures["save"][0])
    print_result("growth in size", many["bytes"] / few["bytes"], sides[1] / sides[0])


def _play(bench: Bench, scene: str, **properties: Any) -> Figures:
    return bench.play(scene, real_time=True, allow=[OVER_BUDGET], properties=properties)


def _ratios(runs: list[Figures], cost: str) -> list[float]:
    return [run["daisy"][cost] / max(run["stock"][cost], 1e-3) for run in runs]


def _print_load(name: str, load: Load, runs: list[Figures]) -> None:
    def usual(side: str, figure: str) -> float:
        return float(median(run[side][figure] for run in runs))

    clock = "processor time" if runs[0]["processor_time"] else "time on the wall clock"
    print(f"\n{name}, against {load.stock_count:,} stock guards, in {clock}")
    print(f"  {'':14}{'stock, ms':>10}{'Daisy, ms':>10}{'ratio':>8}{'least':>8}{'most':>8}")
    for at, (label, cost) in enumerate((("main thread", "main"), ("in all", "in_all"))):
        ratios = _ratios(runs, cost)
        line = f"  {label:14}{usual('stock', cost):10.2f}{usual('daisy', cost):10.2f}"
        line += f"{median(ratios):8.2f}{min(ratios):8.2f}{max(ratios):8.2f}"
        if at < len(load.targets):
            verdict = "met" if median(ratios) <= load.targets[at] else "MISSED"
            line += f"  target {load.targets[at]:g}: {verdict}"
        print(line)
    print(f"  {'mean m/s':14}{usual('stock', 'speed'):10.2f}{usual('daisy', 'speed'):10.2f}")
    if load.is_battle:
        print(f"  {'hits a second':14}{'':10}{usual('daisy', 'hits'):10.1f}")
    print(f"  in view within 40 m, without avoidance: {max(run['demoted'] for run in runs)}")
    parts = (f"{part} {usual('parts', part):.2f}" for part in runs[0]["parts"])
    print("  Daisy's own tick, ms: " + ", ".join(parts))
