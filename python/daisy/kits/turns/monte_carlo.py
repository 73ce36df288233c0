"""Monte Carlo tree search with UCB1. Results that are certain are passed up the tree as such."""

import math
import random
from collections.abc import Callable
from typing import Any

from daisy.kits.turns.game import Choice, Game, legal_moves, opening_moves, verdict

EXPLORATION = 1.0
"""For results from 0 to 1."""

LONGEST_ROLLOUT = 1000
"""Moves after which a random game is judged by `evaluate`."""

MOST_SIMULATIONS = 1_000_000


class _Node:
    __slots__ = ("children", "move", "mover", "result", "state", "untried", "visits", "wins")

    def __init__(self, game: Game, state: Any, move: Any, mover: int) -> None:
        self.state, self.move, self.mover = state, move, mover
        self.result = game.result(state)  # or what best play is known to lead to
        self.untried = legal_moves(game, state) if self.result is None else []
        self.children: list[_Node] = []
        self.visits, self.wins = 0, 0.0  # of the player who made the move

    @property
    def worth(self) -> float:
        """`result` for the player who made the move, or 0 if there is none."""
        return (self.result or 0) * (1 - 2 * self.mover)


def monte_carlo(
    game: Game,
    state: Any,
    simulations: int = MOST_SIMULATIONS,
    is_late: Callable[[], bool] = bool,
    seed: int = 0,
) -> Choice:
    """Chooses a move by Monte Carlo tree search, which needs no `Game.evaluate`.

    It plays up to `simulations` random games, until the result is certain or the function `is_late`
    returns true, which by default it never does. It takes a certain win, or else the move that it
    tried most of those that do not certainly lose. The same `seed` gives the same random games.
    """
    opening_moves(game, state)
    root, chance = _Node(game, state, None, 0), random.Random(seed)
    while root.visits < min(max(simulations, 1), MOST_SIMULATIONS):
        path = _descend(game, root, chance)
        leaf = path[-1]
        result = rollout(game, leaf.state, chance) if leaf.result is None else leaf.result
        share = (result + 1) / 2
        for node in path:
            node.visits += 1
            node.wins += 1 - share if node.mover else share
        if leaf.result is not None:
            _settle(path)
        if root.result is not None or is_late():
            break
    return _choose(root)


def _settle(path: list[_Node]) -> None:
    for node in reversed(path[:-1]):
        known = [each.worth for each in node.children if each.result is not None]
        if not known or (max(known) < 1 and (node.untried or len(known) < len(node.children))):
            return
        node.result = -max(known) if node.children[0].mover else max(known)


def _choose(root: _Node) -> Choice:
    if root.result is not None:
        settled = (each for each in root.children if each.result is not None)
        best = max(settled, key=lambda node: (node.worth, node.visits))
        return Choice(best.move, best.worth, root.visits, verdict(best.worth))
    best, *others = sorted(root.children, key=lambda node: (node.worth == -1, -node.visits))
    reason = f"it won {best.wins / best.visits:.0%} of its {best.visits:,} simulations"
    if others:
        reason += f", against {others[0].wins / others[0].visits:.0%} for {others[0].move!r}"
    return Choice(best.move, 2 * best.wins / best.visits - 1, root.visits, reason)


def rollout(game: Game, state: Any, chance: random.Random) -> float:
    """The result of one game of random moves."""
    result_of, play, moves_of, draw = game.result, game.play, game.moves, chance.random
    for _ in range(LONGEST_ROLLOUT):
        if (result := result_of(state)) is not None:
            return result
        moves = moves_of(state) or legal_moves(game, state)
        state = play(state, moves[int(draw() * len(moves))])
    return min(max(game.evaluate(state), -1), 1)


def _descend(game: Game, root: _Node, chance: random.Random) -> list[_Node]:
    """The path to a new leaf, or to one whose result is certain."""
    node, path = root, [root]
    while node.result is None and not node.untried:
        reach = EXPLORATION * math.sqrt(math.log(node.visits))
        hopeful = [each for each in node.children if each.result is None or each.worth > -1]
        scores = [each.wins / each.visits + reach / each.visits**0.5 for each in hopeful]
        node = hopeful[scores.index(max(scores))]
        path.append(node)
    if node.result is None:
        move = node.untried.pop(chance.randrange(len(node.untried)))
        path.append(_Node(game, game.play(node.state, move), move, game.player(node.state)))
        node.children.append(path[-1])
    return path
