"""What frames and replies say of doors. A `door` is the instance id of a `DaisyDoor`.

A frame's `doors` has a JSON object for each door that is new or has changed, with the fields of
`world.doors.Door`. For a door that has gone, it has only the `id`.
"""

from dataclasses import dataclass

from daisy.protocol.columns import Ints, Table, ints


@dataclass(eq=False)
class DoorActions(Table):
    """What NPCs do at doors."""

    row: Ints = ints()
    door: Ints = ints()
    action: Ints = ints()  # a DoorAction


@dataclass(eq=False)
class Detours(Table):
    """The doorways that the reply's path queries must not lead through."""

    ticket: Ints = ints()
    door: Ints = ints()
