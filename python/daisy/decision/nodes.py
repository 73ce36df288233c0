"""The lifecycle that all four ways to decide share, and its two kinds of leaf."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from typing import Any, Protocol, Self

from daisy.decision.inputs import Inputs
from daisy.decision.origins import DefinitionError, Origin, Problem, here
from daisy.decision.traits import ENDLESS, INFALLIBLE, Endings, Prominence
from daisy.decision.words import getter, name_of, refuse_async, refuse_pending, spoken
from daisy.world.chance import Chance

Memo = dict[str, Any]
"""The dict in which an `Action` keeps plain data for one run by one NPC. It begins empty."""


class Status(Enum):
    """How a part of a behaviour stands after a tick. Each value can also be imported by itself, as
    `daisy.SUCCESS`."""

    SUCCESS = "success"
    """The action has done what it was for, or the condition holds."""
    FAILURE = "failure"
    """The action cannot be done, or the condition does not hold."""
    RUNNING = "running"
    """The action needs more time, and is ticked again when the NPC next thinks."""
    INTERRUPTED = "interrupted"
    """The action was cut short, as by a more urgent branch. Only `Action.exit` gets this: do not
    return it."""


SUCCESS, FAILURE, RUNNING, INTERRUPTED = Status


class Run(Protocol):
    """What a node may use of the `Runner` that steps it, which explains each member."""

    actor: Any
    chance: Chance
    memory: list[Any]
    events: list[str]
    notes: dict[int, Any]
    retries: dict[int, dict[str, Any]]
    has_changed: bool
    time: float
    interval: float | None
    cause: str
    acting: int

    def wake_by(self, time: float) -> None: ...

    def decide(
        self, node: Node, choice: str, reason: str, rejected: Iterable[tuple[str, str]] = ()
    ) -> None: ...

    def release(self, slot: int) -> None: ...


class Node:
    """A part of a behaviour, such as a word returns. It is no node of the scene: that is a
    `SceneNode`.

    All NPCs share one `Node`, so it keeps nothing about any of them. For a leaf of your own, extend
    `Action` or `OrderAction`, or use `daisy.action` or `daisy.condition`.
    """

    name: str
    """The name by which explanations call this part."""
    origin: Origin
    """The `file` and `line` at which this part was written, for error messages."""
    children: tuple[Node, ...] = ()
    """The parts directly below this one. A leaf has none."""
    _label = ""  # a name that the author gave
    _used_at: tuple[Origin, ...] = ()  # where a file names it as a subtree or a script's leaf
    _slot = -1
    _picks_one = False  # its children are alternatives
    # These describe a leaf. Those of any other node follow from its children.
    _prominence = Prominence.MAIN
    _endings = Endings()
    _is_reaction = False  # it fails at once unless there is something to react to

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        node = super().__new__(cls)
        vars(node).update(name=cls.__name__, origin=here())
        return node

    def __setattr__(self, name: str, value: Any) -> None:
        if self._slot >= 0:
            raise AttributeError(
                f"{self.name} is shared by all NPCs, so '{name}' cannot be set on it. "
                "Keep it in the memo or on the NPC's blackboard."
            )
        super().__setattr__(name, value)

    def named(self, name: str) -> Self:
        """Returns a copy that goes by this name in explanations and in the NPC's activity, as in
        `steps(...).named("Flee")`."""
        twin = copy.copy(self)
        vars(twin).update(name=name, _label=name)
        return twin

    def _placed(self, nodes: list[Node]) -> Self:
        """A copy with slots of its own, since one definition may stand in many places."""
        twin = copy.copy(self)
        nodes.append(twin)
        vars(twin)["_slot"] = 2 * len(nodes) - 2
        vars(twin)["children"] = tuple(child._placed(nodes) for child in self.children)
        vars(twin).update(twin._shortcuts())
        return twin

    def _shortcuts(self) -> dict[str, Any]:
        """Attributes that are worked out once, from its placed children."""
        return {}

    def _step(self, run: Run) -> Status:
        raise NotImplementedError

    def _halt(self, run: Run) -> None:
        """Interrupts the node. Does nothing unless it is running."""
        if run.memory[self._slot] is not None:
            run.memory[self._slot] = None
            for child in self.children:
                child._halt(run)

    def _doing(self, run: Run) -> list[str]:
        """The names from here down to the first running action."""
        own = [self._label] if self._label else []
        for child in self.children:
            if run.memory[child._slot] is not None:
                return own + child._doing(run)
        return own

    def _parts(self) -> list[str] | None:
        """Returns the names that the author gave the node's children, if they have names."""
        return None

    def _triggers(self) -> list[str]:
        """Returns the events that the node waits for."""
        return []

    def _terms(self) -> list[str]:
        """Returns whatever else the node's memory depends on.

        If this changes, the memory is dropped.
        """
        return []

    def _running_after(self, memory: Any, moved: dict[int, int]) -> Any:
        """Returns the node's memory once its children's indices have `moved`.

        Raises KeyError if the node has to restart.
        """
        return memory

    def _lasting_after(self, memory: Any, moved: dict[int, int]) -> Any:
        """Like `_running_after`, for the memory that outlasts a run."""
        return memory

    def _problems(self, can_be_left: bool) -> Iterator[Problem]:
        """Yields probable mistakes.

        `can_be_left` says that a state around the node has a way out.
        """
        for child in self.children:
            yield from child._problems(can_be_left)


class Condition(Node):
    """A leaf that succeeds or fails at once, by a function of the NPC. `daisy.condition` makes
    one."""

    _prominence, _is_reaction = Prominence.CHECK, True

    def __init__(self, test: Callable[[Any], Any], name: str = "") -> None:
        """Makes a condition that holds when `test(npc)` is true.

        `test` may run at each thought of each NPC, and must change nothing. `name` is for
        explanations, and the default is that of the function.
        """
        refuse_async(test, nor_generator=True)
        self.read, self.name = getter(test), name or name_of(test)

    def __call__(self, npc: Any) -> bool:
        """Returns whether the condition holds for that NPC, so that a function of yours can use a
        word: `heard()(npc)`."""
        result = self.read(npc)
        if result and result is not True:
            refuse_pending(result, self.name)
        return bool(result)

    def _shortcuts(self) -> dict[str, Any]:
        cause = re.sub(r"^not (see|know)s ", r"does not \1 ", denial(self.name))
        return {"_cause": cause}

    _cause: str

    def _step(self, run: Run) -> Status:
        if result := self.read(run.actor):
            if result is not True:  # as in __call__, without the cost of calling that
                refuse_pending(result, self.name)
            return SUCCESS
        run.cause = self._cause
        return FAILURE


class Action(Node):
    """A leaf that takes time. Write a subclass, and override `enter`, `tick` and `exit` as needed.

    All NPCs share one instance, so setting an attribute on it while it runs is an error. Keep what
    must last in `memo`, a dict of plain data for one run by one NPC. No hook may be `async` or
    `yield`. To give orders, extend `OrderAction`.

    ```python
    import daisy
    from daisy import RUNNING, SUCCESS


    class RingBell(daisy.Action):
        def enter(self, npc, memo):
            memo["until"] = npc.time + 2
            npc.announce("bell", True)

        def tick(self, npc, memo):
            return RUNNING if npc.time < memo["until"] else SUCCESS

        def exit(self, npc, memo, status):
            npc.announce("bell", False)


    class Ringers(daisy.Commander):
        behaviour = RingBell()
    ```
    """

    _asks_godot = False  # no answer outlasts the server, so after a load it begins again

    def __init_subclass__(cls) -> None:
        for name in ("enter", "tick", "exit", "next_order"):
            refuse_async(getattr(cls, name, None), nor_generator=True)

    def enter(self, npc: Any, memo: Memo) -> None:
        """Runs when the action begins, just before its first `tick`, with an empty `memo`.

        Do not rely on the action that this one interrupts having ended: in a tree, that gets its
        `exit` afterwards.
        """

    def tick(self, npc: Any, memo: Memo) -> Status:
        """Runs each time that the NPC thinks, while the action is running. Return `SUCCESS`,
        `FAILURE` or `RUNNING`.

        Do not wait or sleep in it: return `RUNNING`. Before you return `FAILURE`, set `memo["why"]`
        to a few words for explanations.
        """
        return RUNNING

    def exit(self, npc: Any, memo: Memo, status: Status) -> None:
        """Runs exactly once after each `enter`, with `SUCCESS`, `FAILURE` or `INTERRUPTED`.

        Undo here whatever the action has begun. Do not cancel its order on an interruption: that
        has been done already.
        """

    def _inputs_while_running(self, npc: Any, memo: Memo) -> Inputs:
        """Returns what its next tick would read."""
        return Inputs.NEWS if type(self).tick is Action.tick else Inputs.ANYTHING

    def _step(self, run: Run) -> Status:
        run.acting = slot = self._slot
        memo = run.memory[slot]
        if memo is None:
            memo = run.memory[slot] = {}
            run.has_changed = True
            self.enter(run.actor, memo)
        status = self.tick(run.actor, memo)
        if status is not RUNNING:
            end_action(self, run, memo, status)
        return status

    def _halt(self, run: Run) -> None:
        if run.memory[self._slot] is not None:
            self._leave(run, INTERRUPTED)

    def _leave(self, run: Run, status: Status) -> None:
        memo, run.memory[self._slot] = run.memory[self._slot], None
        run.acting, run.has_changed = self._slot, True
        if status is INTERRUPTED:
            run.release(self._slot)
        self.exit(run.actor, memo, status)

    def _doing(self, run: Run) -> list[str]:
        return [self.name]


def end_action(action: Action, run: Run, memo: Memo, status: Status) -> None:
    """Ends a running action with the result of its tick."""
    if status is FAILURE:
        run.cause = f"{action.name} failed" + (f": {memo['why']}" if "why" in memo else "")
    elif status is not SUCCESS:
        raise TypeError(
            f"{action.name} returned {status!r} from tick. Return SUCCESS, FAILURE or RUNNING."
        )
    action._leave(run, status)


class _Call(Action):
    _prominence = Prominence.SIGNAL

    def __init__(self, function: Callable[[Any], Any]) -> None:
        refuse_async(function, nor_generator=True)
        self.function, self.name = function, name_of(function)

    def tick(self, npc: Any, memo: Memo) -> Status:
        result = self.function(npc)
        if result is not None:
            refuse_pending(result, self.name)
        return result if isinstance(result, Status) else FAILURE if result is False else SUCCESS


def action(function: Callable[[Any], Any]) -> Node:
    """Makes an action from a function of the NPC. Use it as the decorator `@action`.

    The function runs each time that the NPC thinks, until it ends the action. It may return a
    `Status`. False counts as `FAILURE`, and anything else, None included, as `SUCCESS`. It must not
    wait, be `async` or `yield`.
    """
    return _Call(function)


def instant(
    function: Callable[[Any], Any],
    prominence: Prominence = Prominence.BOOKKEEPING,
    endings: Endings = INFALLIBLE,
) -> Node:
    """Like `action`, for a built-in word that ends at once, and of which more is known."""
    node = _Call(function)
    node._prominence, node._endings = prominence, endings
    return node


def inaction() -> Node:
    """An action that does nothing, for ever."""
    node = Action().named("idle")
    node._prominence, node._endings = Prominence.PAUSE, ENDLESS
    return node


def condition(function: Callable[[Any], Any]) -> Condition:
    """Makes a `Condition` from a function of the NPC. Use it as the decorator `@condition`.

    The condition holds when the function returns a true value. The function must change nothing. A
    plain function already counts as a condition in Python, so you need this to name one in a
    behaviour file, or to call `Node.named`.
    """
    return Condition(function)


def as_node(child: Any) -> Node:
    child = spoken(child)
    if isinstance(child, Node):
        return child
    if isinstance(child, type) and issubclass(child, Node):
        return child()
    if not callable(child):
        raise DefinitionError(
            f"{child!r} is not a behaviour. Give a node, such as wait(2), or a function of the NPC."
        )
    return Condition(child)


def as_test(test: Any) -> Condition:
    test = spoken(test)
    if isinstance(test, Node) and not isinstance(test, Condition):
        raise DefinitionError(
            f"{test.name} is not a condition. Combine those with all_of or any_of."
        )
    return test if isinstance(test, Condition) else Condition(test)


def denial(name: str) -> str:
    return name.removeprefix("not ") if name.startswith("not ") else f"not {name}"
