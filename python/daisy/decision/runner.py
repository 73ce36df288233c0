"""A behaviour that is ready to run, and where one NPC stands in it."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from daisy.decision import reachability, retries
from daisy.decision.nodes import FAILURE, RUNNING, Action, Node, Status, as_node
from daisy.decision.origins import Problem
from daisy.protocol.constants import KEPT_DECISIONS
from daisy.world.chance import Chance

MOST_TURNS = 64
"""Maximum number of events in one tick. The rest wait for the next tick, which is due at once."""


class Decision(NamedTuple):
    """A choice that a behaviour has made, and why. Game code gets the same as a `DaisyDecision`."""

    time: float
    """When the choice was made, in seconds."""
    by: str
    """The name of the part of the behaviour that chose, such as "machine"."""
    choice: str
    """The name of the state, branch, option or goal that was chosen. Empty if nothing could be
    chosen."""
    reason: str
    """The reason for the choice, in a few words for people to read."""
    rejected: tuple[tuple[str, str], ...]
    """A pair for each alternative: its name, and why it lost."""

    def __str__(self) -> str:
        losers = "".join(f"; not {name} ({why})" for name, why in self.rejected)
        return f"{self.choice or 'nothing'} ({self.reason}){losers}"


class Behaviour:
    """A behaviour that is ready for any number of `Runner`s. You need it only to run one without
    NPCs."""

    def __init__(self, root: Any) -> None:
        """Prepares `root`, which is what a word such as `selector` or `machine` has returned."""
        self.nodes: list[Node] = []
        self.root = as_node(root)._placed(self.nodes)
        retries.note_branches(self.root)
        self.triggers = {event for node in self.nodes for event in node._triggers()}
        """The names of the events that the behaviour's transitions wait for."""

    def problems(self) -> list[Problem]:
        """Returns what is probably a mistake, such as a state that nothing leads to."""
        return sorted({*self.root._problems(False), *reachability.problems(self.nodes)})


class Runner:
    """Runs a behaviour for an object of your own, without Godot, NPCs or senses.

    Trees, machines, utility and GOAP work with any object, which is called the actor. Words that
    need an NPC, such as `move_to`, do not: test those in a `FlatWorld`. GOAP needs the actor to
    have a `blackboard`, and for steps with places a `position` and `locate(place)`.

    ```python
    from daisy import SUCCESS, Behaviour, Runner, action, sequence

    lamp = {"is_lit": False}
    light = sequence(lambda it: not it["is_lit"], action(lambda it: it.update(is_lit=True)))
    assert Runner(Behaviour(light), lamp).tick(time=0) is SUCCESS
    assert lamp["is_lit"]
    ```
    """

    KEPT = (
        "memory",
        "events",
        "decisions",
        "notes",
        "retries",
        "failure",
        "is_running",
        "has_changed",
    )
    """The names of the attributes that hold all that a runner remembers, as plain data."""
    SAVED = ("memory", "events")  # The rest only explains, or follows from these.

    ROUTINE_EVENTS: frozenset[str] = frozenset()
    """Events that come so often that one gets a turn only if the behaviour asks for it."""

    def __init__(self, behaviour: Behaviour, actor: Any, chance: Chance | None = None) -> None:
        """Makes a runner that passes `actor` to each leaf, in place of an NPC. Leave out
        `chance`."""
        self.behaviour, self.actor, self.chance = behaviour, actor, chance or Chance()
        self.memory: list[Any] = [None] * (2 * len(behaviour.nodes))
        self.events: list[str] = []
        """The events that wait, oldest first. Append a name to send one. Within a tick, it holds
        only the event that is being handled."""
        self.decisions: list[Decision] = []
        """The last 16 choices that the behaviour has made, oldest first."""
        self.notes: dict[int, Any] = {}
        """Notes for explanations.

        A node's slot has its last decision and the choice before that one. The slot after a
        utility's has its last scores, and that after a selector's why each branch last failed.
        """
        self.retries: dict[int, dict[str, Any]] = {}
        """The actions that have just failed and are being tried again, by their slots."""
        self.failure = ""
        """Why the whole behaviour failed when it last ended. It is empty after a success."""
        self.is_running = False
        """Whether the last tick left the behaviour running."""
        self.has_changed = False  # an action or a state has begun or ended; its reader resets it
        # These mean something only within a tick and just after it.
        self.time = 0.0
        self.wake_at = math.inf
        """The time at which the behaviour next needs a tick, if nothing happens before."""
        self.interval: float | None = None
        """Seconds between ticks without news, if a node has set them."""
        self.later: list[str] = []  # events that arise within a tick, for the next
        self.has_read_events = False  # a leaf has read the events in this turn
        self.cause = ""  # why the latest failure happened
        self.acting = -1  # the slot of the action whose code is running

    def tick(self, time: float) -> Status:
        """Steps the behaviour once for each waiting event, or once if there is none, and returns
        its status.

        `time` is the present time in seconds, on any clock. A behaviour that has ended begins again
        on the next step.
        """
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
        if self.retries:
            retries.drop_unreached(self, self.behaviour.nodes)
        if status is not RUNNING:
            self.failure = self.cause if status is FAILURE else ""
        if self.is_running != (status is RUNNING):
            self.is_running = not self.is_running
            if not self.is_running:
                self.wake_at = self.time
        return status

    def interrupt(self) -> None:
        """Interrupts the behaviour. Each running action gets its `Action.exit`, even after a tick
        that raised."""
        self.is_running, self.events = False, []
        self.behaviour.root._halt(self)
        retries.drop_unreached(self, self.behaviour.nodes)
        for node in self.behaviour.nodes:
            if isinstance(node, Action):
                node._halt(self)
            self.memory[node._slot] = None

    def activity(self) -> str:
        """Returns the names of the running states, options, steps and action, outermost first, as
        in "Search/move_to"."""
        return "/".join(self.behaviour.root._doing(self)) if self.is_running else ""

    def wake_by(self, time: float) -> None:
        """Brings `wake_at` forward to `time`, if it is later."""
        self.wake_at = min(self.wake_at, time)

    def record(
        self, by: str, choice: str, reason: str, rejected: Iterable[tuple[str, str]] = ()
    ) -> None:
        """Adds a `Decision` to `decisions`. `rejected` pairs each alternative with why it lost."""
        self.decisions.append(Decision(self.time, by, choice, reason, tuple(rejected)))
        del self.decisions[:-KEPT_DECISIONS]

    def decide(
        self, node: Node, choice: str, reason: str, rejected: Iterable[tuple[str, str]] = ()
    ) -> None:
        """Records a decision as `record` does, for a `node` that chooses among its children."""
        self.record(node.name, choice, reason, rejected)
        last = self.notes.get(node._slot)
        self.notes[node._slot] = self.decisions[-1], last[0].choice if last else ""

    def release(self, slot: int) -> None:
        """Runs when the action with the number `slot` is interrupted. It does nothing, unless a
        subclass has something to take back."""
