"""A behaviour that is ready to run, and where one NPC stands in it."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from daisy.decision import reachability
from daisy.decision.nodes import RUNNING, Action, Node, Status, as_node
from daisy.decision.origins import Problem
from daisy.protocol.constants import KEPT_DECISIONS
from daisy.world.chance import Chance

MOST_TURNS = 64
"""Maximum number of events in one tick. The rest wait for the next tick, which is due at once."""


class Decision(NamedTuple):
    time: float
    by: str
    """The name of the node that chose."""
    choice: str
    """The name of what was chosen. Empty if nothing could be chosen."""
    reason: str
    rejected: tuple[tuple[str, str], ...]
    """Each alternative, with why it lost."""

    def __str__(self) -> str:
        losers = "".join(f"; not {name} ({why})" for name, why in self.rejected)
        return f"{self.choice or 'nothing'} ({self.reason}){losers}"


class Behaviour:
    """A definition, for any number of runners."""

    def __init__(self, root: Any) -> None:
        self.nodes: list[Node] = []
        self.root = as_node(root)._placed(self.nodes)
        self.triggers = {event for node in self.nodes for event in node._triggers()}
        """The events that its transitions name."""

    def problems(self) -> list[Problem]:
        """What is probably a mistake, such as a state that nothing leads to."""
        return sorted({*self.root._problems(False), *reachability.problems(self.nodes)})


class Runner:
    """Runs a behaviour for one actor, which is what its leaves are given.

    GOAP needs the actor to have a `blackboard`, and for steps with places a `position` and
    `locate(place)`. All that a runner remembers is in `KEPT`, as plain data.
    """

    KEPT = ("memory", "events", "decisions", "notes", "is_running", "has_changed")
    SAVED = ("memory", "events")  # The rest only explains, or follows from these.

    ROUTINE_EVENTS: frozenset[str] = frozenset()
    """Events that come so often that one gets a turn only if the behaviour asks for it."""

    def __init__(self, behaviour: Behaviour, actor: Any, chance: Chance | None = None) -> None:
        self.behaviour, self.actor, self.chance = behaviour, actor, chance or Chance()
        self.memory: list[Any] = [None] * (2 * len(behaviour.nodes))
        self.events: list[str] = []
        """The queue, oldest first. Within a tick it holds only the event whose turn it is."""
        self.decisions: list[Decision] = []
        self.notes: dict[int, Any] = {}
        """Notes for explanations.

        A node's slot has its last decision and the choice before that one. The slot after a
        utility's has its last scores, and that after a selector's why each branch last failed.
        """
        self.is_running = False
        self.has_changed = False  # an action or a state has begun or ended; its reader resets it
        # These mean something only within a tick and just after it.
        self.time = 0.0
        self.wake_at = math.inf
        """When the behaviour next needs a tick, if nothing happens before."""
        self.interval: float | None = None
        """Seconds between ticks without news, if a node has set them."""
        self.later: list[str] = []  # events that arise within a tick, for the next
        self.has_read_events = False  # a leaf has read the events in this turn
        self.cause = ""  # why the latest failure happened
        self.acting = -1  # the slot of the action whose code is running

    def tick(self, time: float) -> Status:
        """Steps the behaviour once for each queued event, in order, or once if there is none.
        A behaviour that has ended begins again on the next step."""
        self.time = time
        status = self._take_turns() if self.events else self._step()
        if self.later:
            self.events, self.later = self.events + self.later, []
        return status

    def _take_turns(self) -> Status:
        queue, turns, status = self.events, 0, RUNNING
        for at, event in enumerate(queue):
            if turns and not self._is_wanted(event):
                continue
            if turns == MOST_TURNS:
                self.events, self.wake_at = queue[at:], self.time
                return status
            self.events, self.has_read_events, turns = [event], False, turns + 1
            status = self._step()
        self.events = []
        return status

    def _is_wanted(self, event: str) -> bool:
        is_asked_for = self.has_read_events or event in self.behaviour.triggers
        return is_asked_for or event not in self.ROUTINE_EVENTS

    def _step(self) -> Status:
        self.wake_at, self.interval = math.inf, None
        status = self.behaviour.root._step(self)
        if self.is_running != (status is RUNNING):
            self.is_running = not self.is_running
            if not self.is_running:
                self.wake_at = self.time
        return status

    def interrupt(self) -> None:
        """Gives every running action its exit, even after a tick that raised."""
        self.is_running, self.events = False, []
        self.behaviour.root._halt(self)
        for node in self.behaviour.nodes:
            if isinstance(node, Action):
                node._halt(self)
            self.memory[node._slot] = None

    def activity(self) -> str:
        """The running states, options, steps and action, outermost first, with slashes between."""
        return "/".join(self.behaviour.root._doing(self)) if self.is_running else ""

    def wake_by(self, time: float) -> None:
        self.wake_at = min(self.wake_at, time)

    def record(
        self, by: str, choice: str, reason: str, rejected: Iterable[tuple[str, str]] = ()
    ) -> None:
        self.decisions.append(Decision(self.time, by, choice, reason, tuple(rejected)))
        del self.decisions[:-KEPT_DECISIONS]

    def decide(
        self, node: Node, choice: str, reason: str, rejected: Iterable[tuple[str, str]] = ()
    ) -> None:
        """Like `record`, for a node that chooses among its children."""
        self.record(node.name, choice, reason, rejected)
        last = self.notes.get(node._slot)
        self.notes[node._slot] = self.decisions[-1], last[0].choice if last else ""

    def release(self, slot: int) -> None:
        """Runs when the action in that slot is interrupted. A subclass takes back what it held."""
