"""The stand-in's view of one villager's personality, needs and friends."""

from collections.abc import Callable
from typing import Any

from daisy.decision.origins import suggest
from daisy.kits.needs import NEEDS
from daisy.testing.flat.nodes import FlatNode
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.settings import Settings

_DEFAULTS = {
    "trade": "",
    "schedule_shift": 0.0,
    **{f"{need}_rate": 1.0 for need in NEEDS},
    "friends": (),
}


class FlatVillager(Settings):
    """Stands in for a `DaisyVillager`, and has the same settings as attributes.
    `FlatWorld.add_villager` makes one."""

    def __init__(self, npc: FlatNPC, read_clock: Callable[[], float]) -> None:
        super().__init__("villager", _DEFAULTS, self._publish)
        vars(self).update(_npc=npc, _read_clock=read_clock)
        self._publish()

    def get_need(self, need: str) -> float:
        """Returns how pressing the need "hunger", "rest" or "company" is, from 0 to 1."""
        if need not in NEEDS:
            raise ValueError(f"There is no need '{need}'. {suggest(need, NEEDS)}")
        return min(self._levels().get(need, 0.0), 1.0)

    def set_need(self, need: str, level: float) -> None:
        """Sets how pressing a need is, from 0 to 1. Let the world advance first: the role begins
        two ticks after the NPC is added."""
        self.get_need(need)
        needs = self._npc.blackboard.get("needs")
        if not (needs and 0 <= level <= 1):
            raise ValueError(
                f"The {need} of {self._npc} cannot be set to {level}. "
                "Give a level from 0 to 1, once its Commander's role has begun."
            )
        for each, value in (self._levels() | {need: float(level)}).items():
            needs[each][0] = value
        self._npc.blackboard["needs"] = needs | {"at": self._read_clock()}

    def get_friends(self) -> dict[FlatNode, float]:
        """Returns how close the villager is to each villager that it knows, from 0 to 1."""
        pairs = self._npc.blackboard.get("friends", ())
        return {each: closeness for each, closeness in pairs if each and not each.is_freed}

    def _levels(self) -> dict[str, float]:
        needs = self._npc.blackboard.get("needs")
        if not needs:
            return {}
        elapsed = max(self._read_clock() - needs["at"], 0)
        return {need: max(needs[need][0] + needs[need][1] * elapsed, 0.0) for need in NEEDS}

    def _publish(self) -> None:
        personality: dict[str, Any] = {need: getattr(self, f"{need}_rate") for need in NEEDS}
        personality |= {"trade": self.trade, "shift": self.schedule_shift}
        self._npc.blackboard["personality"] = personality | {"friends": list(self.friends)}
