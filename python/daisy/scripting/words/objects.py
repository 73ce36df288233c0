"""Putting suspicious objects right."""

from typing import Any

from daisy.decision.nodes import FAILURE, SUCCESS, Memo, Node, Status
from daisy.decision.vector import Vector3
from daisy.decision.words import Entry, getter, word
from daisy.perception import factions, object_beliefs
from daisy.perception.objects import MOVED, OBJECT
from daisy.protocol.enums import Outcome, Pace
from daisy.protocol.object_tables import PutRights
from daisy.scripting import claims, orders
from daisy.scripting.orders import Order
from daisy.scripting.script_types import Knowledge, SceneNode
from daisy.scripting.scripts import NPCEntity
from daisy.scripting.words.order_actions import Gait, OrderAction

ACTION = "put_right"
"""The action of the word's orders. An ally that has such an order has claimed the object."""

PATIENCE = 3.0
"""Seconds for which an NPC that has done its work waits for the object to be in order."""


def is_mendable(npc: NPCEntity, entry: Knowledge | None) -> bool:
    """Whether the entry is of an object that can be put right, and the NPC has not failed at it."""
    belief = _belief(npc, entry) if entry and entry.sense == OBJECT.name else None
    return belief is not None and object_beliefs.invites_work(npc._script_host.world.senses, belief)


def claimant(npc: NPCEntity, entry: Knowledge, *, by_any_order: bool = False) -> NPCEntity | None:
    """Returns the ally that is putting the entry's object right, or just going to it."""
    senses = npc._script_host.world.senses
    for other in npc._script_host.npcs.values():
        state = other._script_state
        order = None if other is npc or state.is_down else state.order
        if order and (order.action == ACTION or (by_any_order and order.kind == "move_to")):
            about = claims.subject_of(order.facing if order.place is None else order.place)
            ours, theirs = senses.perceivers.faction[[[npc._row], [state.row]]]
            if about == entry.subject and (
                factions.regard(senses.relations, ours, theirs)[0] == factions.ALLIED
            ):
                return other
    return None


def _belief(npc: NPCEntity, entry: Knowledge) -> int | None:
    """Returns the row of the NPC's belief that the object is suspicious, if it holds one."""
    senses, subject = npc._script_host.world.senses, _id_of(entry)
    thing, belief = senses.objects.row_of(subject), senses.objects.belief_of(npc._row, subject)
    if thing is None:
        return None
    if belief is not None and senses.objects.beliefs.is_held[belief]:
        return belief
    if not object_beliefs.slots_about(senses, npc._row, subject):
        return None
    object_beliefs.tidy(senses)  # it has been told of the object since the last round
    return senses.objects.belief_of(npc._row, subject)


def _id_of(entry: Knowledge) -> int:
    return entry.subject._id if entry.subject else 0


def _nearest_chore(npc: NPCEntity) -> Knowledge | None:
    chores = [each for each in npc.leads if is_mendable(npc, each) and not claimant(npc, each)]
    return min(chores, key=lambda each: npc.position.distance_to(each.position), default=None)


class _PutRight(OrderAction):
    """Its memo has the entry as it was at the start, and whether the work has been done."""

    _is_reaction = True

    def __init__(self, entry: Any, pace: Any) -> None:
        self.name, self.pace = ACTION, getter(pace)
        self.entry = _nearest_chore if entry is None else getter(entry)

    def tick(self, npc: NPCEntity, memo: Memo) -> Status:
        if "entry" not in memo:
            entry = self.entry(npc)
            entry = npc.latest(entry) if isinstance(entry, SceneNode) else entry
            if why := _refusal(npc, entry):
                memo["why"] = why
                return FAILURE
            memo["entry"] = entry
        senses, entry = npc._script_host.world.senses, memo["entry"]
        belief, thing = _belief(npc, entry), senses.objects.row_of(_id_of(entry))
        if belief is None or thing is None:
            return _end(npc, memo, SUCCESS)
        if memo.get("has_worked"):
            if not senses.objects.table.is_suspicious[thing]:
                object_beliefs.clear(senses, belief, npc._script_host.reply_builder)
                npc._script_host.knowledge_views.drop(npc._row)
                return _end(npc, memo, SUCCESS)
            npc.think_in(0.1)
        elif (order := memo.get("order")) and _is_misled(npc, order, entry, thing):
            del memo["order"]
        status = super().tick(npc, memo)
        if status is FAILURE and memo.pop("is_hopeless", False):
            senses.objects.beliefs.has_given_up[belief] = True
        return status

    def next_order(self, npc: NPCEntity, memo: Memo, last: Order | None) -> Order | Status:
        host, entry = npc._script_host, memo["entry"]
        state, subject = host.world.senses.objects, _id_of(entry)
        thing = state.row_of(subject)
        assert thing is not None
        # A node that is lost has been freed, which the NPC finds out only where it was.
        is_lost = last and last.reason == "target_lost" and isinstance(last.place, SceneNode)
        if last is None or is_lost:
            if other := claimant(npc, entry):
                memo["why"] = f"{other.name} is putting {entry.subject} right"
                return FAILURE
            # A door is closed from before its doorway, where the entry lies, and not at its leaf.
            is_door = any(door.panel == subject for door in host.world.doors.doors.values())
            is_there = not (is_lost or is_door) and _is_where_believed(npc, entry, thing)
            place = SceneNode(subject, str(entry.subject), False) if is_there else entry
            seconds = state.table.put_right_time.item(thing)
            return orders.interact(place, ACTION, seconds, pace=self.pace(npc))
        if last.outcome != Outcome.COMPLETED:
            memo["is_hopeless"] = last.reason in ("no_path", "blocked")
            verb = "could not get within reach of" if memo["is_hopeless"] else "was kept from"
            memo["why"] = f"it {verb} {entry.subject} ({last.reason})"
            return FAILURE
        if memo.get("has_worked"):
            memo["why"] = f"{entry.subject} is still not in order {PATIENCE:g} s after the work"
            memo["is_hopeless"] = True
            return FAILURE
        memo["has_worked"], life = True, host.world.senses.perceivers.life[npc._row]
        host.reply_builder.add(put_rights=PutRights.from_rows([(npc._row, life, subject)]))
        npc.think_in(0.1)
        return orders.wait(PATIENCE, action=ACTION, facing=entry)


def _refusal(npc: NPCEntity, entry: Any) -> str:
    if entry is None:
        return "it knows of nothing to put right"
    if not (isinstance(entry, Knowledge) and entry.sense == OBJECT.name):
        return f"{entry} is no suspicious object"
    state = npc._script_host.world.senses.objects
    thing = state.row_of(_id_of(entry))
    is_possible = thing is not None and state.table.can_be_put_right[thing]
    return "" if is_possible else f"{entry.subject} ({entry.kind}) cannot be put right"


def _is_where_believed(npc: NPCEntity, entry: Knowledge, thing: int) -> bool:
    """Whether Godot may lead the NPC to the node itself, without giving away where that is."""
    table = npc._script_host.world.senses.objects.table
    metres = (npc.locate(entry) or entry.position).distance_to(
        Vector3(*table.position[thing].tolist())
    )
    return metres <= MOVED and not (table.is_absent[thing] or table.is_gone[thing])


def _is_misled(npc: NPCEntity, order: Order, entry: Knowledge, thing: int) -> bool:
    is_tracking = order.outcome == Outcome.PENDING and isinstance(order.place, SceneNode)
    return is_tracking and not _is_where_believed(npc, entry, thing)


def _end(npc: NPCEntity, memo: Memo, status: Status) -> Status:
    if order := memo.get("order"):
        npc.cancel_order(order)
    return status


@word()
def put_right(entry: Entry = None, pace: Gait = Pace.WALK) -> Node:
    """Walks up to a suspicious object, works on it, and returns it to its usual state.

    It succeeds once the object is in order, also if the NPC sees or is told on the way that it is.
    It fails if the entry is missing, the object cannot be put right, an ally is doing so already,
    the NPC cannot get within reach or is hurt at the work, or the object stays as it is.

    Args:
        entry: The entry of the object. If it is left out, the NPC takes the nearest that it knows
            of, that can be put right, and that no ally has taken.
        pace: Whether the NPC walks or runs.
    """
    return _PutRight(entry, pace)
