"""Keeps the tutorial's test out of a game's own pytest run. Run it from its folder."""

collect_ignore = ["python_enemy"]
