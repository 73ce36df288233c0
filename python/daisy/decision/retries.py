"""Trying a failed request again without interrupting what runs in its place.

A request is an action that needs Godot's answer even to fail, so it runs for a few ticks first. A
selector tries its earlier branches at each thought, and a request that keeps failing would
interrupt the later branch each time. So a request that has just failed goes on counting as failed,
and is tried again in the background. It takes over only once it has succeeded or has really begun.
"""

from typing import Any

from daisy.decision.composites import _Selector
from daisy.decision.nodes import (
    FAILURE,
    INTERRUPTED,
    RUNNING,
    Action,
    Memo,
    Node,
    Run,
    Status,
    end_action,
)

RETRY_TIME = 0.5
"""Seconds from a failure to the next try in the background."""
ANSWER_TIME = 0.3
"""Seconds within which Godot has answered, if a request fails as soon as it begins."""


class Request(Action):
    """Its record in `Run.retries` lasts while every step reaches it, and has:

    - `cause`: why it last failed;
    - `due`: when the next try begins, or when the present one began;
    - `memo`: that of the try in the background, or None;
    - `is_reached`: whether this step has come to it.
    """

    _asks_godot = True
    _branches: tuple[tuple[int, int], ...] = ()  # each selector above it, and its branch there

    def _is_undecided(self, npc: Any, memo: Memo, seconds: float) -> bool:
        """Whether a try that has run for so long may yet fail without having done anything."""
        return seconds < ANSWER_TIME

    def _step(self, run: Run) -> Status:
        slot = self._slot
        retry = run.retries.pop(slot, None)
        if retry and any((run.memory[selector] or 0) > at for selector, at in self._branches):
            return self._step_in_background(run, retry)
        if retry and retry["memo"] is not None:
            run.memory[slot], run.has_changed = retry["memo"], True
        has_waited = run.memory[slot] is not None
        status = super()._step(run)
        if status is FAILURE and has_waited and self._branches:
            self._note_failure(run)
        return status

    def _step_in_background(self, run: Run, retry: dict[str, Any]) -> Status:
        run.acting = slot = self._slot
        run.retries[slot], retry["is_reached"] = retry, True
        memo: Memo | None = retry["memo"]
        if memo is None and run.time >= retry["due"]:
            memo = {}
            retry.update(memo=memo, due=run.time)
            self.enter(run.actor, memo)
        if memo is None:
            run.cause = retry["cause"]
            run.wake_by(retry["due"])
            return FAILURE
        status = self.tick(run.actor, memo)
        if status is RUNNING and self._is_undecided(run.actor, memo, run.time - retry["due"]):
            run.cause = retry["cause"]
            run.wake_by(run.time + ANSWER_TIME / 3)
            return FAILURE
        del run.retries[slot]
        run.memory[slot], run.has_changed = memo, True
        if status is not RUNNING:
            end_action(self, run, memo, status)
        if status is FAILURE:
            self._note_failure(run)
        return status

    def _note_failure(self, run: Run) -> None:
        due = run.time + RETRY_TIME
        run.retries[self._slot] = {"cause": run.cause, "due": due, "memo": None, "is_reached": True}
        run.wake_by(due)


def note_branches(node: Node, branches: tuple[tuple[int, int], ...] = ()) -> None:
    """Tells each request in a placed behaviour which selectors it stands under."""
    if isinstance(node, Request):
        vars(node)["_branches"] = branches
    is_reactive = isinstance(node, _Selector) and not node.remembers
    for at, child in enumerate(node.children):
        note_branches(child, (*branches, (node._slot, at)) if is_reactive else branches)


def drop_unreached(run: Run, nodes: list[Node]) -> None:
    """Runs after each step. Outside a step, nothing counts as reached, so it drops every retry."""
    for slot, retry in list(run.retries.items()):
        if not retry.pop("is_reached", False):
            del run.retries[slot]
            if retry["memo"] is not None and isinstance(request := nodes[slot // 2], Request):
                run.acting = slot
                request.exit(run.actor, retry["memo"], INTERRUPTED)
