"""What the small brain remembers about doors, and about the NPCs that use them."""

from dataclasses import dataclass, field

from daisy.protocol.columns import NEVER
from daisy.protocol.enums import DoorAction, DoorState


@dataclass
class Door:
    id: int
    name: str = ""
    panel: int = 0  # the id of the node that moves
    state: int = DoorState.SHUT.value
    is_locked: bool = False
    keys: list[int] = field(default_factory=list)  # the factions that can open it when it is locked
    is_to_close: bool = False  # an NPC has opened it to pass, and it is to be closed behind them
    centre: list[float] = field(default_factory=list)  # of the doorway's sill
    normal: list[float] = field(default_factory=list)  # level, and of length 1
    width: float = 0
    height: float = 0
    duration: float = 0  # seconds that it takes to open
    # The hinge and the tip of each leaf that stands out from the open doorway.
    leaves: list[list[list[float]]] = field(default_factory=list)
    user: int = -1  # the row of the NPC that passed last. Godot sends all the other fields.
    thickness: float = 0


@dataclass
class Approach:
    """An NPC's way to the first shut door on its route. The route ends at `stop`."""

    trip: int
    door: int
    stop: list[float]
    since: float = NEVER  # when it came to the door, on its own clock
    next_try: float = 0


@dataclass
class Passage:
    """An open door that an NPC's route has yet to pass."""

    door: int
    side: int  # 1 if the NPC comes from where the door's normal points, and otherwise -1


@dataclass
class Refusal:
    """What an NPC has found out by trying a door."""

    reason: int  # an Event
    until: float  # when it forgets, on its own clock
    life: int
    trip: int = 0  # on which it found out


@dataclass
class Detour:
    """The doors that the searches for one order leave out."""

    order: int
    doors: list[int] = field(default_factory=list)


@dataclass
class DoorTraffic:
    doors: dict[int, Door] = field(default_factory=dict)  # by id
    # These five are by row.
    approaches: dict[int, Approach] = field(default_factory=dict)
    passages: dict[int, list[Passage]] = field(default_factory=dict)
    detours: dict[int, Detour] = field(default_factory=dict)
    refusals: dict[int, dict[int, Refusal]] = field(default_factory=dict)  # and then by door
    leaf_retries: dict[int, list[int]] = field(default_factory=dict)  # a trip and a count
    actions: list[list[int]] = field(default_factory=list)  # the unsent rows of DoorActions

    def act(self, row: int, door: Door, action: DoorAction) -> None:
        self.actions.append([row, door.id, action.value])
