"""A script's orders from beginning to end. Godot's ledger has the last word on those it is sent."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from daisy.decision.vector import Vector3
from daisy.perception import factions
from daisy.protocol.enums import Outcome, Role
from daisy.protocol.messages import ToAddon
from daisy.scripting import knowledge_view
from daisy.scripting.orders import BY_COMMANDER, Order
from daisy.scripting.script_state import Post
from daisy.scripting.script_types import Knowledge, SceneNode

if TYPE_CHECKING:
    from daisy.scripting.host import Staff

RETARGET = 0.5, 0.1
"""How far a last known position moves before the order does: metres, or a share of the way."""


class Aim(NamedTuple):
    node: int
    point: Vector3 | None
    """None if Godot may track the node itself."""
    is_remembered: bool = False
    """It comes from an entry, and so ends when that is forgotten."""


def give(staff: Staff, post: Post, order: Order, giver: int) -> Order:
    order = order._copy() if order._number else order
    staff.last_number += 1
    vars(order).update(_number=staff.last_number, _giver=giver)
    if post.is_held or post.is_known_down:
        reason = "borrowed" if post.is_held else reason_for_fall(staff, post)
        close(staff, post, order, Outcome.REFUSED, reason)
        return order
    end(staff, post, Outcome.CANCELLED, "replaced")
    places = order._places
    post.order, post.aims = order, [aim_at(staff, post, place, giver) for place in places]
    staff.reordered[post.row] = None
    if order.place is not None and post.aims[0] is None:
        end(staff, post, Outcome.STUCK, "target_lost")
    elif any(map(may_be_character, places)):
        staff.tracking[post.row] = None
    return order


def end(staff: Staff, post: Post, outcome: Outcome, reason: str) -> None:
    """Ends the pending order, if there is one."""
    order, post.order = post.order, None
    if order:
        if outcome == Outcome.STUCK and post.sent == order._number:
            staff.write(ToAddon.END, post, post.sent, 0, outcome, reason)
            post.sent = 0
        staff.reordered[post.row] = None
        staff.tracking.pop(post.row, None)
        close(staff, post, order, outcome, reason)


def close(staff: Staff, post: Post, order: Order, outcome: Outcome, reason: str) -> None:
    vars(order).update(outcome=outcome, reason=reason)
    npc = staff.npcs[post.row]
    if outcome == Outcome.STUCK:  # one that fails as it is given would be given on every tick
        npc._hear("stuck", 0.1 if staff.viewer is npc else 0)
    if staff.viewer is not npc:
        staff.wake(post.row)
    if order._giver == BY_COMMANDER:
        staff.queue(post.commander, "on_order_ended", npc, order)


def track(staff: Staff, post: Post, order: Order) -> None:
    """Moves the order along with what is known of its target."""
    here = staff.npcs[post.row]._whereabouts()
    for index, place in enumerate(order._places):
        old, new = post.aims[index], aim_at(staff, post, place, order._giver)
        if old is None or old == new:
            continue
        old = Aim(*old)
        if new is None or (old.is_remembered and new.point and not new.is_remembered):
            if index == 0:
                end(staff, post, Outcome.STUCK, "target_lost")
                return
        elif not (old.point and new.point) or old.point.distance_to(new.point) > max(
            RETARGET[0], RETARGET[1] * here.distance_to(new.point)
        ):
            post.aims[index] = new
            staff.reordered[post.row] = None


def aim_at(staff: Staff, post: Post, place: Any, giver: int) -> Aim | None:
    """Where a place is, as far as the NPC may know. None if it has no idea."""
    if place is None or isinstance(place, Vector3):
        return place and Aim(0, place)
    if isinstance(place, Knowledge):
        entry = latest(staff, post, place, giver)
        subject = place.subject._id if place.subject else 0
        return Aim(subject, (entry or place).position, entry is not None)
    node = place if isinstance(place, SceneNode) else place.node
    if not node.is_character or ally_row(staff, post, node) is not None:
        return Aim(node._id, None)
    entry = latest(staff, post, node, giver)
    return entry and Aim(node._id, entry.position, True)


def latest(staff: Staff, post: Post, about: Knowledge | SceneNode, giver: int) -> Knowledge | None:
    known = knowledge_view.knowledge_of(staff, post.row)
    if giver == BY_COMMANDER:
        known += knowledge_view.knowledge_of(staff, post.commander)
    if isinstance(about, SceneNode):
        same = [entry for entry in known if entry.subject == about]
    else:
        same = [entry for entry in known if about.is_about_the_same(entry)]
    # A blow gives only a guess, so it does not outrank what is in sight.
    return min(same, key=lambda entry: (not entry.is_in_sight, entry.age), default=None)


def ally_row(staff: Staff, post: Post, node: SceneNode) -> int | None:
    senses = staff.world.senses
    beings = senses.beings
    rows = ((beings.subject == node._id) & (beings.role != Role.COMMANDER.value)).nonzero()[0][:1]
    regard = factions.regard(senses.relations, beings.faction[[post.row]], beings.faction[rows])
    return int(rows[0]) if len(rows) and regard[0] == factions.ALLIED else None


def reason_for_fall(staff: Staff, post: Post) -> str:
    return "unconscious" if staff.world.senses.beings.condition[post.row] == 1 else "dead"


def may_be_character(place: Any) -> bool:
    return not (place is None or isinstance(place, Vector3)) and getattr(
        place, "is_character", True
    )
