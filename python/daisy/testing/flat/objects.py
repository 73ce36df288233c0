"""The stand-in's suspicious objects. It mirrors the addon's `perception/suspicious_objects.gd`."""

from typing import Any

from daisy.decision.vector import Vector3
from daisy.protocol.enums import Awareness
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.perception_tables import NOBODY
from daisy.protocol.script_tables import Messages
from daisy.testing.flat.nodes import FlatNode
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.outbox import Outbox
from daisy.testing.flat.space import Space
from daisy.testing.flat.tables import rows_of

HALF_SIZE = 0.25


class FlatSuspiciousObject(FlatNode):
    """Stands in for a small object with a `DaisySuspiciousObject`, whose `is_suspicious` the test
    sets. `FlatWorld.add_suspicious_object` makes one."""

    _SIGNALS = frozenset(("put_right",))

    def __init__(self, outbox: Outbox, name: str, position: Vector3) -> None:
        super().__init__(outbox, name, position)
        self.is_suspicious, self.can_be_put_right = False, True
        self.kind, self.noticed_by, self.alarm = "changed", "", Awareness.SUSPICIOUS
        self.notice_range, self.notice_time, self.put_right_time = 12.0, 0.5, 1.0
        self.merge_radius = 0.0

    def _describe(self) -> dict[str, Any]:
        outbox, place = self._outbox, self.position or Vector3()
        copied = "is_suspicious", "alarm", "notice_range", "notice_time", "merge_radius"
        return {
            **{name: getattr(self, name) for name in copied},
            "subject": self._id,
            "is_gone": self.is_freed,
            "kind": outbox.number_of("kinds", self.kind),
            "noticed_by": outbox.number_of("factions", self.noticed_by)
            if self.noticed_by
            else NOBODY,
            "position": place,
            "centre": place + Vector3(0, HALF_SIZE, 0),
            "across": (HALF_SIZE, 0, 0),
            "rise": HALF_SIZE,
            "needs_light": True,
            "can_be_put_right": self.can_be_put_right,
            "put_right_time": self.put_right_time,
        }


class Objects:
    def __init__(self, outbox: Outbox, space: Space, npcs: dict[int, FlatNPC]) -> None:
        self.by_id: dict[int, FlatSuspiciousObject] = {}
        self._outbox, self._space, self._npcs = outbox, space, npcs
        self._told: dict[int, dict[str, Any]] = {}
        self._names: list[list[str]] = []

    def apply(self, reply: Reply) -> None:
        for ray in rows_of(reply.object_rays):
            self._outbox.add(
                "object_hits", blocked=self._space.count_opaque(ray.start, ray.end) > 0
            )
        for each in rows_of(reply.put_rights):
            thing = self.by_id[each.subject]
            if thing.is_suspicious and not thing.is_freed:
                thing.is_suspicious = False
                thing._emit("put_right", self._npcs.get(each.row))

    def report(self) -> None:
        for number, thing in self.by_id.items():
            if (described := thing._describe()) != self._told.get(number):
                self._told[number] = described
                self._names.append([str(number), thing.name])
                self._outbox.add("objects", **described)

    def add_to(self, frame: Frame) -> None:
        if self._names:
            frame.object_names, self._names = Messages.holding(self._names), []
