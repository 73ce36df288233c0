"""Doors. Paths lead through every door, and a route ends before the first that is shut.

There the NPC tries it. If it does not open, the NPC remembers that and looks for a way round.
"""
