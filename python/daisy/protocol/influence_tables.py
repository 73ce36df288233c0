"""What the game has put on the influence maps. In the addon, `scripting/influences.gd` tells it."""

from dataclasses import dataclass

from daisy.protocol.columns import NEVER, Floats, Ints, Table, floats, ints, vectors


@dataclass(eq=False)
class Influences(Table):
    """All of the game's influences, sent whenever any has changed.

    The first row has no layer, and only says that the table replaces the old one.
    """

    layer: Ints = ints()
    position: Floats = vectors()
    strength: Floats = floats()
    radius: Floats = floats()
    known_to: Ints = ints()  # a faction and its allies, or below 0 everybody
    left: Floats = floats(NEVER)  # seconds in which it fades to nothing
