"""Tells a slip of the fingers from a different name.

A game may choose any name for a faction, an event or a sound, so this is far stricter than
`suggest`. The addon has a copy in `setup/spelling.gd`, for scenes that are edited without Python.
"""

import re

SEPARATORS = r"[-_ ]"

SERIAL = r"\d+|(?<=[-_ ])[A-Za-z]$|(?<=[a-z])[A-Z]$"
"""What tells the members of a series apart, as in wave2, team_a and teamB."""

LONG_NAME = 5
"""Number of letters from which any one wrong, missing or extra letter counts as a slip."""

ORDINARY_WORDS = (
    *("shot", "shut", "shoot", "short", "scout", "snout", "spout", "stout", "nose", "noisy"),
    *("drone", "stack", "stick", "stock", "struck", "snuck", "layer", "prayer", "slayer"),
)
"""Words that are one letter away from a built-in name, and are more likely meant than mistyped."""


def is_misspelling(name: str, meant: str) -> bool:
    """Whether the two differ only in case and separators, or by one slip."""
    if name == meant or re.findall(SERIAL, name) != re.findall(SERIAL, meant):
        return False
    short, long = sorted((_letters(name), _letters(meant)), key=len)
    if short == long:
        return True
    if len(short) < 3 or short in ORDINARY_WORDS or long in ORDINARY_WORDS:
        return False
    at = next((at for at, each in enumerate(short) if each != long[at]), len(short))
    if len(short) == len(long):
        is_swap = short == long[:at] + long[at : at + 2][::-1] + long[at + 2 :]
        return is_swap or (len(long) >= LONG_NAME and short[at + 1 :] == long[at + 1 :])
    is_doubled = at > 0 and long[at] == long[at - 1]
    is_likely = len(long) >= LONG_NAME or is_doubled or long == short + "s"
    return is_likely and short[at:] == long[at + 1 :]


def _letters(name: str) -> str:
    return re.sub(SEPARATORS, "", name).lower()
