"""The hooks by which an NPC's own script changes how it acts and what it notices."""

from dataclasses import replace

import numpy as np

from daisy.protocol.columns import Flags, Ints
from daisy.protocol.enums import Event, OrderKind
from daisy.protocol.frames import Frame, Orders, Reply
from daisy.protocol.messages import ToAddon
from daisy.protocol.perception_tables import Facts
from daisy.scripting import knowledge_view, script_runner
from daisy.scripting.host import Staff
from daisy.scripting.orders import AMENDABLE, Order
from daisy.scripting.scripts import NPCEntity

_COLUMNS = dict(zip(AMENDABLE, ("pace", "stance", "arrival", "nearest", "seconds"), strict=True))


def lend_sieve(staff: Staff) -> None:
    def sieve(owners: Ints, facts: Facts, alarms: Ints) -> Flags:
        kept = np.ones(len(owners), np.bool_)
        asked = np.array([at for at, row in enumerate(owners.tolist()) if is_picky(row)], np.int64)
        if len(asked):
            entries = knowledge_view.offered(staff, owners[asked], facts.take(asked), alarms[asked])
            for at, entry in zip(asked.tolist(), entries, strict=True):
                npc = staff.npcs[owners[at]]
                kept[at] = npc._post.is_failed or bool(script_runner.run(npc, npc.notices, entry))
        return kept

    def is_picky(row: int) -> bool:
        return row in staff.scripted and type(staff.npcs[row]).notices is not NPCEntity.notices

    if staff.scripted:
        staff.bulletin.sieve = sieve


def amend_orders(staff: Staff, frame: Frame) -> Frame:
    """Godot keeps each order as it was given, so amendments are made again if it is sent again."""
    if not staff.shown:
        return frame
    orders = frame.orders.grown(len(frame.orders))
    for index, row in enumerate(orders.row.tolist()):
        if row in staff.scripted and row in staff.shown:
            post = staff.posts[row]
            if post.carried is None or post.carried._number != -orders.order[index]:
                _show(staff, staff.npcs[row], orders, index)
            for name, value in post.amendments.items():
                getattr(orders, _COLUMNS[name])[index] = value
    staff.shown.clear()
    return replace(frame, orders=orders)


def take_events(staff: Staff, frame: Frame, reply: Reply) -> None:
    if staff.scripted and len(reply.events.row):
        for row in reply.events.row[reply.events.event == Event.INTERACTING].tolist():
            if row in staff.scripted and staff.posts[row].carried:
                staff.queue(row, "on_interaction_started", staff.posts[row].carried)


def _show(staff: Staff, npc: NPCEntity, orders: Orders, index: int) -> None:
    post, (place, action, *more) = npc._post, staff.shown[npc._post.row]
    options = {name: getattr(orders, column)[index].item() for name, column in _COLUMNS.items()}
    options["duration"] = max(options["duration"], 0)
    options |= more[0] if more else {}  # a recording of version 1 lacks them
    order = Order(OrderKind(orders.kind[index]).name.lower(), place, action, **options)
    vars(order).update(_number=-int(orders.order[index]), _is_amendable=True)
    post.carried = order
    if post.inbox[:1] == [["on_start"]]:
        script_runner.run(npc, getattr(npc, post.inbox.pop(0)[0]))
    if not post.is_failed:
        script_runner.run(npc, npc.on_order, order)
    del vars(order)["_is_amendable"]
    post.amendments = {
        name: getattr(order, name) for name in AMENDABLE if getattr(order, name) != options[name]
    }
    if "stance" in post.amendments:
        staff.write(ToAddon.STANCE, post, -order._number, order.stance)
