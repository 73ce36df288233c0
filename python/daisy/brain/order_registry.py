"""The kinds of order that the small brain knows. Each is declared in a module of `order_kinds`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import cast

import numpy as np

from daisy.brain.outbox import Outbox
from daisy.protocol.columns import Flags, Ints
from daisy.protocol.enums import OrderFlag
from daisy.protocol.frames import MOST_ORDER_KINDS
from daisy.world.state import World

Hook = Callable[[World, Ints, Outbox], None]
"""Takes the rows of all NPCs to which something has happened in this frame."""

NO_ORDER = 0


@dataclass(frozen=True)
class OrderKind:
    """A kind of order.

    A hook that is None is skipped. Hooks end an order with `execution.finish`.
    """

    number: int
    """Saves and recordings hold this number, so it never changes."""
    name: str
    """The name of the function that makes such an order, in Python and in GDScript."""
    flags: OrderFlag
    reach_setting: str = "arrival_distance"
    """The profile's setting for how near to its target the NPC goes."""
    on_begin: Hook | None = None
    on_pose: Hook | None = None
    """Runs when Godot has reported where an NPC with a moving order stands."""
    on_arrival: Hook | None = None
    """Runs when the NPC has come as near to its goal as it is going to, and has been halted."""
    on_facing: Hook | None = None
    """Runs when the NPC faces its place, after `execution.begin_turning`."""


KINDS: dict[int, OrderKind] = {}
_flags = np.zeros(MOST_ORDER_KINDS, np.int64)


def register(kind: OrderKind) -> OrderKind:
    is_taken = any(kind.number == each.number or kind.name == each.name for each in KINDS.values())
    if is_taken or not NO_ORDER < kind.number < MOST_ORDER_KINDS:
        raise ValueError(
            f"The order kind '{kind.name}' needs a name and a number of its own. "
            f"The next free number is {max(KINDS, default=NO_ORDER) + 1}."
        )
    KINDS[kind.number], _flags[kind.number] = kind, kind.flags
    return kind


def named(name: str) -> OrderKind:
    return next(kind for kind in KINDS.values() if kind.name == name)


def name_of(number: int) -> str:
    return KINDS[number].name if number in KINDS else "none"


def as_enum() -> type[IntEnum]:
    members = {kind.name.upper(): kind.number for kind in KINDS.values()}
    return cast(type[IntEnum], IntEnum("OrderKind", {"NONE": NO_ORDER, **members}))


def flags_of(number: int) -> OrderFlag:
    return KINDS[number].flags if number in KINDS else OrderFlag(0)


def have(numbers: Ints, flag: OrderFlag) -> Flags:
    """Whether the kind of each number has the flag."""
    result: Flags = _flags[numbers] & flag.value != 0
    return result


def group(numbers: Ints, rows: Ints) -> Iterator[tuple[OrderKind, Ints]]:
    """Splits `rows` by kind. `numbers` has the kind's number for each of them."""
    for number in np.bincount(numbers).nonzero()[0].tolist():
        if number in KINDS:
            yield KINDS[number], rows[numbers == number]
