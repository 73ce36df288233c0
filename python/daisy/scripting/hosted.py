"""What the modules below `scripts.py` need of a script.

The members are private on the scripts, since users extend those classes and choose their own names.
"""

from typing import NoReturn, Protocol

from daisy.decision.runner import Runner
from daisy.decision.vector import Vector3
from daisy.scripting.script_state import ScriptState


class HostedScript(Protocol):
    _script_state: ScriptState

    def _refuse(self, deed: str) -> NoReturn:
        """Raises the error that says that this script may not do that."""


class HostedNpc(HostedScript, Protocol):
    _runner: Runner | None

    @property
    def _commander(self) -> HostedScript | None: ...

    def _hear(self, event: str, within: float = 0) -> None:
        """Queues an event for the behaviour, and has the NPC think within that many seconds."""

    def _whereabouts(self) -> Vector3:
        """Returns the NPC's position, without checking who asks."""
