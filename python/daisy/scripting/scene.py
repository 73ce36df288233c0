"""What Godot has told the scripts about the scene."""

from dataclasses import dataclass, field

from daisy.scripting.script_types import SceneNode


@dataclass
class Scene:
    names: dict[str, list[str]] = field(
        default_factory=lambda: {"factions": [], "kinds": [], "reasons": [], "layers": []}
    )
    """The strings that the tables refer to by index."""
    nodes: dict[int, SceneNode] = field(default_factory=dict)
    """The nodes that Godot has described, by id."""
    game_clock: list[float] = field(default_factory=lambda: [12.0, 0.0, 0.0])
    """The game's hours, the senses' time at which they were read, and the hours per second."""

    def node(self, number: int) -> SceneNode:
        """A node that Godot has not described is taken to be a nameless character."""
        return self.nodes.get(number) or SceneNode(number)
