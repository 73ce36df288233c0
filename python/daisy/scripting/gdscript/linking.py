"""Checks a behaviour's GDScript leaves against the catalogue, and lists its conditions."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from daisy.decision import gates
from daisy.decision.nodes import Condition, Node
from daisy.decision.origins import DefinitionError
from daisy.decision.runner import Behaviour
from daisy.decision.words import Call
from daisy.scripting.gdscript.catalogue import Catalogue
from daisy.scripting.gdscript.leaves import GDScriptAction, GDScriptCondition, Use
from daisy.scripting.gdscript.watching import Conditions

_CONDITIONS: WeakKeyDictionary[Behaviour, Conditions] = WeakKeyDictionary()


def link(behaviour: Behaviour, leaves: Catalogue) -> None:
    """Raises an ExceptionGroup of DefinitionErrors if the leaves or their settings do not fit."""
    by_node = {node: list(_uses_in(node)) for node in behaviour.nodes}
    uses = dict.fromkeys(use for own in by_node.values() for use in own)
    errors = {}
    for use in uses:
        try:
            use.check(leaves)
        except DefinitionError as error:
            errors[error.problem] = error
    if errors:
        raise ExceptionGroup("", list(errors.values()))
    if not any(use.is_condition for use in uses):
        return
    conditions = _CONDITIONS[behaviour] = Conditions([use for use in uses if use.is_condition])
    for node, own in by_node.items():
        # A condition that is a child waits for itself. The others are the node's arguments.
        of_children = [use for child in node.children for use in by_node[child]]
        read = [use for use in own if use.is_condition and own.count(use) > of_children.count(use)]
        if indices := sorted({conditions.indices[use] for use in read}):
            gates.hold_until(node, partial(_is_ready, node._slot, indices))


def conditions_of(behaviour: Behaviour) -> Conditions | None:
    return _CONDITIONS.get(behaviour)


def _is_ready(slot: int, indices: list[int], runner: Any) -> bool:
    return bool(runner.watcher.is_ready(slot, indices))


def _uses_in(node: Node) -> Iterator[Use]:
    """Yields the leaf that the node is, and the conditions among its arguments."""
    waiting: list[Any] = [node]
    while waiting:
        piece = waiting.pop()
        if isinstance(piece, Mapping | list | tuple):
            waiting += piece.values() if isinstance(piece, Mapping) else piece
        elif isinstance(piece, Node) and piece is not node and not isinstance(piece, Condition):
            continue
        elif isinstance(piece, GDScriptAction | GDScriptCondition):
            yield piece.use
            waiting.append(piece.use.settings)
        elif isinstance(call := getattr(piece, "_call", None), Call):
            waiting += call.args, call.kwargs
        elif isinstance(piece, Condition):
            waiting.append(piece.read)
