"""The tables that say who is watching, and how much detail each NPC gets for it.

`frames.py` has the conventions. In the addon, `lod/tiers.gd` handles these tables.
"""

from dataclasses import dataclass, field

from daisy.protocol.columns import Floats, Ints, Table, floats, ints, vectors

SIDES = 4
"""Planes that bound one viewer's screen."""


@dataclass(eq=False)
class Detail(Table):
    """One row, sent whenever tiers are to be reviewed.

    The addon's `DaisyDetail` explains each column.
    """

    hysteresis: Floats = floats()
    linger: Floats = floats()
    forced: Ints = ints(-1)
    spared: Ints = ints()  # how many NPCs near and on screen the frame budget has to leave medium


@dataclass(eq=False)
class TierRules(Table):
    """One row for each tier, with what the frame budget has made of its settings."""

    distance: Floats = floats()
    most: Floats = floats()
    look_interval: Floats = floats()
    think_interval: Floats = floats()


@dataclass(eq=False)
class Viewers(Table):
    """The viewers. Each takes the next `SIDES` rows of the frame's `sides`."""

    position: Floats = vectors()


@dataclass(eq=False)
class Sides(Table):
    """The planes that bound viewers' screens.

    A point is off screen by its dot product with the normal, less the offset.
    """

    normal: Floats = vectors()
    offset: Floats = floats()


@dataclass(eq=False)
class Tiers(Table):
    """NPCs whose tier has changed."""

    row: Ints = ints()
    life: Ints = ints()
    tier: Ints = ints()


@dataclass
class LodState:
    changes: Tiers = field(default_factory=Tiers.blank)  # yet to be made, the most urgent first
