"""Actions for a game's own senses: emitting stimuli, and following their trails."""

from typing import Any

from daisy.decision.nodes import FAILURE, SUCCESS, Memo, Node, Status, instant
from daisy.decision.traits import Prominence
from daisy.decision.words import Entry, Number, Place, SenseName, amount, getter, word
from daisy.perception import stimuli
from daisy.protocol.enums import Outcome, Pace
from daisy.scripting import orders
from daisy.scripting.orders import Order
from daisy.scripting.script_types import Knowledge
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.words.order_actions import Gait, OrderAction

ARRIVAL = 0.4
"""Metres from a stimulus of a trail at which the NPC has reached it."""


@word()
def emit_stimulus(
    sense: SenseName, place: Place = None, strength: Number = 1, kind: str = ""
) -> Node:
    """Emits a stimulus for one of the game's own senses, with the NPC as its source.

    It succeeds at once, and interrupts no order. It emits nothing if the place is missing.

    Args:
        sense: The name of a sense that the game has declared, such as smell.
        place: The point, node or entry at which to emit. If it is left out, it is the NPC's feet.
        strength: How strong the stimulus is, where 1 is usual.
        kind: The kind that entries of it have, such as blood.
    """
    where, how_strong = getter(place), amount(strength, "strength")

    def act(npc: NPCEntity) -> None:
        if point := npc.position if place is None else npc.locate(where(npc)):
            npc.emit_stimulus(sense, point, how_strong(npc), kind)

    return instant(act, Prominence.SIGNAL).named(f"emit {sense}")


def can_follow(npc: NPCEntity, entry: Knowledge | None) -> bool:
    """Whether the entry is of a trail, by a sense that the NPC has."""
    senses = npc._script_host.world.senses
    sense = senses.game.named(entry.sense) if isinstance(entry, Knowledge) else None
    if sense is None or not sense.rules.is_trail:
        return False
    return bool(stimuli.keenness_of(senses.game, sense, len(senses.perceivers))[npc._row] > 0)


class _FollowTrail(OrderAction):
    """Goes to an entry, which the senses move along its trail, and waits where it stops moving.

    The memo has the entry as it was when the last order was given, and while the NPC waits, the
    metres that were then left to it.
    """

    _prominence, _is_reaction = Prominence.TRAVEL, True

    def __init__(self, trail: Any, pace: Any, patience: Any, fresh: Any) -> None:
        self.name, self.trail = "follow_trail", None if trail is None else getter(trail)
        self.pace = getter(pace)
        self.patience, self.fresh = amount(patience, "patience"), amount(fresh, "fresh")

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        if "left" in memo and npc.order == memo["order"]:
            if self._has_moved_on(npc, memo):
                del memo["order"]
            npc.think_in(0.1)
        return super().tick(npc, memo)

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        entry = _latest(npc, memo["entry"]) if "entry" in memo else self._choose(npc)
        if entry is None or not can_follow(npc, entry):
            memo["why"] = "it knows of no trail that it can follow"
            return FAILURE
        if last and last.outcome != Outcome.COMPLETED:
            return self._lose(npc, memo, entry, f"it cannot get any further: {last.reason}")
        if last and "left" in memo and not self._has_moved_on(npc, memo):
            return self._conclude(npc, memo, entry)
        left = npc.position.distance_to(entry.position)
        # The entry may have moved on between the arrival and this thought.
        is_behind = last and entry.time > memo["entry"].time and left > 2 * ARRIVAL
        memo["entry"] = entry
        if last and "left" not in memo and not is_behind:
            memo["left"] = left
            npc.think_in(0.1)
            return orders.wait(self.patience(npc))
        memo.pop("left", None)
        return orders.move_to(
            entry, pace=self.pace(npc), arrival_distance=ARRIVAL, accept_nearest=True
        )

    def _choose(self, npc: NPCEntity) -> Knowledge | None:
        if self.trail:
            entry = self.trail(npc)
            return _latest(npc, entry) if isinstance(entry, Knowledge) else None
        trails = (entry for entry in npc.leads if can_follow(npc, entry))
        return max(trails, key=lambda entry: (entry.alarm, -_age_of(entry)), default=None)

    def _has_moved_on(self, npc: NPCEntity, memo: Memo) -> bool:
        """Goes by the distance, since the NPC and the trail may lie on a moving floor."""
        entry = _latest(npc, memo["entry"])
        if entry is None or entry.time <= memo["entry"].time:
            return False
        left = npc.position.distance_to(entry.position)
        return bool(abs(left - memo["left"]) > stimuli.SAME_SPOT)

    def _conclude(self, npc: NPCEntity, memo: Memo, entry: Knowledge) -> Status:
        age = _age_of(entry)
        if memo["left"] > npc.profile.radius + 4 * ARRIVAL:
            return self._lose(npc, memo, entry, f"it cannot reach {entry.position}")
        if age > self.fresh(npc) + self.patience(npc):
            why = f"the trail breaks off at {entry.position}, where it is {age:.0f} s old"
            return self._lose(npc, memo, entry, why)
        npc.explain(self.name, "the end of the trail", f"it is {age:.1f} s old at {entry.position}")
        return SUCCESS

    def _lose(self, npc: NPCEntity, memo: Memo, entry: Knowledge, why: str) -> Status:
        memo["why"] = why
        npc.explain(self.name, "", why)
        npc.dismiss(entry)
        return FAILURE


def _latest(npc: NPCEntity, entry: Knowledge) -> Knowledge | None:
    return next((each for each in npc.knowledge if each.id == entry.id), None)


def _age_of(entry: Knowledge) -> float:
    """The age of the stimulus at which a trail's entry lies."""
    return entry.amount + entry.age


@word()
def follow_trail(
    trail: Entry = None, pace: Gait = Pace.WALK, patience: Number = 1, fresh: Number = 3
) -> Node:
    """Follows a trail, such as a scent, from each stimulus that the NPC perceives to a fresher one.

    It keeps running until the NPC finds nothing fresher. It succeeds if the trail is fresh there,
    so that its source is near. It fails, and dismisses the entry, if the trail breaks off or cannot
    be reached. It fails at once if the NPC knows of no trail, or lacks that sense.

    Args:
        trail: The entry of the trail to follow. If it is left out, it is the most alarming trail
            that the NPC knows of, and of those the freshest.
        pace: Whether the NPC walks or runs.
        patience: Seconds for which the NPC waits for a fresher stimulus at the last one.
        fresh: The greatest age in seconds, on arrival, of the last stimulus for a success.
    """
    return _FollowTrail(trail, pace, patience, fresh)
