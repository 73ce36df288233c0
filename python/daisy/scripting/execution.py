"""Which script's code is running, for access checks and for Godot's watchdog."""

from collections.abc import Callable
from typing import Any

from daisy.protocol.constants import PROGRESS_SLOT
from daisy.scripting.hosted import HostedScript


class Execution:
    def __init__(self) -> None:
        self.script: HostedScript | None = None  # None while no script's code is running
        self.is_behaving = False  # True while that code is the script's behaviour
        # The crash breadcrumb, which the server shares with Godot. Its first element is the binding
        # of the running script, negated while that runs its Commander's behaviour. The second
        # element counts progress.
        self.breadcrumb: Any = [0, 0]
        self.on_fault: Callable[[BaseException], None] | None = None  # a debugger sets this

    def note_progress(self) -> None:
        """Shows Godot that the server is not stuck. No script may be able to call it in a loop."""
        self.breadcrumb[PROGRESS_SLOT] += 1
