"""Fights: what difficulty does to a scripted player, and a battle for real and by statistics."""

from typing import Any

import numpy as np

from tools.bench_runs import Bench, Costs, print_result

ARENA, BATTLE = "res://scenes/combat/arena.tscn", "res://scenes/combat/battle.tscn"
LEVELS = ("easy", "normal", "hard")
RATIOS = (1, 0.9, 0.7)
"""Blues for each red."""

Figures = dict[str, Any]


def compare_difficulties(bench: Bench, seeds: int) -> None:
    print(f"\nThe arena, with a scripted player, over {seeds} seeds")
    print(f"  {'':10}{'damage':>9}{'± error':>9}{'least':>8}{'most':>8}{'deaths':>8}{'attacks':>9}")
    everything = []
    for level in LEVELS:
        runs = bench.play_seeds(ARENA, seeds, level=level)
        damage = np.array([run["damage"] for run in runs])
        error = damage.std() / max(seeds - 1, 1) ** 0.5
        spread = f"{damage.mean():9.0f}{error:9.0f}{damage.min():8.0f}{damage.max():8.0f}"
        print(f"  {level:10}{spread}{_mean(runs, 'deaths'):8.1f}{_mean(runs, 'attacks'):9.0f}")
        everything += runs
    _print_fairness(everything)


def compare_battles(bench: Bench, count: int, seeds: int) -> None:
    print(f"\nA battle of {count} against {count}")
    print(f"  {'ms per tick':14}{'main':>8}{'Python':>8}{'worker':>8}{'p99 main':>10}{'hits':>8}")
    for name, is_far in (("for real", False), ("statistics", True)):
        run = bench.play(BATTLE, properties={"reds": count, "blues": count, "is_far": is_far})
        costs = Costs.from_samples(run["ticks"])
        means = "".join(f"{each.mean():8.2f}" for each in (costs.main, costs.python, costs.worker))
        print(f"  {name:14}{means}{np.percentile(costs.main, 99):10.2f}{run['hits']:8.0f}")
    print(f"  Over {seeds} seeds:{'red wins':>23}{'reds left':>11}{'blues left':>12}{'seconds':>9}")
    refereed = []
    for blues in dict.fromkeys(round(count * ratio) for ratio in RATIOS):
        for name, is_far in (("for real", False), ("statistics", True)):
            sides = {"reds": count, "blues": blues, "has_referee": not is_far}
            runs = bench.play_seeds(BATTLE, seeds, is_far=is_far, **sides)
            wins = sum(run["winner"] == "red" for run in runs)
            red, blue = (np.mean([r["left"].get(s, 0) for r in runs]) for s in ("red", "blue"))
            label = f"{count} to {blues}, {name}"
            print(f"  {label:28}{wins:9}{red:11.1f}{blue:12.1f}{_mean(runs, 'seconds'):9.0f}")
            refereed += [] if is_far else runs
    _print_fairness(refereed)


def _mean(runs: list[Figures], figure: str) -> float:
    return float(np.mean([run[figure] for run in runs]))


def _print_fairness(runs: list[Figures]) -> None:
    print_result("hits in all", sum(run["hits"] for run in runs))
    for figure in ("hits_without_wind_up", "attacks_without_knowledge"):
        print_result(figure.replace("_", " "), sum(run[figure] for run in runs), 0)
    print_result("longest idle in combat, s", max(run["longest_idle"] for run in runs), 5)
    for seed, run in enumerate(runs):
        for idler in run["idlers"]:
            print(f"    run {seed}: {idler}")
