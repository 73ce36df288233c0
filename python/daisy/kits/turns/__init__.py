"""Searches that choose a move in a turn-based game of two players, where one's gain is the other's
loss.

A `DaisyTurnPlayer` runs them for you. Call them yourself to test the rules of a `Game`.
"""

from daisy.kits.turns.alpha_beta import alpha_beta
from daisy.kits.turns.game import Choice, Game
from daisy.kits.turns.monte_carlo import monte_carlo

__all__ = ["Choice", "Game", "alpha_beta", "monte_carlo"]
