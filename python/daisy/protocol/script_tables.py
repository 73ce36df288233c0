"""The tables of frames and replies that serve scripts. `frames.py` has the conventions.

A `binding` is a number that is never used twice: Godot gives a row a new one whenever it tells the
server which scripts that row has. In the addon, `scripting/` handles these tables.
"""

import json
import re
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from daisy.protocol.columns import Flags, Floats, Ints, Table, flags, floats, ints, octets, vectors


def read_json(text: bytes) -> Any:
    """Godot's, which leaves control characters raw and has an escape of its own for one."""
    if b"\\v" in text:
        text = re.sub(rb"\\(.)", lambda found: b"\v" if found[1] == b"v" else found[0], text)
    return json.loads(text, strict=False)


@dataclass(eq=False)
class Messages(Table):
    """What is rare or has no fixed shape, as a JSON list of messages.

    `protocol/messages.py` declares each kind of message.
    """

    text: Ints = octets()

    @classmethod
    def holding(cls, messages: list[Any]) -> Self:
        return cls(np.frombuffer(json.dumps(messages, separators=(",", ":")).encode(), np.uint8))

    def decode(self) -> list[Any]:
        return read_json(self.text.tobytes()) if len(self.text) else []


@dataclass(eq=False)
class Commands(Table):
    """Orders for the ledger. The kind NO_ORDER cancels the order of that number."""

    row: Ints = ints()
    binding: Ints = ints()
    number: Ints = ints()  # never used twice
    is_new: Flags = flags()  # otherwise only its place or its facing has moved
    kind: Ints = ints()
    node: Ints = ints()  # the id of its target, or 0
    place: Floats = vectors()  # if it is not finite, the node itself is tracked
    facing_node: Ints = ints()
    facing: Floats = vectors()
    pace: Ints = ints()
    stance: Ints = ints()
    nearest: Flags = flags()
    arrival: Floats = floats()
    offset: Floats = vectors()
    seconds: Floats = floats()
    fires: Flags = flags()  # the NPC fires at what it faces
    lethal: Flags = flags()


@dataclass(eq=False)
class Outcomes(Table):
    """How orders ended that a script gave, or that an NPC with a script had."""

    row: Ints = ints()
    number: Ints = ints()  # of the command, or 0
    order: Ints = ints()
    outcome: Ints = ints()
    reason: Ints = ints()


@dataclass(eq=False)
class Probes(Table):
    """How near to a goal an NPC of that row's build could get from a start."""

    row: Ints = ints()
    ticket: Ints = ints()
    start: Floats = vectors()
    goal: Floats = vectors()


@dataclass(eq=False)
class Probed(Table):
    ticket: Ints = ints()
    end: Floats = vectors()  # on the ground; not finite if there is no way
    length: Floats = floats()


@dataclass(eq=False)
class Chunks(Table):
    """Save chunks. Each takes the next `count` bytes of the message's `chunk_data`."""

    kind: Ints = ints()
    number: Ints = ints()  # of a part, or Godot's error code for a refusal
    count: Ints = ints()


@dataclass(eq=False)
class ChunkData(Table):
    data: Ints = octets()
