"""The hooks by which an NPC's own script changes how it acts and what it notices."""

from dataclasses import replace

import numpy as np

from daisy.protocol.columns import Flags, Ints
from daisy.protocol.enums import Event, OrderKind
from daisy.protocol.frames import Frame, Orders, Reply
from daisy.protocol.messages import ToAddon
from daisy.protocol.perception_tables import Facts
from daisy.scripting import knowledge_view, script_runner
from daisy.scripting.host import ScriptHost
from daisy.scripting.orders import AMENDABLE, Order
from daisy.scripting.scripts import NPCEntity

_COLUMNS = dict(zip(AMENDABLE, ("pace", "stance", "arrival", "nearest", "seconds"), strict=True))


def install_perception_filter(host: ScriptHost) -> None:
    def perception_filter(owners: Ints, facts: Facts, alarms: Ints) -> Flags:
        kept = np.ones(len(owners), np.bool_)
        asked = np.array([at for at, row in enumerate(owners.tolist()) if is_picky(row)], np.int64)
        if len(asked):
            entries = knowledge_view.offered(host, owners[asked], facts.take(asked), alarms[asked])
            for at, entry in zip(asked.tolist(), entries, strict=True):
                npc = host.npcs[owners[at]]
                kept[at] = npc._script_state.is_failed or bool(
                    script_runner.run(npc, npc.notices, entry)
                )
        return kept

    def is_picky(row: int) -> bool:
        return row in host.scripted and type(host.npcs[row]).notices is not NPCEntity.notices

    if host.scripted:
        host.reply_builder.perception_filter = perception_filter


def amend_orders(host: ScriptHost, frame: Frame) -> Frame:
    """Godot keeps each order as it was given, so amendments are made again if it is sent again."""
    if not host.shown:
        return frame
    orders = frame.orders.grown(len(frame.orders))
    for index, row in enumerate(orders.row.tolist()):
        if row in host.scripted and row in host.shown:
            state = host.states[row]
            if state.carried is None or state.carried._number != -orders.order[index]:
                _show(host, host.npcs[row], orders, index)
            for name, value in state.amendments.items():
                getattr(orders, _COLUMNS[name])[index] = value
    host.shown.clear()
    return replace(frame, orders=orders)


def take_events(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    if host.scripted and len(reply.events.row):
        for row in reply.events.row[reply.events.event == Event.INTERACTING].tolist():
            if row in host.scripted and host.states[row].carried:
                host.queue(row, "on_interaction_started", host.states[row].carried)


def _show(host: ScriptHost, npc: NPCEntity, orders: Orders, index: int) -> None:
    state, (place, action, *more) = npc._script_state, host.shown[npc._script_state.row]
    options = {name: getattr(orders, column)[index].item() for name, column in _COLUMNS.items()}
    options["duration"] = max(options["duration"], 0)
    options |= more[0] if more else {}  # a recording of version 1 lacks them
    order = Order(OrderKind(orders.kind[index]).name.lower(), place, action, **options)
    vars(order).update(_number=-int(orders.order[index]), _is_amendable=True)
    state.carried = order
    if state.inbox[:1] == [["on_start"]]:
        script_runner.run(npc, getattr(npc, state.inbox.pop(0)[0]))
    if not state.is_failed:
        script_runner.run(npc, npc.on_order, order)
    del vars(order)["_is_amendable"]
    state.amendments = {
        name: getattr(order, name) for name in AMENDABLE if getattr(order, name) != options[name]
    }
    if "stance" in state.amendments:
        host.write(ToAddon.STANCE, state, -order._number, order.stance)
