"""What a game tells a search, and what a search gives back."""

import random
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from numbers import Real
from typing import Any, NamedTuple

TRIAL = 30
"""Moves for which `try_rules` plays."""


class Game(ABC):
    """A state is anything that you like. No method may change the one that it is given."""

    @abstractmethod
    def player(self, state: Any) -> int:
        """Who is to move: 0 or 1. A player may move twice in a row."""

    @abstractmethod
    def moves(self, state: Any) -> Sequence[Any]:
        """At least one, while there is no result. Alpha-beta is fastest with good ones first."""

    @abstractmethod
    def play(self, state: Any, move: Any) -> Any:
        """The state that follows."""

    @abstractmethod
    def result(self, state: Any) -> float | None:
        """None while the game goes on. Then 1 if player 0 has won, -1 if it has lost, or 0."""

    def evaluate(self, state: Any) -> float:
        """For alpha-beta: a guess at the result, from -1 to 1."""
        return 0

    def key(self, state: Any) -> Hashable:
        """Equal for states that are the same. Override this if yours are not hashable."""
        found: Hashable = state
        return found

    def read(self, data: Any) -> Any:
        """The state for what Godot has sent. By default, lists become tuples."""
        return tuple(map(self.read, data)) if isinstance(data, list) else data


class Choice(NamedTuple):
    move: Any
    value: float
    """For the player who moves, from -1 to 1."""
    effort: int
    """Moves that alpha-beta looked ahead, or Monte Carlo's simulations."""
    reason: str


def legal_moves(game: Game, state: Any) -> list[Any]:
    moves = list(game.moves(state))
    if not moves:
        raise ValueError("A state has no moves and no result. Give it a result, or a move to pass.")
    return moves


def opening_moves(game: Game, state: Any) -> list[Any]:
    if game.result(state) is not None:
        raise ValueError("The game is over, so there is no move to choose.")
    if game.player(state) not in (0, 1):
        raise ValueError(f"player() has to return 0 or 1, not {game.player(state)!r}.")
    return legal_moves(game, state)


def try_rules(game: Game, state: Any) -> None:
    """Plays a few random moves, to name a mistake that a search would trip over or play on with."""
    chance = random.Random(0)
    for _ in range(TRIAL):
        result = game.result(state)
        if result is not None:
            if isinstance(result, bool) or not (isinstance(result, Real) and abs(result) <= 1):
                raise ValueError(f"result() has to return None, 1, -1 or 0, not {result!r}.")
            return
        state = game.play(state, chance.choice(opening_moves(game, state)))
        if state is None:
            raise ValueError("play() has to return the next state, not None.")


def verdict(result: float) -> str:
    """For a result that is certain, as the player who moves sees it."""
    words: dict[float, str] = {1: "it forces a win", 0: "it holds the draw", -1: "every move loses"}
    return words.get(result, f"it is sure of {result:.2f}")
