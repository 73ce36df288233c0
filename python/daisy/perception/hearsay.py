"""Knowledge passing from a witness to others."""

import numpy as np

from daisy.perception import awareness, memory
from daisy.perception.bulletin import Bulletin
from daisy.world.columns import NEVER, Ints
from daisy.world.senses import Senses
from daisy.world.vocabulary import News, Role

PAUSE = 4.0
"""Seconds by which a report must be later than the last on its topic to be news again."""


def own_entries(senses: Senses, witness: int) -> Ints:
    slots = memory.slots_of(senses, np.array([witness]))
    return slots.compress(senses.entries.reporter[slots] == 0)


def tell(senses: Senses, witness: int, slots: Ints, listeners: Ints, out: Bulletin) -> None:
    """Gives each listener the witness's entries, where they are later than what it knows."""
    beings = senses.beings
    told, owners = np.tile(slots, len(listeners)), listeners.repeat(len(slots))
    facts = memory.facts_of(senses, told)
    theirs = memory.slots_for(senses, owners, facts)
    entries = senses.entries
    if beings.commander[witness] in listeners:
        entries.shared_at[slots] = entries.seen_at[slots]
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
    entries.reporter[theirs], entries.report_at[theirs] = beings.subject[witness], NEVER
    levels = np.minimum(awareness.called_for(senses, theirs), awareness.SECOND_HAND)
    awareness.stir(beings, owners, levels * (beings.role[owners] == Role.NPC.value), out)
    memory.announce(senses, theirs[is_news], News.NOTICED, out)
    memory.announce(senses, theirs[~is_news], News.UPDATED, out)


def tell_squad(senses: Senses, witness: int, slots: Ints, out: Bulletin) -> None:
    beings = senses.beings
    commander = int(beings.commander[witness])
    if commander >= 0:
        squad = ((beings.commander == commander) & (beings.condition == 0)).nonzero()[0]
        tell(senses, witness, slots, np.append(squad[squad != witness], commander), out)


def hear_shout(senses: Senses, witness: int, listeners: Ints, out: Bulletin) -> None:
    """The Commander learns it too, if one of its NPCs is among the listeners."""
    beings = senses.beings
    slots = own_entries(senses, witness)
    slots = slots[awareness.called_for(senses, slots) > 0]
    commander = int(beings.commander[witness])
    if commander >= 0 and (beings.commander[listeners] == commander).any():
        listeners = np.append(listeners, commander)
        senses.entries.report_at[slots] = NEVER
    tell(senses, witness, slots, listeners, out)
