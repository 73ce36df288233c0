"""The stand-in's NPC: the game's calls on it, and the ledger of its orders."""

import math
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from daisy.decision.nodes import Node
from daisy.decision.runner import Decision
from daisy.decision.vector import Vector3
from daisy.perception.damage import DAMAGE
from daisy.perception.hearing import SOUND
from daisy.perception.registry import Sense
from daisy.perception.sight import SIGHT
from daisy.protocol.enums import Awareness, Condition, Outcome, Stance
from daisy.protocol.profile import DEFAULTS, KINDS
from daisy.protocol.settings import settings_of
from daisy.scripting.orders import Order
from daisy.testing.flat.checks import check_number
from daisy.testing.flat.nodes import (
    Character,
    FlatCommander,
    FlatNode,
    Position,
    Scripted,
    as_vector,
    check_node,
    check_same_world,
)
from daisy.testing.flat.orders import NOWHERE, FlatOrder, locate
from daisy.testing.flat.outbox import Outbox
from daisy.testing.flat.settings import NORMAL, Settings
from daisy.testing.flat.weapons import Arm, FlatWeapon, equip

CROUCH_HEIGHT = 0.55
"""The share of its height that a crouching NPC keeps."""

_PROFILE = settings_of(*KINDS)
_ENDINGS = {
    Outcome.COMPLETED: "order_completed",
    Outcome.STUCK: "order_stuck",
    Outcome.CANCELLED: "order_cancelled",
}


def check_damage(victim: Character, amount: float, source: FlatNode | None) -> None:
    """The source may have been freed, as while its grenade was in the air."""
    victim._check_not_freed()
    if amount != math.inf:
        check_number(f"damage to {victim.name}", amount)
    check_node("source of damage", source, victim._outbox, is_optional=True, may_be_freed=True)


class FlatNPC(Character, Scripted):
    """Stands in for an `NPCEntity` node. `FlatWorld.add_npc` makes one.

    It has no physics and no avoidance, so characters pass through each other.
    """

    _SIGNALS = frozenset(
        (
            *_ENDINGS.values(),
            *("order_started", "order_repathed", "interaction_started"),
            *("died", "knocked_out", "woke"),
            *("noticed", "lost_sight", "forgot", "reported", "awareness_changed"),
            *("decided", "activity_changed", "announced", "said", "script_failed"),
            *("attack_started", "attack_cancelled", "attack_struck", "attack_hit"),
            *("attack_exploded", "reload_started"),
            *("damage_perceived", "animate_started", "animate_ended"),
        )
    )
    _TITLE = "an NPC from add_npc()"

    def __init__(self, outbox: Outbox, name: str, position: Vector3, difficulty: Settings) -> None:
        super().__init__(outbox, name, position)
        self._difficulty = difficulty  # the world's
        self._arms: list[Arm] = []
        self._strike_cues: tuple[float, ...] | None = None  # None without an animator
        self._interrupt: Callable[[], None] = lambda: None
        self._explain: Callable[[FlatNode | str | None], str] = str
        self.commander: FlatCommander | None = None
        """The Commander that decides for the NPC, or None."""
        self._profile = Settings(
            "profile", {**DEFAULTS, "keenness": {}}, self._note_change, _PROFILE
        )
        self._activity = ""
        self._awareness = Awareness.UNAWARE
        self._order: FlatOrder | None = None
        self._stance = Stance.STAND
        self._trip = 0  # the id of the first of an unbroken series of moving orders
        self._has_new_order = False
        self._must_report = False  # its pose goes out with the next frame
        self._is_suspended = False
        self._wakes_at = math.inf
        # By a character's id: the level, its rate, the share in view, and when that was reported.
        self._meters: dict[int, tuple[float, float, float, float]] = {}

    @property
    def profile(self) -> Settings:
        """The settings of the NPC's own `DaisyProfile`, as attributes:
        `npc.profile.walk_speed = 2`. Changes take effect at once."""
        return self._profile

    @property
    def weapons(self) -> tuple[FlatWeapon, ...]:
        """The NPC's weapons. Set this to a list of `FlatWeapon`s or names of presets, such as
        "rifle"."""
        return tuple(arm.weapon for arm in self._arms)

    @weapons.setter
    def weapons(self, value: Any) -> None:
        self._arms = equip(self, self._arms, value)

    @property
    def difficulty(self) -> Settings:
        """The world's difficulty, or the normal one if the NPC's faction is exempt."""
        return NORMAL if self.faction in self._difficulty.exempt_factions else self._difficulty

    @property
    def activity(self) -> str:
        """What the NPC's behaviour is doing: the names of the running parts, outermost first, as in
        "Patrol/patrol"."""
        return self._activity

    @property
    def states(self) -> list[str]:
        """The outermost part of each activity so far, without immediate repeats, as in
        `["Patrol", "Chase"]`."""
        outer = [each.value.partition("/")[0] for each in self.signals("activity_changed")]
        outer = list(filter(None, outer))
        return [state for at, state in enumerate(outer) if outer[at - 1 : at] != [state]]

    @property
    def decisions(self) -> list[Decision]:
        """Every choice that the NPC's behaviour has made, oldest first."""
        return [each.value for each in self.signals("decided")]

    @property
    def awareness(self) -> Awareness:
        return self._awareness

    @property
    def current_order(self) -> FlatOrder | None:
        """The order that the NPC is carrying out, or None."""
        return self._order

    @property
    def orders(self) -> list[FlatOrder]:
        """Every order that the NPC has accepted, oldest first."""
        return [each.value for each in self.signals("order_started")]

    @property
    def look_direction(self) -> Vector3:
        """The middle of the NPC's vision cone, as a level direction. It differs from `facing` while
        the head is turned."""
        return self.facing.turned(self._body.look_angle)

    @property
    def stance(self) -> Stance:
        return self._stance

    @property
    def is_dead(self) -> bool:
        return self._condition == Condition.DEAD

    @property
    def is_unconscious(self) -> bool:
        return self._condition == Condition.UNCONSCIOUS

    @property
    def is_borrowed(self) -> bool:
        """Whether the test has taken the NPC from its Commander, by an order or by
        `suspend_commander`."""
        return self._is_suspended or bool(self._order and not self._order.is_from_commander)

    def get_detection(self, character: FlatNode) -> float:
        """Returns how full the NPC's detection meter for that character is, from 0 to 1."""
        check_node("subject of a meter", character, self._outbox, Character, may_be_freed=True)
        level, rate, _, since = self._meters.get(character._id, (0.0, 0.0, 0.0, 0.0))
        return min(max(level + rate * (self._outbox.time - since), 0.0), 1.0)

    def get_view(self, character: FlatNode) -> float:
        """Returns the share of that character's body that the NPC has in view, from 0 to 1, noticed
        or not."""
        check_node("subject of a view", character, self._outbox, Character, may_be_freed=True)
        return self._meters[character._id][2] if character._id in self._meters else 0.0

    def get_ammo(self, weapon: str = "") -> int:
        """Returns the rounds loaded in the first weapon of that name or type, or -1 if it needs
        none."""
        arm = self._arm(weapon)
        return arm.loaded if arm.weapon.magazine else -1

    def get_spare_ammo(self, weapon: str = "") -> int:
        """Returns the rounds that the NPC has left to reload that weapon with, or -1 if they are
        unlimited."""
        return self._arm(weapon).spare

    def add_ammo(self, rounds: int, weapon: str = "") -> None:
        """Adds rounds to that weapon's spare ammunition, or takes some away if the number is
        negative."""
        self._check_not_freed()
        if (arm := self._arm(weapon)).spare >= 0:
            arm.spare = max(arm.spare + rounds, 0)
            self._note_change()

    def explain(self) -> str:
        """Returns a few sentences on why the NPC has its order, and on what holds it up."""
        return self._explain(None)

    def explain_noticing(self, node: FlatNode) -> str:
        """Returns a few sentences on why the NPC does or does not notice a character or a
        suspicious object."""
        return self._explain(node)

    def explain_sense(self, sense: str) -> str:
        """Returns a few sentences on what the NPC perceives by one of the game's own senses, or why
        it does not."""
        return self._explain(sense)

    def receive_order(self, order: Order) -> FlatOrder:
        """Gives the NPC an order from `daisy.orders`, as game code would. Read the outcome from the
        result, not from `order`."""
        self._check_not_freed()
        if not isinstance(order, Order):
            given_as = "A word of a behaviour" if isinstance(order, Node) else repr(order)
            raise TypeError(f"{given_as} is no order. Make one with orders.move_to() or its like.")
        check_same_world([order.place, order.facing, order.fire_at], self._outbox)
        given = FlatOrder(**{each.name: getattr(order, each.name) for each in fields(Order)})
        given.target = given.place if isinstance(given.place, FlatNode) else None
        if self._condition != Condition.AWAKE or self.is_freed:
            given.outcome = Outcome.REFUSED
            given.reason = "unconscious" if self.is_unconscious else "dead"
        else:
            self._accept(given)
        return given

    def cancel_order(self) -> None:
        """Cancels the current order, if there is one."""
        self._check_not_freed()
        self._end(Outcome.CANCELLED, "cancelled")

    def complete_order(self) -> None:
        """Ends the current order as completed."""
        self._check_not_freed()
        self._end(Outcome.COMPLETED, "")

    def report_stuck(self, reason: str) -> None:
        """Ends the current order as stuck, with a reason of the test's own."""
        self._check_not_freed()
        self._end(Outcome.STUCK, reason)

    def suspend_commander(self) -> None:
        """Takes the NPC from its Commander until `resume_commander`, and cancels the Commander's
        order."""
        self._check_not_freed()
        if not self.is_borrowed:
            self._end(Outcome.CANCELLED, "borrowed")
        self._is_suspended = True
        self._note_change()

    def resume_commander(self) -> None:
        """Hands the NPC back to its Commander after `suspend_commander`."""
        self._check_not_freed()
        self._is_suspended = False
        self._note_change()

    def perceive_sight(self, source: Character) -> None:
        """Makes the NPC see that character for certain, whatever lies in between."""
        check_node("source of a sighting", source, self._outbox, Character)
        seen = {"heading": source.facing, "health": source.apparent_health}
        self._plant(SIGHT, source, threat=source._threat, **seen)

    def perceive_hearing(self, place: Position, kind: str = "noise") -> None:
        """Makes the NPC hear a sound at exactly that place, however far away it is."""
        number = self._outbox.number_of("kinds", kind)
        alarming = kind in self._outbox.alarming_sounds
        self._plant(SOUND, None, position=as_vector(place), kind=number, alarming=alarming)

    def perceive_damage(self, amount: float, source: FlatNode | None = None) -> None:
        """Tells the NPC that `source` has hurt it. It takes no hit points: for that, use
        `FlatHealth.take_damage`."""
        check_damage(self, amount, source)
        self._plant(DAMAGE, source, amount=amount)
        if amount > 0 and self._condition == Condition.AWAKE:
            self._emit("damage_perceived", amount)
        if amount > 0 and self._order and self._order._is_channelling:
            self._outbox.add("hurt", row=self._row)
        if amount > 0:
            self._interrupt()

    def report(self) -> None:
        """Makes the NPC tell its Commander and squad at once all that it has noticed itself."""
        self._check_not_freed()
        if self._condition == Condition.AWAKE:
            self._outbox.add("calls", row=self._row, life=self._life)

    def die(self) -> None:
        """Kills the NPC: cancels its order, wipes its knowledge and leaves a body for others to
        find."""
        self._fall_down(Condition.DEAD, "died", "died")

    def knock_out(self, seconds: float = math.inf) -> None:
        """Makes the NPC unconscious for that many seconds, or by default until `revive`. It keeps
        its knowledge."""
        if not self.is_dead:
            self._fall_down(Condition.UNCONSCIOUS, "unconscious", "knocked_out")
            self._wakes_at = self._outbox.time + seconds

    def revive(self) -> None:
        """Makes a dead or unconscious NPC act and sense again."""
        self._check_not_freed()
        if self.is_unconscious:
            self._emit("woke")
        self._wakes_at = math.inf
        self._set_condition(Condition.AWAKE)

    def teleport_if_unseen(self, place: Position) -> bool:
        """Moves the NPC to `place` at once, and returns True. A `FlatWorld` has no camera that
        could see it."""
        self.position = place
        self._has_new_order = self._must_report = True
        return True

    def free(self) -> None:
        self._end(Outcome.CANCELLED, "left_tree")
        self._activity = ""
        super().free()

    def _check_setting(self, name: str, value: Any) -> None:
        super()._check_setting(name, value)
        if name == "commander":
            what = f"commander of {self.name}"
            check_node(what, value, self._outbox, FlatCommander, is_optional=True)

    @property
    def _radius(self) -> float:
        return float(self._profile.radius)

    @property
    def _threat(self) -> float:
        return float(self._profile.threat)

    @property
    def _height(self) -> float:
        return float(self._profile.height * (CROUCH_HEIGHT if self._stance == Stance.CROUCH else 1))

    def _arm(self, which: str) -> Arm:
        for arm in self._arms:
            if arm.is_called(which):
                return arm
        raise ValueError(f"{self.name} has no weapon '{which}'. It has {list(self.weapons)}.")

    def _plant(self, sense: Sense, source: FlatNode | None, **facts: Any) -> None:
        self._check_not_freed()
        if self._condition == Condition.AWAKE:
            faction = getattr(source, "faction", None)
            usual = {
                "kind": 0,
                "subject": source._id if source else 0,
                "faction": self._outbox.number_of("factions", faction) if faction else -1,
                "position": locate(source) if source else NOWHERE,
                "heading": Vector3(),
                "health": 1,
                "threat": 0,
                "amount": 0,
                "alarming": False,
            }
            facts = usual | facts
            self._outbox.add(
                "planted", row=self._row, sense=sense.number, here=self.position, **facts
            )

    def _fall_down(self, condition: Condition, reason: str, signal: str) -> None:
        self._check_not_freed()
        self._end(Outcome.CANCELLED, reason)
        if self._condition != condition:
            self._emit(signal)
        self._meters = {}
        self._wakes_at = math.inf
        self._set_condition(condition)
        if condition == Condition.DEAD:
            self._set_awareness(Awareness.UNAWARE)

    def _set_awareness(self, level: Awareness) -> None:
        if level != self._awareness:
            self._awareness = level
            self._emit("awareness_changed", level)

    def _accept(self, order: FlatOrder) -> None:
        order._id, order.time = next(self._outbox.ids), self._outbox.time
        order._timed_from = order.time
        trip = (self._trip or order._id) if order._is_moving else 0
        if trip != self._trip:  # otherwise it walks on until the new route takes over
            self._body.halt()
        if self._order:
            self._close(Outcome.CANCELLED, "replaced")
        self._order, self._trip, self._has_new_order = order, trip, True
        self._emit("order_started", order)
        if not order.is_from_commander:
            self._note_change()

    def _end(self, outcome: Outcome, reason: str) -> None:
        """Ends the current order, if there is one, and has the server forget it."""
        if self._order:
            self._settle(outcome, reason)
            self._has_new_order = True

    def _settle(self, outcome: Outcome, reason: str) -> None:
        self._close(outcome, reason)
        self._body.halt()

    def _close(self, outcome: Outcome, reason: str) -> None:
        order, self._order, self._trip = self._order, None, 0
        assert order
        self._report_outcome(order, outcome, reason)
        if not order.is_from_commander:
            self._note_change()
        if outcome == Outcome.COMPLETED and order._is_channelling and order.target:
            order.target._call_if_defined("daisy_interacted", self, order.action)
        self._emit(_ENDINGS[outcome], order)

    def _report_outcome(self, order: FlatOrder, outcome: Outcome, reason: str) -> None:
        order.outcome, order.reason = outcome, reason
        if order.is_from_commander or self._sources[1]:
            number = self._outbox.number_of("reasons", reason)
            ended = {"number": order._command, "order": order._id, "outcome": outcome}
            self._outbox.add("outcomes", row=self._row, reason=number, **ended)
