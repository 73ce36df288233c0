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
    """One point of a route, as `SceneNode.stops` lists them."""

    position: Vector3
    """Where the point is, in global space."""
    facing: Vector3 | None = None
    """The direction in which a marker points, if it has been turned: its -Z axis, or in 2D its +X
    axis. Otherwise None."""
    is_waypoint: bool = True
    """True for a marker or one of a path's own points. False for the points that fill in a
    curve."""


@dataclass
class SceneNode:
    """A node of the game's scene, as a script sees it.

    A script gets one from a field, a blackboard or `Knowledge.subject`. Two are equal if they stand
    for the same node, and they can be keys of a dict. As the type of a `daisy.export` field, it
    gives the inspector a node picker. A change in the scene reaches scripts after 0.1 s for each 16
    nodes that they refer to.
    """

    _id: int
    name: str = field(default="", compare=False)
    """The node's name in the scene."""
    is_character: bool = field(default=True, compare=False)
    """True if the node is an NPC or a target, or is a descendant of one."""
    position: Vector3 | None = field(default=None, compare=False)
    """The node's position in global space.

    It is None once the node has left the tree. It is also None for a character, since an NPC has to
    perceive those: use `NPCEntity.locate`.
    """
    stops: tuple[Stop, ...] = field(default=(), compare=False, repr=False)
    """The node's route, if it is a `Path3D` or has a `Path3D` or `Marker3D`s below it."""
    loops: bool = field(default=False, compare=False, repr=False)
    """Whether the route is walked in a loop, as markers and closed paths are, and not back and
    forth."""

    def __hash__(self) -> int:
        return self._id

    def __str__(self) -> str:
        return self.name or "someone"


class Weapon(NamedTuple):
    """One of an NPC's weapons, as it stood when it was read. A `DaisyWeapon` resource sets it
    up."""

    name: str
    """The weapon's name, such as "rifle"."""
    type: str
    """One of "melee", "ranged", "thrown" and "area"."""
    min_range: float
    """The shortest distance at which the weapon can be used, in metres."""
    max_range: float
    """The longest distance at which the weapon can be used, in metres."""
    blast_radius: float
    """The radius of the weapon's blast, in metres."""
    has_ammo: bool
    """Whether the weapon has rounds, loaded or spare, or needs none."""
    is_ready: bool
    """Whether at most one second of the weapon's cooldown is left."""


class Difficulty(NamedTuple):
    """The settings of a `DaisyDifficulty` that bear on decisions, from `NPCEntity.difficulty`.

    The defaults are those of the normal preset.
    """

    aggression: float = _NORMAL["aggression"]
    """How boldly soldiers fight, from 0 to 1."""
    flank_chance: float = _NORMAL["flank_chance"]
    """The chance, from 0 to 1, that a soldier flanks each time that it chooses what to do."""
    grenade_frequency: float = _NORMAL["grenade_frequency"]
    """The chance, from 0 to 1, that a soldier throws a grenade at a cluster of enemies."""
    cover_preference: float = _NORMAL["cover_preference"]
    """The chance, from 0 to 1, that a soldier takes cover and does not fire from the open."""
    squad_coordination: bool = _NORMAL["squad_coordination"]
    """Whether a squad works together, as by flanking and dividing a search."""


class Knowledge(NamedTuple):
    """A knowledge entry: one thing that an NPC has seen, heard, felt or been told of.

    Scripts get entries from `NPCEntity.knowledge` and `NPCEntity.leads`, and in hooks such as
    `Commander.on_report`. An entry is a snapshot that never changes: `NPCEntity.latest` gives a
    newer one. It can stand wherever a place is wanted, so `orders.move_to(entry)` goes to the last
    known position. Game code gets the same as a `DaisyKnowledge`.

    This function gives the most wounded hostile in sight, for the NPC to chase:

    ```python
    import daisy
    from daisy import Knowledge, chase, patrol, selector


    def weakest(npc: daisy.NPCEntity) -> Knowledge | None:
        seen = [entry for entry in npc.leads if entry.is_hostile and entry.is_in_sight]
        return min(seen, key=lambda entry: entry.health, default=None)


    class Jackals(daisy.Commander):
        behaviour = selector(chase(weakest), patrol)
    ```
    """

    id: int
    """A number that stays the same until the entry is forgotten. It is 0 in `NPCEntity.notices`,
    where the entry does not exist yet."""
    sense: str
    """How it was perceived: "sight", "sound", "body", "damage", "object", or the name of one of the
    game's own senses."""
    kind: str
    """The kind of a sound, an object or a stimulus, such as "gunshot". For a body, "dead" or
    "unconscious". Otherwise empty."""
    subject: SceneNode | None
    """The node that the entry is about, such as the player. None for a sound."""
    faction: str
    """The faction that the subject appeared to have. Empty if that is not known."""
    relation: Relation
    """How the NPC regards the subject. A sound counts as hostile if it is alarming, and otherwise
    as neutral."""
    alarm: Awareness
    """How alarming the entry is: the level to which it raises the NPC's awareness."""
    position: Vector3
    """The last known position of the subject or the sound, in global space. For a sound or for
    damage it is a guess."""
    heading: Vector3
    """The direction in which the subject was moving, or facing if it was slower than 0.2 m/s.

    For damage, it is the direction from the NPC to the attacker. It is zero if there is no
    direction.
    """
    time: float
    """When it was last perceived, on the clock of whoever has the entry: see `NPCEntity.time`."""
    age: float
    """Seconds since it was last perceived, at the moment when the entry was read."""
    confidence: float
    """How far the entry can be trusted, from 0 to 1. It falls with `age` unless the subject is in
    sight, and at 0 the entry is forgotten."""
    is_certain: bool
    """Whether the NPC is sure. False for a glimpse that has not filled the detection meter, and for
    a faint sound."""
    is_in_sight: bool
    """Whether the NPC has the subject in sight."""
    is_reported: bool
    """Whether the entry comes from another NPC's report, and was not perceived at first hand."""
    health: float
    """The subject's apparent health when it was seen, from 0 to 1."""
    threat: float
    """How dangerous the subject looked when it was seen, where light infantry is 1."""
    amount: float
    """For an entry about damage, the hit points of the last hit."""
    trait_set: str = ""
    """`traits` as text, which keeps an entry immutable and hashable."""

    @property
    def traits(self) -> Mapping[str, trait_sets.TraitValue]:
        """The traits that the subject showed when it was seen, by name, as in
        `entry.traits.get("rank")`. See `DaisyTarget.traits`."""
        return trait_sets.parse(self.trait_set)

    @property
    def is_hostile(self) -> bool:
        """Whether `relation` is `Relation.HOSTILE`."""
        return self.relation == Relation.HOSTILE

    @property
    def is_about_a_character(self) -> bool:
        """Whether the subject is a living character, and not a body or a suspicious object."""
        return self.subject is not None and self.sense not in ("body", "object")

    def is_about_the_same(self, other: "Knowledge") -> bool:
        """Returns whether this entry and `other` are about one character, by whatever sense, or are
        versions of one entry."""
        if self.subject and (self.sense == "body") == (other.sense == "body"):
            return self.subject == other.subject
        return self.id == other.id

    def __str__(self) -> str:
        what = f"{self.sense} of {self.subject}" if self.subject else self.kind or self.sense
        return f"{what}{trait_sets.describe(self.trait_set)} at {self.position}"
