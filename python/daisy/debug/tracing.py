"""Notes how each node of a tree last ended. Nodes are wrapped only while somebody looks."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from daisy.decision.nodes import FAILURE, SUCCESS, Node, Status
from daisy.decision.runner import Behaviour, Runner


class Trace(NamedTuple):
    status: Status
    time: float
    cause: str


class Tracer:
    def __init__(self) -> None:
        self._traces: dict[Runner, dict[int, Trace]] = {}  # by slot
        self._wrapped: set[Behaviour] = set()
        self.breakpoints: set[int] = set()
        """Slots of the followed runners' nodes."""
        self.hit: tuple[int, float] | None = None
        """The slot at which a breakpoint was last reached, and the runner's time then."""

    def follow(self, runners: Iterable[Runner | None]) -> None:
        """Traces these runners, and stops tracing any others."""
        self._traces = {each: self._traces.get(each, {}) for each in runners if each}
        wanted = {runner.behaviour for runner in self._traces}
        for behaviour in self._wrapped - wanted:
            for node in behaviour.nodes:
                del vars(node)["_step"]
        for behaviour in wanted - self._wrapped:
            for node in behaviour.nodes:
                vars(node)["_step"] = self._wrap(node)
        self._wrapped = wanted

    def of(self, runner: Runner) -> dict[int, Trace]:
        return self._traces.get(runner, {})

    def _wrap(self, node: Node) -> Callable[[Runner], Status]:
        step, slot = node._step, node._slot

        def traced(run: Runner) -> Status:
            was_running = run.memory[slot] is not None
            status = step(run)
            if (traces := self._traces.get(run)) is not None:
                if slot in self.breakpoints and not was_running and _begins(status, traces, slot):
                    self.hit = slot, run.time
                traces[slot] = Trace(status, run.time, run.cause * (status is FAILURE))
            return status

        return traced


def _begins(status: Status, traces: dict[int, Trace], slot: int) -> bool:
    """A condition that holds in thought after thought begins only once.

    The root's trace is written last, so during a thought it has the time of the one before.
    """
    last, root = traces.get(slot), traces.get(0)
    has_held = last and root and last.status is status is SUCCESS and last.time >= root.time
    return status is not FAILURE and not has_held
