"""Commanders that work with no code. They decide through the public API, as examples should."""

from daisy.roles.companion import Companion
from daisy.roles.creature import Creature
from daisy.roles.guard import Guard
from daisy.roles.soldier import Soldier
from daisy.roles.strategist import Strategist
from daisy.roles.villager import Villager
from daisy.roles.wildlife import Wildlife

__all__ = ["Companion", "Creature", "Guard", "Soldier", "Strategist", "Villager", "Wildlife"]
