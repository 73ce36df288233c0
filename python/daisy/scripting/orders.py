"""Orders, as scripts make them. `docs/guides/orders.md` says how each is carried out."""

import math
from dataclasses import dataclass, fields
from typing import Any

from daisy.decision.origins import suggest
from daisy.decision.vector import Vector3
from daisy.protocol.constants import FARTHEST
from daisy.protocol.enums import Outcome, Pace, Stance
from daisy.scripting.script_types import Knowledge, SceneNode, Stop

__all__ = ["Order", "attack", "follow", "interact", "look_at", "move_to", "wait"]

AMENDABLE = ("pace", "stance", "arrival_distance", "accept_nearest", "duration", "weapon")

BY_COMMANDER, BY_ITSELF = -1, -2


@dataclass(eq=False)
class Order:
    """An order for one NPC.

    a place is a Vector3, an entry, a SceneNode or an NPCEntity. An order tracks an ally's or a
    thing's true position, and anyone else's last known one.
    """

    kind: str
    place: Any = None
    action: str = ""
    duration: float = 0
    pace: Pace = Pace.WALK
    stance: Stance = Stance.STAND
    facing: Any = None
    offset: tuple[float, float, float] = (0, 0, 0)
    arrival_distance: float = 0
    accept_nearest: bool = False
    fire_at: Any = None
    weapon: str = ""
    lethal: bool = True

    # These attributes are not dataclass fields, so a copy begins without them.
    outcome = Outcome.PENDING
    reason = ""
    # 0 until the order is given; the ledger's id, negated, in an order shown to `on_order`.
    _number = 0
    _giver = BY_COMMANDER  # BY_COMMANDER, BY_ITSELF or the slot of an action
    _is_amendable = False

    def __setattr__(self, name: str, value: Any) -> None:
        if self._number and not (self._is_amendable and name in AMENDABLE):
            fix = f"on_order can change {', '.join(AMENDABLE)}"
            raise AttributeError(
                f"'{name}' cannot be set on an order that has been given: "
                + (f"{fix}." if self._is_amendable else "set it before, or give a new order.")
            )
        if name not in _CHECKS:
            raise AttributeError(f"An order has no option '{name}'. {suggest(name, _CHECKS)}")
        super().__setattr__(name, _CHECKS[name](value, name))

    def __str__(self) -> str:
        return f"{self.kind}({self.duration if self.kind == 'wait' else self.place})"

    @property
    def _places(self) -> tuple[Any, Any]:
        """Where the order leads, and what the NPC faces meanwhile."""
        return self.place, self.facing if self.fire_at is None else self.fire_at

    def _copy(self) -> "Order":
        twin = object.__new__(Order)
        vars(twin).update((name, getattr(self, name)) for name in OPTIONS)
        return twin


def as_place(value: Any, what: str = "place") -> Any:
    if isinstance(value, Stop):
        return value.position
    if value is None or isinstance(value, Knowledge | SceneNode) or hasattr(value, "receive_order"):
        return value
    return _point(value, what)


def _point(value: Any, what: str) -> Vector3:
    try:
        if len(value) == 3 and math.hypot(*value) < FARTHEST:
            return Vector3(*value)
    except TypeError:
        pass
    raise ValueError(f"{value!r} is no {what}. Give a finite Vector3, an entry, a node or an NPC.")


def _amount(value: Any, what: str) -> float:
    if not (isinstance(value, int | float) and value >= 0):
        raise ValueError(f"An order's {what} must be a number from 0 up, not {value!r}.")
    return value if what == "duration" else min(value, FARTHEST)


def _choice(value: Any, what: str) -> Any:
    kind = Pace if what == "pace" else Stance
    if isinstance(value, str) and value.upper() in kind.__members__:
        return kind[value.upper()]
    if value not in list(kind):
        names = " or ".join(f"{kind.__name__}.{each.name}" for each in kind)
        raise ValueError(f"An order's {what} must be {names}, not {value!r}.")
    return kind(value)


_CHECKS: dict[str, Any] = {
    "kind": lambda value, _: value,
    "place": as_place,
    "action": lambda value, _: str(value),
    "duration": _amount,
    "pace": _choice,
    "stance": _choice,
    "facing": as_place,
    "offset": _point,
    "arrival_distance": _amount,
    "accept_nearest": lambda value, _: bool(value),
    "fire_at": as_place,
    "weapon": lambda value, _: str(value),
    "lethal": lambda value, _: bool(value),
}
OPTIONS = tuple(each.name for each in fields(Order))
"""The codec lists an order's values in this order, so a new field goes last and has a default."""


def _aimed(kind: str, place: Any, **options: Any) -> Order:
    if place is None:
        raise ValueError(f"{kind} was given None as its place. Check first that there is one.")
    return Order(kind, place, **options)


def move_to(place: Any, **options: Any) -> Order:
    """The options are the attributes of `Order`."""
    return _aimed("move_to", place, **options)


def follow(target: Any, **options: Any) -> Order:
    return _aimed("follow", target, **options)


def interact(target: Any, action: str = "use", duration: float = 0, **options: Any) -> Order:
    return _aimed("interact", target, action=action, duration=duration, **options)


def look_at(place: Any, **options: Any) -> Order:
    return _aimed("look_at", place, **options)


def attack(target: Any, weapon: str = "", **options: Any) -> Order:
    return _aimed("attack", target, weapon=weapon, **options)


def wait(seconds: float, **options: Any) -> Order:
    return Order("wait", duration=seconds, **options)
