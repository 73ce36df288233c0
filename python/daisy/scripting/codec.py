"""The codec for script values: it takes each apart into a tag and a body, and builds it again.

A body is a whole number or a list of values. A record's body lists its fields in the order of their
declaration, so a new field goes last and has a default, which older data then takes. There are two
back ends: JSON in `values.py` for messages and snapshots, and msgpack in `packing.py` for
checkpoints and saves. Each writes the types that its format has as they are.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from daisy.decision.runner import Decision
from daisy.decision.vector import Vector3
from daisy.protocol.enums import Awareness, Outcome, Pace, Relation, ReportMode, Stance
from daisy.scripting.orders import OPTIONS, Order
from daisy.scripting.script_types import Knowledge, SceneNode, Stop

ENUMS: dict[str, Any] = {
    kind.__name__: kind for kind in (Awareness, Outcome, Pace, Relation, ReportMode, Stance)
}
RECORDS: dict[str, Any] = {
    "vector": Vector3,
    "entry": Knowledge,
    "stop": Stop,
    "decision": Decision,
}
"""The named tuples, by their tags."""

_options_of = attrgetter(*OPTIONS)


def _order_body(order: Order) -> list[Any]:
    """Lists how far the order has got, and then its options."""
    return [[int(order.outcome), order.reason, order._number, order._giver], *_options_of(order)]


def _entry_body(entry: Knowledge) -> list[Any]:
    """Leaves out the last fields while they have their defaults, so that old recordings match."""
    body, defaults = list(entry), list(Knowledge._field_defaults.values())
    while defaults and body[-1] == defaults.pop():
        body.pop()
    return body


WRITERS: dict[type, tuple[str, Callable[[Any], Any]]] = {
    **{kind: (tag, list) for tag, kind in RECORDS.items()},
    Knowledge: ("entry", _entry_body),
    **{kind: (tag, int) for tag, kind in ENUMS.items()},
    tuple: ("tuple", list),
    Order: ("order", _order_body),
    SceneNode: ("node", attrgetter("_id")),
}
"""The tag of each type, and the function that gives a value's body."""


def split(value: Any) -> tuple[str, Any]:
    """Returns the tag and the body, or "" and None for an NPC that has left the game.

    Raises TypeError if the value's type has no tag.
    """
    for kind in type(value).__mro__:
        if kind in WRITERS:
            tag, body_of = WRITERS[kind]
            return tag, body_of(value)
    if hasattr(type(value), "receive_order"):
        return ("npc", value._script_state.subject) if value else ("", None)
    raise TypeError(f"a {type(value).__name__} is not plain data")


class Builder:
    """Builds only the types that are listed here, and looks up no code by a name in the data."""

    def __init__(self, node: Callable[[int], SceneNode], npc: Callable[[int], Any]) -> None:
        """Both functions are given the id that the node had when it was written."""
        self.orders: dict[int, Order] = {}
        """Orders by number, since one may be held in several places. The first that is read
        counts."""
        self._node, self._npc = node, npc

    def join(self, tag: str, body: Any) -> Any:
        """The reverse of `split`. The values in the body have been built already."""
        if tag in RECORDS:
            return RECORDS[tag](*body)
        match tag:
            case "tuple":
                return tuple(body)
            case "node":
                return self._node(body)
            case "npc":
                return self._npc(body)
            case "order":
                return self._order(body)
        return ENUMS[tag](body)

    def _order(self, body: list[Any]) -> Order:
        (outcome, reason, number, giver), *options = body
        order = Order(*options)
        vars(order).update(outcome=Outcome(outcome), reason=reason, _number=number, _giver=giver)
        return self.orders.setdefault(number, order) if number else order
