"""What the sense of suspicious objects remembers between ticks. Times are on the NPC's clock."""

from dataclasses import dataclass, field

from daisy.protocol.columns import NEVER, Flags, Floats, Ints, Table, flags, floats, ints, vectors
from daisy.protocol.object_tables import Objects


@dataclass(eq=False)
class Beliefs(Table):
    """What each NPC makes of each object that it is looking at or takes to be suspicious.

    A belief outlasts its entry, so that the same empty pedestal does not alarm a guard twice.
    """

    observer: Ints = ints()
    life: Ints = ints()
    subject: Ints = ints()
    looked_at: Floats = floats(-NEVER)
    seen_since: Floats = floats(NEVER)  # the start of its present unbroken look
    is_blocked: Flags = flags()  # the last look found something in the way
    is_held: Flags = flags()  # it takes the object to be suspicious, as of `kind` and `position`
    is_witnessed: Flags = flags()  # it has seen that itself
    has_given_up: Flags = flags()  # it has failed to put the object right
    kind: Ints = ints()
    position: Floats = vectors()
    cleared_at: Floats = floats(-NEVER)  # when it found the object put right, until it has told
    report_at: Floats = floats(NEVER)  # when it tells its squad of that


@dataclass(eq=False)
class ObjectLooks(Table):
    """The pairs whose rays Godot is casting."""

    observer: Ints = ints()
    life: Ints = ints()
    subject: Ints = ints()
    was_suspicious: Flags = flags()
    distance: Floats = floats()  # with the metres that fog adds
    light: Floats = floats()  # without lamps


@dataclass(eq=False)
class ObjectBeams(Table):
    """Lamplight that falls on an object unless Godot finds its ray blocked."""

    subject: Ints = ints()
    light: Floats = floats()


@dataclass
class ObjectState:
    table: Objects = field(default_factory=Objects.blank)  # sorted by subject
    names: dict[int, str] = field(default_factory=dict)  # by subject
    beliefs: Beliefs = field(default_factory=Beliefs.blank)
    looks: ObjectLooks = field(default_factory=ObjectLooks.blank)
    beams: ObjectBeams = field(default_factory=ObjectBeams.blank)
    rounds: int = 0  # the number of rounds so far

    def find(self, subjects: Ints) -> tuple[Ints, Flags]:
        """Each subject's row in `table`, and whether it has one."""
        listed = self.table.subject
        if not len(listed):
            return subjects * 0, subjects != subjects
        rows = listed.searchsorted(subjects).clip(max=len(listed) - 1)
        return rows, listed[rows] == subjects

    def row_of(self, subject: int) -> int | None:
        row = int(self.table.subject.searchsorted(subject))
        return row if row < len(self.table) and self.table.subject[row] == subject else None

    def belief_of(self, observer: int, subject: int) -> int | None:
        found = ((self.beliefs.observer == observer) & (self.beliefs.subject == subject)).nonzero()
        return int(found[0][0]) if len(found[0]) else None
