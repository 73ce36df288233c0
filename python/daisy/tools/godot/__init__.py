"""Finding, installing and running Godot, and preparing its projects. Standard library only."""


class SetupError(Exception):
    """Something that the user can put right. The message names the cause and the fix."""
