"""Declares the settings of the addon's resources, as fields of dataclasses.

A setting in a `Table` is a column of floats there, in which a flag is 1 or 0. The generator turns
each setting into an exported property, whose type is that of its default.
"""

import math
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from daisy.protocol.columns import floats


class Limits(NamedTuple):
    """The values that a setting accepts. It refuses others, and any that is not finite."""

    least: float = 0
    most: float = math.inf


ABOVE_ZERO = Limits(math.ulp(0))
FROM_ZERO = Limits()
SHARE = Limits(0, 1)


@dataclass(frozen=True)
class Setting:
    group: str
    default: Any
    tooltip: str
    slider: tuple[float, float, float] | None
    unit: str
    limits: Limits | None
    export: str
    before: str


def setting(
    group: str,
    default: bool | float | str,
    tooltip: str,
    slider: tuple[float, float, float] | None = None,
    unit: str = "",
    limits: Limits | None = None,
    *,
    export: str = "export",
    before: str = "",
    recorded: float | None = None,
) -> Any:
    """Declares a setting.

    `slider` is the inspector's least value, greatest value and step. Larger values can be typed if
    `limits` accepts them. A setting with a slider accepts numbers from 0 up, unless `limits` says
    otherwise. `export` is the GDScript annotation of a setting without a slider. The inspector
    lists a group in the order of declaration, but puts this setting `before` the one so named.
    A recording from before the setting existed replays with `recorded`, or else with the default.
    """
    limits = limits or (FROM_ZERO if slider else None)
    declared = Setting(group, default, tooltip, slider, unit, limits, export, before)
    lacking = default if recorded is None else recorded
    return field(metadata={**floats().metadata, "setting": declared, "default": lacking})


def settings_of(*kinds: type) -> dict[str, Setting]:
    return {each.name: each.metadata["setting"] for kind in kinds for each in fields(kind)}


def defaults_of(*kinds: type) -> dict[str, Any]:
    """Each setting's default by its name, as `Table.of` takes them."""
    return {name: each.default for name, each in settings_of(*kinds).items()}
