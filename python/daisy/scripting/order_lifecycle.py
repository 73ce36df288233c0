"""A script's orders from beginning to end.

Once an order is sent, Godot's ledger decides how it ends.
"""

from typing import Any, NamedTuple

from daisy.decision.vector import Vector3
from daisy.perception import factions
from daisy.protocol.enums import Outcome, Role
from daisy.protocol.messages import ToAddon
from daisy.scripting import knowledge_view
from daisy.scripting.context import Context
from daisy.scripting.orders import BY_COMMANDER, Order
from daisy.scripting.script_state import ScriptState
from daisy.scripting.script_types import Knowledge, SceneNode

RETARGET = 0.5, 0.1
"""How far a last known position moves before the order does: metres, or a share of the way."""


class Aim(NamedTuple):
    node: int
    point: Vector3 | None
    """None if Godot may track the node itself."""
    is_remembered: bool = False
    """True if the aim comes from an entry. The order then ends when that entry is forgotten."""


def give(host: Context, state: ScriptState, order: Order, giver: int) -> Order:
    order = order._copy() if order._number else order
    host.last_number += 1
    vars(order).update(_number=host.last_number, _giver=giver)
    if state.is_held or state.is_known_down:
        reason = "borrowed" if state.is_held else reason_for_fall(host, state)
        close(host, state, order, Outcome.REFUSED, reason)
        return order
    end(host, state, Outcome.CANCELLED, "replaced")
    places = order._places
    state.order, state.aims = order, [aim_at(host, state, place, giver) for place in places]
    host.outbox.reordered[state.row] = None
    if order.place is not None and state.aims[0] is None:
        end(host, state, Outcome.STUCK, "target_lost")
    elif any(map(may_be_character, places)):
        host.tracking[state.row] = None
    return order


def end(host: Context, state: ScriptState, outcome: Outcome, reason: str) -> None:
    """Ends the pending order, if there is one."""
    order, state.order = state.order, None
    if order:
        if outcome == Outcome.STUCK and state.sent == order._number:
            host.outbox.write(ToAddon.END, state, state.sent, 0, outcome, reason)
            state.sent = 0
        host.outbox.reordered[state.row] = None
        host.tracking.pop(state.row, None)
        close(host, state, order, outcome, reason)


def close(host: Context, state: ScriptState, order: Order, outcome: Outcome, reason: str) -> None:
    vars(order).update(outcome=outcome, reason=reason)
    npc = host.npcs[state.row]
    # The delay keeps an order that fails at once from being given on every tick.
    if outcome == Outcome.STUCK:
        npc._hear("stuck", 0.1 if host.execution.script is npc else 0)
    if host.execution.script is not npc:
        host.schedule.wake(state.row)
    if order._giver == BY_COMMANDER:
        host.queue(state.commander, "on_order_ended", npc, order)


def track(host: Context, state: ScriptState, order: Order) -> None:
    """Moves the order along with what is known of its target."""
    here = host.npcs[state.row]._whereabouts()
    for index, place in enumerate(order._places):
        old, new = state.aims[index], aim_at(host, state, place, order._giver)
        if old is None or old == new:
            continue
        old = Aim(*old)
        if new is None or (old.is_remembered and new.point and not new.is_remembered):
            if index == 0:
                end(host, state, Outcome.STUCK, "target_lost")
                return
        elif not (old.point and new.point) or old.point.distance_to(new.point) > max(
            RETARGET[0], RETARGET[1] * here.distance_to(new.point)
        ):
            state.aims[index] = new
            host.outbox.reordered[state.row] = None


def aim_at(host: Context, state: ScriptState, place: Any, giver: int) -> Aim | None:
    """Returns where a place is as far as the NPC may know, or None if it does not know."""
    if place is None or isinstance(place, Vector3):
        return place and Aim(0, place)
    if isinstance(place, Knowledge):
        entry = latest(host, state, place, giver)
        subject = place.subject._id if place.subject else 0
        return Aim(subject, (entry or place).position, entry is not None)
    node = place if isinstance(place, SceneNode) else place.node
    if not node.is_character or ally_row(host, state, node) is not None:
        return Aim(node._id, None)
    entry = latest(host, state, node, giver)
    return entry and Aim(node._id, entry.position, True)


def latest(
    host: Context, state: ScriptState, about: Knowledge | SceneNode, giver: int
) -> Knowledge | None:
    known = knowledge_view.knowledge_of(host, state.row)
    if giver == BY_COMMANDER:
        known += knowledge_view.knowledge_of(host, state.commander)
    subject = about if isinstance(about, SceneNode) else about.subject
    same = [e for e in known if e.subject and e.subject._id == subject._id] if subject else []
    if isinstance(about, Knowledge):
        is_body = about.sense == "body"
        same = (
            [e for e in same if (e.sense == "body") == is_body]
            if subject
            else [e for e in known if e.id == about.id]
        )
    if subject and not same and knowledge_view.is_swamped(host, state.row):
        same = knowledge_view.pooled_about(host, state.row, subject)
        same = [e for e in same if isinstance(about, SceneNode) or about.is_about_the_same(e)]
    # Damage gives only a guess at a position, so it does not outrank what is in sight.
    return min(same, key=lambda entry: (not entry.is_in_sight, entry.age), default=None)


def ally_row(host: Context, state: ScriptState, node: SceneNode) -> int | None:
    senses = host.world.senses
    perceivers = senses.perceivers
    rows = ((perceivers.subject == node._id) & (perceivers.role != Role.COMMANDER.value)).nonzero()[
        0
    ][:1]
    regard = factions.regard(
        senses.relations, perceivers.faction[[state.row]], perceivers.faction[rows]
    )
    return int(rows[0]) if len(rows) and regard[0] == factions.ALLIED else None


def reason_for_fall(host: Context, state: ScriptState) -> str:
    return "unconscious" if host.world.senses.perceivers.condition[state.row] == 1 else "dead"


def may_be_character(place: Any) -> bool:
    return not (place is None or isinstance(place, Vector3)) and getattr(
        place, "is_character", True
    )
