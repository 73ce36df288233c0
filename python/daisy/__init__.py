"""NPC AI for Godot 4.

This module imports nothing, so that set-up code can run before numpy is installed.
"""

__version__ = "0.1.0"
