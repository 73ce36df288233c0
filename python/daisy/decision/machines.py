"""State machines. A state runs any behaviour, so a machine in a state makes a hierarchy."""

from collections.abc import Iterator, Sequence
from typing import Any

from daisy.decision.nodes import RUNNING, Node, Run, Status, as_node, as_test, denial, inaction
from daisy.decision.origins import DefinitionError, Problem, here, suggest
from daisy.decision.reserved_words import RESERVED_WORDS
from daisy.decision.words import GIVES, Child, Event, Number, Part, StateName, Test, amount, word

RESULTS = ("success", "failure")
"""As a transition's target, each ends the machine. As an event, each says how `do` ended."""

DONE = "done"

AT_FIRST = "the first state"
"""The reason that is given for the state in which a machine begins."""


class Transition(Part):
    """Leads from one state of a machine to another.

    It is taken when all the causes that it has hold at once: the event `on`, the condition `when`
    and the time `after`. It needs at least one of them. Taking it interrupts what the state was
    doing.

    Args:
        to: The name of the state to enter. `success` or `failure` ends the whole machine with that
            result.
        when: A condition that has to hold.
        on: The name of an event that has to occur. `success` and `failure` occur when the state's
            behaviour ends that way, and `done` when it ends either way.
        after: How long the NPC has to have been in the state, in seconds.
        priority: If several transitions can be taken, the highest number wins. Among equals, those
            of `any_state` come first, and then the order in which they are written.
        urgent: If true, it is taken even before the state's `min_time` is over.
    """

    def __init__(
        self,
        to: StateName,
        when: Test = None,
        on: Event = "",
        after: Number = None,
        priority: float = 0,
        urgent: bool = False,
    ) -> None:
        if when is None and not on and after is None:
            raise DefinitionError(
                f"The transition to {to} has no cause. Give it when, on or after."
            )
        self.to, self.on, self.priority, self.urgent = to, on, priority, urgent
        self.when = None if when is None else as_test(when)
        self.after = None if after is None else amount(after, "after")
        self.origin = here()

    def _obstacle(self, run: Run, entered_at: float, heard: Sequence[str]) -> str:
        """Returns why the transition cannot be taken, or ""."""
        if self.on and self.on not in heard:
            return f"no {self.on} event"
        if self.after:
            due = entered_at + self.after(run.actor)
            if run.time < due:
                run.wake_by(due)
                return "not yet time"
        return denial(self.when.name) if self.when and not self.when(run.actor) else ""

    def _reason(self, run: Run) -> str:
        after = self.after and f"after {self.after(run.actor):g} s"
        causes = [self.on and f"on {self.on}", after, self.when and self.when.name]
        return " and ".join(str(each) for each in causes if each)


class State(Part):
    """One state of a machine: what the NPC does there, and the ways out.

    Its behaviour starts again whenever it ends, until a transition leaves the state.

    Args:
        name: The name by which transitions lead here. It shows in the NPC's activity, and cannot be
            `success` or `failure`.
        do: The behaviour to run in this state. If left out, the NPC does nothing.
        transitions: The ways out of this state.
        min_time: The shortest stay in this state, in seconds. Only an urgent transition leaves it
            sooner, and events wait until then.
        final: If true, the state is meant to have no way out, and Daisy does not warn of that.
    """

    def __init__(
        self,
        name: str,
        do: Child = None,
        *transitions: Transition,
        min_time: Number = 0,
        final: bool = False,
    ) -> None:
        if name in RESULTS:
            raise DefinitionError(f"A transition to '{name}' ends the machine. Rename this state.")
        if isinstance(do, Transition):
            do, transitions = None, (do, *transitions)
        _expect_all(transitions, Transition, f"After its behaviour, the state {name}")
        self.name, self.transitions, self.final = name, transitions, final
        self.do = inaction() if do is None else as_node(do)
        self.min_time = amount(min_time, "min_time")
        self.origin = here()


class _Machine(Node):
    """Its memory is the state's index, when it was entered, and the events that wait for its
    `min_time`. The index outlasts an interruption, for history."""

    def __init__(
        self, states: Sequence[State], shared: Sequence[Transition], history: bool
    ) -> None:
        if not states:
            raise DefinitionError("This machine has no states. Give it at least one.")
        _expect_all(states, State, "A machine")
        _expect_all(shared, Transition, "any_state")
        self.name, self.states, self.history = "machine", states, history
        self.children = tuple(state.do for state in states)
        self.indices = {state.name: index for index, state in enumerate(states)}
        for index, state in enumerate(states):
            if self.indices[state.name] != index:
                twin = states[self.indices[state.name]]
                raise DefinitionError(
                    f"Two states are named {state.name}. Rename one.", twin.origin
                )
        for way in (*shared, *(way for state in states for way in state.transitions)):
            if way.to not in self.indices and way.to not in RESULTS:
                hint = suggest(way.to, [*self.indices, *RESULTS])
                raise DefinitionError(f"There is no state '{way.to}'. {hint}", way.origin)
        self.ways = [
            sorted(
                [*(way for way in shared if way.to != state.name), *state.transitions],
                key=lambda way: -way.priority,
            )
            for state in states
        ]

    def _step(self, run: Run) -> Status:
        events = run.events
        try:
            return self._advance(run)
        finally:
            run.events = events

    def _advance(self, run: Run) -> Status:
        """Parents come first: transitions are tried before the state's behaviour gets its tick.
        A state that is entered always gets one, and none is entered twice in one tick."""
        memory, slot = run.memory, self._slot
        is_new = memory[slot] is None
        if is_new:
            index = (memory[slot + 1] or 0) if self.history else 0
            reason = "where it left off" if index else AT_FIRST
            run.notes.pop(slot, None)  # it comes from no other state
            run.decide(self, self.states[index].name, reason)
            self._enter(run, index)
        entered = [memory[slot][0]] if is_new else []
        heard, has_run = memory[slot][2] + run.events, False
        while True:
            index = memory[slot][0]
            rejected: list[tuple[str, str]] = []
            way = None if is_new else self._choose(run, heard, rejected)
            if way and self.indices.get(way.to) in entered:
                memory[slot][2] = [way.on] if way.on else []
                return RUNNING
            if way:
                self.children[index]._halt(run)
                run.decide(self, way.to, way._reason(run), rejected)
                if way.to in RESULTS:
                    memory[slot] = memory[slot + 1] = None
                    run.cause = f"{self.states[index].name} led to failure"
                    return Status(way.to)
                index = self.indices[way.to]
                self._enter(run, index)
                entered.append(index)
                run.events = [each for each in run.events if each != way.on]
                heard, is_new = list(run.events), True
            elif not is_new and (has_run or self._is_spent(run)):
                return RUNNING
            child = self.children[index]
            took_time = memory[child._slot] is not None
            status = child._step(run)
            if status is not RUNNING:
                heard += [status.value, DONE]
                if took_time:
                    run.wake_by(run.time)
            elif not is_new:
                return RUNNING
            is_new, has_run = False, True

    def _is_spent(self, run: Run) -> bool:
        """Returns whether the state's behaviour has ended and its transition waits for
        `min_time`."""
        return any(each in (*RESULTS, DONE) for each in run.memory[self._slot][2])

    def _enter(self, run: Run, index: int) -> None:
        run.memory[self._slot], run.memory[self._slot + 1] = [index, run.time, []], index
        run.has_changed = True

    def _choose(
        self, run: Run, heard: list[str], rejected: list[tuple[str, str]]
    ) -> Transition | None:
        """Chooses the transition to take, if any, and adds those that lost to `rejected`."""
        memo = run.memory[self._slot]
        index: int = memo[0]
        entered_at, memo[2] = memo[1], []
        for at, way in enumerate(self.ways[index]):
            obstacle = way._obstacle(run, entered_at, heard)
            if not (obstacle or way.urgent):
                free_at = entered_at + self.states[index].min_time(run.actor)
                if run.time < free_at:
                    obstacle = "waits for min_time"
                    run.wake_by(free_at)
                    memo[2] += [way.on] if way.on else []
            if not obstacle:
                later = dict.fromkeys(each.to for each in self.ways[index][at + 1 :])
                rejected += [(name, "comes later") for name in later]
                return way
            rejected.append((way.to, obstacle))
        return None

    def _doing(self, run: Run) -> list[str]:
        names = super()._doing(run)
        names.insert(bool(self._label), self.states[run.memory[self._slot][0]].name)
        return names

    def _parts(self) -> list[str]:
        return [state.name for state in self.states]

    def _triggers(self) -> list[str]:
        return [way.on for ways in self.ways for way in ways if way.on]

    def _running_after(self, memory: Any, moved: dict[int, int]) -> Any:
        return [moved[memory[0]], *memory[1:]]

    def _lasting_after(self, memory: Any, moved: dict[int, int]) -> Any:
        return moved.get(memory)

    def _problems(self, can_be_left: bool) -> Iterator[Problem]:
        reached = [0]
        for index in reached:
            targets = {self.indices.get(way.to, 0) for way in self.ways[index]}
            reached.extend(targets - set(reached))
        for index, state in enumerate(self.states):
            has_exit = can_be_left or any(way.to != state.name for way in self.ways[index])
            if index not in reached:
                yield Problem(
                    state.origin,
                    f"The state {state.name} is unreachable. Add a transition to it, or remove it.",
                )
            elif not (has_exit or state.final or len(self.states) == 1):
                yield Problem(
                    state.origin,
                    f"The state {state.name} has no way out. Add a transition, or mark it final.",
                )
            yield from self.children[index]._problems(has_exit)
        for way in (way for ways in self.ways for way in ways if way.on not in (*RESULTS, DONE)):
            if way.on in RESERVED_WORDS and GIVES.get(way.on) == "condition":
                yield Problem(way.origin, f"{way.on} is a condition. Put it under when, not on.")
            elif sorted(way.on.lower()) in [sorted(each) for each in (*RESULTS, DONE)]:
                hint = suggest(way.on, (*RESULTS, DONE))
                yield Problem(way.origin, f"Daisy sends no event '{way.on}'. {hint}")


def _expect_all(parts: Sequence[Any], kind: type, who: str) -> None:
    for part in parts:
        if not isinstance(part, kind):
            raise DefinitionError(f"{who} takes only {kind.__name__}(...), not {part!r}.")


@word()
def machine(*states: State, any_state: Sequence[Transition] = (), history: bool = False) -> Node:
    """A state machine: runs one state at a time, and changes state by transitions.

    Keeps running until a transition leads to `success` or `failure`, and then ends with that
    result. Transitions are checked before the state's behaviour runs. A state can run any
    behaviour, even another machine, and the outer machine's transitions go first.

    Args:
        states: The states. The machine begins in the first.
        any_state: Transitions that apply in every state, apart from the one that they lead to.
        history: If true, a machine that was interrupted begins again in the state that it was in.
    """
    return _Machine(states, any_state, history)
