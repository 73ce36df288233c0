"""The words of a behaviour tree that run several children."""

from collections.abc import Sequence
from typing import Any, Literal

from daisy.decision.naming import title_of
from daisy.decision.nodes import FAILURE, RUNNING, SUCCESS, Condition, Node, Run, Status, as_node
from daisy.decision.origins import DefinitionError
from daisy.decision.words import Child, Number, amount, one_of, word

BY_DEFAULT = "the first branch that did not fail"
"""The reason that is given for a branch that begins with no condition."""

_FAILED_EARLIER = "failed earlier"


class _Composite(Node):
    def __init__(self, name: str, children: Sequence[Any]) -> None:
        if not children:
            raise DefinitionError(f"{name} has no children. Give it at least one.")
        self.name, self.children = name, tuple(map(as_node, children))


class _InOrder(_Composite):
    """Runs its children in order. Its memory is the index of the running child."""

    _tails: list[tuple[tuple[int, Node], ...]]

    def __init__(self, name: str, children: Sequence[Any], remembers: bool) -> None:
        super().__init__(name, children)
        self.remembers = remembers

    def _shortcuts(self) -> dict[str, Any]:
        """Lists, for each child that may be running, the children that are ticked."""
        listed = tuple(enumerate(self.children))
        tails = [listed[first * self.remembers :] for first, _ in listed]
        return {"_tails": tails}

    def _running_after(self, memory: Any, moved: dict[int, int]) -> Any:
        return moved[memory]

    def _lasting_after(self, memory: Any, moved: dict[int, int]) -> Any:
        return moved.get(memory)


class _Sequence(_InOrder):
    def _step(self, run: Run) -> Status:
        memory, slot = run.memory, self._slot
        was = memory[slot]
        for index, child in self._tails[was or 0]:
            status = child._step(run)
            if status is not SUCCESS:
                if was and was > index:
                    self.children[was]._halt(run)
                memory[slot] = index if status is RUNNING else None
                return status
        memory[slot] = None
        return SUCCESS


class _Selector(_InOrder):
    """It keeps the index of its last choice, and notes why each branch last failed."""

    _picks_one = True
    _titles: list[str]

    def _shortcuts(self) -> dict[str, Any]:
        return super()._shortcuts() | {"_titles": [title_of(child) for child in self.children]}

    def _step(self, run: Run) -> Status:
        memory, slot = run.memory, self._slot
        was = memory[slot]
        for index, child in self._tails[was or 0]:
            status = child._step(run)
            if status is not FAILURE:
                if was and was > index:
                    self.children[was]._halt(run)
                memory[slot] = index if status is RUNNING else None
                break
            (run.notes.get(slot + 1) or self._begin_notes(run))[index] = run.cause
        else:
            memory[slot], index, status = None, len(self.children), FAILURE
        if index != memory[slot + 1]:
            memory[slot + 1] = index
            self._explain(run, self._tails[was or 0][0][0], index)
        return status

    def _begin_notes(self, run: Run) -> list[str]:
        causes = run.notes[self._slot + 1] = [_FAILED_EARLIER] * len(self.children)
        return causes

    def _losers(self, run: Run, first: int = 0) -> list[tuple[str, str]]:
        """Lists the branches that are not chosen, each with why it last failed.

        A decision is recorded only when the choice changes, so its reasons may be older than these.
        No reason is given for the branches before `first`.
        """
        chosen, causes = run.memory[self._slot + 1], run.notes.get(self._slot + 1)
        return [
            (title, causes[index] if causes and index >= first else _FAILED_EARLIER)
            if index < chosen
            else (title, "comes later")
            for index, title in enumerate(self._titles)
            if index != chosen
        ]

    def _explain(self, run: Run, first: int, chosen: int) -> None:
        rejected = self._losers(run, first)
        if chosen == len(self.children):
            run.decide(self, "", "every branch failed", rejected)
            return
        branch = self.children[chosen]
        steps = branch.children if isinstance(branch, _Sequence) else ()
        met = []
        for step in steps:
            if not isinstance(step, Condition):
                break
            met.append(step.name)
        reason = " and ".join(met) or BY_DEFAULT
        run.decide(self, self._titles[chosen], reason, rejected)


class _Parallel(_Composite):
    """Its memory lists the children that have succeeded."""

    def __init__(self, children: Sequence[Any], needed: int) -> None:
        super().__init__("parallel", children)
        self.needed = needed

    def _step(self, run: Run) -> Status:
        done = run.memory[self._slot] = run.memory[self._slot] or []
        cause = None
        for index, child in enumerate(self.children):
            if index not in done:
                status = child._step(run)
                if status is SUCCESS:
                    done.append(index)
                elif status is FAILURE:
                    cause = cause or run.cause
        if cause is None and len(done) < self.needed:
            return RUNNING
        self._halt(run)
        run.cause = cause or ""
        return SUCCESS if cause is None else FAILURE

    def _running_after(self, memory: Any, moved: dict[int, int]) -> Any:
        return [moved[index] for index in memory if index in moved]


class _WeightedRandom(_Composite):
    """Its memory lists the children that it has tried. The last is running."""

    _picks_one = True
    _titles: list[str]

    def __init__(self, children: Sequence[Any], weights: Sequence[Any]) -> None:
        super().__init__("weighted_random", children)
        if weights and len(weights) != len(children):
            raise DefinitionError(
                f"weighted_random has {len(children)} children and {len(weights)} weights. "
                "Give one weight for each."
            )
        self.weights = [amount(each, "A weight") for each in weights or [1] * len(children)]
        listed = enumerate(weights or [1] * len(children))
        self.always_in_draw = [at for at, each in listed if not callable(each) and each > 0]

    def _shortcuts(self) -> dict[str, Any]:
        return {"_titles": [title_of(child) for child in self.children]}

    def _step(self, run: Run) -> Status:
        tried = run.memory[self._slot] = run.memory[self._slot] or []
        status = self.children[tried[-1]]._step(run) if tried else FAILURE
        while status is FAILURE and self._draw(run, tried):
            status = self.children[tried[-1]]._step(run)
        if status is not RUNNING:
            run.memory[self._slot] = None
        return status

    def _running_after(self, memory: Any, moved: dict[int, int]) -> Any:
        return [*(moved[index] for index in memory[:-1] if index in moved), moved[memory[-1]]]

    def _draw(self, run: Run, tried: list[int]) -> bool:
        weights = [0 if at in tried else read(run.actor) for at, read in enumerate(self.weights)]
        total = sum(weights)
        if total <= 0:
            run.cause = run.cause if tried else "every weight is 0"
            return False
        left = run.chance.one() * total
        for index, weight in enumerate(weights):
            if weight > 0:
                chosen, left = index, left - weight
                if left < 0:
                    break
        odds = [
            (title, "failed" if index in tried else f"chance {weights[index] / total:.0%}")
            for index, title in enumerate(self._titles)
        ]
        run.decide(self, *odds.pop(chosen), odds)
        tried.append(chosen)
        return True


@word()
def sequence(*children: Child, memory: bool = False) -> Node:
    """Runs its children in order, for as long as they succeed.

    Succeeds when the last child succeeds, fails as soon as one fails, and keeps running while one
    runs. Each time the NPC thinks it begins at the first child, so a condition in front is checked
    again and interrupts the action after it. To run several actions one after another, use `steps`.

    Args:
        children: The conditions and actions to run, in order.
        memory: If true, it goes on with the running child and does not run earlier ones again, as
            `steps` does.
    """
    node = _Sequence("steps" if memory else "sequence", children, memory)
    node.name = title_of(node)
    return node


@word()
def steps(*children: Child) -> Node:
    """Runs its children one after another, each once.

    Succeeds when the last child succeeds, fails as soon as one fails, and keeps running while one
    runs. A child that has succeeded is not run again, so a condition in front is checked only at
    the start. To keep checking it, use `sequence`.

    Args:
        children: The conditions and actions to run, in order.
    """
    return sequence(*children, memory=True)


@word()
def selector(*children: Child, memory: bool = False) -> Node:
    """Runs the first of its children that does not fail.

    Succeeds as soon as a child succeeds, fails when all have failed, and keeps running while one
    runs. Each time the NPC thinks it begins at the first child, so an earlier branch can interrupt
    a later one. Put the most urgent branch first, and the fallback last.

    Args:
        children: The branches to try, from the most urgent to the fallback.
        memory: If true, the running branch goes on until it ends, and earlier ones cannot interrupt
            it.
    """
    return _Selector("selector", children, memory)


@word()
def parallel(*children: Child, succeed_on: Literal["all", "any"] = "all") -> Node:
    """Runs all its children at the same time.

    Fails as soon as one child fails. Succeeds when all have succeeded, or any one, and keeps
    running until then. When it ends, it interrupts the children that still run. A child that has
    succeeded is not run again. An NPC has one order at a time, so two children that give orders
    take turns.

    Args:
        children: The behaviours to run together.
        succeed_on: With `all`, every child has to succeed. With `any`, the first success is enough.
    """
    is_all = one_of(succeed_on, "succeed_on", "all", "any") == "all"
    return _Parallel(children, len(children) if is_all else 1)


@word()
def weighted_random(*children: Child, weights: Sequence[Number] = ()) -> Node:
    """Runs one of its children, picked at random.

    Keeps running while that child runs, and succeeds when it succeeds. If the child fails, it picks
    another from the rest. Fails when no child with a weight above 0 is left.

    Args:
        children: The behaviours to pick from.
        weights: One number for each child, in the same order. A child with twice the weight is
            picked twice as often, and one with 0 never. If left out, all are equally likely.
    """
    return _WeightedRandom(children, weights)
