"""The tables and the state of crowds. `frames.py` has the conventions.

Godot holds all that is worth saving, and the rest follows from seeds. A `crowd` is Godot's id of
the node. In the addon, `crowds/crowd_runtime.gd` handles these tables.
"""

from dataclasses import dataclass, field

from daisy.protocol.columns import Flags, Floats, Ints, Table, flags, floats, ints, octets, vectors

MAX_MEMBERS = 1 << 20
"""Maximum number of members in one crowd."""


@dataclass(eq=False)
class Plans(Table):
    """Crowds that are new or have changed.

    Each takes its share of the frame's `crowd_routes` and `crowd_colors`. A crowd without routes
    has left.
    """

    crowd: Ints = ints()
    count: Ints = ints()
    seed: Ints = ints()
    slowest: Floats = floats()
    fastest: Floats = floats()
    spread: Floats = floats()
    routes: Ints = ints()
    colors: Ints = ints()


@dataclass(eq=False)
class Loops(Table):
    """Crowds' routes.

    Each takes the next `count` rows of the frame's `crowd_points`, which are evenly spaced.
    """

    count: Ints = ints()


@dataclass(eq=False)
class Triples(Table):
    value: Floats = vectors()


@dataclass(eq=False)
class Edits(Table):
    """Members that have been NPCs."""

    crowd: Ints = ints()
    member: Ints = ints()
    shift: Floats = floats()  # points that it is ahead of where its seed has it
    is_absent: Flags = flags()  # it is an NPC now, or dead


@dataclass(eq=False)
class Clocks(Table):
    """The crowds to draw."""

    crowd: Ints = ints()
    time: Floats = floats()
    draw_distance: Floats = floats()
    promote_distance: Floats = floats()


@dataclass(eq=False)
class Views(Table):
    """Each replaces what one MultiMesh shows, with the next `count` of the reply's `instances`."""

    crowd: Ints = ints()
    lane: Ints = ints()
    count: Ints = ints()


@dataclass(eq=False)
class Instances(Table):
    """As a MultiMesh has them: 12 floats of a transform and 4 of a colour."""

    data: Ints = octets()


@dataclass(eq=False)
class Approaches(Table):
    """For each crowd, the member that is nearest to a viewer, if it is near enough to promote."""

    crowd: Ints = ints()
    member: Ints = ints()
    distance: Floats = floats()


@dataclass(eq=False)
class Members(Table):
    first: Ints = ints()  # its loop's first row in the crowd's track
    length: Floats = floats()  # of its loop, in points
    phase: Floats = floats()  # where on that its seed has it at time 0
    shift: Floats = floats()
    rate: Floats = floats()  # points per second; below 0 it walks the other way
    offset: Floats = floats()  # metres to the side
    color: Ints = ints()
    is_absent: Flags = flags()


@dataclass(eq=False)
class Track(Table):
    """The loops end to end, each with its first point again after its last."""

    point: Floats = vectors()
    tangent: Floats = vectors()  # level; of length 1 on a straight, and less in a bend


@dataclass(eq=False)
class Indices(Table):
    member: Ints = ints()


@dataclass
class Crowd:
    members: Members = field(default_factory=Members.blank)
    track: Track = field(default_factory=Track.blank)
    colors: Triples = field(default_factory=Triples.blank)
    near: Indices = field(default_factory=Indices.blank)  # those that are drawn in every frame
    frames: int = 0
