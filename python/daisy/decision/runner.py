"""A behaviour that is ready to run, and where one NPC stands in it."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from daisy.decision.nodes import RUNNING, Action, Node, Status, as_node
from daisy.decision.origins import Problem
from daisy.world.chance import Chance

KEPT_DECISIONS = 16


class Decision(NamedTuple):
    time: float
    by: str
    """The name of the node that chose."""
    choice: str
    """Empty if nothing could be chosen."""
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

    def problems(self) -> list[Problem]:
        """What is probably a mistake, such as a state that nothing leads to."""
        return sorted(set(self.root._problems(False)))


class Runner:
    """Runs a behaviour for one actor, which is what its leaves are given.

    GOAP needs the actor to have a `blackboard`, and for steps with places a `position` and
    `locate(place)`. All that a runner remembers is in `KEPT`, as plain data.
    """

    KEPT = ("memory", "events", "decisions", "notes", "is_running", "has_changed")

    def __init__(self, behaviour: Behaviour, actor: Any, chance: Chance | None = None) -> None:
        self.behaviour, self.actor, self.chance = behaviour, actor, chance or Chance()
        self.memory: list[Any] = [None] * (2 * len(behaviour.nodes))
        self.events: list[str] = []
        """Those that the next tick will see."""
        self.decisions: list[Decision] = []
        self.notes: dict[int, Any] = {}
        """For explanations. By a node's slot, its last decision and the choice before that one.
        The slot after a utility's has its last scores."""
        self.is_running = False
        self.has_changed = False  # an action or a state has begun or ended; its reader resets it
        # These mean something only within a tick and just after it.
        self.time = 0.0
        self.wake_at = math.inf
        """When the behaviour next needs a tick, if nothing happens before."""
        self.interval: float | None = None
        """How often it wants ticks without news, if a node has said."""
        self.later: list[str] = []  # events that arise within a tick, for the next
        self.cause = ""  # why the node that last failed did
        self.acting = -1  # the slot of the action whose code is running

    def tick(self, time: float) -> Status:
        """A behaviour that has ended begins again on the next tick."""
        self.time, self.wake_at, self.interval = time, math.inf, None
        status = self.behaviour.root._step(self)
        if self.events or self.later:
            self.events, self.later = self.later, []
        if self.is_running != (status is RUNNING):
            self.is_running = not self.is_running
            if not self.is_running:
                self.wake_at = time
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
        """`record`, for a node that chooses among its children."""
        self.record(node.name, choice, reason, rejected)
        last = self.notes.get(node._slot)
        self.notes[node._slot] = self.decisions[-1], last[0].choice if last else ""

    def release(self, slot: int) -> None:
        """The action in that slot is interrupted. A subclass takes back what it held."""
