"""Kits for towns, strategy, racing and turn-based games. None runs until a game uses it."""
