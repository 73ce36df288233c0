"""The kits: how well the searches and the strategist play, and what a search does to frames."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from daisy.kits.turns import Game, monte_carlo
from daisy.kits.turns.monte_carlo import rollout
from scenes.kits.connect_four import ConnectFour
from tools.bench_runs import Bench, pooled, print_result

SKIRMISH = "res://scenes/kits/skirmish.tscn"
OPPONENTS = ("rush", "turtle", "boom")
HANDICAP = 2.0
"""Each seed gives the opponent up to this many times the base income, or all would end alike."""
SIMULATIONS = 5000


def compare_frames(bench: Bench, count: int, ticks: int, rounds: int) -> None:
    print(f"\n{count:,} guards, while a turn player searches all the time")
    print(
        f"  {'ms per tick':14}{'median':>9}{'p99':>9}{'worst':>9}{'metres':>9}{'simulations':>13}"
    )
    runs = [bench.measure(ticks, count=count, searches=each) for each in (False, True) * rounds]
    quiet, busy = pooled(runs[::2]), pooled(runs[1::2])
    for name, side in (("no search", quiet), ("searching", busy)):
        times = "".join(f"{each:9.2f}" for each in np.percentile(side.steady.whole, [50, 99, 100]))
        simulations = sum(side.figures.get("searches", []))
        print(f"  {name:14}{times}{side.figures['metres']:9,.0f}{simulations:13,}")
    for label, share in (("medians", 50), ("p99", 99)):
        before, after = (np.percentile(each.steady.whole, share) for each in (quiet, busy))
        print_result(f"searching / no search, {label}", after / before, 1.1)


def compare_searches(simulations: int, games: int) -> None:
    print(f"\nConnect Four with {simulations:,} simulations a move, over {games} games")
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(partial(duel, simulations), range(games)))
    print("  tree search won {}, drew {} and lost {}".format(*map(results.count, (1, 0, -1))))


def duel(simulations: int, seed: int) -> float:
    """The result for tree search against flat rollouts. It begins if the seed is even."""
    game, chance, seat = ConnectFour(), random.Random(seed), seed % 2
    state = game.read([])
    while (result := game.result(state)) is None:
        if game.player(state) == seat:
            move = monte_carlo(game, state, simulations, seed=chance.getrandbits(32)).move
        else:
            move = flat_rollouts(game, state, simulations, chance)
        state = game.play(state, move)
    return result * (1 - 2 * seat)


def compare_strategists(bench: Bench, seeds: int) -> None:
    print(f"\nThe skirmish, over {seeds} seeds")
    print(f"  {'':28}{'wins':>6}{'by the keep':>13}{'keep lost':>11}{'seconds':>9}")
    for opponent in OPPONENTS:
        for style in ("adaptive", "balanced", *OPPONENTS):
            sides = {"West:fields/style": style, "East:fields/style": opponent}
            runs = bench.play_seeds(SKIRMISH, seeds, handicap=HANDICAP, **sides)
            wins = sum(run["winner"] == "West" for run in runs)
            decided = [run["winner"] for run in runs if run["has_keep_fallen"]]
            keeps = f"{decided.count('West'):13}{decided.count('East'):11}"
            seconds = np.mean([run["seconds"] for run in runs])
            print(f"  {f'{style} against {opponent}':28}{wins:6}{keeps}{seconds:9.0f}")


def flat_rollouts(game: Game, state: Any, simulations: int, chance: random.Random) -> Any:
    """Shares the simulations evenly between the moves, and takes the best mean."""
    moves, sign = game.moves(state), 1 - 2 * game.player(state)

    def worth(move: Any) -> float:
        after = game.play(state, move)
        return sign * sum(
            rollout(game, after, chance) for _ in range(-(-simulations // len(moves)))
        )

    return max(moves, key=worth)
