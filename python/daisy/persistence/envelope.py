"""The bytes of a save. `docs/guides/saving.md` describes the format.

While there is no server, the addon's `saving/envelope.gd` writes the same.
"""

import hashlib
import struct
import zlib
from enum import IntEnum

import msgpack

from daisy.persistence import parts, scene_state
from daisy.persistence.legacy import saves as old_saves
from daisy.persistence.packing import unpack
from daisy.persistence.shapes import DamagedError, check
from daisy.protocol import constants

MAGIC = constants.SAVE_MAGIC.encode()
VERSION = constants.SAVE_VERSION
LARGEST = constants.MAX_SAVE
"""Maximum size of a save in bytes, packed or unpacked. A save has to fit in one message."""

_GROWTH = 12 << 20
"""Bytes by which an old save may outgrow that limit in the present format, and still fit."""

_HEADER = struct.Struct("<8sII32s")  # the magic, the version, the unpacked size and a SHA-256


class Refusal(IntEnum):
    """Why a save is refused, as one of Godot's error codes."""

    TOO_LARGE = 6  # ERR_OUT_OF_MEMORY
    UNRECOGNIZED = 15  # ERR_FILE_UNRECOGNIZED
    CORRUPT = 16  # ERR_FILE_CORRUPT


class RefusedError(Exception):
    """Its arguments are a Refusal and the end of a sentence."""


def seal(share: bytes, packed: list[bytes]) -> bytes:
    """Builds a save from the addon's share and the parts.

    A save that could not be opened again is refused now.
    """
    body = msgpack.packb({"register": share, "parts": packed})
    check_size(len(body))
    try:
        _read(body, VERSION)
    except DamagedError as error:
        message = f"it could not be loaded again: {error}. Keep less on blackboards and in fields."
        raise RefusedError(Refusal.CORRUPT, message) from error
    return wrap(body)


def wrap(body: bytes) -> bytes:
    small = zlib.compress(body, 1)
    return _HEADER.pack(MAGIC, VERSION, len(body), hashlib.sha256(small).digest()) + small


def unwrap(save: bytes) -> bytes:
    check_size(len(save))
    if not (save and MAGIC.startswith(save[: len(MAGIC)])):
        message = "it is not a Daisy save. Pass the bytes from save_state() unchanged."
        raise RefusedError(Refusal.UNRECOGNIZED, message)
    if len(save) < _HEADER.size:
        raise _corrupt("it is cut short")
    _, version, size, digest = _HEADER.unpack_from(save)
    if version > VERSION:
        message = f"its format is version {version}, and this Daisy reads up to {VERSION}."
        raise RefusedError(Refusal.UNRECOGNIZED, message + " Update the game.")
    check_size(size)
    small = save[_HEADER.size :]
    if version < 1 or hashlib.sha256(small).digest() != digest:
        raise _corrupt("it is cut short or has been altered")
    try:
        body = zlib.decompressobj().decompress(small, size + 1)
    except zlib.error as error:
        raise _corrupt("it cannot be unpacked") from error
    if len(body) != size:
        raise _corrupt("it is not of the size that it claims")
    return body


def open_save(save: bytes) -> tuple[bytes, list[bytes]]:
    """Returns the addon's share and the parts, all checked. Raises RefusedError."""
    try:
        return _read(unwrap(save), _HEADER.unpack_from(save)[1])
    except DamagedError as error:
        raise _corrupt(str(error)) from error


def _read(body: bytes, version: int) -> tuple[bytes, list[bytes]]:
    try:
        data = unpack(body)
        if version <= old_saves.LAST_VERSION:
            share, packed = old_saves.upgrade(data, version)
        else:
            check(data, {"register": bytes, "parts": [bytes]}, "its contents")
            share, packed = scene_state.parse(data["register"]), data["parts"]
        parts.verify(packed)
        text = scene_state.checked(share)
        check_size(len(text) + sum(map(len, packed)) - _GROWTH)
        return text, packed
    except MemoryError as error:
        raise RefusedError(Refusal.TOO_LARGE, "it needs more memory than there is.") from error


def check_size(size: int) -> None:
    if size > LARGEST:
        raise RefusedError(Refusal.TOO_LARGE, f"it is over the limit of {LARGEST >> 20} MB.")


def _corrupt(why: str) -> RefusedError:
    return RefusedError(Refusal.CORRUPT, f"it is damaged: {why}. Use another save.")
