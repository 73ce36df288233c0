"""Knowledge passing from a witness to others."""

from itertools import chain

import numpy as np

from daisy.perception import awareness, memory
from daisy.perception.registry import SENSES
from daisy.protocol.columns import NEVER, Ints
from daisy.protocol.enums import Change, Role
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Senses, Topic

PAUSE = 4.0
"""Seconds by which a report must be later than the last on its topic to be news again."""


def own_entries(senses: Senses, witness: int) -> Ints:
    slots = memory.slots_of(senses, np.array([witness]))
    return slots.compress(senses.entries.reporter[slots] == 0)


def tell(senses: Senses, told: Ints, owners: Ints, out: ReplyBuilder) -> None:
    """Gives each owner the entry in its slot of `told`, where that is later or surer than what it
    knows. No owner may be told of one topic twice."""
    perceivers, witness = senses.perceivers, senses.entries.owner[told]
    facts = memory.facts_of(senses, told)
    theirs = memory.slots_for(senses, owners, facts)
    entries = senses.entries
    shared = told[owners == perceivers.commander[witness]]
    entries.shared_at[shared] = entries.seen_at[shared]
    seen_at = perceivers.clock[owners] - (perceivers.clock[witness] - entries.seen_at[told])
    later_by = seen_at - entries.seen_at[theirs]
    is_new, is_fresh = entries.seen_at[theirs] == NEVER, memory.is_fresh(senses, theirs, facts)
    is_own = ~is_new & (entries.reporter[theirs] == 0)
    # Two witnesses' looks in one round differ in time only by rounding.
    is_later = is_new | (later_by > np.where(is_fresh, -1e-6, 1e-6))
    is_later &= ~(entries.in_sight[theirs] | (is_own & SENSES.outranks_reports[facts.sense]))
    # What it has made sure of itself stays its own, and is still reported.
    is_credited = is_later & ~(is_own & (entries.certain[theirs] > facts.certain))
    later = is_later.nonzero()[0]
    memory.store(
        senses, theirs[later], facts.take(later), seen_at[later], entries.alarm[told[later]]
    )
    _confirm(senses, theirs[is_fresh & ~is_later], told[is_fresh & ~is_later])
    entries.reporter[theirs[is_credited]] = perceivers.subject[witness[is_credited]]
    entries.report_at[theirs[is_credited]] = NEVER
    wanted = (is_later | is_fresh).nonzero()[0]
    is_news = (is_fresh | (later_by >= PAUSE))[wanted]
    theirs, owners = theirs[wanted], owners[wanted]
    levels = awareness.called_for(senses, theirs, entries.alarm[told[wanted]])
    levels = np.minimum(levels, awareness.SECOND_HAND) * (perceivers.role[owners] == Role.NPC.value)
    awareness.stir(perceivers, owners, levels, out)
    memory.announce(senses, theirs[is_news], Change.NOTICED, out)
    memory.announce(senses, theirs[~is_news], Change.UPDATED, out)


def _confirm(senses: Senses, slots: Ints, told: Ints) -> None:
    """A certain report makes a later glimpse certain, and leaves it where it is."""
    if len(slots):
        entries = senses.entries
        entries.certain[slots] = True
        entries.alarm[slots] = np.maximum(entries.alarm[slots], entries.alarm[told])
        reported = memory.evidence_left(senses, told)
        entries.confidence[slots] = np.maximum(entries.confidence[slots], reported)


def tell_squads(senses: Senses, slots: Ints, out: ReplyBuilder) -> None:
    """Passes each entry to its owner's Commander and squad."""
    perceivers, entries = senses.perceivers, senses.entries
    slots = slots[perceivers.commander[entries.owner[slots]] >= 0]
    if not len(slots):
        return
    chiefs = perceivers.commander[entries.owner[slots]]
    squads = {chief: [chief] for chief in chiefs.tolist()}
    is_chief = np.zeros(len(perceivers.commander) + 1, np.bool_)  # the last stands for nobody
    is_chief[chiefs] = True
    members = (is_chief[perceivers.commander] & (perceivers.condition == 0)).nonzero()[0]
    for member, chief in zip(members.tolist(), perceivers.commander[members].tolist(), strict=True):
        squads[chief].append(member)
    # Where several of a squad report one topic, the certain and the latest goes first.
    batches: list[list[int]] = []
    turns: dict[tuple[int, Topic], int] = {}
    for at in np.lexsort((-entries.seen_at[slots], ~entries.certain[slots])).tolist():
        key = int(chiefs[at]), senses.topic_of(slots[at])
        turns[key] = turn = turns.get(key, -1) + 1
        if turn == len(batches):
            batches.append([])
        batches[turn].append(at)
    for batch in batches:
        audiences = [squads[chief] for chief in chiefs[batch].tolist()]
        told = slots[batch].repeat([len(each) for each in audiences])
        owners = np.array(list(chain.from_iterable(audiences)))
        is_other = owners != senses.entries.owner[told]
        tell(senses, told[is_other], owners[is_other], out)


def hear_shout(senses: Senses, witness: int, listeners: Ints, out: ReplyBuilder) -> None:
    """The Commander learns it too, if one of its NPCs is among the listeners."""
    perceivers = senses.perceivers
    slots = own_entries(senses, witness)
    slots = slots[awareness.called_for(senses, slots) > 0]
    commander = int(perceivers.commander[witness])
    if commander >= 0 and (perceivers.commander[listeners] == commander).any():
        listeners = np.append(listeners, commander)
        senses.entries.report_at[slots] = NEVER
    tell(senses, np.tile(slots, len(listeners)), listeners.repeat(len(slots)), out)
