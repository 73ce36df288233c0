"""Knowledge passing from a witness to others."""

from itertools import chain

import numpy as np

from daisy.perception import awareness, memory
from daisy.perception.bulletin import Bulletin
from daisy.world.columns import NEVER, Ints
from daisy.world.senses import Senses, Topic
from daisy.world.vocabulary import News, Role

PAUSE = 4.0
"""Seconds by which a report must be later than the last on its topic to be news again."""


def own_entries(senses: Senses, witness: int) -> Ints:
    slots = memory.slots_of(senses, np.array([witness]))
    return slots.compress(senses.entries.reporter[slots] == 0)


def tell(senses: Senses, told: Ints, owners: Ints, out: Bulletin) -> None:
    """Gives each owner the entry in its slot of `told`, where that is later than what it knows.
    No owner may be told of one topic twice."""
    beings, witness = senses.beings, senses.entries.owner[told]
    facts = memory.facts_of(senses, told)
    theirs = memory.slots_for(senses, owners, facts)
    entries = senses.entries
    shared = told[owners == beings.commander[witness]]
    entries.shared_at[shared] = entries.seen_at[shared]
    seen_at = beings.clock[owners] - (beings.clock[witness] - entries.seen_at[told])
    later_by = seen_at - entries.seen_at[theirs]
    is_fresh = memory.is_fresh(senses, theirs, facts)
    # Two witnesses' looks in one round differ in time only by rounding.
    is_wanted = (entries.seen_at[theirs] == NEVER) | (later_by > np.where(is_fresh, -1e-6, 1e-6))
    wanted = (is_wanted & ~entries.in_sight[theirs]).nonzero()[0]
    is_news = (is_fresh | (later_by >= PAUSE))[wanted]
    theirs, owners, facts = theirs[wanted], owners[wanted], facts.take(wanted)
    facts.certain |= entries.certain[theirs] & ~is_news
    memory.store(senses, theirs, facts, seen_at[wanted], entries.alarm[told[wanted]])
    entries.reporter[theirs], entries.report_at[theirs] = beings.subject[witness[wanted]], NEVER
    levels = np.minimum(awareness.called_for(senses, theirs), awareness.SECOND_HAND)
    awareness.stir(beings, owners, levels * (beings.role[owners] == Role.NPC.value), out)
    memory.announce(senses, theirs[is_news], News.NOTICED, out)
    memory.announce(senses, theirs[~is_news], News.UPDATED, out)


def tell_squads(senses: Senses, slots: Ints, out: Bulletin) -> None:
    """Passes each entry to its owner's Commander and squad."""
    beings, entries = senses.beings, senses.entries
    slots = slots[beings.commander[entries.owner[slots]] >= 0]
    if not len(slots):
        return
    chiefs = beings.commander[entries.owner[slots]]
    squads = {chief: [chief] for chief in chiefs.tolist()}
    is_chief = np.zeros(len(beings.commander) + 1, np.bool_)  # the last stands for nobody
    is_chief[chiefs] = True
    members = (is_chief[beings.commander] & (beings.condition == 0)).nonzero()[0]
    for member, chief in zip(members.tolist(), beings.commander[members].tolist(), strict=True):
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


def hear_shout(senses: Senses, witness: int, listeners: Ints, out: Bulletin) -> None:
    """The Commander learns it too, if one of its NPCs is among the listeners."""
    beings = senses.beings
    slots = own_entries(senses, witness)
    slots = slots[awareness.called_for(senses, slots) > 0]
    commander = int(beings.commander[witness])
    if commander >= 0 and (beings.commander[listeners] == commander).any():
        listeners = np.append(listeners, commander)
        senses.entries.report_at[slots] = NEVER
    tell(senses, np.tile(slots, len(listeners)), listeners.repeat(len(slots)), out)
