"""What a running script can reach: the world, the other scripts and the parts of the host."""

from typing import Any, Generic, TypeVar

from daisy.scripting.background_queue import BackgroundQueue
from daisy.scripting.execution import Execution
from daisy.scripting.hosted import HostedNpc, HostedScript
from daisy.scripting.outbox import ScriptOutbox
from daisy.scripting.queries import PendingQueries
from daisy.scripting.scene import Scene
from daisy.scripting.schedule import Schedule
from daisy.scripting.script_state import ScriptState
from daisy.scripting.script_types import Knowledge
from daisy.scripting.source_files import SourceFiles
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.state import World

Npc_co = TypeVar("Npc_co", bound=HostedNpc, covariant=True)
Commander_co = TypeVar("Commander_co", bound=HostedScript, covariant=True)


class KnowledgeViews:
    """The entries that have been built for scripts, by row."""

    def __init__(self) -> None:
        self.attended: dict[int, tuple[Knowledge, ...]] = {}
        self.whole: dict[int, tuple[Knowledge, ...]] = {}  # with all of the squad's pool

    def clear(self) -> None:
        self.attended.clear()
        self.whole.clear()

    def drop(self, row: int) -> None:
        self.attended.pop(row, None)
        self.whole.pop(row, None)


class ScriptContext(Generic[Npc_co, Commander_co]):
    """The base of `ScriptHost`. It is generic because the script classes are built on it."""

    def __init__(self, world: World, library: SourceFiles) -> None:
        self.world = world
        self.library = library
        self.scene = Scene(world.senses.objects)
        self.schedule = Schedule(world.senses)
        self.outbox = ScriptOutbox()
        self.execution = Execution()
        self.queries = PendingQueries()
        self.background = BackgroundQueue()

        self.states: dict[int, ScriptState] = {}  # by row
        self.last_number = 0  # the number of the latest order that a script gave
        self.tracking: dict[int, None] = {}  # the rows whose orders follow a character, in order
        self.tracked_at = 0.0  # when those orders were last moved along
        self.holding_writes: dict[int, None] = {}  # the rows with held blackboard writes, in order

        # These are built again from `states` when a snapshot is restored.
        self.npcs: dict[int, Npc_co] = {}
        self.commanders: dict[int, Commander_co] = {}
        self.by_subject: dict[int, Npc_co] = {}
        self.scripted: set[int] = set()  # the rows of NPCs with working scripts of their own

        # These last one tick at most.
        self.reply_builder = ReplyBuilder()
        self.knowledge_views = KnowledgeViews()
        self.shown: dict[int, list[Any]] = {}  # what `on_order` needs and the orders' table lacks

    def script_at(self, row: int) -> Npc_co | Commander_co:
        return self.npcs.get(row) or self.commanders[row]

    def clock(self, row: int) -> float:
        return float(self.world.senses.perceivers.clock[row])

    def queue(self, row: int, hook: str, *arguments: Any) -> None:
        """Has a hook of that row's script run when it next thinks."""
        state = self.states.get(row)
        if state and not state.is_failed and (row in self.scripted or row in self.commanders):
            state.inbox.append([hook, *arguments])
            self.schedule.wake(row)


Context = ScriptContext[HostedNpc, HostedScript]
"""The host, as the modules below `scripts.py` see it."""
