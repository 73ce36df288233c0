"""Notes how each node of a tree last ended. Nodes are wrapped only while somebody looks."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from daisy.decision.nodes import FAILURE, Node, Status
from daisy.decision.runner import Behaviour, Runner


class Trace(NamedTuple):
    status: Status
    time: float
    cause: str


class Tracer:
    def __init__(self) -> None:
        self._traces: dict[Runner, dict[int, Trace]] = {}  # by slot
        self._wrapped: set[Behaviour] = set()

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
            status = step(run)
            if run in self._traces:
                self._traces[run][slot] = Trace(status, run.time, run.cause * (status is FAILURE))
            return status

        return traced
