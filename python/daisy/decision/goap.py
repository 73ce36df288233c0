"""Goal-oriented action planning (GOAP) finds the cheapest steps to the most important goal."""

import difflib
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from daisy.decision import failure_backoff, planning
from daisy.decision.nodes import (
    FAILURE,
    RUNNING,
    SUCCESS,
    Node,
    Run,
    Status,
    as_node,
    as_test,
    denial,
)
from daisy.decision.origins import DefinitionError, Problem, here
from daisy.decision.planning import Facts, Move, Puzzle
from daisy.decision.words import Child, Fact, Number, Part, Place, Test, amount, getter, word

STEPS_PER_TICK = 8


class Goal(Part):
    """Something that a `goap` planner tries to bring about.

    A goal is open while its condition holds and its facts are not yet as it wants them.

    Args:
        name: The name that shows in explanations and in the NPC's activity.
        wants: The facts to bring about, each with true or false. It needs at least one.
        priority: Among the open goals that have a plan, the highest number goes first.
        when: A condition that has to hold for the goal to count. If left out, it always counts.
    """

    def __init__(
        self, name: str, wants: Mapping[Fact, bool], priority: Number = 0, when: Test = None
    ) -> None:
        if not wants:
            raise DefinitionError(f"The goal {name} wants nothing. Name at least one fact.")
        self.name, self.wants, self.origin = name, _checked(wants, "wants"), here()
        self.priority = amount(priority, "priority", -math.inf)
        self.when = None if when is None else as_test(when)


class Step(Part):
    """One action that a `goap` planner can put in a plan.

    If its behaviour fails, the planner leaves the step out for a while and plans again.

    A step that takes no time and leaves one of the planner's `facts` as it was is left out in the
    same way.

    Args:
        name: The name that shows in plans and in the NPC's activity.
        do: The behaviour that carries out the step.
        gives: The facts that hold once the step has succeeded, each with true or false. It needs at
            least one. Those that the planner's `facts` do not list are written to the NPC's
            blackboard.
        needs: The facts that have to hold before the step can run, each with true or false.
        cost: What the step costs, from 0 up. The planner picks the plan with the lowest total.
        at: Where the step takes place. The straight distance to it adds to the cost, and the step
            is left out while the place is unknown. Going there is up to `do`. Places are rounded to
            the metre, so that NPCs can share plans.
    """

    def __init__(
        self,
        name: str,
        do: Child,
        gives: Mapping[Fact, bool],
        needs: Mapping[Fact, bool] | None = None,
        cost: Number = 1,
        at: Place = None,
    ) -> None:
        if not gives:
            raise DefinitionError(f"The step {name} gives nothing. Name at least one fact.")
        self.name, self.do, self.origin = name, as_node(do), here()
        self.gives, self.needs = _checked(gives, "gives"), _checked(needs or {}, "needs")
        self.cost, self.at = amount(cost, "cost"), None if at is None else getter(at)


class _Goap(Node):
    """Its memory is the goal, the steps left, and the facts and open goals that it expects.
    It keeps each step's setback, what it last decided, and when to try a higher goal again."""

    def __init__(
        self,
        goals: Sequence[Goal],
        steps: Sequence[Step],
        sensors: Mapping[str, Any],
        settings: tuple[Any, int, Any],
    ) -> None:
        if not (goals and steps):
            raise DefinitionError("goap needs at least one goal and one step.")
        self.name, self.goals, self.steps = "goap", goals, steps
        self.children = tuple(step.do for step in steps)
        self.sensors = {fact: as_test(test).read for fact, test in sensors.items()}
        self.cost_per_metre = amount(settings[0], "cost_per_metre")
        self.limit = amount(settings[1], "limit", 1)
        self.retry_after = amount(settings[2], "retry_after")
        named = [fact for goal in goals for fact in goal.wants]
        named += [fact for step in steps for fact in (*step.needs, *step.gives)]
        self.bits = {fact: 1 << place for place, fact in enumerate(dict.fromkeys(named))}
        self.wants = [self._facts(goal.wants) for goal in goals]
        self.effects = [(self._facts(step.needs), self._facts(step.gives)) for step in steps]

    def _facts(self, named: Mapping[str, bool]) -> Facts:
        return Facts(*(sum(self.bits[f] for f in named if named[f] is v) for v in (True, False)))

    def _step(self, run: Run) -> Status:
        memory, slot, npc = run.memory, self._slot, run.actor
        kept = memory[slot + 1] = memory[slot + 1] or [
            [failure_backoff.clean() for _ in self.steps],
            None,
            math.inf,
        ]
        failed: list[int] = []
        for _ in range(STEPS_PER_TICK):
            state = self._sense(npc)
            if memory[slot] and self.wants[memory[slot][0]].hold_in(state):
                self._halt(run)
                return SUCCESS
            situation = [state, self._open_goals(npc, state)]
            if memory[slot] is None or memory[slot][2] != situation or kept[2] <= run.time:
                self._plan(run, situation, failed)
            if memory[slot] is None:
                return FAILURE if situation[1] else SUCCESS
            plan = memory[slot][1]
            child = self.children[plan[0]]
            took_time = memory[child._slot] is not None
            status: Status = child._step(run)
            if status is RUNNING:
                run.wake_by(kept[2])
                return RUNNING
            index = plan.pop(0)
            if status is FAILURE or not (took_time or self._has_worked(npc, index)):
                kept[0][index] = failure_backoff.after_failure(
                    kept[0][index], run.time, self.retry_after(npc)
                )
                failed.append(index)
                memory[slot][1:] = [], None
                continue
            kept[0][index] = failure_backoff.clean()
            for fact, value in self.steps[index].gives.items():
                if fact not in self.sensors:
                    npc.blackboard[fact] = value
            expected = self.effects[index][1].applied_to(state)
            memory[slot][2] = [expected, situation[1]] if plan else None
        return RUNNING

    def _has_worked(self, npc: Any, index: int) -> bool:
        """Returns whether a step has had its effect.

        A step that takes no time and leaves a sensed fact as it was would run without end.
        """
        gives = self.steps[index].gives.items()
        return all(bool(self.sensors[f](npc)) is value for f, value in gives if f in self.sensors)

    def _sense(self, npc: Any) -> int:
        """Reads the facts as bits. A fact without a sensor is read from the blackboard."""
        sensors, board = self.sensors, npc.blackboard
        return sum(
            bit
            for fact, bit in self.bits.items()
            if (sensors[fact](npc) if fact in sensors else board.get(fact))
        )

    def _open_goals(self, npc: Any, state: int) -> list[int]:
        open_ = [
            index
            for index, goal in enumerate(self.goals)
            if not self.wants[index].hold_in(state) and (not goal.when or goal.when(npc))
        ]
        return sorted(open_, key=lambda index: -self.goals[index].priority(npc))

    def _plan(self, run: Run, situation: list[Any], failed: list[int]) -> None:
        state, open_ = situation
        kept = run.memory[self._slot + 1]
        bars = enumerate(kept[0])
        barred = [index for index, (until, _) in bars if run.time < until or index in failed]
        kept[2] = retry_at = min((kept[0][index][0] for index in barred), default=math.inf)
        moves, unusable = self._moves(run.actor, barred) if open_ else ((), {})
        start = _rounded(run.actor.position) if any(move.place for move in moves) else None
        rate, limit = self.cost_per_metre(run.actor), int(min(self.limit(run.actor), 1e9))
        whys = [
            "already met" if wants.hold_in(state) else denial(goal.when.name) if goal.when else ""
            for goal, wants in zip(self.goals, self.wants, strict=True)
        ]
        for index in open_:
            whys[index] = "lower priority"
        for index in open_:
            puzzle = Puzzle(state, self.wants[index], moves, start, rate, limit)
            plan = planning.solve(puzzle)
            if plan.steps:
                if index == open_[0]:
                    kept[2] = math.inf
                self._adopt(run, [index, list(plan.steps), situation])
                names = ", ".join(self.steps[each].name for each in plan.steps)
                self._note(run, index, f"plan: {names}", whys, f" (cost {plan.cost:.1f})")
                return
            whys[index] = "no plan: " + self._obstacle(puzzle, plan.is_cut_short, unusable)
        self._halt(run)
        run.wake_by(retry_at)
        run.cause = whys[open_[0]] if open_ else "no goal is open"
        self._note(run, -1, run.cause, whys)

    def _moves(self, npc: Any, barred: list[int]) -> tuple[tuple[Move, ...], dict[int, str]]:
        moves, unusable = [], dict.fromkeys(barred, "failed lately")
        for index, step in enumerate(self.steps):
            place = npc.locate(step.at(npc)) if step.at else None
            if step.at and place is None:
                unusable[index] = "has no known place"
            elif index not in barred:
                there = None if place is None else _rounded(place)
                moves.append(Move(index, *self.effects[index], step.cost(npc), there))
        return tuple(moves), unusable

    def _adopt(self, run: Run, memo: list[Any]) -> None:
        """Adopts a new plan. If that begins with the running step, the step goes on undisturbed."""
        for index, child in enumerate(self.children):
            if index != memo[1][0]:
                child._halt(run)
        run.memory[self._slot], run.has_changed = memo, True

    def _note(self, run: Run, goal: int, reason: str, whys: list[str], more: str = "") -> None:
        kept = run.memory[self._slot + 1]
        if kept[1] != [goal, reason]:
            kept[1] = [goal, reason]
            rejected = [(each.name, why) for each, why in zip(self.goals, whys, strict=True)]
            choice = rejected.pop(goal)[0] if goal >= 0 else ""
            run.decide(self, choice, reason + more, rejected)

    def _obstacle(self, puzzle: Puzzle, is_cut_short: bool, unusable: dict[int, str]) -> str:
        missing = planning.missing_fact(puzzle)
        names = {bit: fact for fact, bit in self.bits.items()}
        if missing is None:
            wanted = " and ".join(_said(names[bit], value) for bit, value in puzzle.wants.each())
            if is_cut_short:
                return f"the search for {wanted} reached its limit of {puzzle.limit}"
            return f"the steps to {wanted} undo each other"
        fact, value = names[missing[0]], missing[1]
        givers = [at for at, step in enumerate(self.steps) if step.gives.get(fact) is value]
        excuses = [f"{self.steps[at].name} {unusable[at]}" for at in givers if at in unusable]
        why = ", ".join(excuses) or ("its steps need each other" if givers else "no step gives it")
        return f"missing {_said(fact, value)}; {why}"

    def _doing(self, run: Run) -> list[str]:
        names, (goal, plan, _) = super()._doing(run), run.memory[self._slot]
        at = bool(self._label)
        names[at:at] = [self.goals[goal].name, *(self.steps[each].name for each in plan[:1])]
        return names

    def _parts(self) -> list[str]:
        return [step.name for step in self.steps]

    def _terms(self) -> list[str]:
        return [goal.name for goal in self.goals]

    def _running_after(self, memory: Any, moved: dict[int, int]) -> Any:
        """After an edit the node plans again.

        The running step goes on if the new plan begins with it.
        """
        return [memory[0], [moved[index] for index in memory[1][:1]], None]

    def _lasting_after(self, memory: Any, moved: dict[int, int]) -> Any:
        return [failure_backoff.reordered(memory[0], moved, len(self.steps)), *memory[1:]]

    def _problems(self, can_be_left: bool) -> Iterator[Problem]:
        known = {*self.sensors, *(fact for step in self.steps for fact in step.gives)}
        parts: list[Goal | Step] = [*self.goals, *self.steps]
        for part in parts:
            facts = part.wants if isinstance(part, Goal) else part.needs
            for fact in facts.keys() - known:
                close = difflib.get_close_matches(fact, sorted(known), 1, 0.8)
                if close or isinstance(part, Goal):
                    fix = f"Did you mean '{close[0]}'?" if close else "Add a step that does."
                    yield Problem(part.origin, f"No step gives '{fact}'. {fix}")
        yield from super()._problems(can_be_left)


def _checked(facts: Mapping[str, bool], what: str) -> dict[str, bool]:
    if not (isinstance(facts, Mapping) and all(isinstance(v, bool) for v in facts.values())):
        raise DefinitionError(f'{what} must be like {{"has_key": True}}, not {facts!r}.')
    return dict(facts)


def _rounded(point: Sequence[float]) -> planning.Point:
    """Rounds to the metre, so that NPCs in much the same situation share a cached plan."""
    return tuple(map(round, point))


def _said(fact: str, value: bool) -> str:
    return fact if value else f"not {fact}"


@word()
def goap(
    goals: Sequence[Goal],
    steps: Sequence[Step],
    facts: Mapping[Fact, Test] | None = None,
    cost_per_metre: Number = 0.1,
    limit: Number = 500,
    retry_after: Number = 5,
) -> Node:
    """Plans the cheapest steps to the most important goal within reach, and runs them.

    Keeps running while it follows a plan, and plans again when the facts or the open goals change,
    or a step fails. Succeeds when it has reached a goal or none is open. Fails when no open goal
    has a plan.

    Args:
        goals: What the NPC wants to bring about. It needs at least one goal.
        steps: The actions of which plans are made. It needs at least one step.
        facts: The facts that are read from the world, each with the condition that says whether it
            holds. Any other fact is read from the NPC's blackboard.
        cost_per_metre: What each metre of the way to a step's place adds to the cost of a plan.
        limit: How many situations the A* search for one goal may examine before it gives up.
        retry_after: How long a step that has failed is left out, in seconds. The time doubles with
            each further failure in a row, up to 16 times as long.
    """
    return _Goap(goals, steps, facts or {}, (cost_per_metre, limit, retry_after))
