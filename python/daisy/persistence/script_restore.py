"""Giving freshly briefed scripts their dossiers, and squaring those with Godot's ledger.

A checkpoint can be seconds older than the ledger. An order that has ended since gets its outcome,
one that Godot still has goes on, and any other is given again.
"""

from dataclasses import fields

from daisy.decision.state_migration import Graft
from daisy.persistence.id_remapping import Casting, Standing
from daisy.persistence.script_snapshots import Dossier
from daisy.protocol import constants
from daisy.protocol.enums import Outcome
from daisy.protocol.messages import ToAddon
from daisy.scripting import order_lifecycle, script_runner
from daisy.scripting.fields import Kept, fields_of
from daisy.scripting.host import Staff
from daisy.scripting.orders import Order
from daisy.scripting.script_state import Post, Restored
from daisy.scripting.scripts import NPCEntity, Script

LOST = "server_lost"

OLDEST_EVENT = constants.EVENT_MEMORY
"""Seconds. A script without a checkpoint began less long ago than that, or had stopped."""

_NAMES = {
    when: [each.name for each in fields(Post) if each.metadata.get("restored") is when]
    for when in Restored
}


def take_dossier(staff: Staff, script: Script, dossier: Dossier, standing: Standing) -> None:
    kind: type = type(script)
    post, old = script._post, dossier.post
    _take_fields(post, old, Restored.ALWAYS)
    script._chance.state = dossier.chance
    staff.wake_at[post.row], staff.poll_at[post.row] = dossier.links.wake_at, dossier.links.poll_at
    board = {key: value for key, value in old.board.items() if key not in standing.written}
    board |= {key: post.board[key] for key in standing.written if key in post.board}
    if stale := [key for key in (*post.board, *board) if key not in standing.written]:
        staff.rewritten[post.row] = dict.fromkeys(stale)
    post.board = board
    if _is_same_script(script, dossier):
        _take_fields(post, old, Restored.SAME_SCRIPT)
        declared, values = fields_of(kind), old.values.items()
        post.values |= {name: each for name, each in values if isinstance(declared.get(name), Kept)}
        due = [call for call in old.inbox if hasattr(kind, call[0]) and None not in call]
        post.inbox = due + [call for call in post.inbox if call != ["on_start"]]
    if post.inbox:
        staff.wake(post.row)


def take_squad(staff: Staff, script: Script, dossier: Dossier, casting: Casting) -> None:
    """Its NPCs come in the order in which they did."""
    squad = script._post.squad
    rows = (casting.row_by_subject.get(casting.subject(old), -1) for old in dossier.links.squad)
    script._post.squad = dict.fromkeys(row for row in rows if row in squad) | squad


def take_standing(npc: NPCEntity, dossier: Dossier, casting: Casting, graft: Graft | None) -> None:
    staff, post, runner = npc._staff, npc._post, npc._runner
    old = dossier.post
    if _is_same_script(npc, dossier) and post.row in staff.scripted:
        post.carried, post.amendments = old.carried, old.amendments
    chief = staff.posts[post.commander].subject if post.commander >= 0 else 0
    if casting.subject(dossier.links.commander) != chief:
        staff.wake(post.row)
        return
    _take_fields(post, old, Restored.SAME_COMMANDER)
    if old.secrets and chief:
        post.secrets, staff.secretive[post.row] = old.secrets, None
    is_whole = False
    if runner and graft and dossier.runner:
        memory, events = dossier.runner["memory"], dossier.runner["events"]
        runner.memory, runner.events = graft.carry(memory), events + runner.events
        runner.is_running, is_whole = runner.memory[0] is not None, graft.is_whole(memory)
    if runner and (runner.events or not is_whole):
        staff.wake(post.row)
    order = old.order
    if order and order._number > 0 and order.outcome == Outcome.PENDING:
        slot = order._giver if order._giver < 0 else graft.slot_for(order._giver) if graft else None
        if slot is not None and (slot < 0 or (runner and runner.memory[slot] is not None)):
            vars(order)["_giver"], post.order, post.aims = slot, order, old.aims


def square(npc: NPCEntity, standing: Standing) -> None:
    """For every NPC that was briefed, with a dossier or without."""
    staff, post = npc._staff, npc._post
    post.sent, order = standing.command, post.order
    by_command = {each[0]: each[2:] for each in standing.endings}
    if post.is_held:
        script_runner.interrupt(npc)
        order_lifecycle.end(staff, post, Outcome.CANCELLED, "borrowed")
    elif order:
        outcome, reason = by_command.get(order._number, (Outcome.PENDING, ""))
        places = order._places
        olds = post.aims
        post.aims = [order_lifecycle.aim_at(staff, post, place, order._giver) for place in places]
        for at, (old, new) in enumerate(zip(olds, post.aims, strict=False)):
            if old and new and old[1] and new.point:  # an aim lags its entry on purpose
                post.aims[at] = new._replace(point=old[1])
        if outcome in (Outcome.COMPLETED, Outcome.STUCK) and order._number != post.sent:
            order_lifecycle.end(staff, post, Outcome(outcome), reason)
        elif order.kind != "wait" and post.aims[0] is None:
            order_lifecycle.end(staff, post, Outcome.STUCK, "target_lost")
        elif any(map(order_lifecycle.may_be_character, places)):
            staff.tracking[post.row] = None
    if post.sent != (post.order._number if post.order else 0):
        staff.reordered[post.row] = None
    if carried := post.carried:
        _square_carried(npc, carried, standing)
    script_runner.show_activity(npc)
    if not post.activity:
        staff.write(ToAddon.ACTIVITY, post, "")


def repeat_events(script: Script, standing: Standing, dates: dict[int, float]) -> None:
    """Those that came after the checkpoint of each recipient. `dates` has their times by row."""
    staff, row = script._staff, script._post.row
    now = staff.world.senses.time
    for time, name in standing.events:
        for each in (row, *script._post.squad):
            if dates.get(each, now - OLDEST_EVENT) + 1e-4 < time < now - 1e-4:
                staff.queue(each, "on_event", name)
                if each in staff.npcs:
                    staff.npcs[each]._hear(name)


def end_orphans(staff: Staff, orders: list[Order]) -> None:
    """Ends the orders that scripts hold as pending, and that nobody is carrying out."""
    posts = staff.posts.values()
    live = {id(order) for post in posts for order in (post.order, post.carried)}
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
    npc._post.carried, npc._post.amendments = None, {}
    npc._staff.queue(npc._post.row, "on_order_ended", carried)


def _take_fields(post: Post, old: Post, when: Restored) -> None:
    for name in _NAMES[when]:
        setattr(post, name, getattr(old, name))


def _is_same_script(script: Script, dossier: Dossier) -> bool:
    """Its file may have moved, or its class been renamed."""
    path, name = dossier.links.path, dossier.links.class_name
    return bool(name == type(script).__name__ or (path and path == script._post.sources[1]))
