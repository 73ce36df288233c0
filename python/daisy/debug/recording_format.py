"""The bytes of a recording. `docs/guides/recording.md` describes the format."""

import struct
import zlib
from collections.abc import Iterator
from enum import IntEnum
from typing import Any, BinaryIO

import msgpack

from daisy.protocol import constants, wire
from daisy.protocol.columns import columns_of

MAGIC = b"DAISYREC"
VERSION = 2
SUFFIX = constants.RECORDING_SUFFIX

HEADER = struct.Struct("<8sI")  # the magic and the version
HEAD = struct.Struct("<BII")  # a record's kind, its length and a CRC-32 of its body

BULKY = ("rays", "instances")
"""Tables of a reply of which only a CRC-32 is kept."""

_LEFT_OUT = ("chunks", "chunk_data", "answers", "usec")


class Kind(IntEnum):
    START = 1
    FRAME = 2
    REPLY = 3
    MARK = 4


MARK_TIME = struct.Struct("<d")
"""A mark's body is its time, and then a body like that of a start."""


def header() -> bytes:
    return HEADER.pack(MAGIC, VERSION)


def record(kind: Kind, body: bytes) -> bytes:
    return HEAD.pack(kind, len(body), zlib.crc32(body)) + body


def heads(file: BinaryIO) -> Iterator[tuple[int, int, int, int]]:
    """Each record that is there in full: its kind, where its body begins, its length and CRC."""
    size, at = file.seek(0, 2), HEADER.size
    while at + HEAD.size <= size:
        file.seek(at)
        kind, length, crc = HEAD.unpack(file.read(HEAD.size))
        at += HEAD.size + length
        if at > size or not Kind.START <= kind <= Kind.MARK:
            return
        yield kind, at - length, length, crc


def pack(value: Any) -> bytes:
    return bytes(msgpack.packb(value, default=_number, unicode_errors="surrogatepass"))


def unpack(body: bytes) -> Any:
    return msgpack.unpackb(body, strict_map_key=False, unicode_errors="surrogatepass")


def digest(message: dict[str, Any]) -> dict[str, Any]:
    """What is kept of an encoded reply, and what a replay has to match."""
    return {
        name: zlib.crc32(value) if name in BULKY else value
        for name, value in message.items()
        if name not in _LEFT_OUT
    }


def layout() -> dict[str, list[list[Any]]]:
    """The name, type and width of each column of a reply, which travels without them."""
    return {
        table: [
            [name, column.dtype.str, column.shape[0] if column.shape else 0]
            for name, column in columns_of(type(empty)).items()
        ]
        for table, empty in wire.REPLY_TABLES.items()
    }


def _number(value: Any) -> Any:
    if not hasattr(value, "item"):
        raise TypeError(f"a {type(value).__name__} is not plain data")
    return value.item()
