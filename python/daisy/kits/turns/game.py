"""What a game tells a search, and what a search gives back."""

import random
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from numbers import Real
from typing import Any, NamedTuple

TRIAL = 30
"""Moves for which `try_rules` plays."""


class Game(ABC):
    """The rules of a turn-based game of two players. Write a subclass, and give its file to a
    `DaisyTurnPlayer`.

    Define `player`, `moves`, `play` and `result`. A state is any value that describes a position of
    the game. A search calls these methods thousands of times, so keep them quick, and never change
    the state that one is given.
    """

    @abstractmethod
    def player(self, state: Any) -> int:
        """Returns who is to move in the state: 0 or 1. A player may move twice in a row."""

    @abstractmethod
    def moves(self, state: Any) -> Sequence[Any]:
        """Returns the legal moves: at least one, while the state has no result. Alpha-beta is
        fastest with good moves first."""

    @abstractmethod
    def play(self, state: Any, move: Any) -> Any:
        """Returns the state that follows the move, as a new value."""

    @abstractmethod
    def result(self, state: Any) -> float | None:
        """Returns None while the game goes on. At its end, returns 1 if player 0 has won, -1 if
        player 1 has, and 0 for a draw."""

    def evaluate(self, state: Any) -> float:
        """Returns a guess at the `result` of an unfinished game, from -1 to 1. Only alpha-beta uses
        it. The default is 0."""
        return 0

    def key(self, state: Any) -> Hashable:
        """Returns a hashable value that is equal for equal states. The default is the state itself,
        so override this if yours are not hashable."""
        found: Hashable = state
        return found

    def read(self, data: Any) -> Any:
        """Returns the state for the `data` that Godot has sent. By default, lists become tuples."""
        return tuple(map(self.read, data)) if isinstance(data, list) else data


class Choice(NamedTuple):
    """The move that a search has chosen. Game code gets the same as a `DaisyMove`."""

    move: Any
    """The move to play, which is one of those that `Game.moves` gave."""
    value: float
    """How good the move is for the player who makes it, from -1 for a loss to 1 for a win."""
    effort: int
    """The number of moves that alpha-beta looked ahead, or of the games that Monte Carlo
    simulated."""
    reason: str
    """Why the move was chosen, in a few words for people to read."""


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
