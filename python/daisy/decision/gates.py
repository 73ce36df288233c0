"""Makes a node wait for something that it is about to read."""

from collections.abc import Callable

from daisy.decision.machines import Transition, _Machine
from daisy.decision.nodes import RUNNING, Node, Run, Status


def hold_until(node: Node, is_ready: Callable[[Run], bool]) -> None:
    """Has a placed node count as running, without beginning, while `is_ready` is false.

    A machine takes no transition meanwhile, and keeps its events for later.
    """
    if isinstance(node, _Machine):
        _hold_transitions(node, is_ready)
        return
    step, slot = node._step, node._slot

    def held(run: Run) -> Status:
        return step(run) if run.memory[slot] is not None or is_ready(run) else RUNNING

    vars(node)["_step"] = held


def _hold_transitions(machine: _Machine, is_ready: Callable[[Run], bool]) -> None:
    choose, slot = machine._choose, machine._slot

    def held(run: Run, heard: list[str], rejected: list[tuple[str, str]]) -> Transition | None:
        if is_ready(run):
            return choose(run, heard, rejected)
        run.memory[slot][2] = list(heard)
        return None

    vars(machine)["_choose"] = held
