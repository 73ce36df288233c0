"""The tables of frames and replies that serve suspicious objects. `frames.py` has the conventions.

In the addon, `perception/suspicious_objects.gd` handles them. A frame's `object_names` lists the
subject, as text, and the name of each object that is new to the server.
"""

from dataclasses import dataclass

from daisy.protocol.columns import Flags, Floats, Ints, Table, flags, floats, ints, vectors
from daisy.protocol.perception_tables import NOBODY, Lines


@dataclass(eq=False)
class Objects(Table):
    """Objects that are new or have changed. `DaisySuspiciousObject` explains the settings."""

    subject: Ints = ints()
    is_gone: Flags = flags()  # nothing marks it any longer; the other columns are then unused
    is_suspicious: Flags = flags()
    is_absent: Flags = flags()  # what is noticed is the place where it should be
    kind: Ints = ints()
    alarm: Ints = ints()
    noticed_by: Ints = ints(NOBODY)  # a faction
    position: Floats = vectors()  # its origin
    centre: Floats = vectors()  # the middle of the box around it
    across: Floats = vectors()  # from there to the end of the box's longest level axis
    rise: Floats = floats()  # metres from there to the top of the box
    notice_range: Floats = floats()
    notice_time: Floats = floats()
    needs_light: Flags = flags()
    merge_radius: Floats = floats()
    can_be_put_right: Flags = flags()
    put_right_time: Floats = floats()


@dataclass(eq=False)
class ObjectRays(Lines):
    """Lines to points of objects. One that meets the object's own colliders first is clear.

    Only one batch is in flight at a time, and a frame's `object_hits` answers all of it.
    """

    subject: Ints = ints()
    from_lamp: Flags = flags()  # otherwise it starts at an eye
    spares: Ints = ints()  # if it is clear, that many rays after it count as clear and are not cast


@dataclass(eq=False)
class PutRights(Table):
    """NPCs that have finished their work on an object, which is now to be restored."""

    row: Ints = ints()
    life: Ints = ints()
    subject: Ints = ints()
