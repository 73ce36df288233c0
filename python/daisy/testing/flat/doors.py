"""The stand-in's doors. It mirrors the addon's `door.gd` and `doors/doors.gd`."""

from typing import Any

from daisy.decision.vector import Vector3
from daisy.protocol.enums import DoorAction, DoorState
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.script_tables import Messages
from daisy.testing.flat.nodes import FlatNode
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.outbox import Outbox
from daisy.testing.flat.space import FlatWall, Space
from daisy.testing.flat.tables import rows_of


class FlatDoor(FlatNode):
    """Stands in for a `DaisyDoor` that slides out of the way. `FlatWorld.add_door` makes one."""

    _SIGNALS = frozenset(("opened", "closed", "found_locked"))

    def __init__(self, outbox: Outbox, name: str, centre: Vector3, size: Vector3) -> None:
        super().__init__(outbox, name, centre._replace(y=centre.y - size.y / 2))
        self.is_open, self.is_locked, self.closes_behind = False, False, True
        self.key_factions: list[str] = []
        self.duration = 0.5
        self._wall, self._size = FlatWall(centre - size * 0.5, centre + size * 0.5), size
        self._openness, self._is_to_close = 0.0, False
        self._user: FlatNPC | None = None

    def _describe(self) -> dict[str, Any]:
        if self.is_freed:
            return {"id": self._id}
        moving = DoorState.OPENING if self.is_open else DoorState.CLOSING
        resting = DoorState.OPEN if self.is_open else DoorState.SHUT
        return {
            "id": self._id,
            "name": self.name,
            "state": resting if self._openness == self.is_open else moving,
            "is_locked": self.is_locked,
            "keys": [self._outbox.number_of("factions", each) for each in self.key_factions],
            "is_to_close": self._is_to_close and self.is_open,
            "centre": list(self.position or ()),
            "normal": [0, 0, 1] if self._size.x > self._size.z else [1, 0, 0],
            "width": max(self._size.x, self._size.z),
            "height": self._size.y,
            "duration": self.duration,
        }

    def _move(self, seconds: float) -> None:
        if self._openness != self.is_open:
            step = seconds / self.duration if self.duration and self._outbox.time > seconds else 1
            self._openness = min(max(self._openness + (step if self.is_open else -step), 0), 1)
            if self._openness == self.is_open:
                self._emit("opened" if self.is_open else "closed", self._user)
                self._user = None


class Doors:
    def __init__(self, outbox: Outbox, space: Space, npcs: dict[int, FlatNPC]) -> None:
        self.by_id: dict[int, FlatDoor] = {}
        self._outbox, self._space, self._npcs = outbox, space, npcs
        self._told: dict[int, dict[str, Any]] = {}
        self.news: list[dict[str, Any]] = []

    def apply(self, reply: Reply) -> None:
        for each in rows_of(reply.door_actions):
            door, npc = self.by_id[each.door], self._npcs.get(each.row)
            if each.action == DoorAction.FIND_LOCKED:
                door._emit("found_locked", npc)
            elif not door.is_freed:
                door.is_open, door._user = each.action != DoorAction.CLOSE, npc
                door._is_to_close = each.action == DoorAction.OPEN_TO_PASS and door.closes_behind
        self._space.detours = {}
        for each in rows_of(reply.detours):
            self._space.detours.setdefault(each.ticket, []).append(self.by_id[each.door]._wall)

    def advance(self, seconds: float) -> None:
        for door in self.by_id.values():
            door._move(seconds)
            if (described := door._describe()) != self._told.get(door._id):
                self._told[door._id] = described
                self.news.append(described)
        self._space.doors = [
            each._wall for each in self.by_id.values() if each._openness < 1 and not each.is_freed
        ]

    def add_to(self, frame: Frame) -> None:
        if self.news:
            frame.doors, self.news = Messages.holding(self.news), []
