"""Answers one request of a `DaisyTurnPlayer`. It runs in a worker, which Godot kills to cancel."""

import inspect
import random
import sys
import time
from typing import Any

from daisy.decision.origins import DefinitionError, Origin
from daisy.kits.turns import Choice, Game, alpha_beta, monte_carlo
from daisy.kits.turns.game import opening_moves, try_rules
from daisy.scripting import error_reports
from daisy.scripting.file_contents import from_message
from daisy.scripting.library import Library, classes_in
from daisy.scripting.values import Decoder, encode, plain

# By strength, from 1.
DEPTHS = (1, 2, 4, 6, sys.maxsize)
SIMULATIONS = (20, 100, 800, 5000, sys.maxsize)
BLUNDERS = (0.3, 0.1, 0, 0, 0)
"""The share of moves that are made at random."""


def answer(library: Library, request: dict[str, Any]) -> dict[str, Any]:
    path = request["path"]
    try:
        library.add(path, from_message(request["content"]))
        game = _game_in(library, path)
        data = Decoder(None)(request["state"])  # type: ignore[arg-type]  # it holds no nodes
        choice = _search(game, game.read(data), request)
        return {**choice._asdict(), "move": encode(plain(choice.move, "A move"))}
    except error_reports.CAUGHT as error:
        problems = error_reports.problems_in(error, Origin(library.file_of(path)))
        return {"problem": "\n".join(map(library.say, problems))}


def _game_in(library: Library, path: str) -> Game:
    kinds = classes_in(library.module(path), Game)
    origin = Origin(library.file_of(path))
    if not kinds:
        raise DefinitionError("This file has no class based on daisy.kits.turns.Game.", origin)
    if inspect.isabstract(kinds[-1]):
        missing = ", ".join(sorted(vars(kinds[-1])["__abstractmethods__"]))
        raise DefinitionError(f"{kinds[-1].__name__} has to define {missing}.", origin)
    game: Game = kinds[-1]()
    return game


def _search(game: Game, state: Any, request: dict[str, Any]) -> Choice:
    deadline, level = time.monotonic() + request["seconds"], request["strength"] - 1
    chance = random.Random(request["seed"])
    try_rules(game, state)
    if chance.random() < BLUNDERS[level]:
        move = chance.choice(opening_moves(game, state))
        return Choice(move, 0, 0, "at this strength it makes some moves at random")

    def is_late() -> bool:
        return bool(time.monotonic() > deadline)

    if request["is_monte_carlo"]:
        return monte_carlo(game, state, SIMULATIONS[level], is_late, request["seed"])
    try:
        hash(game.key(state))
    except TypeError:
        raise TypeError("A state cannot be hashed. Define key(state), or use tuples.") from None
    return alpha_beta(game, state, DEPTHS[level], is_late)
