"""How an NPC comes to believe that an object is suspicious, and stops believing it."""

import numpy as np

from daisy.perception import memory
from daisy.protocol.columns import NEVER, Flags, Ints
from daisy.protocol.enums import Awareness, Change, ReportMode, Role
from daisy.protocol.perception_tables import NOBODY, Facts
from daisy.world.objects import Beliefs, ObjectState
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Senses

SENSE = 4
"""The number of the sense."""


def beliefs_for(senses: Senses, observer: Ints, thing: Ints) -> Ints:
    """The row of each NPC's belief about its object. A blank one is added where there is none."""
    state = senses.objects
    rows, is_there = find(state, observer, thing)
    if not is_there.all():
        keys, new = np.unique((observer[~is_there] << 32) + thing[~is_there], return_inverse=True)
        rows[~is_there] = len(state.beliefs) + new
        who, subjects = keys >> 32, state.table.subject[keys & 0xFFFFFFFF]
        added = Beliefs.of(
            len(keys), observer=who, life=senses.perceivers.life[who], subject=subjects
        )
        state.beliefs = Beliefs.joined([state.beliefs, added])
    return rows


def find(state: ObjectState, observer: Ints, thing: Ints) -> tuple[Ints, Flags]:
    """The row of each NPC's belief about its object, and whether there is one."""
    if not len(state.beliefs):
        return observer * 0, observer != observer
    things, is_listed = state.find(state.beliefs.subject)
    keys = np.where(is_listed, (state.beliefs.observer << 32) + things, -1)
    wanted, order = (observer << 32) + thing, keys.argsort()
    rows = order[keys.searchsorted(wanted, sorter=order).clip(max=len(keys) - 1)]
    return rows, keys[rows] == wanted


def drop_outdated(senses: Senses) -> None:
    """Drops the beliefs of NPCs that have died, left the tree or been loaded anew."""
    state = senses.objects
    is_live = state.beliefs.life == senses.perceivers.life[state.beliefs.observer]
    if not is_live.all():
        state.beliefs = state.beliefs.take(is_live.nonzero()[0])


def tidy(senses: Senses) -> Flags:
    """Takes in what NPCs have been told, and drops the beliefs and objects that no longer matter.

    Returns whether each belief that is left has an entry.
    """
    state, entries, perceivers = senses.objects, senses.entries, senses.perceivers
    drop_outdated(senses)
    slots = (entries.sense == SENSE).nonzero()[0]
    things, is_listed = state.find(entries.subject[slots])
    is_kept = is_listed & (perceivers.role[entries.owner[slots]] == Role.NPC.value)
    rows = beliefs_for(senses, entries.owner[slots[is_kept]], things[is_kept])
    beliefs, is_told = state.beliefs, ~state.beliefs.is_held[rows]
    new, told = rows[is_told], slots[is_kept][is_told]
    beliefs.is_held[new] = True
    beliefs.kind[new], beliefs.position[new] = entries.kind[told], entries.position[told]
    has_entry = np.zeros(len(beliefs), np.bool_)
    has_entry[rows] = True
    thing, is_there = state.find(beliefs.subject)
    oldest = (perceivers.clock - perceivers.memory_time)[beliefs.observer]
    is_recent = np.maximum(beliefs.looked_at, beliefs.cleared_at) > oldest
    matters = (beliefs.is_held | is_recent) & ~state.table.is_gone[thing]
    kept = (is_there & (matters | has_entry | (beliefs.report_at < NEVER))).nonzero()[0]
    state.beliefs = beliefs.take(kept)
    if state.table.is_gone.any():
        is_unused = state.table.is_gone.copy()
        is_unused[thing[kept]] = is_unused[things[is_listed]] = False
        for subject in state.table.subject[is_unused].tolist():
            state.names.pop(subject, None)
        state.table = state.table.take((~is_unused).nonzero()[0])
    return has_entry[kept]


def slots_about(senses: Senses, owner: int, subject: int) -> list[int]:
    known = senses.slots.get(owner, {}).items()
    return [slot for (sense, _, about), slot in known if (sense, about) == (SENSE, subject)]


def notice(senses: Senses, belief: int, thing: int, out: ReplyBuilder) -> None:
    """The NPC has had a good look at a suspicious object. What it knew of does not alarm it."""
    table, beliefs = senses.objects.table, senses.objects.beliefs
    owner, kind, position = beliefs.observer.item(belief), table.kind[thing], table.position[thing]
    slots = slots_about(senses, owner, table.subject.item(thing))
    is_known = beliefs.is_held[belief] and beliefs.kind[belief] == kind
    if is_known and beliefs.is_witnessed[belief] and (slots or not invites_work(senses, belief)):
        senses.entries.position[slots] = position  # it has only moved
        memory.announce(senses, np.array(slots, np.int64), Change.UPDATED, out)
    elif slots or not _is_merged(senses, owner, thing):
        facts = Facts.of(
            1,
            sense=SENSE,
            kind=kind,
            subject=table.subject[thing],
            position=position,
            confidence=1,
            certain=True,
        )
        alarms = np.array([Awareness.UNAWARE.value if is_known else table.alarm[thing]])
        if out.perception_filter and not out.perception_filter(np.array([owner]), facts, alarms)[0]:
            return
        _forget(senses, [slot for slot in slots if senses.entries.kind[slot] != kind], out)
        memory.note(senses, np.array([owner]), facts, alarms, out)
    beliefs.is_held[belief] = beliefs.is_witnessed[belief] = True
    beliefs.kind[belief], beliefs.position[belief] = kind, position
    beliefs.cleared_at[belief], beliefs.report_at[belief] = -NEVER, NEVER


def invites_work(senses: Senses, belief: int) -> bool:
    """Whether the object can be put right, and the NPC has not failed at that."""
    state = senses.objects
    thing = state.row_of(state.beliefs.subject.item(belief))
    is_possible = thing is not None and state.table.can_be_put_right[thing]
    return bool(is_possible and not state.beliefs.has_given_up[belief])


def clear(senses: Senses, belief: int, out: ReplyBuilder) -> None:
    """The NPC has found the object in its usual state. It forgets the entry, and plans a report."""
    beliefs, perceivers = senses.objects.beliefs, senses.perceivers
    owner = beliefs.observer.item(belief)
    _drop(senses, owner, beliefs.subject.item(belief), out)
    if perceivers.commander[owner] != NOBODY:
        beliefs.cleared_at[belief] = perceivers.clock[owner]
        if perceivers.report_mode[owner] == ReportMode.AUTOMATIC:
            beliefs.report_at[belief] = perceivers.clock[owner] + perceivers.report_delay[owner]


def report_when_due(senses: Senses, out: ReplyBuilder) -> None:
    beliefs, perceivers = senses.objects.beliefs, senses.perceivers
    is_due = beliefs.report_at <= perceivers.clock[beliefs.observer]
    for belief in is_due.nonzero()[0].tolist():
        witness = beliefs.observer.item(belief)
        if perceivers.is_sensing[witness]:
            _tell_squad(senses, belief, out)
        elif perceivers.condition[witness]:  # a witness that is knocked out has told nobody
            beliefs.report_at[belief] = NEVER


def report(senses: Senses, witness: int, out: ReplyBuilder) -> None:
    """Tells the squad of all that the NPC has found put right."""
    beliefs = senses.objects.beliefs
    if len(beliefs):
        is_own = (beliefs.observer == witness) & (beliefs.life == senses.perceivers.life[witness])
        for belief in (is_own & (beliefs.cleared_at > -NEVER)).nonzero()[0].tolist():
            _tell_squad(senses, belief, out)


def _tell_squad(senses: Senses, belief: int, out: ReplyBuilder) -> None:
    beliefs, perceivers = senses.objects.beliefs, senses.perceivers
    witness, subject = beliefs.observer.item(belief), beliefs.subject.item(belief)
    age = perceivers.clock[witness] - beliefs.cleared_at[belief]
    beliefs.cleared_at[belief], beliefs.report_at[belief] = -NEVER, NEVER
    commander = perceivers.commander.item(witness)
    if commander == NOBODY:
        return
    squad = ((perceivers.commander == commander) & (perceivers.condition == 0)).nonzero()[0]
    for owner in [commander, *squad.tolist()]:
        seen_at = senses.entries.seen_at[slots_about(senses, owner, subject)]
        if owner != witness and (perceivers.clock[owner] - seen_at >= age).all():
            _drop(senses, owner, subject, out)


def _drop(senses: Senses, owner: int, subject: int, out: ReplyBuilder) -> None:
    _forget(senses, slots_about(senses, owner, subject), out)
    beliefs, belief = senses.objects.beliefs, senses.objects.belief_of(owner, subject)
    if belief is not None:
        beliefs.is_held[belief] = beliefs.is_witnessed[belief] = False
        beliefs.has_given_up[belief], beliefs.seen_since[belief] = False, NEVER


def _forget(senses: Senses, slots: list[int], out: ReplyBuilder) -> None:
    if slots:
        memory.announce(senses, np.array(slots), Change.FORGOTTEN, out)
        memory.erase(senses, np.array(slots))


def _is_merged(senses: Senses, owner: int, thing: int) -> bool:
    """Whether an entry about another object of the same kind stands for this one too."""
    table = senses.objects.table
    known = senses.slots.get(owner, {}).items()
    slots = [
        slot for (sense, kind, _), slot in known if (sense, kind) == (SENSE, table.kind[thing])
    ]
    metres = np.linalg.norm(senses.entries.position[slots] - table.position[thing], axis=1)
    return bool((metres < table.merge_radius[thing]).any())
