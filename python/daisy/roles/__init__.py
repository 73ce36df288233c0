"""Commanders that work with no code. They use the public API alone, so each is also an example."""

from daisy.roles.companion import Companion
from daisy.roles.guard import Guard
from daisy.roles.soldier import Soldier
from daisy.roles.strategist import Strategist
from daisy.roles.villager import Villager
from daisy.roles.wildlife import Wildlife

__all__ = ["Companion", "Guard", "Soldier", "Strategist", "Villager", "Wildlife"]
