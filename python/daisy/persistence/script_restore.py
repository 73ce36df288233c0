"""Gives freshly bound scripts their saved state, and reconciles it with Godot's ledger.

A checkpoint can be seconds older than the ledger. An order that has ended since gets its outcome,
one that Godot still has goes on, and any other is given again.
"""

from dataclasses import fields

from daisy.decision.state_migration import StateMigration
from daisy.persistence.id_remapping import IdMap, Standing
from daisy.persistence.script_snapshots import SavedScript
from daisy.protocol import constants
from daisy.protocol.columns import NEVER
from daisy.protocol.enums import Outcome
from daisy.protocol.messages import ToAddon
from daisy.scripting import duties, order_lifecycle, script_runner
from daisy.scripting.fields import Kept, fields_of
from daisy.scripting.host import ScriptHost
from daisy.scripting.orders import Order
from daisy.scripting.script_state import Restored, ScriptState
from daisy.scripting.scripts import NPCEntity, Script

LOST = "server_lost"

OLDEST_EVENT = constants.EVENT_MEMORY
"""Seconds for which events are repeated.

A script without a checkpoint began less long ago than that, or had stopped.
"""

_NAMES = {
    when: [each.name for each in fields(ScriptState) if each.metadata.get("restored") is when]
    for when in Restored
}


def take_saved_script(
    host: ScriptHost, script: Script, saved_script: SavedScript, standing: Standing
) -> None:
    kind: type = type(script)
    state, old = script._script_state, saved_script.state
    _take_fields(state, old, Restored.ALWAYS)
    script._chance.state = saved_script.chance
    host.schedule.wake_at[state.row], host.schedule.poll_at[state.row] = (
        saved_script.links.wake_at,
        saved_script.links.poll_at,
    )
    if state.commander >= 0 and saved_script.links.poll_at == NEVER:
        # It only waited, but its fields or its behaviour may be others now.
        interval = host.states[state.commander].interval
        host.schedule.poll_at[state.row] = host.clock(state.row) + interval
    board = {key: value for key, value in old.board.items() if key not in standing.written}
    board |= {key: state.board[key] for key in standing.written if key in state.board}
    if stale := [key for key in (*state.board, *board) if key not in standing.written]:
        host.outbox.rewritten[state.row] = dict.fromkeys(stale)
    state.board = board
    if _is_same_script(script, saved_script):
        _take_fields(state, old, Restored.SAME_SCRIPT)
        declared, values = fields_of(kind), old.values.items()
        state.values |= {
            name: each for name, each in values if isinstance(declared.get(name), Kept)
        }
        due = [call for call in old.inbox if hasattr(kind, call[0]) and None not in call]
        state.inbox = due + [call for call in state.inbox if call != ["on_start"]]
    if state.inbox:
        host.schedule.wake(state.row)


def take_squad(host: ScriptHost, script: Script, saved_script: SavedScript, id_map: IdMap) -> None:
    """Puts a Commander's NPCs back in their saved order."""
    squad = script._script_state.squad
    rows = (id_map.row_by_subject.get(id_map.subject(old), -1) for old in saved_script.links.squad)
    script._script_state.squad = dict.fromkeys(row for row in rows if row in squad) | squad


def take_standing(
    npc: NPCEntity, saved_script: SavedScript, id_map: IdMap, migration: StateMigration | None
) -> None:
    host, state, runner = npc._script_host, npc._script_state, npc._runner
    old = saved_script.state
    if _is_same_script(npc, saved_script) and state.row in host.scripted:
        state.carried, state.amendments = old.carried, old.amendments
    chief = host.states[state.commander].subject if state.commander >= 0 else 0
    if id_map.subject(saved_script.links.commander) != chief:
        host.schedule.wake(state.row)
        return
    duties.withdraw(npc)
    _take_fields(state, old, Restored.SAME_COMMANDER)
    duties.enlist(npc)
    if old.held_writes and chief:
        state.held_writes, host.holding_writes[state.row] = old.held_writes, None
    is_whole = False
    if runner and migration and saved_script.runner:
        memory, events = saved_script.runner["memory"], saved_script.runner["events"]
        runner.memory, runner.events = migration.carry(memory), events + runner.events
        runner.is_running, is_whole = runner.memory[0] is not None, migration.is_whole(memory)
    if runner and (runner.events or not is_whole):
        host.schedule.wake(state.row)
    order = old.order
    if order and order._number > 0 and order.outcome == Outcome.PENDING:
        slot = (
            order._giver
            if order._giver < 0
            else migration.slot_for(order._giver)
            if migration
            else None
        )
        if slot is not None and (slot < 0 or (runner and runner.memory[slot] is not None)):
            vars(order)["_giver"], state.order, state.aims = slot, order, old.aims


def square(npc: NPCEntity, standing: Standing) -> None:
    """Reconciles an NPC's orders with Godot's ledger, whether or not it had saved state."""
    host, state = npc._script_host, npc._script_state
    state.sent, order = standing.command, state.order
    by_command = {each[0]: each[2:] for each in standing.endings}
    if state.is_held:
        script_runner.interrupt(npc)
        order_lifecycle.end(host, state, Outcome.CANCELLED, "borrowed")
    elif order:
        outcome, reason = by_command.get(order._number, (Outcome.PENDING, ""))
        places = order._places
        olds = state.aims
        state.aims = [order_lifecycle.aim_at(host, state, place, order._giver) for place in places]
        for at, (old, new) in enumerate(zip(olds, state.aims, strict=False)):
            if old and new and old[1] and new.point:  # an aim lags its entry on purpose
                state.aims[at] = new._replace(point=old[1])
        if outcome in (Outcome.COMPLETED, Outcome.STUCK) and order._number != state.sent:
            order_lifecycle.end(host, state, Outcome(outcome), reason)
        elif order.place is not None and state.aims[0] is None:
            order_lifecycle.end(host, state, Outcome.STUCK, "target_lost")
        elif any(map(order_lifecycle.may_be_character, places)):
            host.tracking[state.row] = None
    if state.sent != (state.order._number if state.order else 0):
        host.outbox.reordered[state.row] = None
    if carried := state.carried:
        _square_carried(npc, carried, standing)
    script_runner.show_activity(npc)
    if not state.activity:
        host.outbox.write(ToAddon.ACTIVITY, state, "")


def repeat_events(script: Script, standing: Standing, dates: dict[int, float]) -> None:
    """Sends again the events that came after each recipient's checkpoint.

    `dates` has the checkpoints' times by row.
    """
    host, row = script._script_host, script._script_state.row
    now = host.world.senses.time
    for time, name in standing.events:
        for each in (row, *script._script_state.squad):
            if dates.get(each, now - OLDEST_EVENT) + 1e-4 < time < now - 1e-4:
                host.queue(each, "on_event", name)
                if each in host.npcs:
                    host.npcs[each]._hear(name)


def end_orphans(host: ScriptHost, orders: list[Order]) -> None:
    """Ends the orders that scripts hold as pending, and that nobody is carrying out."""
    states = host.states.values()
    live = {id(order) for state in states for order in (state.order, state.carried)}
    for order in orders:
        if order.outcome == Outcome.PENDING and id(order) not in live:
            vars(order).update(outcome=Outcome.CANCELLED, reason=LOST)


def _square_carried(npc: NPCEntity, carried: Order, standing: Standing) -> None:
    if standing.order_now and carried._number == -standing.order_then:
        vars(carried)["_number"] = -standing.order_now
        return
    by_id = {each[1]: each[2:] for each in standing.endings}
    outcome, reason = by_id.get(-carried._number, (Outcome.CANCELLED, LOST))
    vars(carried).update(outcome=Outcome(outcome), reason=reason)
    npc._script_state.carried, npc._script_state.amendments = None, {}
    npc._script_host.queue(npc._script_state.row, "on_order_ended", carried)


def _take_fields(state: ScriptState, old: ScriptState, when: Restored) -> None:
    for name in _NAMES[when]:
        setattr(state, name, getattr(old, name))


def _is_same_script(script: Script, saved_script: SavedScript) -> bool:
    """Matches by class name or by path, since the file may have moved or the class been renamed."""
    path, name = saved_script.links.path, saved_script.links.class_name
    return bool(name == type(script).__name__ or (path and path == script._script_state.sources[1]))
