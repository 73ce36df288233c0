"""The codec's msgpack back end, for checkpoints and saves. It checks all that it reads.

What msgpack has no type for is a map with one key: its tag from `scripting/codec.py`, in bytes. Two
more tags are for a whole number beyond 64 bits, and for an order that has been written already.
"""

from collections.abc import Callable
from typing import Any, get_type_hints

import msgpack
import numpy as np

from daisy.brain import order_kinds
from daisy.persistence.shapes import ID, MOST_LISTS, DamagedError, fits, shape_of
from daisy.protocol.enums import Outcome
from daisy.scripting import codec
from daisy.scripting.orders import Order
from daisy.scripting.script_types import SceneNode
from daisy.scripting.values import LONGEST_LIST

_KINDS = frozenset(kind.name for kind in order_kinds.KINDS.values())
_ORDER_HEAD = ((range(len(Outcome)), str, range(-1 << 48, 1 << 48), range(-2, 1 << 32)), _KINDS)


def _record(kind: type) -> Callable[[Any], bool]:
    """Makes the check of a record's body.

    Older data may lack the last fields, which the record refuses unless they have defaults.
    """
    shapes = [shape_of(each) for each in get_type_hints(kind).values()]
    return lambda body: type(body) is list and all(map(fits, body, shapes))


_BODIES: dict[str, Any] = {
    **{tag: _record(kind) for tag, kind in codec.RECORDS.items()},
    **dict.fromkeys([*codec.ENUMS, "node", "npc"], ID),
    "vector": (shape_of(float),) * 3,
    "tuple": list,
    "order": lambda body: fits(body[:2], _ORDER_HEAD),  # An order checks its own options.
}
"""The shape of the body that goes with each tag."""

_KEYS = {tag: tag.encode() for tag in _BODIES}
_TAGS = {key: tag for tag, key in _KEYS.items()}
_DIRECT = {
    kind: (_KEYS[tag], body_of)
    for kind, (tag, body_of) in codec.WRITERS.items()
    if kind not in (Order, SceneNode)
}
"""A short cut past `codec.split`, for the types of which a packer keeps no account."""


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
        """The ids of the nodes that the packed values refer to."""
        # The numbers of the orders written so far in the present value.
        self._orders: set[int] = set()
        self._packer = msgpack.Packer(
            default=self.tagged, strict_types=True, unicode_errors="surrogatepass"
        )

    def pack(self, value: Any) -> bytes:
        """Raises TypeError or ValueError for what is not plain."""
        self._orders.clear()
        return bytes(self._packer.pack(value))

    def tagged(self, value: Any) -> Any:
        """What stands for a value that is not of one of msgpack's own types."""
        if writer := _DIRECT.get(type(value)):
            return {writer[0]: writer[1](value)}
        if type(value) is Order and value._number:
            if value._number in self._orders:
                return {b"again": value._number}
            self._orders.add(value._number)
        try:
            tag, body = codec.split(value)
        except TypeError:
            if isinstance(value, np.generic):
                return value.item()
            if isinstance(value, int):
                return int(value) if int(value) in ID else {b"int": hex(value)}
            if isinstance(value, str):
                return "".join(value)
            raise
        if tag in ("node", "npc"):
            self.subjects.add(body)
        return {_KEYS[tag]: body} if tag else None


class Unpacker(codec.Builder):
    def __init__(self, node: Callable[[int], SceneNode], npc: Callable[[int], Any]) -> None:
        super().__init__(node, npc)
        self.counted = Allowance(MOST_LISTS)

    def unpack(self, data: bytes) -> Any:
        return unpack(data, self)

    def from_pairs(self, listed: Any) -> Any:
        pairs = list(self.counted(listed))
        if len(pairs) != 1 or type(pairs[0][0]) is not bytes:
            return dict(pairs)
        return self.untagged(*pairs[0])

    def untagged(self, key: bytes, body: Any) -> Any:
        if key == b"again":
            return self.orders[body]
        if key == b"int":
            return int(body, 16)
        tag = _TAGS[key]
        if not fits(body, _BODIES[tag]):
            raise DamagedError(f"a value with the tag {tag} is not as Daisy writes it")
        return self.join(tag, body)


def unpack(data: bytes, reader: Unpacker | None = None) -> Any:
    """Raises DamagedError. Without a reader, tags are not known and keys are strings."""
    counted = reader.counted if reader else Allowance(1 << 16)
    try:
        return msgpack.unpackb(
            data,
            list_hook=counted,
            object_pairs_hook=reader.from_pairs if reader else lambda pairs: dict(counted(pairs)),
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
