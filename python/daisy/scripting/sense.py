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
    """The NPC that may perceive a stimulus, as `Sense.perceive` gets it."""

    position: Vector3
    """The position of the NPC's feet, in global space."""
    facing: Vector3
    """The level direction that the NPC's body faces, of length 1."""
    faction: str
    """The name of the NPC's faction."""
    awareness: Awareness
    """The NPC's alert level."""
    keenness: float
    """How keen the NPC is in this sense, where 1 is usual. See `DaisyProfile.keenness`."""


class Stimulus(NamedTuple):
    """One stimulus, such as a puff of scent, as it reaches one NPC. `Sense.perceive` gets it."""

    kind: str
    """The kind that it was emitted with, such as "blood". It may be empty."""
    position: Vector3
    """Where the stimulus is, in global space."""
    faction: str
    """The faction of its source, or "" if that is no conscious character."""
    strength: float
    """The strength that it was emitted with, less what has faded since."""
    age: float
    """Seconds since it was emitted."""
    distance: float
    """Metres between the stimulus and the NPC."""
    is_blocked: bool
    """Whether something that blocks sight is in the way. Always false if `Sense.wall_factor` is
    1."""
    intensity: float
    """How strongly the NPC would perceive it by the standard rule, from 0 to 1."""


class Sense:
    """A sense of the game's own, such as smell, with a rule in Python.

    Write a subclass, and choose its file as the **Python Script** of a `DaisySense`. The subclass
    may override `perceive`, and may set any of that resource's settings as class attributes.
    """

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
        """Runs for each stimulus within an NPC's radius. Return how strongly the NPC perceives it,
        from 0 to 1.

        The default is `Stimulus.intensity`. It runs within the game's tick, so keep it quick. Do
        not change anything, or read anything but its arguments, or recordings will not replay.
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
