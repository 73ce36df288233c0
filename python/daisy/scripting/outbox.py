"""What scripts have for Godot in this tick. `dispatch.py` empties it into the reply."""

from typing import Any

from daisy.protocol.messages import ToAddon
from daisy.scripting.script_state import ScriptState


class ScriptOutbox:
    """A dict whose values are None serves as a set that keeps its order."""

    def __init__(self) -> None:
        self.messages: list[list[Any]] = []
        self.reordered: dict[int, None] = {}  # the rows whose order has changed
        self.rewritten: dict[int, dict[str, None]] = {}  # the changed blackboard keys, by row

    def write(self, kind: ToAddon, state: ScriptState, *parts: Any) -> None:
        """Queues a message to the node that has this script state."""
        self.messages.append(kind.make(state.row, state.binding, *parts))
