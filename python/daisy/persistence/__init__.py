"""Saves and checkpoints. Both are parts that describe NPCs by who they are, and not by row."""
