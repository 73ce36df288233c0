"""The class that a game extends to declare a sense in Python, and what its rule is told."""

from numbers import Real
from typing import Any, ClassVar, NamedTuple

from daisy.decision.origins import DefinitionError, suggest
from daisy.decision.vector import Vector3
from daisy.protocol.enums import Awareness
from daisy.protocol.settings import ABOVE_ZERO, settings_of
from daisy.protocol.stimulus_tables import SenseRules
from daisy.scripting.spelling import is_misspelling

SETTINGS = settings_of(SenseRules)


class Perceiver(NamedTuple):
    """The NPC that may perceive a stimulus."""

    position: Vector3
    facing: Vector3
    faction: str
    awareness: Awareness
    keenness: float


class Stimulus(NamedTuple):
    """A stimulus, as it reaches one NPC."""

    kind: str
    position: Vector3
    faction: str
    """The faction of its source, or "" if that is no conscious character."""
    strength: float
    """The strength that is left of it."""
    age: float
    distance: float
    is_blocked: bool
    """Whether something that blocks sight is in the way. Always false if `wall_factor` is 1."""
    intensity: float
    """What the standard rule gives, from 0 to 1."""


class Sense:
    """A game's own sense. A subclass sets any of the settings of the addon's `DaisySense`."""

    radius: ClassVar[float]
    lifetime: ClassVar[float]
    default_keenness: ClassVar[float]
    is_trail: ClassVar[bool]
    wall_factor: ClassVar[float]
    threshold: ClassVar[float]
    senses_characters: ClassVar[bool]
    senses_allies: ClassVar[bool]
    identifies_source: ClassVar[bool]
    certain_from: ClassVar[float]
    alarm: ClassVar[Awareness]

    def __init_subclass__(cls) -> None:
        for name, value in vars(cls).items():
            if name in SETTINGS and (problem := problem_with(name, value)):
                raise DefinitionError(problem)
            if name == "name":
                raise DefinitionError("A sense takes its name from its DaisySense. Remove `name`.")
            known = [*SETTINGS, "perceive"]
            if (
                name.islower()
                and name not in known
                and any(is_misspelling(name, each) for each in known)
            ):
                raise DefinitionError(f"A sense has no '{name}'. {suggest(name, known)}")

    def perceive(self, npc: Perceiver, stimulus: Stimulus) -> float:
        """Returns how strongly the NPC perceives a stimulus that is within its radius, from 0 to 1.

        It runs within the game's tick. It must depend only on its arguments, or runs won't replay.
        """
        return stimulus.intensity


def problem_with(name: str, value: Any) -> str:
    """Says what is wrong with a setting of a sense and how to fix it, or returns ""."""
    if name not in SETTINGS:
        return f"A sense has no setting '{name}'. {suggest(name, SETTINGS)}"
    default, limits = SETTINGS[name].default, SETTINGS[name].limits
    if limits is None:
        is_valid, wanted = isinstance(value, bool), "True or False"
    elif isinstance(default, int):
        is_valid, wanted = isinstance(value, int) and value in list(Awareness), "a daisy.Awareness"
    else:
        is_valid = isinstance(value, Real) and limits.least <= float(value) <= min(limits.most, 1e9)
        span = f"to {limits.most:g}" if limits.most < 1e9 else "up"
        wanted = "a number " + ("above 0" if limits == ABOVE_ZERO else f"from 0 {span}")
    return "" if is_valid else f"The {name} of a sense must be {wanted}, not {value!r}."
