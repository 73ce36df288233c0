"""The stand-in's hit points."""

from collections.abc import Iterable
from typing import Any

from daisy.protocol.enums import Condition, Relation
from daisy.testing.flat.checks import check_number
from daisy.testing.flat.nodes import FlatNode, FlatTarget
from daisy.testing.flat.npc import FlatNPC, check_damage

_LIMITS: dict[str, tuple[float, ...]] = {
    "max_points": (0.001,),
    "revive_radius": (0,),
    "revive_time": (0,),
    "revive_share": (0.001, 1),
    "points": (-1e30,),
}


class FlatHealth(FlatNode):
    """Stands in for a `DaisyHealth`, which keeps a character's hit points. `FlatWorld.add_health`
    makes one."""

    _SIGNALS = frozenset(("damaged", "downed", "died", "revived"))

    max_points = 100.0
    invulnerable = False
    can_be_downed = False
    revive_radius = 1.8
    revive_time = 2.0
    revive_share = 0.5

    def __init__(self, character: FlatNPC | FlatTarget) -> None:
        super().__init__(character._outbox, f"The health of {character.name}", None)
        self._character = character
        self._share = 1.0
        self._is_downed = False
        self._helped_for = 0.0  # seconds

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _LIMITS:
            check_number(f"{name} of {self._character}", value, *_LIMITS[name])
        super().__setattr__(name, value)

    @property
    def points(self) -> float:
        """The hit points that are left. Once they are 0, only `revive` raises them."""
        return self._share * self.max_points

    @points.setter
    def points(self, value: float) -> None:
        if self._share > 0:
            self._set_share(min(max(value / self.max_points, 0.0), 1.0))

    @property
    def is_downed(self) -> bool:
        return self._is_downed

    def take_damage(
        self, amount: float, source: FlatNode | None = None, lethal: bool = True
    ) -> None:
        """Takes that many hit points, and tells an NPC that `source` has hurt it. If `lethal` is
        false, a hundredth of `max_points` is left."""
        check_damage(self._character, amount, source)
        if self._share == 0:
            return
        if isinstance(self._character, FlatNPC):
            self._character.perceive_damage(amount, source)
        lost = min(amount, self.points - (0 if lethal else self.max_points / 100))
        if lost > 0 and not self.invulnerable:
            self._emit("damaged", (lost, source))
            self.points = 0 if lost >= self.points - 1e-6 else self.points - lost

    def revive(self) -> None:
        """Revives the character. A downed one gets `revive_share` of its hit points, and a dead one
        all of them."""
        if self._share == 0:
            self._set_share(self.revive_share if self._is_downed else 1.0)
            self._is_downed = False
            if isinstance(self._character, FlatNPC):
                self._character.revive()
            else:
                self._character.is_dead = False
            self._emit("revived")

    def _set_share(self, share: float) -> None:
        character = self._character
        self._share = character.apparent_health = share
        if share == 0:
            self._is_downed, self._helped_for = self.can_be_downed, 0.0
            if isinstance(character, FlatTarget):
                character.is_dead = True
            elif self._is_downed:
                character.knock_out()
            else:
                character.die()
            self._emit("downed" if self._is_downed else "died")

    def _await_help(self, everybody: Iterable[FlatNode], seconds: float) -> None:
        """Runs on each tick while the character is downed. An allied target can revive it."""
        character = self._character
        if isinstance(character, FlatNPC) and character.is_dead:
            self._is_downed = False
            return
        is_helped = self.revive_radius > 0 and any(
            isinstance(other, FlatTarget)
            and other._condition == Condition.AWAKE
            and other.position.distance_to(character.position) <= self.revive_radius
            and self._outbox.relation(other.faction, character.faction) == Relation.ALLIED
            for other in everybody
        )
        self._helped_for = self._helped_for + seconds if is_helped else 0.0
        if is_helped and self._helped_for >= self.revive_time:
            self.revive()
