"""Every script that is running, and what they share."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from daisy.protocol.columns import NEVER
from daisy.protocol.constants import PROGRESS_SLOT
from daisy.protocol.messages import ToAddon
from daisy.scripting.library import Library
from daisy.scripting.queries import PendingQueries
from daisy.scripting.script_state import ScriptState
from daisy.scripting.script_types import Knowledge, SceneNode
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.state import World

if TYPE_CHECKING:
    from daisy.scripting.scripts import Commander, NPCEntity, Script


class ScriptHost:
    def __init__(self, world: World) -> None:
        self.world = world
        self.library = Library()
        self.on_fault: Callable[[BaseException], None] | None = None  # a debugger's
        self.quota = 1  # of thoughts in a tick
        self.names: dict[str, list[str]] = {
            "factions": [],
            "kinds": [],
            "reasons": [],
            "layers": [],
        }
        self.nodes: dict[int, SceneNode] = {}
        self.states: dict[int, ScriptState] = {}
        self.queries = PendingQueries()
        self.last_number = 0  # of a command
        self.tracked_at = 0.0
        self.game_clock = [12.0, 0.0, 0.0]  # its hours at a time of the senses', and hours a second
        # By row, on its own clock: when it must think, and when it does for want of news.
        self.wake_at, self.poll_at = np.zeros(0), np.zeros(0)
        # Rows, in order. The first have orders that follow characters; the others, held writes.
        self.tracking: dict[int, None] = {}
        self.holding_writes: dict[int, None] = {}

        # Made again from the above when a snapshot is restored.
        self.npcs: dict[int, NPCEntity] = {}
        self.commanders: dict[int, Commander] = {}
        self.by_subject: dict[int, NPCEntity] = {}
        self.scripted: set[int] = set()  # rows of NPCs with working scripts of their own

        # These last one tick at most.
        self.reply_builder = ReplyBuilder()
        # Its first element is the brief of the running script, negated while that runs its
        # Commander's behaviour. The second counts progress. The server shares both with Godot.
        self.breadcrumb: Any = [0, 0]
        self.viewer: Script | None = None  # whose code is running
        self.is_behaving = False  # and that code is its behaviour
        self.knowledge_views: dict[int, tuple[Knowledge, ...]] = {}
        self.reordered: dict[int, None] = {}
        self.rewritten: dict[int, dict[str, None]] = {}  # keys of blackboards, by row
        self.shown: dict[int, list[Any]] = {}  # for `on_order`, what the orders' table lacks
        self.messages: list[list[Any]] = []

    def note_progress(self) -> None:
        """Shows Godot that the server is not stuck. No script may be able to call it in a loop."""
        self.breadcrumb[PROGRESS_SLOT] += 1

    def node(self, number: int) -> SceneNode:
        """One that Godot has not described is some character."""
        return self.nodes.get(number) or SceneNode(number)

    def script_at(self, row: int) -> Script:
        return self.npcs.get(row) or self.commanders[row]

    def clock(self, row: int) -> float:
        return float(self.world.senses.perceivers.clock[row])

    def wake(self, row: int, after: float = 0) -> None:
        self.wake_at[row] = min(self.wake_at[row], self.world.senses.perceivers.clock[row] + after)

    def queue(self, row: int, hook: str, *arguments: Any) -> None:
        """Has a hook of that row's script run when it next thinks."""
        state = self.states.get(row)
        if state and not state.is_failed and (row in self.scripted or row in self.commanders):
            state.inbox.append([hook, *arguments])
            self.wake(row)

    def write(self, kind: ToAddon, state: ScriptState, *parts: Any) -> None:
        self.messages.append(kind.make(state.row, state.binding, *parts))

    def make_room(self, rows: int) -> None:
        if rows > len(self.wake_at):
            more = np.full(rows - len(self.wake_at), NEVER)
            self.wake_at, self.poll_at = (
                np.append(self.wake_at, more),
                np.append(self.poll_at, more),
            )
