"""What Godot has told the scripts about the scene."""

from dataclasses import dataclass, field

from daisy.decision.vector import Vector3
from daisy.scripting.script_types import SceneNode
from daisy.world.objects import ObjectState


@dataclass
class Scene:
    objects: ObjectState = field(default_factory=ObjectState)
    """The suspicious objects, which the senses keep."""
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
        return self.nodes.get(number) or self._object(number) or SceneNode(number)

    def _object(self, number: int) -> SceneNode | None:
        """An object that can go missing counts as a character, so that only entries locate it."""
        row = self.objects.row_of(number) if number in self.objects.names else None
        if row is None:
            return None
        table, name = self.objects.table, self.objects.names[number]
        if table.is_absent[row] or table.is_gone[row]:
            return SceneNode(number, name)
        return SceneNode(number, name, False, Vector3(*table.position[row].tolist()))
