"""Messages as bytes: a 32-bit little-endian length, then one msgpack map."""

import math
import struct
from dataclasses import fields
from typing import Any, BinaryIO

import msgpack

from daisy.protocol.columns import Table
from daisy.protocol.constants import MAX_MESSAGE
from daisy.protocol.crowd_tables import MAX_MEMBERS
from daisy.protocol.enums import Event, Tier
from daisy.protocol.frames import MAX_ROWS, MOST_ORDER_KINDS, Frame, Reply
from daisy.protocol.lod_tables import SIDES
from daisy.protocol.perception_tables import NOBODY, PAGE

_LENGTH = struct.Struct("<I")
FRAME_TABLES: dict[str, type[Table]] = {
    each.name: each.metadata["table"] for each in fields(Frame) if each.metadata
}
REPLY_TABLES: dict[str, Any] = {each.name: each.default for each in fields(Reply) if each.metadata}


class WireError(Exception):
    """A message that breaks the format."""


def pack(message: dict[str, Any]) -> bytes:
    body: bytes = msgpack.packb(message)
    return _LENGTH.pack(len(body)) + body


def read_body(stream: BinaryIO) -> bytes | None:
    """Returns the next message, still packed, or None once the other side has gone."""
    header = stream.read(_LENGTH.size)
    if len(header) < _LENGTH.size:
        return None
    (size,) = _LENGTH.unpack(header)
    if size > MAX_MESSAGE:
        raise WireError(f"a message of {size} bytes is over the limit of {MAX_MESSAGE}")
    body = stream.read(size)
    return body if len(body) == size else None


def decode_frame(body: bytes, is_recorded: bool = False) -> Frame:
    """Unpacks a frame. A recorded one may come from a Daisy with other tables and columns."""
    try:
        message = msgpack.unpackb(body)
        frame = Frame(
            float(message.pop("dt")),
            int(message.pop("rows")),
            int(message.pop("path_quota")),
            bool(message.pop("navigation_busy")),
            int(message.pop("navigation_revision")),
            int(message.pop("tick", 0)),
            **(_old_tables if is_recorded else _tables)(message),
        )
        _check(frame, message)
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError) as error:
        raise WireError(f"a malformed frame ({type(error).__name__}: {error})") from error
    return frame


def encode_reply(reply: Reply) -> dict[str, Any]:
    """Encodes each table as its columns end to end, which GDScript takes apart fastest."""
    message: dict[str, Any] = {"rest_usec": int(reply.rest * 1e6)}
    for name, empty in REPLY_TABLES.items():
        table = getattr(reply, name)
        if table is not empty and len(table):
            message[name] = b"".join(table.to_bytes().values())
    return message


def _tables(message: dict[str, Any]) -> dict[str, Any]:
    return {name: FRAME_TABLES[name].from_bytes(packed) for name, packed in message.items()}


def _old_tables(message: dict[str, Any]) -> dict[str, Any]:
    for name in message.keys() - FRAME_TABLES.keys():
        del message[name]
    return {name: FRAME_TABLES[name].from_old_bytes(packed) for name, packed in message.items()}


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
    if "paths" in present or "points" in present:
        _check_counts(frame.paths.count.tolist(), len(frame.points))
    if "orders" in present and frame.orders.kind.view("<u8").max(initial=0) >= MOST_ORDER_KINDS:
        raise ValueError("an order is of a kind that does not exist")
    if "aims" in present:
        _check_counts(frame.aims.weapons.tolist(), len(frame.weapons))
        if frame.aims.failure.view("<u8").max(initial=0) >= len(Event):
            raise ValueError("an attack failed for a reason that does not exist")
    if "battles" in present:
        _check_counts(frame.battles.combatants.tolist(), len(frame.combatants))
        _check_counts(frame.combatants.weapons.tolist(), len(frame.battle_weapons))
    if "chunks" in present:
        _check_counts(frame.chunks.count.tolist(), len(frame.chunk_data))
    if "casts" in present:
        _check_counts(frame.casts.count.tolist(), len(frame.hits))
    if "traits" in present and len(frame.traits):
        settings_row, commander = frame.traits.settings_row, frame.traits.commander
        if settings_row.min() < 0 or settings_row.max() >= len(frame.sense_settings):
            raise ValueError("traits name sense settings that do not exist")
        if commander.min() < NOBODY or commander.max() >= frame.rows:
            raise ValueError("traits name a Commander that does not exist")
    if "rounds" in present:
        pages = frame.rounds.page.tolist()
        if not all(0 <= page * PAGE < frame.rows for page in pages):
            raise ValueError("a round names a page that does not exist")
    if "traits" in present and frame.traits.tier.view("<u8").max(initial=0) >= len(Tier):
        raise ValueError("traits name a tier that does not exist")
    if len(frame.sides.offset) != SIDES * len(frame.viewers.position):
        raise ValueError("the viewers and their sides do not match")
    if len(frame.detail.forced):
        _check_rules(frame)
    if "crowd_plans" in present:
        _check_crowds(frame)


def _check_crowds(frame: Frame) -> None:
    plans = frame.crowd_plans
    _check_counts(plans.routes.tolist(), len(frame.crowd_routes))
    _check_counts(plans.colors.tolist(), len(frame.crowd_colors))
    _check_counts(frame.crowd_routes.count.tolist(), len(frame.crowd_points))
    is_sound = (plans.count >= 0) & (plans.count <= MAX_MEMBERS) & (plans.colors > 0)
    if not (is_sound.all() and frame.crowd_routes.count.all() and (plans.seed >> 31 == 0).all()):
        raise ValueError("a crowd's plan is out of range")


def _check_rules(frame: Frame) -> None:
    rules = frame.tier_rules
    if len(rules) != len(Tier) or frame.detail.forced[0] >= len(Tier):
        raise ValueError("there must be one rule for each tier")
    intervals = abs(rules.look_interval) + abs(rules.think_interval)
    if not ((intervals < 1e6) & (rules.most >= 0)).all():
        raise ValueError("a tier's rule is out of range")


def _check_counts(counts: list[int], parts: int) -> None:
    if min(counts, default=0) < 0 or sum(counts) != parts:
        raise ValueError("a table's counts do not match its parts")
