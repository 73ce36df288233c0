"""Checks the public classes' enums, which are written by hand for their help pages."""

import re
from enum import IntEnum
from pathlib import Path

from daisy.protocol import enums
from daisy.protocol.weapon import WeaponType
from daisy.tools.generator.gdscript import keys_of

PUBLIC: tuple[tuple[str, type[IntEnum], str], ...] = (
    ("npc_entity.gd", enums.State, "STATE_"),
    ("npc_entity.gd", enums.Awareness, ""),
    ("npc_entity.gd", enums.Tier, ""),
    ("npc_entity.gd", enums.Importance, ""),
    ("order.gd", enums.Outcome, ""),
    ("order.gd", enums.Pace, "PACE_"),
    ("order.gd", enums.Stance, "STANCE_"),
    ("profile.gd", enums.ReportMode, ""),
    ("relation.gd", enums.Relation, ""),
    ("weapon.gd", WeaponType, ""),
)
"""Each is a script, an enum that it has to repeat, and the prefix of the keys there."""


def problems(folder: Path) -> list[str]:
    found = []
    for file, kind, prefix in PUBLIC:
        keys = [prefix + key for key in keys_of(kind)]
        if keys not in _enums_in((folder / file).read_text("utf-8")):
            found.append(
                f"{file} does not match the server's {kind.__name__}. "
                f"Give its enum exactly these keys, in this order: {', '.join(keys)}."
            )
    return found


def _enums_in(source: str) -> list[list[str]]:
    bodies = re.findall(r"(?m)^enum \w* ?\{([^}]*)\}", re.sub("#.*", "", source))
    return [re.findall(r"\w+", body) for body in bodies]
