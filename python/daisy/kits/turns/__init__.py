"""Searches for turn-based games of two players, where one's gain is the other's loss."""

from daisy.kits.turns.alpha_beta import alpha_beta
from daisy.kits.turns.game import Choice, Game
from daisy.kits.turns.monte_carlo import monte_carlo

__all__ = ["Choice", "Game", "alpha_beta", "monte_carlo"]
