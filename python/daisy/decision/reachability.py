"""Finds the branches of a selector, and the steps of a sequence, that never get their turn.

A node of an unknown kind may end either way, so it causes no warning.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from daisy.decision import composites, decorators
from daisy.decision.iteration import _Shuffle
from daisy.decision.machines import RESULTS, _Machine
from daisy.decision.naming import title_of
from daisy.decision.nodes import FAILURE, SUCCESS, Node
from daisy.decision.origins import Origin, Problem
from daisy.decision.traits import Endings, Odds


def problems(nodes: Sequence[Node]) -> Iterator[Problem]:
    """Yields a warning for the first unreachable child of each selector and sequence.

    A selector in a subtree is built once for each use, and one use that reaches a branch is enough.
    """
    uses: dict[Any, list[list[Problem | None]]] = {}
    for node in nodes:
        if isinstance(node, composites._InOrder):
            judge = _judge if isinstance(node, composites._Selector) else _judge_steps
            key = node.origin, getattr(node.origin, "column", 0), len(node.children), judge
            uses.setdefault(key, []).append(list(judge(node.children)))
    for verdicts in uses.values():
        unreachable = (each[0] for each in zip(*verdicts, strict=True) if all(each))
        if problem := next(unreachable, None):
            yield problem


def _judge(branches: Sequence[Node]) -> Iterator[Problem | None]:
    """Yields for each branch what keeps it from running, or None."""
    blocker, odds = branches[0], Odds.OFTEN
    for branch in branches:
        if odds < Odds.SELDOM or (odds is Odds.SELDOM and _is_reaction(branch)):
            yield Problem(_origin_of(branch), _message(branch, blocker, odds))
        else:
            yield None
        if (failure := endings_of(branch).failure) < odds:
            blocker, odds = branch, failure


def _judge_steps(steps: Sequence[Node]) -> Iterator[Problem | None]:
    blocker = ""
    for step in steps:
        message = f"The step {title_of(step)} is unreachable: {blocker} never succeeds. Move it up."
        yield Problem(_origin_of(step), message) if blocker else None
        if not blocker and endings_of(step).success is Odds.NEVER:
            blocker = title_of(step)


def _message(branch: Node, blocker: Node, odds: Odds) -> str:
    earlier, fix = f"the earlier branch {title_of(blocker)}", "give that one a condition"
    if isinstance(blocker, decorators._Recast) and blocker.on_success is blocker.on_failure:
        fix = "remove force_success" if blocker.on_failure is SUCCESS else fix
    fault = f"is unreachable: {earlier} never fails"
    if odds is not Odds.NEVER:
        fault = f"is all but unreachable: {earlier} hardly ever fails"
    return f"The branch {title_of(branch)} {fault}. Move it up, or {fix}."


def _origin_of(branch: Node) -> Origin:
    return branch._used_at[-1] if branch._used_at else branch.origin


def _is_reaction(node: Node) -> bool:
    """Returns whether the branch waits for something to happen, which a fallback does not."""
    if isinstance(node, composites._Selector):
        return all(map(_is_reaction, node.children))
    if node.children and not node._parts():
        return _is_reaction(node.children[0])
    return node._is_reaction


def endings_of(node: Node) -> Endings:
    """Returns how readily the node succeeds and fails. In doubt, the odds are too high."""
    if not node.children:
        return node._endings
    found = [endings_of(child) for child in node.children]
    successes, failures = zip(*found, strict=True)
    match node:
        case composites._Sequence() | _Shuffle():
            return Endings(min(successes), max(failures))
        case composites._Selector():
            return Endings(max(successes), min(failures))
        case composites._Parallel():
            return Endings(max(successes) if node.needed == 1 else min(successes), max(failures))
        case composites._WeightedRandom():
            drawn = [failures[index] for index in node.always_in_draw]
            return Endings(max(successes), min(drawn, default=Odds.OFTEN))
        case _Machine():
            targets = {way.to for ways in node.ways for way in ways}
            return Endings(*(Odds.OFTEN if each in targets else Odds.NEVER for each in RESULTS))
        case decorators._Decorator():
            return _decorated(node, found[0])
    return Endings()


def _decorated(node: Node, child: Endings) -> Endings:
    match node:
        case decorators._Recast():
            recast = (node.on_success, child.success), (node.on_failure, child.failure)
            return Endings(
                *(
                    max((odds for status, odds in recast if status is result), default=Odds.NEVER)
                    for result in (SUCCESS, FAILURE)
                )
            )
        case decorators._Again() if node.is_endless:
            return child._replace(**{node.counted.value: Odds.NEVER})
        case decorators._Again() | decorators._Delay() | decorators._ThinkEvery():
            return child
    return Endings()
