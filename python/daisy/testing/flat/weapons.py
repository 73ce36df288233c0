"""Weapons, and the ammunition and cooldown of each one that an NPC carries."""

from dataclasses import dataclass
from typing import Any

from daisy.decision.origins import suggest
from daisy.protocol.settings import defaults_of, settings_of
from daisy.protocol.weapon import WeaponNames, WeaponSettings, WeaponType
from daisy.testing.flat.nodes import FlatNode
from daisy.testing.flat.settings import Settings

NEARLY_READY = 1.0
"""Seconds of cooldown left at which a behaviour is told that a weapon is ready."""

# fmt: off
PRESETS: dict[str, dict[str, Any]] = {
    "rifle": {"damage": 8, "burst": 3, "burst_interval": 0.12, "cooldown": 0.8, "magazine": 18},
    "machine_gun": {
        "damage": 6, "max_range": 30, "wind_up": 0.9, "burst": 10, "burst_interval": 0.08,
        "cooldown": 1.2, "magazine": 50, "reload_time": 3, "accuracy": 0.7, "sway": 1.3,
    },
    "knife": {
        "type": WeaponType.MELEE, "damage": 20, "max_range": 1.8, "is_interruptible": True,
        "reaction_time": 0.5, "sound": "noise", "sound_radius": 5,
    },
    "grenade": {
        "type": WeaponType.THROWN, "damage": 60, "min_range": 6, "max_range": 22, "wind_up": 0.8,
        "is_interruptible": True, "cooldown": 8, "magazine": 2, "spare_ammo": 0,
        "sound": "explosion",
    },
    "claws": {
        "type": WeaponType.MELEE, "damage": 12, "max_range": 1.6, "wind_up": 0.35, "cooldown": 1.5,
        "is_interruptible": True, "reaction_time": 0, "sound": "noise", "sound_radius": 6,
    },
    "stomp": {
        "type": WeaponType.AREA, "damage": 45, "max_range": 2.5, "wind_up": 1, "cooldown": 6,
        "reaction_time": 0, "sound": "noise", "sound_radius": 15,
    },
}
"""How the weapons in `addons/daisy/weapons` differ from the defaults."""
# fmt: on

_TYPES = {each.name.lower(): each for each in WeaponType}


class FlatWeapon(Settings):
    """Stands in for a `DaisyWeapon`, and has the same settings as attributes. Put it in
    `FlatNPC.weapons`."""

    def __init__(self, preset: str = "", **settings: Any) -> None:
        """Makes a weapon, as in `FlatWeapon("rifle", damage=25)`.

        Args:
            preset: The addon's preset to start from: "rifle", "machine_gun", "knife" or "grenade".
                If it is empty, the defaults of a `DaisyWeapon` apply.
            settings: Settings of a `DaisyWeapon` by name. Its type is "melee", "ranged" or
                "thrown".
        """
        if preset and preset not in PRESETS:
            raise ValueError(f"There is no weapon '{preset}'. {suggest(preset, PRESETS)}")
        kinds = WeaponNames, WeaponSettings
        defaults = defaults_of(*kinds) | {"name": preset} | PRESETS.get(preset, {})
        super().__init__("weapon", defaults, self._tell_carriers, settings_of(*kinds))
        vars(self)["_carriers"] = set()
        for name, value in settings.items():
            setattr(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "type":
            if value not in (*_TYPES, *WeaponType):
                raise ValueError(f"A weapon's type is one of {', '.join(_TYPES)}, not {value!r}.")
            value = WeaponType(_TYPES.get(value, value))
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return str(self.name or self.type.name.lower())

    def _tell_carriers(self) -> None:
        for carrier in self._carriers:
            carrier._note_change()


@dataclass(eq=False)
class Arm:
    weapon: FlatWeapon
    slot: int
    loaded: int
    spare: int
    ready_at: float = 0.0

    @property
    def has_ammo(self) -> bool:
        return self.weapon.magazine == 0 or self.loaded > 0 or self.spare != 0

    @property
    def is_empty(self) -> bool:
        return bool(self.weapon.magazine > 0 and self.loaded <= 0)

    def is_called(self, which: str) -> bool:
        return which in ("", self.weapon.name, self.weapon.type.name.lower())

    def is_nearly_ready(self, now: float) -> bool:
        return self.ready_at - now <= NEARLY_READY

    def reload(self, now: float) -> None:
        magazine = self.weapon.magazine
        self.loaded = magazine if self.spare < 0 else min(magazine, self.spare)
        self.spare -= self.loaded if self.spare > 0 else 0
        self.ready_at = max(self.ready_at, now + self.weapon.reload_time)

    def describe(self, now: float) -> list[Any]:
        """The fields of the `Weapon` that scripts see."""
        weapon = self.weapon
        ranges = weapon.min_range, weapon.max_range, weapon.blast_radius
        state = self.has_ammo, self.is_nearly_ready(now)
        return [weapon.name, weapon.type.name.lower(), *ranges, *state]


def equip(carrier: FlatNode, old: list[Arm], weapons: Any) -> list[Arm]:
    """The weapons that the carrier had before keep their ammunition."""
    is_list = isinstance(weapons, list | tuple)
    if not (is_list and all(isinstance(each, str | FlatWeapon) and each for each in weapons)):
        raise TypeError(
            f'Weapons are a list such as ["rifle", FlatWeapon("knife")], not {weapons!r}. '
            "A single weapon needs the square brackets too."
        )
    kept, arms = {arm.weapon: arm for arm in old}, []
    for each in weapons:
        weapon = FlatWeapon(each) if isinstance(each, str) else each
        weapon._carriers.add(carrier)
        new = Arm(weapon, next(carrier._outbox.ids), weapon.magazine, weapon.spare_ammo)
        arms.append(kept.pop(weapon, new))
    return arms
