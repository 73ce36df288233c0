"""Stand-ins for the addon's resources, which are sets of settings."""

import math
from collections.abc import Callable
from typing import Any

from daisy.decision.origins import suggest
from daisy.protocol.difficulty import DifficultySettings
from daisy.protocol.settings import ABOVE_ZERO, Setting, defaults_of, settings_of


class Settings:
    """The settings of a resource such as a `DaisyProfile`, as attributes."""

    def __init__(
        self,
        title: str,
        defaults: dict[str, Any],
        changed: Callable[[], None],
        declared: dict[str, Setting] | None = None,
    ) -> None:
        vars(self).update(defaults, _title=title, _changed=changed, _declared=declared or {})

    def __getattr__(self, name: str) -> Any:
        known = [each for each in vars(self) if not each.startswith("_")]
        title = vars(self).get("_title")
        raise AttributeError(f"A {title} has no setting '{name}'. {suggest(name, known)}")

    def __setattr__(self, name: str, value: Any) -> None:
        getattr(self, name)
        if name in self._declared and (limits := self._declared[name].limits):
            check_number(f"{name} of a {self._title}", value, *limits)
        vars(self)[name] = value
        self._changed()


def check_number(what: str, value: Any, least: float = 0, most: float = math.inf) -> None:
    if not (isinstance(value, int | float) and least <= value <= most and value < math.inf):
        span = f"to {most:g}" if most < math.inf else "up"
        span = "above 0" if least == ABOVE_ZERO.least else f"from {least:g} {span}"
        raise ValueError(f"The {what} must be a number {span}, not {value!r}.")


def make_difficulty(changed: Callable[[], None]) -> Settings:
    """A `DaisyDifficulty` with the normal preset."""
    defaults = {**defaults_of(DifficultySettings), "exempt_factions": ("player",)}
    return Settings("difficulty", defaults, changed, settings_of(DifficultySettings))


NORMAL = make_difficulty(lambda: None)
"""The difficulty of the factions that are exempt from the world's."""
