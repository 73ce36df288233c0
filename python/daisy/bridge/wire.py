"""Messages as bytes: a 32-bit little-endian length, then one msgpack map."""

import math
import struct
from dataclasses import fields
from typing import Any, BinaryIO

import msgpack

from daisy.world.columns import Table
from daisy.world.messages import MAX_ROWS, Frame, Reply
from daisy.world.percepts import NOBODY, PAGE

MAX_MESSAGE = 64 << 20

_LENGTH = struct.Struct("<I")
_TABLES: dict[str, type[Table]] = {
    each.name: each.metadata["table"] for each in fields(Frame) if each.metadata
}
_EMPTY_REPLY = vars(Reply())


class WireError(Exception):
    """A message that breaks the format."""


def pack(message: dict[str, Any]) -> bytes:
    body: bytes = msgpack.packb(message)
    return _LENGTH.pack(len(body)) + body


def read_body(stream: BinaryIO) -> bytes | None:
    """The next message, still packed, or None once the other side has gone."""
    header = stream.read(_LENGTH.size)
    if len(header) < _LENGTH.size:
        return None
    (size,) = _LENGTH.unpack(header)
    if size > MAX_MESSAGE:
        raise WireError(f"a message of {size} bytes is over the limit of {MAX_MESSAGE}")
    body = stream.read(size)
    return body if len(body) == size else None


def decode_frame(body: bytes) -> Frame:
    try:
        message = msgpack.unpackb(body)
        frame = Frame(
            float(message.pop("dt")),
            int(message.pop("rows")),
            int(message.pop("path_quota")),
            bool(message.pop("navigation_busy")),
            int(message.pop("navigation_revision")),
            **{name: _decode_table(name, packed) for name, packed in message.items()},
        )
        _check(frame, message)
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError) as error:
        raise WireError(f"a malformed frame ({type(error).__name__}: {error})") from error
    return frame


def encode_reply(reply: Reply) -> dict[str, Any]:
    """Each table is its columns end to end, which GDScript takes apart fastest."""
    return {
        name: b"".join(table.to_bytes().values())
        for name, table in vars(reply).items()
        if table is not _EMPTY_REPLY[name] and len(table)
    }


def _decode_table(name: str, packed: dict[str, bytes]) -> Any:
    return _TABLES[name].from_bytes(packed)


def _check(frame: Frame, present: dict[str, Any]) -> None:
    if not (0 <= frame.dt < math.inf and 0 <= frame.rows <= MAX_ROWS and frame.path_quota >= 0):
        raise ValueError("the time step, the number of rows or the quota is out of range")
    for name in present:
        rows = getattr(getattr(frame, name), "row", ())
        # Seen as unsigned, a negative row is a huge one.
        if len(rows) and rows.view("<u8").max() >= frame.rows:  # type: ignore[union-attr]
            raise ValueError(f"{name} names a row that does not exist")
    if not 0 <= frame.navigation_revision < 1 << 63:
        raise ValueError("the navigation revision is out of range")
    if "poses" in present and frame.poses.cursor.min(initial=0) < 0:
        raise ValueError("a cursor is negative")
    for counts, parts in (
        (frame.paths.count.tolist(), frame.points.point),
        (frame.casts.count.tolist(), frame.hits.blocked),
    ):
        if min(counts, default=0) < 0 or sum(counts) != len(parts):
            raise ValueError("the counts of paths or casts do not match their parts")
    if "traits" in present and len(frame.traits):
        acuity, commander = frame.traits.acuity, frame.traits.commander
        if acuity.min() < 0 or acuity.max() >= len(frame.acuities):
            raise ValueError("traits name an acuity that does not exist")
        if commander.min() < NOBODY or commander.max() >= frame.rows:
            raise ValueError("traits name a Commander that does not exist")
    sizes = [min(frame.rows - page * PAGE, PAGE) for page in frame.rounds.page.tolist()]
    if min(sizes, default=1) <= 0 or sum(sizes) != len(frame.glances.back):
        raise ValueError("the rounds do not match the pages or the glances")
    if sizes and min(frame.rounds.page.min(), frame.rounds.quota.min()) < 0:
        raise ValueError("a round has a negative page or quota")
