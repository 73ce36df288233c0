"""Functions that make an `Order`, for `NPCEntity.receive_order` and `OrderAction.next_order`.

They are not the words of the same names: a word is a part of a behaviour, and gives such orders
itself. Each function takes the attributes of `Order` as keywords, as in
`orders.move_to(entry, pace="run")`. A place or a target is a `Vector3`, three numbers, a
`Knowledge` entry, a `SceneNode` or an NPC.
"""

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
    """An order for one NPC, such as a move or an attack, and how that order ended.

    Make one with `daisy.orders`, and give it with `NPCEntity.receive_order`. Its options cannot be
    changed once it is given, except in `NPCEntity.on_order`.

    A place is a `Vector3`, a `Knowledge` entry, a `SceneNode` or an NPC. An order tracks the true
    position of an ally or an object, and the last known position of any other character.
    """

    kind: str
    """The name of the function that made the order, such as "move_to"."""
    place: Any = None
    """The place that the order is aimed at. None for a wait."""
    action: str = ""
    """For an interaction, the name of the work, such as "use"."""
    duration: float = 0
    """The seconds that a wait, or the work of an interaction, lasts."""
    pace: Pace = Pace.WALK
    """Whether the NPC walks or runs. It can also be given as "walk" or "run"."""
    stance: Stance = Stance.STAND
    """Whether the NPC stands or crouches. It can also be given as "stand" or "crouch"."""
    facing: Any = None
    """A place that the NPC faces meanwhile. With None it faces the way that it moves."""
    offset: tuple[float, float, float] = (0, 0, 0)
    """For a follow, the follower's place in metres from its leader: +X is to the leader's right and
    +Z is behind it. It holds only for allies and objects."""
    arrival_distance: float = 0
    """Metres from the goal within which the NPC has arrived, or that a follower keeps from its
    leader. With 0, the profile's distance applies."""
    accept_nearest: bool = False
    """Whether a move that has no route to its goal completes at the nearest point that the NPC can
    reach."""
    fire_at: Any = None
    """A place that the NPC faces and keeps attacking during a move, a follow or a wait."""
    weapon: str = ""
    """The name or the type of the weapon to attack with. If empty, the NPC chooses."""
    lethal: bool = True
    """Whether the order's attacks may kill. If not, they leave a `DaisyHealth` a hundredth of its
    points."""

    # These attributes are not dataclass fields, so a copy begins without them.
    outcome = Outcome.PENDING
    """How the order ended, or `Outcome.PENDING` until it has. Read-only."""
    reason = ""
    """Why the order got stuck, was cancelled or was refused, such as "no_path". Otherwise empty.
    Read-only."""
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
    """Returns an order to go to `place`. It completes on arrival."""
    return _aimed("move_to", place, **options)


def follow(target: Any, **options: Any) -> Order:
    """Returns an order to stay near `target` as it moves. It never completes by itself."""
    return _aimed("follow", target, **options)


def interact(target: Any, action: str = "use", duration: float = 0, **options: Any) -> Order:
    """Returns an order to walk up to `target`, face it, and work on it for `duration` seconds.

    Then the node's `daisy_interacted(npc, action)` is called, if it has that method.
    """
    return _aimed("interact", target, action=action, duration=duration, **options)


def look_at(place: Any, **options: Any) -> Order:
    """Returns an order to turn on the spot. It completes when the NPC faces `place`."""
    return _aimed("look_at", place, **options)


def attack(target: Any, weapon: str = "", **options: Any) -> Order:
    """Returns an order to make one attack on `target`, from where the NPC stands.

    `weapon` is a weapon's name or type, or empty for any. The order completes once the NPC has
    struck, whether it hit or missed.
    """
    return _aimed("attack", target, weapon=weapon, **options)


def wait(seconds: float, **options: Any) -> Order:
    """Returns an order to stand still for that many seconds. With `math.inf` it never completes."""
    return Order("wait", duration=seconds, **options)
