"""What scripts are told of the world."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from daisy.decision.vector import Vector3
from daisy.perception import trait_sets
from daisy.protocol.difficulty import DifficultySettings
from daisy.protocol.enums import Awareness, Relation
from daisy.protocol.settings import defaults_of

_NORMAL = defaults_of(DifficultySettings)


class Stop(NamedTuple):
    """A point of a route."""

    position: Vector3
    facing: Vector3 | None = None
    """The direction of a marker that has been turned."""
    is_waypoint: bool = True
    """False for the points that fill in a curve."""


@dataclass
class SceneNode:
    """A node of the game's. As the type of an exported field, it is a node picker."""

    _id: int
    name: str = field(default="", compare=False)
    is_character: bool = field(default=True, compare=False)
    """True if the node is an NPC or a target, or is a descendant of one."""
    position: Vector3 | None = field(default=None, compare=False)
    """None for a character, which has to be noticed, and once the node has left the tree."""
    stops: tuple[Stop, ...] = field(default=(), compare=False, repr=False)
    """Its route, if it is or holds a Path3D or Marker3Ds."""
    loops: bool = field(default=False, compare=False, repr=False)

    def __hash__(self) -> int:
        return self._id

    def __str__(self) -> str:
        return self.name or "someone"


class Weapon(NamedTuple):
    """One of an NPC's weapons. The addon's `DaisyWeapon` explains the fields."""

    name: str
    type: str
    """Melee, ranged, thrown or area, in lower case."""
    min_range: float
    max_range: float
    blast_radius: float
    has_ammo: bool
    is_ready: bool
    """True if at most a second of the cooldown is left."""


class Difficulty(NamedTuple):
    """The settings of a `DaisyDifficulty` that bear on decisions.

    The defaults are those of the normal preset.
    """

    aggression: float = _NORMAL["aggression"]
    flank_chance: float = _NORMAL["flank_chance"]
    grenade_frequency: float = _NORMAL["grenade_frequency"]
    cover_preference: float = _NORMAL["cover_preference"]
    squad_coordination: bool = _NORMAL["squad_coordination"]


class Knowledge(NamedTuple):
    """An entry of knowledge, as it stood when it was read.

    The addon's `DaisyKnowledge` explains the other fields.
    """

    id: int
    """The id stays the same until the entry is forgotten."""
    sense: str
    kind: str
    subject: SceneNode | None
    faction: str
    relation: Relation
    """A sound counts as hostile if it is alarming, and otherwise as neutral."""
    alarm: Awareness
    """The level of awareness that the entry calls for."""
    position: Vector3
    heading: Vector3
    time: float
    age: float
    confidence: float
    is_certain: bool
    is_in_sight: bool
    is_reported: bool
    health: float
    threat: float
    amount: float
    trait_set: str = ""
    """`traits` as text, which keeps an entry immutable and hashable."""

    @property
    def traits(self) -> Mapping[str, trait_sets.TraitValue]:
        """The traits that the subject showed when it was seen, by name. Read-only."""
        return trait_sets.parse(self.trait_set)

    @property
    def is_hostile(self) -> bool:
        return self.relation == Relation.HOSTILE

    @property
    def is_about_a_character(self) -> bool:
        """Whether its subject is a living character, and not a body or a suspicious object."""
        return self.subject is not None and self.sense not in ("body", "object")

    def is_about_the_same(self, other: "Knowledge") -> bool:
        """Returns whether both are about one character, by whatever sense, or are the same
        entry."""
        if self.subject and (self.sense == "body") == (other.sense == "body"):
            return self.subject == other.subject
        return self.id == other.id

    def __str__(self) -> str:
        what = f"{self.sense} of {self.subject}" if self.subject else self.kind or self.sense
        return f"{what}{trait_sets.describe(self.trait_set)} at {self.position}"
