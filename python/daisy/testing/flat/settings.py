"""Stand-ins for the addon's resources, which are sets of settings."""

from collections.abc import Callable
from typing import Any

from daisy.decision.origins import suggest
from daisy.protocol.difficulty import DifficultySettings
from daisy.protocol.settings import Setting, defaults_of, settings_of
from daisy.testing.flat.checks import check_number, check_type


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
        what, present = f"{name} of a {self._title}", getattr(self, name)
        if name in self._declared and (limits := self._declared[name].limits):
            check_number(what, value, *limits)
        check_type(what, value, present)
        vars(self)[name] = value
        self._changed()


def make_difficulty(changed: Callable[[], None]) -> Settings:
    """A `DaisyDifficulty` with the normal preset."""
    defaults = {**defaults_of(DifficultySettings), "exempt_factions": ("player",)}
    return Settings("difficulty", defaults, changed, settings_of(DifficultySettings))


NORMAL = make_difficulty(lambda: None)
"""The difficulty of the factions that are exempt from the world's."""
