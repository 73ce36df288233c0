"""The words of a behaviour tree that go through a list, or count their runs."""

from collections.abc import Sequence
from typing import Any

from daisy.decision.nodes import FAILURE, RUNNING, SUCCESS, Node, Run, Status, as_node
from daisy.decision.origins import DefinitionError
from daisy.decision.words import Anything, Child, Key, Number, amount, getter, name_of, word


class _ForEach(Node):
    """Its memory lists the items that are left. The child is running for the first."""

    def __init__(self, items: Any, child: Any, into: str) -> None:
        if not (callable(items) or isinstance(items, list | tuple)):
            raise DefinitionError(
                f"for_each needs a list, not {items!r}. For one on the blackboard, use board."
            )
        self.children = (as_node(child),)
        self.name, self.into = self.children[0].name, into
        self.items, self.source = getter(items), name_of(items)

    def _step(self, run: Run) -> Status:
        memory, child = run.memory, self.children[0]
        left = memory[self._slot]
        if left is None:
            items = self.items(run.actor)
            if not isinstance(items, list | tuple):
                lack = "missing" if items is None else "not a list"
                run.cause = f"for_each failed: {self.source} is {lack}"
                return FAILURE
            left = memory[self._slot] = list(items)
        status = SUCCESS
        while left and status is SUCCESS:
            if memory[child._slot] is None:
                run.actor.blackboard[self.into] = left[0]
            status = child._step(run)
            if status is SUCCESS:
                del left[0]
        if status is not RUNNING:
            memory[self._slot] = None
        return status


class _RunLimit(Node):
    """The memory that outlasts a run is how often the child has succeeded."""

    def __init__(self, child: Any, times: Any) -> None:
        self.children = (as_node(child),)
        self.name, self.times = self.children[0].name, amount(times, "times")

    def _step(self, run: Run) -> Status:
        memory, slot = run.memory, self._slot
        count = memory[slot + 1] or 0
        if memory[slot] is None and count >= (times := self.times(run.actor)):
            run.cause = f"{self.name} has reached its run limit of {times:g}"
            return FAILURE
        status = self.children[0]._step(run)
        memory[slot] = True if status is RUNNING else None
        if status is SUCCESS:
            memory[slot + 1] = count + 1
        return status


class _Shuffle(Node):
    """Its memory lists the indices of the children that are left. The first is running."""

    def __init__(self, children: Sequence[Any]) -> None:
        if not children:
            raise DefinitionError("shuffle has no children. Give it at least one.")
        self.name, self.children = "shuffle", tuple(map(as_node, children))

    def _step(self, run: Run) -> Status:
        left = run.memory[self._slot]
        if left is None:
            left = sorted(range(len(self.children)), key=lambda _: run.chance.one())
            run.memory[self._slot] = left
        status = SUCCESS
        while left and (status := self.children[left[0]]._step(run)) is SUCCESS:
            del left[0]
        if status is not RUNNING:
            run.memory[self._slot] = None
        return status

    def _running_after(self, memory: Any, moved: dict[int, int]) -> Any:
        return [moved[memory[0]], *(moved[index] for index in memory[1:] if index in moved)]


@word()
def for_each(items: Anything, do: Child, into: Key = "item") -> Node:
    """Runs its child once for each item of a list, in order.

    Succeeds when the child has succeeded for every item, and at once if the list is empty. Fails as
    soon as the child fails, or if the list is missing. The list is read once, at the start.

    Args:
        items: The list, such as some places, the `stops_of` a route or a list on the blackboard. In
            a file, a list that begins with a number is one point.
        do: The behaviour to run for each item. It reads the item with `board`.
        into: The blackboard key to which each item is written before the child runs.
    """
    return _ForEach(items, do, into)


@word()
def run_limit(do: Child, times: Number = 1) -> Node:
    """Lets its child succeed only so many times in the NPC's life.

    Until then it succeeds, fails or keeps running as the child does. From then on it fails without
    running the child. A run that fails or is interrupted does not count.

    Args:
        do: The behaviour to limit.
        times: How many times the child may succeed.
    """
    return _RunLimit(do, times)


@word()
def shuffle(*children: Child) -> Node:
    """Runs its children one after another, in a new random order each time.

    Succeeds when all have succeeded, fails as soon as one fails, and keeps running while one runs.
    As in `steps`, a child that has succeeded is not run again.

    Args:
        children: The behaviours to run, each once.
    """
    return _Shuffle(children)
