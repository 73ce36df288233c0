"""Warnings from the built-in roles. A mistake in a role's set-up is reported, and play goes on."""

from daisy.protocol.messages import ToAddon
from daisy.scripting.scripts import Script


def warn(script: Script, message: str) -> None:
    """Has Godot print a message, at most three times. It should name the cause and the fix."""
    script._script_host.outbox.write(ToAddon.WARNING, script._script_state, message)
