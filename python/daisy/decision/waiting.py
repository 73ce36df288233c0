"""Tells whether a behaviour only waits, so that ticking it again without news would change nothing.

It looks at a runner whose last tick began and ended no action. Such a tick has run only the running
nodes, and the conditions in front of them.
"""

from daisy.decision.composites import _InOrder, _Parallel, _Sequence
from daisy.decision.decorators import _Decorator, _Delay
from daisy.decision.inputs import Inputs, inputs_of
from daisy.decision.machines import _Machine
from daisy.decision.nodes import Action, Condition, Node, Run


def inputs_of_tick(node: Node, run: Run) -> Inputs:
    """What the next tick of the node would read."""
    memory = run.memory[node._slot]
    if memory is None:
        return _inputs_before_action(node)[0]
    if isinstance(node, Action):
        return node._inputs_while_running(run.actor, memory)
    if isinstance(node, _Machine):
        found = inputs_of_tick(node.children[memory[0]], run)
        for way in node.ways[memory[0]]:
            reads = (way.after, way.when and way.when.read, node.states[memory[0]].min_time)
            found = max(found, *map(inputs_of, filter(None, reads)))
        return found
    if isinstance(node, _InOrder):
        ticked = node.children[memory * node.remembers : memory + 1]
    elif isinstance(node, _Parallel):
        ticked = tuple(each for at, each in enumerate(node.children) if at not in memory)
    elif isinstance(node, _Decorator):
        ticked = () if isinstance(node, _Delay) and run.time < memory else node.children
    else:
        return Inputs.ANYTHING
    return max((inputs_of_tick(child, run) for child in ticked), default=Inputs.NEWS)


def _inputs_before_action(node: Node) -> tuple[Inputs, bool]:
    """What a node reads before it begins an action, and whether it can end without one."""
    if isinstance(node, Condition):
        return inputs_of(node.read), True
    if isinstance(node, Action):
        return Inputs.NEWS, False
    if not isinstance(node, _InOrder | _Parallel | _Decorator):
        return Inputs.ANYTHING, True
    found = Inputs.NEWS
    for child in node.children:
        inputs, can_end = _inputs_before_action(child)
        found = max(found, inputs)
        if isinstance(node, _Sequence) and not can_end:
            break
    return found, True
