"""Runs Python scripts and behaviours on the game's NPCs: knowledge comes in, and orders go out."""
