"""The hooks by which an NPC's own script changes how it acts and what it notices."""

from dataclasses import replace

import numpy as np

from daisy.brain import order_kinds
from daisy.protocol.columns import Flags, Ints
from daisy.protocol.enums import Event
from daisy.protocol.frames import Frame, Orders, Reply
from daisy.protocol.messages import ToAddon
from daisy.protocol.perception_tables import Facts
from daisy.scripting import knowledge_view, script_runner
from daisy.scripting.host import ScriptHost
from daisy.scripting.orders import AMENDABLE, Order
from daisy.scripting.scripts import NPCEntity

_COLUMNS = {
    "pace": "pace",
    "stance": "stance",
    "arrival_distance": "arrival",
    "accept_nearest": "nearest",
    "duration": "seconds",
}
"""The column of `Orders` for each option that `on_order` may change, apart from the weapon."""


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
            for name in _COLUMNS.keys() & state.amendments.keys():
                getattr(orders, _COLUMNS[name])[index] = state.amendments[name]
    host.shown.clear()
    return replace(frame, orders=orders)


def amend_weapons(host: ScriptHost, frame: Frame) -> Frame:
    """Has attacks ask for the weapon that `on_order` named, in place of the order's own."""
    if not (host.scripted and len(frame.aims.row)):
        return frame
    aims, asked = frame.aims, frame.weapons.is_asked_for.copy()
    for row, count, end in zip(aims.row.tolist(), aims.weapons, aims.weapons.cumsum(), strict=True):
        state = host.states[row] if row in host.scripted else None
        if state and state.carried and "weapon" in state.amendments and len(state.arms) == count:
            wanted = state.amendments["weapon"]
            asked[end - count : end] = [wanted in ("", name, kind) for name, kind, *_ in state.arms]
    return replace(frame, weapons=replace(frame.weapons, is_asked_for=asked))


def take_events(host: ScriptHost, frame: Frame, reply: Reply) -> None:
    if host.scripted and len(reply.events.row):
        for row in reply.events.row[reply.events.event == Event.INTERACTING].tolist():
            if row in host.scripted and host.states[row].carried:
                host.queue(row, "on_interaction_started", host.states[row].carried)


def _show(host: ScriptHost, npc: NPCEntity, orders: Orders, index: int) -> None:
    state, (place, action, *more) = npc._script_state, host.shown[npc._script_state.row]
    options = {name: getattr(orders, column)[index].item() for name, column in _COLUMNS.items()}
    options["duration"] = max(options["duration"], 0)
    options |= more[0] if more else {}  # a recording of version 1 lacks these options
    order = Order(order_kinds.name_of(orders.kind[index]), place, action, **options)
    given = {name: getattr(order, name) for name in AMENDABLE}
    vars(order).update(_number=-int(orders.order[index]), _is_amendable=True)
    state.carried = order
    if state.inbox[:1] == [["on_start"]]:
        script_runner.run(npc, getattr(npc, state.inbox.pop(0)[0]))
    if not state.is_failed:
        script_runner.run(npc, npc.on_order, order)
    del vars(order)["_is_amendable"]
    state.amendments = {
        name: getattr(order, name) for name in AMENDABLE if getattr(order, name) != given[name]
    }
    if "stance" in state.amendments:
        host.outbox.write(ToAddon.STANCE, state, -order._number, order.stance)
