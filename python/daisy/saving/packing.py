"""Scripts' values as msgpack. What that has no type for is a map with one key, a tag in bytes.

Reading makes only the types that are listed here, and looks up nothing by a name in the data.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

import msgpack
import numpy as np

from daisy.command.orders import OPTIONS, Order
from daisy.command.things import Knowledge, SceneNode, Stop
from daisy.command.values import ENUMS, LONGEST_LIST
from daisy.decision.runner import Decision
from daisy.decision.vector import Vector3
from daisy.saving.shapes import ID, MOST_LISTS, DamagedError, check, maybe, number
from daisy.world.vocabulary import Awareness, OrderKind, Outcome, Relation

_ENUMS: dict[bytes, Any] = {name.encode(): kind for name, kind in ENUMS.items()}
_TAGS = {kind: tag for tag, kind in _ENUMS.items()} | {Knowledge: b"k", Stop: b"s", Decision: b"d"}
_ENTRY = (ID, str, str, maybe(SceneNode), str, Relation, Awareness, Vector3, Vector3)
_ENTRY_SHAPE = (*_ENTRY, *[number] * 3, *[bool] * 3, *[number] * 3)
_options_of = attrgetter(*OPTIONS)
_KINDS = frozenset(kind.name.lower() for kind in OrderKind if kind)
_ORDER_SHAPE = ([object], range(len(Outcome)), str, range(-1 << 48, 1 << 48), range(-2, 1 << 32))


class Allowance:
    """Counts lists and maps. One byte of a save can stand for sixty of memory."""

    def __init__(self, most: int) -> None:
        self._left = most

    def __call__(self, made: Any) -> Any:
        self._left -= 1
        if self._left < 0:
            raise ValueError("too many lists")
        return made


class Packer:
    def __init__(self) -> None:
        self.subjects: set[int] = set()
        """The nodes that what it has packed refers to."""
        self._orders: set[int] = set()  # the numbers of those that it has in the present value
        self._packer = msgpack.Packer(
            default=self._tagged, strict_types=True, unicode_errors="surrogatepass"
        )

    def pack(self, value: Any) -> bytes:
        """Raises TypeError or ValueError for what is not plain."""
        self._orders.clear()
        return bytes(self._packer.pack(value))

    def _tagged(self, value: Any) -> Any:
        kind = type(value)
        if kind is Vector3:
            return {b"v": [*value]}
        if kind in _TAGS:
            return {_TAGS[kind]: list(value) if isinstance(value, tuple) else int(value)}
        if kind is Order:
            if value._number in self._orders:
                return {b"r": value._number}
            options = [*_options_of(value)]
            if value._number:
                self._orders.add(value._number)
            return {b"o": [options, int(value.outcome), value.reason, value._number, value._giver]}
        if kind is SceneNode:
            self.subjects.add(value._id)
            return {b"n": value._id}
        if isinstance(value, tuple):
            return {b"t": list(value)}
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, int):
            return int(value) if int(value) in ID else {b"i": hex(value)}
        if isinstance(value, str):
            return "".join(value)
        if hasattr(kind, "receive_order"):
            self.subjects.add(value._post.subject)
            return {b"c": value._post.subject} if value else None
        raise TypeError(f"a {kind.__name__} is not plain data")


class Unpacker:
    def __init__(self, node: Callable[[int], SceneNode], npc: Callable[[int], Any]) -> None:
        """Both are given the id that the node had when it was packed."""
        self.orders: dict[int, Order] = {}
        """By number, since one may be held in several places. The first that is read counts."""
        self.unarmed: set[int] = set()
        """The numbers of those from saves before version 4, which lack the options of attacks."""
        self.counted = Allowance(MOST_LISTS)
        self._finders = {b"n": node, b"c": npc}

    def unpack(self, data: bytes) -> Any:
        return unpack(data, self)

    def untagged(self, listed: Any) -> Any:
        pairs = list(self.counted(listed))
        if len(pairs) != 1 or type(pairs[0][0]) is not bytes:
            return dict(pairs)
        tag, body = pairs[0]
        if tag in self._finders:
            check(body, ID, "a node")
            return self._finders[tag](body)
        match tag:
            case b"v":
                check(body, (number,) * 3, "a vector")
                return Vector3(*body)
            case b"k":
                check(body, _ENTRY_SHAPE, "an entry")
                return Knowledge(*body)
            case b"s":
                check(body, (Vector3, maybe(Vector3), bool), "a stop")
                return Stop(*body)
            case b"d":
                check(body, (number, str, str, str, tuple), "a decision")
                return Decision(*body)
            case b"t":
                check(body, list, "a tuple")
                return tuple(body)
            case b"i":
                return int(body, 16)
            case b"o":
                return self._order(body)
            case b"r":
                return self.orders[body]
        return _ENUMS[tag](body)

    def _order(self, body: Any) -> Order:
        check(body, _ORDER_SHAPE, "an order")
        options, outcome, reason, given, giver = body
        check(options[0], _KINDS, "an order's kind")
        order = Order(*options)
        if len(options) <= OPTIONS.index("fire_at"):
            self.unarmed.add(given)
        vars(order).update(outcome=Outcome(outcome), reason=reason, _number=given, _giver=giver)
        return self.orders.setdefault(given, order) if given else order


def unpack(data: bytes, reader: Unpacker | None = None) -> Any:
    """Raises DamagedError. Without a reader, tags are not known and keys are strings."""
    counted = reader.counted if reader else Allowance(1 << 16)
    try:
        return msgpack.unpackb(
            data,
            list_hook=counted,
            object_pairs_hook=reader.untagged if reader else lambda pairs: dict(counted(pairs)),
            strict_map_key=not reader,
            ext_hook=_refuse,
            max_ext_len=0,
            max_array_len=LONGEST_LIST,
            unicode_errors="surrogatepass",
        )
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise DamagedError(f"its data cannot be read ({error})"[:200]) from error


def _refuse(code: int, data: bytes) -> None:
    raise ValueError("an extension type")
