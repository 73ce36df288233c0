"""Actions that give the NPC an order, such as a move. Each fails if its order gets stuck or its
place is missing."""

import math
from collections.abc import Callable
from typing import Annotated, Any

from daisy.decision.inputs import Inputs
from daisy.decision.nodes import FAILURE, RUNNING, SUCCESS, Action, Memo, Node, Status
from daisy.decision.origins import DefinitionError
from daisy.decision.traits import INFALLIBLE, Endings, Odds, Prominence
from daisy.decision.vector import Vector3
from daisy.decision.words import Flag, Number, Place, Text, amount, getter, word
from daisy.protocol.enums import Outcome, Pace, Stance
from daisy.scripting import orders
from daisy.scripting.fields import Exported
from daisy.scripting.orders import Order
from daisy.scripting.script_types import Knowledge
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.words.knowledge import hostile

Gait = Annotated[Any, Pace]
Posture = Annotated[Any, Stance]

SETTLED_TIME = 3.0
"""Seconds after which a completed move is given again. A door may have opened."""

BRAKING = 0.4
"""Metres that an NPC may still move after its move has completed."""


class OrderAction(Action):
    """An action that gives the NPC one order after another. Write a subclass, and override
    `next_order`.

    If its order is replaced, such as by the Commander, it waits for the other order to end and
    gives its own again.

    ```python
    import daisy
    from daisy import FAILURE, SUCCESS, Outcome, Vector3, orders


    class StepAside(daisy.OrderAction):
        def next_order(self, npc, memo, last):
            if last is None:
                return orders.move_to(npc.position + Vector3(2, 0, 0))
            if last.outcome != Outcome.COMPLETED:
                return FAILURE
            return orders.wait(1) if last.kind == "move_to" else SUCCESS


    class Crabs(daisy.Commander):
        behaviour = StepAside()
    ```
    """

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        """Runs when the action begins, and again whenever its order has ended.

        `last` is the order that has ended, or None at first. Return the next order, or `SUCCESS` or
        `FAILURE` to end the action. Do not give the order yourself, and do not keep data on `self`:
        keep it in `memo`.
        """
        raise NotImplementedError(f"{self.name} has to define next_order.")

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        last = memo.get("order")
        if last and (last.outcome == Outcome.PENDING or (last.reason == "replaced" and npc.order)):
            return RUNNING
        step = last if last and last.reason == "replaced" else self.next_order(npc, memo, last)
        if isinstance(step, Status):
            if step is FAILURE and last:
                memo.setdefault("why", last.reason)
            return step
        memo["order"] = npc.receive_order(step)
        if memo["order"].outcome != Outcome.PENDING:
            npc.think_in(0.1)
        return RUNNING

    def _inputs_while_running(self, npc: NPCEntity, memo: Memo) -> Inputs:
        is_plain = type(self).tick in (OrderAction.tick, _Single.tick)
        return Inputs.NEWS if is_plain and awaits_order(memo) else Inputs.ANYTHING


def awaits_order(memo: Memo) -> bool:
    """Whether an `OrderAction` has a pending order that is not about an entry."""
    order = memo.get("order")
    return bool(
        order and order.outcome == Outcome.PENDING and not isinstance(order.place, Knowledge)
    )


class _Single(OrderAction):
    def __init__(self, make: Callable[..., Order], first: Any, options: dict[str, Any]) -> None:
        constants = {name: each for name, each in options.items() if not callable(each)}
        stand_in = 0 if make is orders.wait else Vector3()
        try:  # a trial, so that a bad constant is reported where it is written
            make(stand_in if callable(first) else first, **constants)
        except ValueError as error:
            raise DefinitionError(str(error)) from None
        self.name, self.make, self.first = make.__name__, make, getter(first)
        self.options = {name: getter(each) for name, each in options.items()}

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        if last:
            if last.outcome == Outcome.COMPLETED and last.kind in ("move_to", "look_at"):
                npc._script_state.settled = [*_standing(npc, last), npc.time]
            return SUCCESS if last.outcome == Outcome.COMPLETED else FAILURE
        first = self.first(npc)
        if first is None:
            memo["why"] = "its target is missing"
            return FAILURE
        order = self.make(first, **{name: read(npc) for name, read in self.options.items()})
        return self._instead_of(order) if _is_settled(npc, order) else order

    def _instead_of(self, order: Order) -> Order | Status:
        return SUCCESS

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        """Reads a place once, but an entry on every tick: it may come to be about someone else."""
        order = npc.order
        if order and order == memo.get("order") and isinstance(order.place, Knowledge):
            now = self.first(npc)
            if isinstance(now, Knowledge) and not now.is_about_the_same(order.place):
                del memo["order"]
        return super().tick(npc, memo)


class _Chase(_Single):
    _is_reaction = True

    def _instead_of(self, order: Order) -> Order | Status:
        return orders.wait(0.3, facing=order.place)


def _standing(npc: NPCEntity, order: Order) -> list[Any]:
    terms = order.kind, order.arrival_distance, order.accept_nearest, order.stance
    return [terms, npc.locate(order.place), npc.position + npc.facing, npc.position]


def _is_settled(npc: NPCEntity, order: Order) -> bool:
    """Returns whether the NPC has just completed this order and nothing has moved since.

    A loop would otherwise repeat the order on every tick.
    """
    settled = npc._script_state.settled
    if not settled or order.kind != settled[0][0] or npc.time - settled[-1] > SETTLED_TIME:
        return False
    terms, *points = _standing(npc, order)
    pairs = zip(points, settled[1:], strict=False)
    if terms != settled[0] or not all(a and b for a, b in pairs):
        return False
    goal, front, feet = (a - b for a, b in zip(points, settled[1:], strict=False))
    return bool(goal.length() < 0.1 and (front - feet).length() < 0.1 and feet.length() < BRAKING)


@word()
def move_to(
    place: Place,
    pace: Gait = Pace.WALK,
    stance: Posture = Stance.STAND,
    facing: Place = None,
    arrival_distance: Number = 0,
    accept_nearest: Flag = False,
    fire_at: Place = None,
    lethal: Flag = True,
) -> Node:
    """Walks or runs to a place.

    It keeps running on the way, and succeeds on arrival. It fails if the place is missing, there is
    no path, or the NPC is blocked. A move that the NPC has just completed is not made again for 3
    seconds.

    Args:
        place: The point, node or entry to go to. A node or an entry is tracked as it moves, and a
            point is read once.
        pace: Whether the NPC walks or runs.
        stance: Whether the NPC stands or crouches.
        facing: The point, node or entry to face on the way. If it is left out, the NPC faces the
            way that it goes.
        arrival_distance: The distance from the place that counts as arrived, in metres. At 0 the
            profile's is used.
        accept_nearest: Whether to succeed at the nearest point if the place cannot be reached.
        fire_at: The point, node or entry to attack on the way. If it is left out, the NPC does not
            attack.
        lethal: Whether the attacks on the way may kill. If it is off, they leave a DaisyHealth a
            hundredth of its points.
    """
    options = {
        "pace": pace,
        "stance": stance,
        "facing": facing,
        "accept_nearest": accept_nearest,
    }
    options |= {"fire_at": fire_at, "lethal": lethal}
    node = _Single(orders.move_to, place, {**options, "arrival_distance": arrival_distance})
    node._prominence = Prominence.TRAVEL
    return node


@word()
def follow(
    target: Place,
    distance: Number = 0,
    offset: Place = (0, 0, 0),
    pace: Gait = Pace.WALK,
    stance: Posture = Stance.STAND,
    facing: Place = None,
    fire_at: Place = None,
    lethal: Flag = True,
) -> Node:
    """Stays near a character or a node as it moves.

    It keeps running until it is interrupted, and never succeeds. It fails if the target is missing
    or lost, there is no path, or the NPC is blocked.

    Args:
        target: The node or entry to follow.
        distance: The distance to keep within, in metres. At 0 the profile's is used.
        offset: The place to keep in the leader's own space, in metres: +X is to its right, and +Z
            is behind it, since a character faces along its own -Z. It holds only for allies and
            objects.
        pace: Whether it walks or runs. It matches a moving leader's speed at either pace.
        stance: Whether the NPC stands or crouches.
        facing: The point, node or entry to face on the way. If it is left out, the NPC faces the
            way that it goes.
        fire_at: The point, node or entry to attack on the way. If it is left out, the NPC does not
            attack.
        lethal: Whether the attacks on the way may kill. If it is off, they leave a DaisyHealth a
            hundredth of its points.
    """
    options = {"pace": pace, "stance": stance, "facing": facing, "offset": offset}
    options |= {"fire_at": fire_at, "lethal": lethal}
    return _Single(orders.follow, target, {**options, "arrival_distance": distance})


@word()
def interact(
    target: Place,
    action: Text = "use",
    duration: Number = 0,
    pace: Gait = Pace.WALK,
    stance: Posture = Stance.STAND,
) -> Node:
    """Walks up to a node, faces it and works on it.

    It succeeds when the work is done, and the node's `daisy_interacted` is then called if it has
    one. It fails if the node is missing or cannot be reached, if a character is no longer where the
    NPC knew them to be, or if damage interrupts the work.

    Args:
        target: The node, or the entry of a character, to work on.
        action: The name of the work, such as open. The game's code is given it.
        duration: How long the work takes, in seconds.
        pace: Whether the NPC walks or runs.
        stance: Whether the NPC stands or crouches.
    """
    options = {"action": action, "duration": duration, "pace": pace, "stance": stance}
    return _Single(orders.interact, target, options)


@word()
def look_at(place: Place, stance: Posture = Stance.STAND) -> Node:
    """Turns on the spot to face a place.

    It succeeds once the NPC faces the place. It fails if the place is missing or the NPC cannot
    turn.

    Args:
        place: The point, node or entry to face.
        stance: Whether the NPC stands or crouches.
    """
    node = _Single(orders.look_at, place, {"stance": stance})
    node._prominence = Prominence.PAUSE
    return node


@word()
def wait(seconds: Number = math.inf, facing: Place = None, stance: Posture = Stance.STAND) -> Node:
    """Stands still for a time.

    It keeps running until the time is up, and then succeeds.

    Args:
        seconds: How long to stand, in seconds. If it is left out, the NPC waits until it is
            interrupted.
        facing: The point, node or entry to face meanwhile. If it is left out, the NPC does not
            turn.
        stance: Whether the NPC stands or crouches.
    """
    node = _Single(orders.wait, seconds, {"facing": facing, "stance": stance})
    node._prominence = Prominence.PAUSE
    if not callable(seconds) or isinstance(seconds, Exported):  # any other value may be missing
        node._endings = Endings(failure=Odds.BY_ACCIDENT if facing is None else Odds.SELDOM)
    return node


@word()
def attack(
    target: Place = hostile, weapon: Text = "", stance: Posture = Stance.STAND, lethal: Flag = True
) -> Node:
    """Makes one attack from where the NPC stands.

    It succeeds once the NPC has struck, whether it hit or missed. It fails if the target is
    missing, or if no weapon can be used on it from here.

    Args:
        target: The point, node or entry to attack.
        weapon: The name of a weapon, or a type: melee, ranged, thrown or area. If it is left out,
            the NPC chooses.
        stance: Whether the NPC stands or crouches.
        lethal: Whether the attack may kill. If it is off, it leaves a DaisyHealth a hundredth of
            its points.
    """
    node = _Single(orders.attack, target, {"weapon": weapon, "stance": stance, "lethal": lethal})
    node._is_reaction = True
    return node


@word()
def chase(target: Place = hostile, distance: Number = 1.5) -> Node:
    """Runs to where a target was last known to be.

    It succeeds there, or as near as the NPC can get. If the NPC is there already, it faces that way
    for a moment. It fails if the target is missing or forgotten, or the NPC is blocked.

    Args:
        target: The entry, node or point to run to.
        distance: The distance from the target at which to stop, in metres.
    """
    options = {"pace": Pace.RUN, "arrival_distance": distance, "accept_nearest": True}
    return _Chase(orders.move_to, target, options).named("chase")


class _LookAround(OrderAction):
    _prominence, _endings = Prominence.PAUSE, INFALLIBLE

    def __init__(self, seconds: Any, angle: Any) -> None:
        self.name = "look_around"
        self.seconds, self.angle = amount(seconds, "seconds"), amount(angle, "angle")

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        sides = memo.setdefault("sides", [-1, 1])
        if not sides:
            return SUCCESS
        way = memo.setdefault("front", npc.facing).turned(sides.pop() * self.angle(npc))
        return orders.wait(self.seconds(npc) / 2, facing=npc.position + way * 10)


@word()
def look_around(seconds: Number = 2, angle: Number = 70) -> Node:
    """Stands, and looks to the left and then to the right.

    It keeps running until the time is up, and then succeeds.

    Args:
        seconds: How long both looks take together, in seconds.
        angle: How far it turns to each side, in degrees.
    """
    return _LookAround(seconds, angle)
