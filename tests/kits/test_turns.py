import random
from functools import cache

import pytest

from daisy.kits.turns import Game, alpha_beta, monte_carlo
from daisy.kits.turns.alpha_beta import GUESS
from scenes.kits.connect_four import ConnectFour
from tools.bench_kits import flat_rollouts

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class TicTacToe(Game):
    def player(self, state):
        return 1 - state.count(".") % 2

    def moves(self, state):
        return [index for index, mark in enumerate(state) if mark == "."]

    def play(self, state, move):
        return state[:move] + "xo"[self.player(state)] + state[move + 1 :]

    def result(self, state):
        rows = {state[a] + state[b] + state[c] for a, b, c in ROWS}
        return 1 if "xxx" in rows else -1 if "ooo" in rows else None if "." in state else 0


class RandomGame(Game):
    """Its states are reached in many ways and at many depths, and a player may move twice."""

    def __init__(self, seed):
        draw = random.Random(seed)
        self.turns = [draw.randrange(2) for _ in range(60)]
        self.guesses = [draw.uniform(-1, 1) for _ in range(60)]
        ends = [state > 50 or (state > 8 and draw.random() < 0.1) for state in range(60)]
        self.results = [draw.choice([-1, 0, 0, 0.5, 1]) if end else None for end in ends]
        self.steps = [draw.sample(range(1, 9), draw.randint(1, 4)) for _ in range(60)]

    def player(self, state):
        return self.turns[state]

    def moves(self, state):
        return self.steps[state]

    def play(self, state, move):
        return state + move

    def result(self, state):
        return self.results[state]

    def evaluate(self, state):
        return self.guesses[state]


@cache
def minimax(game, state, depth):
    if game.result(state) is not None:
        return game.result(state)
    if depth == 0:
        return GUESS * game.evaluate(state)
    values = [minimax(game, game.play(state, move), depth - 1) for move in game.moves(state)]
    return min(values) if game.player(state) else max(values)


@pytest.mark.parametrize("depth", [1, 2, 3, 5, 8, 60])
def test_alpha_beta_agrees_with_minimax(depth):
    for game in map(RandomGame, range(300)):
        choice, sign = alpha_beta(game, 0, depth), 1 - 2 * game.player(0)
        assert sign * choice.value == minimax(game, 0, choice.effort)
        assert sign * choice.value == minimax(game, game.play(0, choice.move), choice.effort - 1)
        if choice.effort < depth:  # it stopped early, so more depth must not matter
            assert sign * choice.value == minimax(game, 0, 60)


def test_what_tree_search_calls_certain_is_so():
    choices = {
        game: monte_carlo(game, 35, 300)
        for game in map(RandomGame, range(300))
        if game.result(35) is None
    }
    certain = {game: choice for game, choice in choices.items() if choice.effort < 300}
    assert len(certain) > 100
    for game, choice in certain.items():
        value = choice.value * (1 - 2 * game.player(35))
        assert value == minimax(game, 35, 60) == minimax(game, game.play(35, choice.move), 60)


@pytest.mark.parametrize("seat", [0, 1])
def test_alpha_beta_never_loses_at_tic_tac_toe(seat):
    game = TicTacToe()

    @cache
    def results(state):
        if game.result(state) is not None:
            return {game.result(state) * (1 - 2 * seat)}
        moves = [alpha_beta(game, state).move] if game.player(state) == seat else game.moves(state)
        return set().union(*(results(game.play(state, move)) for move in moves))

    assert results("." * 9) == {0, 1}


def test_the_table_saves_work():
    class Counted(ConnectFour):
        plays = 0

        def play(self, state, move):
            self.plays += 1
            return super().play(state, move)

    with_table, without = Counted(), Counted()
    without.key = lambda _state: object()
    values = {alpha_beta(game, (0, 0, 0), 6).value for game in (with_table, without)}
    assert len(values) == 1 and with_table.plays < 0.8 * without.plays


@pytest.mark.parametrize("search", [alpha_beta, monte_carlo])
def test_a_search_wins_blocks_and_stops_when_late(search):
    game, effort = ConnectFour(), 4 if search is alpha_beta else 600
    assert search(game, game.read([0, 6, 0, 6, 0, 5]), effort).move == 0
    assert search(game, game.read([0, 6, 0, 6, 0]), effort).move == 0
    hurried = search(game, game.read([]), is_late=lambda: True)
    assert hurried.move in range(7) and 1 <= hurried.effort <= 2
    with pytest.raises(ValueError, match="The game is over"):
        search(game, game.read([0, 6, 0, 6, 0, 6, 0]))


def test_tree_search_beats_flat_rollouts():
    """Minimax judges each move here. The benchmark has the two play Connect Four."""
    games = [game for game in map(RandomGame, range(300)) if game.result(20) is None]

    def mistakes(choose):
        after = {game: game.play(20, choose(game)) for game in games}
        return sum(minimax(game, after[game], 60) != minimax(game, 20, 60) for game in games)

    by_tree = mistakes(lambda game: monte_carlo(game, 20, 400).move)
    by_rollouts = mistakes(lambda game: flat_rollouts(game, 20, 400, random.Random(0)))
    assert by_tree < by_rollouts / 2
