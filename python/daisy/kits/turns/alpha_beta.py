"""Alpha-beta with iterative deepening and a transposition table."""

import math
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from daisy.kits.turns.game import Choice, Game, legal_moves, opening_moves, verdict

DEEPEST = 200
MOST_ENTRIES = 1_000_000

GUESS = 0.99
"""Scales evaluations, so that a result always outweighs a guess."""


class _Entry(NamedTuple):
    """Bounds on a state's value for player 0."""

    depth: int
    is_certain: bool
    """No guess went into them, so they hold at any greater depth."""
    low: float
    high: float
    best: int


class _OutOfTimeError(Exception):
    pass


def alpha_beta(
    game: Game, state: Any, depth: int = DEEPEST, is_late: Callable[[], bool] = bool
) -> Choice:
    """Chooses a move by alpha-beta search, which suits a game with few moves and a good
    `Game.evaluate`.

    It looks one move farther at a time: up to `depth` moves, until the result is certain, or until
    the function `is_late` returns true, which by default it never does. It always finishes looking
    one move ahead.
    """
    moves, sign = opening_moves(game, state), 1 - 2 * game.player(state)
    search, choice = _Search(game), Choice(moves[0], 0, 0, "")
    for reach in range(1, min(max(depth, 1), DEEPEST) + 1):
        guesses = search.guesses
        try:
            value, best = search.visit(state, reach, -math.inf, math.inf)
        except _OutOfTimeError:
            break
        is_certain = search.guesses == guesses or abs(value) >= 1
        if reach > 1 and sign * value <= -1:  # every move loses; the last choice does so latest
            best = moves.index(choice.move)
        choice = _choice(moves[best], sign * value, reach, is_certain, search.nodes)
        search.is_late = is_late
        if is_certain:
            break
    return choice


def _choice(move: Any, value: float, depth: int, is_certain: bool, nodes: int) -> Choice:
    found = verdict(value) if is_certain else f"it scores {value:.2f}"
    return Choice(move, value, depth, f"{found}, looking {depth} ahead through {nodes:,} states")


class _Search:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.is_late: Callable[[], bool] = bool
        self.nodes = self.guesses = 0
        self._table: dict[Hashable, _Entry] = {}

    def visit(self, state: Any, depth: int, alpha: float, beta: float) -> tuple[float, int]:
        """The value for player 0, or a bound if that is outside the window, and the best move."""
        game = self.game
        self.nodes += 1
        if self.nodes % 64 == 0 and self.is_late():
            raise _OutOfTimeError
        if (result := game.result(state)) is not None:
            return result, 0
        if depth == 0:
            self.guesses += 1
            return GUESS * min(max(game.evaluate(state), -1), 1), 0
        key = game.key(state)
        entry = self._table.get(key)
        # One from a deeper search is no use: the value would then depend on the order of moves.
        if entry and (entry.depth == depth or (entry.is_certain and entry.depth < depth)):
            value = entry.low if entry.low >= beta else entry.high
            if entry.low == entry.high or entry.low >= beta or entry.high <= alpha:
                self.guesses += not entry.is_certain
                return value, entry.best
        guesses = self.guesses
        value, best = self._try_moves(state, depth, alpha, beta, entry.best if entry else 0)
        if len(self._table) >= MOST_ENTRIES:
            self._table.clear()
        bounds = value if value > alpha else -math.inf, value if value < beta else math.inf
        self._table[key] = _Entry(depth, self.guesses == guesses, *bounds, best)
        return value, best

    def _try_moves(
        self, state: Any, depth: int, alpha: float, beta: float, first: int
    ) -> tuple[float, int]:
        game = self.game
        moves, is_maximising = legal_moves(game, state), game.player(state) == 0
        value, best = -math.inf if is_maximising else math.inf, first
        for index in (first, *range(first), *range(first + 1, len(moves))):
            found = self.visit(game.play(state, moves[index]), depth - 1, alpha, beta)[0]
            if found > value if is_maximising else found < value:
                value, best = found, index
                alpha, beta = (
                    (max(alpha, value), beta) if is_maximising else (alpha, min(beta, value))
                )
                if alpha >= beta:
                    break
        return value, best
