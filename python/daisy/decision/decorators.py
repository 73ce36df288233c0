"""The words of a behaviour tree that have one child, and change when it runs or how it ends."""

import math
from typing import Any

from daisy.decision.inputs import depends_on
from daisy.decision.nodes import (
    FAILURE,
    RUNNING,
    SUCCESS,
    Condition,
    Node,
    Run,
    Status,
    as_node,
    denial,
)
from daisy.decision.words import Child, Number, amount, word


class _Decorator(Node):
    def __init__(self, child: Any) -> None:
        self.children = (as_node(child),)
        self.name = self.children[0].name


class _Recast(_Decorator):
    def __init__(self, child: Any, on_success: Status, on_failure: Status) -> None:
        super().__init__(child)
        self.on_success, self.on_failure = on_success, on_failure

    def _step(self, run: Run) -> Status:
        status = self.children[0]._step(run)
        run.memory[self._slot] = True if status is RUNNING else None
        if status is SUCCESS:
            run.cause = f"{self.name} succeeded, which counts as failing"
            return self.on_success
        return self.on_failure if status is FAILURE else status


class _Again(_Decorator):
    """Repeats its child, at most once a tick.

    Its memory is how often the child has ended with `counted`.
    """

    def __init__(self, child: Any, counted: Status, times: Any) -> None:
        super().__init__(child)
        self.counted, self.is_endless = counted, times is None
        self.times = amount(math.inf if times is None else times, "times", 1)

    def _step(self, run: Run) -> Status:
        memory, child = run.memory, self.children[0]
        count, took_time = memory[self._slot] or 0, memory[child._slot] is not None
        status = child._step(run)
        if status is self.counted:
            count, times = count + 1, self.times(run.actor)
            if count < times:
                status = RUNNING
                if took_time or times < math.inf:  # or else it would spin on every frame
                    run.wake_by(run.time)
        memory[self._slot] = count if status is RUNNING else None
        return status


class _Timed(_Decorator):
    def __init__(self, seconds: Any, child: Any) -> None:
        super().__init__(child)
        self.seconds = amount(seconds, "seconds")

    def _deadline(self, run: Run) -> float:
        if run.memory[self._slot] is None:
            run.memory[self._slot] = run.time + self.seconds(run.actor)
        deadline: float = run.memory[self._slot]
        return deadline


class _Timeout(_Timed):
    def _step(self, run: Run) -> Status:
        deadline = self._deadline(run)
        status = self.children[0]._step(run)
        if status is not RUNNING:
            run.memory[self._slot] = None
        elif run.time >= deadline:
            self._halt(run)
            run.cause = f"{self.name} timed out"
            return FAILURE
        else:
            run.wake_by(deadline)
        return status


class _Delay(_Timed):
    def _step(self, run: Run) -> Status:
        deadline = self._deadline(run)
        if run.time < deadline:
            run.wake_by(deadline)
            return RUNNING
        status = self.children[0]._step(run)
        if status is not RUNNING:
            run.memory[self._slot] = None
        return status


class _Cooldown(_Timed):
    def _step(self, run: Run) -> Status:
        memory, slot = run.memory, self._slot
        ready_at = memory[slot + 1]
        if ready_at is not None and run.time < ready_at:
            run.wake_by(ready_at)
            run.cause = f"{self.name} is cooling down"
            return FAILURE
        status = self.children[0]._step(run)
        if status is SUCCESS or (status is FAILURE and memory[slot]):
            self._cool(run)
        memory[slot] = True if status is RUNNING else None
        return status

    def _halt(self, run: Run) -> None:
        if run.memory[self._slot]:
            self._cool(run)
        super()._halt(run)

    def _cool(self, run: Run) -> None:
        run.memory[self._slot + 1] = ready_at = run.time + self.seconds(run.actor)
        run.wake_by(ready_at)


class _ThinkEvery(_Timed):
    def _step(self, run: Run) -> Status:
        status = self.children[0]._step(run)
        run.memory[self._slot] = True if status is RUNNING else None
        if status is RUNNING:
            seconds = self.seconds(run.actor)
            run.interval = seconds if run.interval is None else min(run.interval, seconds)
        return status


@word("like its child")
def invert(do: Child) -> Node:
    """Swaps the success and the failure of its child.

    Succeeds when the child fails, fails when it succeeds, and keeps running while it runs. An
    inverted condition is a condition too.

    Args:
        do: The condition or behaviour whose result is swapped.
    """
    child = as_node(do)
    if isinstance(child, Condition):
        read = child.read
        return Condition(depends_on(lambda npc: not read(npc), read), denial(child.name))
    return _Recast(child, FAILURE, SUCCESS)


@word()
def force_success(do: Child) -> Node:
    """Runs its child, and succeeds however that ends.

    Keeps running while the child runs, and never fails. Use it for an optional step of a sequence.

    Args:
        do: The behaviour whose failure is ignored.
    """
    return _Recast(do, SUCCESS, SUCCESS)


@word()
def force_failure(do: Child) -> Node:
    """Runs its child, and fails however that ends.

    Keeps running while the child runs, and never succeeds. Use it to have a selector go on to its
    next branch.

    Args:
        do: The behaviour whose success is ignored.
    """
    return _Recast(do, FAILURE, FAILURE)


@word()
def repeat(do: Child, times: Number = None) -> Node:
    """Runs its child again each time it succeeds.

    Succeeds when the child has succeeded `times` times, fails as soon as the child fails, and keeps
    running until then. The child runs at most once each time the NPC thinks.

    Args:
        do: The behaviour to repeat.
        times: How many times the child has to succeed, from 1 up. If left out, it repeats for ever.
    """
    return _Again(do, SUCCESS, times)


@word()
def retry(do: Child, times: Number = None) -> Node:
    """Runs its child again each time it fails.

    Succeeds as soon as the child succeeds, fails when the child has failed `times` times, and keeps
    running until then. The child runs at most once each time the NPC thinks.

    Args:
        do: The behaviour to try.
        times: How many tries there are in all, from 1 up. If left out, it tries for ever.
    """
    return _Again(do, FAILURE, times)


@word()
def timeout(seconds: Number, do: Child) -> Node:
    """Gives its child a time limit.

    Succeeds, fails or keeps running as the child does. If the child still runs when the time is up,
    it interrupts the child and fails.

    Args:
        seconds: The longest time that the child may run, in seconds.
        do: The behaviour to limit.
    """
    return _Timeout(seconds, do)


@word()
def delay(seconds: Number, do: Child) -> Node:
    """Waits for a time, and then runs its child.

    Keeps running while it waits, and then succeeds, fails or keeps running as the child does.
    Unlike `wait`, it gives the NPC no order.

    Args:
        seconds: How long to wait before the child starts, in seconds.
        do: The behaviour to run afterwards.
    """
    return _Delay(seconds, do)


@word()
def think_every(seconds: Number, do: Child) -> Node:
    """Sets how often the NPC thinks while its child runs.

    Succeeds, fails or keeps running as the child does. Meanwhile its time takes the place of the
    Commander's `think_interval`. If several apply at once, the shortest counts.

    Args:
        seconds: The time between two thoughts when nothing new happens, in seconds.
        do: The behaviour during which that time applies.
    """
    return _ThinkEvery(seconds, do)


@word()
def cooldown(seconds: Number, do: Child) -> Node:
    """Keeps its child from running again too soon.

    Succeeds, fails or keeps running as the child does. Once the child has ended or been
    interrupted, it fails for `seconds` without running the child. A child that fails at once starts
    no cooldown.

    Args:
        seconds: How long the child is blocked after it has ended, in seconds.
        do: The behaviour to block.
    """
    return _Cooldown(seconds, do)
