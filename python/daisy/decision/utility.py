"""Utility scores each of an NPC's options, and runs the best."""

import math
from collections.abc import Sequence
from typing import Any, Literal

from daisy.decision import failure_backoff
from daisy.decision.curves import Shape, linear
from daisy.decision.nodes import FAILURE, RUNNING, SUCCESS, Node, Run, Status, as_node
from daisy.decision.origins import DefinitionError
from daisy.decision.words import Child, Number, Part, amount, getter, name_of, one_of, word

_STRAIGHT = linear()


class Consideration(Part):
    """Turns one number, such as health or a distance, into a score from 0 to 1 for an option.

    The number is scaled so that `low` is 0 and `high` is 1, kept within that range, and put through
    the curve.

    Args:
        input: The number to judge. If it has no value, such as the distance to nothing, the score
            is 0.
        curve: The response curve that turns the scaled input into the score. If left out, the score
            is the scaled input.
        low: The input that counts as 0, in the input's own unit. Set it above `high` to have the
            score fall as the input rises.
        high: The input that counts as 1, in the input's own unit. It has to differ from `low`.
        weight: How much this score counts, from 0 up: its share in a mean, or its exponent in a
            product.
    """

    def __init__(
        self,
        input: Number,
        curve: Shape = None,
        low: Number = 0,
        high: Number = 1,
        weight: Number = 1,
    ) -> None:
        if low == high:
            raise DefinitionError(f"low and high are both {name_of(low)}. Make them differ.")
        self.name, self.input, self.curve = name_of(input), getter(input), getter(curve)
        self.low, self.high = amount(low, "low", -math.inf), amount(high, "high", -math.inf)
        self.weight = amount(weight, "weight")

    def _score(self, npc: Any) -> float:
        value = self.input(npc)
        if value is None or math.isnan(value):
            return 0.0
        low, high = self.low(npc), self.high(npc)
        x = (value - low) / (high - low) if high != low else float(value >= high)
        return (self.curve(npc) or _STRAIGHT).at(x)


class Option(Part):
    """One choice of a `utility`: a behaviour, and how to score it.

    Its score is `weight` times the combined scores of its considerations. An option that scores 0
    is never chosen.

    Args:
        name: The name that shows in explanations and in the NPC's activity.
        do: The behaviour to run while this option is chosen.
        considerations: What the score depends on. With none, the score is just the weight.
        weight: Multiplies the score. Use a number above 1 to favour this option, and below 1 for a
            fallback.
        combine: With `product`, the considerations are multiplied, so one that scores 0 rules the
            option out. With `mean`, they are averaged by their weights.
    """

    def __init__(
        self,
        name: str,
        do: Child,
        *considerations: Consideration,
        weight: Number = 1,
        combine: Literal["product", "mean"] = "product",
    ) -> None:
        self.name, self.do, self.weight = name, as_node(do), amount(weight, "weight")
        self.considerations = [
            each if isinstance(each, Consideration) else Consideration(each)
            for each in considerations
        ]
        self.is_product = one_of(combine, "combine", "product", "mean") == "product"

    def _score(self, npc: Any) -> tuple[float, list[float]]:
        """The score, and that of each consideration."""
        parts = [each._score(npc) for each in self.considerations]
        weights = [each.weight(npc) for each in self.considerations]
        pairs = zip(parts, weights, strict=True)
        if self.is_product or not any(weights):
            combined = math.prod(part**weight for part, weight in pairs)
        else:
            combined = sum(part * weight for part, weight in pairs) / sum(weights)
        return self.weight(npc) * combined, parts

    def _account(self, score: float, parts: list[float]) -> str:
        pairs = zip(self.considerations, parts, strict=True)
        details = ", ".join(f"{each.name} {part:.2f}" for each, part in pairs)
        return f"score {score:.2f}" + (f": {details}" if details else "")


class _Utility(Node):
    """Its memory is the running option's index. It keeps the last choice and the setbacks."""

    def __init__(self, options: Sequence[Option], inertia: Any, retry_after: Any) -> None:
        if not options or not all(isinstance(each, Option) for each in options):
            raise DefinitionError("utility takes one or more Option(name, do, ...).")
        self.name, self.options = "utility", options
        self.children = tuple(option.do for option in options)
        self.inertia = amount(inertia, "inertia")
        self.retry_after = amount(retry_after, "retry_after")

    def _step(self, run: Run) -> Status:
        memory, slot, npc = run.memory, self._slot, run.actor
        kept = memory[slot + 1] = memory[slot + 1] or [
            None,
            [failure_backoff.clean() for _ in self.options],
        ]
        last, bars = kept
        scores = run.notes[slot + 1] = [option._score(npc) for option in self.options]
        ranks = [score for score, _ in scores]
        if last is not None and last >= 0:
            ranks[last] *= 1 + self.inertia(npc)
        for index in sorted(range(len(ranks)), key=lambda at: -ranks[at]):
            if ranks[index] <= 0:
                break
            if run.time < bars[index][0]:
                run.wake_by(bars[index][0])
                continue
            if memory[slot] != index:
                self._halt(run)
            self._note(run, index, scores)
            memory[slot] = index
            status = self.children[index]._step(run)
            if status is not RUNNING:
                memory[slot] = None
            if status is SUCCESS:
                bars[index] = failure_backoff.clean()
            if status is not FAILURE:
                return status
            bars[index] = failure_backoff.after_failure(
                bars[index], run.time, self.retry_after(npc)
            )
        self._halt(run)
        self._note(run, -1, scores)
        run.cause = "no option scores above 0 and works"
        return FAILURE

    def _note(self, run: Run, chosen: int, scores: list[tuple[float, list[float]]]) -> None:
        kept = run.memory[self._slot + 1]
        if kept[0] == chosen:
            return
        kept[0], run.has_changed = chosen, True
        accounts = [
            (option.name, "failed lately" if run.time < until else option._account(*score))
            for option, score, (until, _) in zip(self.options, scores, kept[1], strict=True)
        ]
        choice = accounts.pop(chosen) if chosen >= 0 else ("", "no option scores above 0 and works")
        run.decide(self, *choice, accounts)

    def _parts(self) -> list[str]:
        return [option.name for option in self.options]

    def _running_after(self, memory: Any, moved: dict[int, int]) -> Any:
        return moved[memory]

    def _lasting_after(self, memory: Any, moved: dict[int, int]) -> Any:
        return [
            moved.get(memory[0]),
            failure_backoff.reordered(memory[1], moved, len(self.options)),
        ]

    def _doing(self, run: Run) -> list[str]:
        names = super()._doing(run)
        names.insert(bool(self._label), self.options[run.memory[self._slot]].name)
        return names


@word()
def utility(*options: Option, inertia: Number = 0.25, retry_after: Number = 2) -> Node:
    """Scores its options, and runs the one with the highest score.

    It scores them again each time the NPC thinks, so a better option interrupts the running one.
    Keeps running while the chosen option runs, and succeeds when that succeeds. If the option
    fails, the next best is tried. Fails when no option that scores above 0 is left.

    Args:
        options: The options to choose from. Among equal scores, the first wins.
        inertia: The bonus of the option that was chosen last, as a share of its score: 0.25 adds
            25%. It keeps the NPC from switching back and forth.
        retry_after: How long an option that has failed is left out, in seconds. The time doubles
            with each further failure in a row, up to 16 times as long.
    """
    return _Utility(options, inertia, retry_after)
