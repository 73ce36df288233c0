"""Commanders that work with no code. They use the public API alone, so each is also an example."""

from daisy.roles.guard import Guard
from daisy.roles.wildlife import Wildlife

__all__ = ["Guard", "Wildlife"]
