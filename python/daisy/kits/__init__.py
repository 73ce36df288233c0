"""Kits for towns, strategy and turn-based games. Each is imported only by a game that uses it."""
