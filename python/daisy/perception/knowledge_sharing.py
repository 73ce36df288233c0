"""Copies a witness's knowledge to its Commander, its squad, or the allies that hear it shout."""

from itertools import chain

import numpy as np

from daisy.perception import attention, awareness, memory, squad_pool
from daisy.perception.registry import registry_of
from daisy.protocol.columns import NEVER, Ints
from daisy.protocol.enums import Change, Role
from daisy.protocol.frames import Frame
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Senses, Topic
from daisy.world.state import World

PAUSE = 4.0
"""Seconds by which a report must be later than the last on its topic to be news again."""


def own_entries(senses: Senses, witness: int) -> Ints:
    slots = memory.slots_of(senses, np.array([witness]))
    return slots.compress(senses.entries.reporter[slots] == 0)


def tell(
    senses: Senses, told: Ints, owners: Ints, out: ReplyBuilder, is_pooled: bool = False
) -> None:
    """Copies each entry in `told` to the matching owner, if it is later or more certain than what
    that owner knows. No owner may be told of one topic twice."""
    perceivers, witness = senses.perceivers, senses.entries.owner[told]
    facts = memory.facts_of(senses, told)
    theirs = memory.slots_for(senses, owners, facts)
    entries = senses.entries
    joins_pool = is_pooled & ~entries.is_pooled[theirs]
    entries.is_pooled[theirs] |= is_pooled
    shared = told[owners == perceivers.commander[witness]]
    entries.shared_at[shared] = entries.seen_at[shared]
    seen_at = perceivers.clock[owners] - (perceivers.clock[witness] - entries.seen_at[told])
    later_by = seen_at - entries.seen_at[theirs]
    is_new, is_fresh = entries.seen_at[theirs] == NEVER, memory.is_fresh(senses, theirs, facts)
    is_own = ~is_new & (entries.reporter[theirs] == 0)
    # Two witnesses' looks in one round differ in time only by rounding.
    is_later = is_new | (later_by > np.where(is_fresh, -1e-6, 1e-6))
    outranks = is_own & registry_of(senses).outranks_reports[facts.sense]
    is_later &= ~(entries.in_sight[theirs] | outranks)
    # An uncertain report leaves an owner's own certain entry its own, so it is still reported.
    is_attributed = is_later & ~(is_own & (entries.certain[theirs] > facts.certain))
    later = is_later.nonzero()[0]
    memory.store(
        senses, theirs[later], facts.take(later), seen_at[later], entries.alarm[told[later]]
    )
    _confirm(senses, theirs[is_fresh & ~is_later], told[is_fresh & ~is_later])
    entries.reporter[theirs[is_attributed]] = perceivers.subject[witness[is_attributed]]
    entries.report_at[theirs[is_attributed]] = NEVER
    wanted = (is_later | is_fresh | joins_pool).nonzero()[0]
    is_news = (is_fresh | (later_by >= PAUSE))[wanted]
    theirs, owners = theirs[wanted], owners[wanted]
    levels = awareness.called_for(senses, theirs, entries.alarm[told[wanted]])
    levels = np.minimum(levels, awareness.REPORTED_LEVEL) * (
        perceivers.role[owners] == Role.NPC.value
    )
    awareness.raise_levels(perceivers, owners, levels, out)
    memory.announce(senses, theirs[is_news], Change.NOTICED, out)
    memory.announce(senses, theirs[~is_news], Change.UPDATED, out)


def _confirm(senses: Senses, slots: Ints, told: Ints) -> None:
    """A certain report makes a later glimpse certain, but does not change its position."""
    if len(slots):
        entries = senses.entries
        entries.certain[slots] = True
        entries.alarm[slots] = np.maximum(entries.alarm[slots], entries.alarm[told])
        reported = memory.evidence_left(senses, told)
        entries.confidence[slots] = np.maximum(entries.confidence[slots], reported)


def confirm_from_pools(world: World, frame: Frame, out: ReplyBuilder) -> None:
    """Makes each NPC's glimpse certain if its squad's pool is, as a copied report would have."""
    senses = world.senses
    entries, perceivers = senses.entries, senses.perceivers
    if not (attention.is_review_due(senses) and entries.is_pooled.any()):
        return
    pairs = []
    for slot in ((entries.entry != 0) & ~entries.certain).nonzero()[0].tolist():
        commander = perceivers.commander.item(entries.owner.item(slot))
        if (twin := senses.slots.get(commander, {}).get(senses.topic_of(slot))) is not None:
            pairs.append((slot, twin))
    slots, pooled = np.array(pairs, np.int64).reshape(-1, 2).T
    age = perceivers.clock[entries.owner[pooled]] - entries.seen_at[pooled]
    is_known = entries.is_pooled[pooled] & (age < perceivers.memory_time[entries.owner[slots]])
    at = (is_known & entries.certain[pooled]).nonzero()[0]
    _confirm(senses, slots[at], pooled[at])
    memory.announce(senses, slots[at], Change.UPDATED, out)


def tell_squads(senses: Senses, slots: Ints, out: ReplyBuilder) -> None:
    """Passes each entry to its owner's Commander and squad."""
    perceivers, entries = senses.perceivers, senses.entries
    slots = slots[perceivers.commander[entries.owner[slots]] >= 0]
    if not len(slots):
        return
    commanders = perceivers.commander[entries.owner[slots]]
    is_for_pool = squad_pool.are_for_pool(senses, slots, commanders)
    if is_for_pool.any():
        _tell_pools(senses, slots[is_for_pool], commanders[is_for_pool], out)
        slots, commanders, entries = slots[~is_for_pool], commanders[~is_for_pool], senses.entries
    squads = {commander: [commander] for commander in commanders.tolist()}
    is_commander = np.zeros(len(perceivers.commander) + 1, np.bool_)  # the last stands for nobody
    is_commander[commanders] = True
    members = (is_commander[perceivers.commander] & (perceivers.condition == 0)).nonzero()[0]
    for member, commander in zip(
        members.tolist(), perceivers.commander[members].tolist(), strict=True
    ):
        squads[commander].append(member)
    # Where several of a squad report one topic, certain entries go first, then the latest.
    batches: list[list[int]] = []
    turns: dict[tuple[int, Topic], int] = {}
    for at in np.lexsort((-entries.seen_at[slots], ~entries.certain[slots])).tolist():
        key = int(commanders[at]), senses.topic_of(slots[at])
        turns[key] = turn = turns.get(key, -1) + 1
        if turn == len(batches):
            batches.append([])
        batches[turn].append(at)
    for batch in batches:
        audiences = [squads[commander] for commander in commanders[batch].tolist()]
        told = slots[batch].repeat([len(each) for each in audiences])
        owners = np.array(list(chain.from_iterable(audiences)))
        is_other = owners != senses.entries.owner[told]
        tell(senses, told[is_other], owners[is_other], out)


def _tell_pools(senses: Senses, slots: Ints, commanders: Ints, out: ReplyBuilder) -> None:
    """Where several report one topic, the pool takes a certain entry, and then the latest."""
    entries, clock = senses.entries, senses.perceivers.clock
    entries.shared_at[slots] = entries.seen_at[slots]
    ages = clock[entries.owner[slots]] - entries.seen_at[slots] + PAUSE * ~entries.certain[slots]
    topics = memory.topic_numbers(senses, slots) * 31 + commanders
    is_best = attention.ranks(topics, ages) == 0
    squad_pool.alert_members(senses, slots, out)
    tell(senses, slots[is_best], commanders[is_best], out, is_pooled=True)


def hear_shout(senses: Senses, witness: int, listeners: Ints, out: ReplyBuilder) -> None:
    """Tells the listeners what alarms the witness, and its Commander if one of the squad hears."""
    perceivers = senses.perceivers
    slots = own_entries(senses, witness)
    slots = slots[awareness.called_for(senses, slots) > 0]
    commander = int(perceivers.commander[witness])
    if commander >= 0 and (perceivers.commander[listeners] == commander).any():
        listeners = np.append(listeners, commander)
        senses.entries.report_at[slots] = NEVER
    tell(senses, np.tile(slots, len(listeners)), listeners.repeat(len(slots)), out)
