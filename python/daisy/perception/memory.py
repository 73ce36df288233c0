"""Creates, updates and forgets entries of knowledge, and tells Godot of each change."""

from itertools import chain

import numpy as np

from daisy.perception import awareness
from daisy.perception.registry import registry_of
from daisy.protocol.columns import NEVER, Flags, Floats, Ints, columns_of
from daisy.protocol.enums import Change, Kind, ReportMode
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import NOBODY, Facts, Knowledge
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Senses
from daisy.world.state import World

FACTS = tuple(columns_of(Facts))


def slots_for(senses: Senses, owners: Ints, facts: Facts) -> Ints:
    """The slots of the owners' entries on these topics. A new one is blank until it is stored."""
    topics = zip(facts.sense.tolist(), facts.kind.tolist(), facts.subject.tolist(), strict=True)
    slots, free = [], None
    for owner, topic in zip(owners.tolist(), topics, strict=True):
        known = senses.slots.setdefault(owner, {})
        if topic not in known:
            free = free or iter(_free_slots(senses, len(owners)))
            known[topic] = slot = next(free)
            senses.last_number += 1
            entries = senses.entries
            entries.entry[slot], entries.owner[slot] = senses.last_number, owner
            entries.sense[slot], entries.kind[slot], entries.subject[slot] = topic
        slots.append(known[topic])
    return np.array(slots, np.int64)


def slots_of(senses: Senses, owners: Ints) -> Ints:
    """The slots of all the owners' entries, each owner's oldest first."""
    each = (senses.slots[owner].values() for owner in owners.tolist() if owner in senses.slots)
    return np.array(list(chain.from_iterable(each)), np.int64)


def decayed(confidence: Floats, age: Floats, memory_time: Floats) -> Floats:
    """Confidence falls linearly with age. The addon's `knowledge_cache.gd` repeats this formula."""
    result: Floats = confidence * np.maximum(1 - age / memory_time, 0)
    return result


def confidence_now(senses: Senses, slots: Ints) -> Floats:
    """The confidence that scripts and the debugger show. It does not decay while in sight."""
    entries = senses.entries
    return np.where(
        entries.in_sight[slots], entries.confidence[slots], evidence_left(senses, slots)
    )


def evidence_left(senses: Senses, slots: Ints) -> Floats:
    """Each entry's confidence, decayed since it was last perceived, to weigh against new facts."""
    entries, perceivers = senses.entries, senses.perceivers
    owner = entries.owner[slots]
    age = np.maximum(perceivers.clock[owner] - entries.seen_at[slots], 0)
    return decayed(entries.confidence[slots], age, perceivers.memory_time[owner])


def store(senses: Senses, slots: Ints, facts: Facts, seen_at: Floats, alarms: Ints) -> None:
    """Weaker evidence moves an entry, but never lowers its confidence, certainty or alarm."""
    entries = senses.entries
    known = evidence_left(senses, slots), entries.certain[slots], entries.alarm[slots]
    for name in FACTS:
        getattr(entries, name)[slots] = getattr(facts, name)
    entries.confidence[slots] = np.maximum(facts.confidence, known[0])
    entries.certain[slots] = facts.certain | known[1]
    entries.seen_at[slots], entries.alarm[slots] = seen_at, np.maximum(alarms, known[2])


def update(
    senses: Senses, slots: Ints, facts: Facts, seen_at: Floats, alarms: Ints, out: ReplyBuilder
) -> None:
    """Stores what the owners have perceived themselves, raises awareness and plans reports."""
    store(senses, slots, facts, seen_at, alarms)
    senses.entries.reporter[slots] = 0
    levels = awareness.called_for(senses, slots, alarms)
    awareness.raise_levels(senses.perceivers, senses.entries.owner[slots], levels, out)
    plan_reports(senses, slots, levels)


def plan_reports(senses: Senses, slots: Ints, levels: Ints) -> None:
    """Schedules reports. An NPC shouts only about what alarms it, and never about a shout, since
    two enemies would then shout at each other for ever."""
    entries, perceivers = senses.entries, senses.perceivers
    owner = entries.owner[slots]
    mode = perceivers.report_mode[owner]
    tells = (mode == ReportMode.AUTOMATIC.value) & (perceivers.commander[owner] != NOBODY)
    is_worth_a_shout = (levels > 0) & (entries.kind[slots] != Kind.SHOUT.value)
    tells |= (mode == ReportMode.SHOUT.value) & is_worth_a_shout
    if tells.any():
        senses.has_reports = True
        slots, owner = slots[tells], owner[tells]
        due = perceivers.clock[owner] + perceivers.report_delay[owner]
        entries.report_at[slots] = np.minimum(entries.report_at[slots], due)


def perceive(senses: Senses, owners: Ints, facts: Facts, alarms: Ints, out: ReplyBuilder) -> None:
    """Like `note`, but leaves out the facts that an owner's `notices` hook rejects."""
    if out.perception_filter:
        kept = out.perception_filter(owners, facts, alarms).nonzero()[0]
        owners, facts, alarms = owners[kept], facts.take(kept), alarms[kept]
    note(senses, owners, facts, alarms, out)


def note(senses: Senses, owners: Ints, facts: Facts, alarms: Ints, out: ReplyBuilder) -> None:
    """Stores facts that are perceived in an instant. No owner may have a topic listed twice.

    A fact is announced as noticed if it is new, has become certain, was so far only reported, or
    recurs after its sense's `repeat_after`. `alarms` are the levels of awareness that the facts
    call for if their subjects are hostile.
    """
    slots = slots_for(senses, owners, facts)
    entries, now = senses.entries, senses.perceivers.clock[owners]
    registry = registry_of(senses)
    last = np.where(
        registry.repeats_need_pause[facts.sense], entries.seen_at[slots], entries.noticed_at[slots]
    )
    is_news = is_fresh(senses, slots, facts) | (now - last >= registry.repeat_after[facts.sense])
    is_news |= entries.reporter[slots] != 0
    update(senses, slots, facts, now, alarms, out)
    announce(senses, slots[is_news], Change.NOTICED, out)
    announce(senses, slots[~is_news], Change.UPDATED, out)


def is_fresh(senses: Senses, slots: Ints, facts: Facts) -> Flags:
    """Whether the facts are the first on their topic, or the first that are certain."""
    entries = senses.entries
    result: Flags = (entries.seen_at[slots] == NEVER) | (facts.certain & ~entries.certain[slots])
    return result


def announce(senses: Senses, slots: Ints, news: Change, out: ReplyBuilder) -> None:
    if len(slots):
        if news == Change.NOTICED:
            senses.entries.noticed_at[slots] = senses.perceivers.clock[senses.entries.owner[slots]]
            senses.entries.is_untold[slots] = True
        out.add(knowledge=describe(senses, slots, news))


def facts_of(senses: Senses, slots: Ints) -> Facts:
    return Facts(*(getattr(senses.entries, name).take(slots, 0) for name in FACTS))


def describe(senses: Senses, slots: Ints, news: Change) -> Knowledge:
    entries, perceivers = senses.entries, senses.perceivers
    owner = entries.owner[slots]
    facts = facts_of(senses, slots)
    is_anonymous = registry_of(senses).is_anonymous[facts.sense]
    facts.subject[is_anonymous], facts.faction[is_anonymous] = 0, NOBODY
    return Knowledge(
        **vars(facts),
        row=owner,
        life=perceivers.life[owner],
        entry=entries.entry[slots],
        news=np.full(len(slots), news.value),
        age=perceivers.clock[owner] - entries.seen_at[slots],
        in_sight=entries.in_sight[slots],
        reporter=entries.reporter[slots],
        topic=topic_numbers(senses, slots),
        is_pooled=entries.is_pooled[slots],
        outranks_reports=outrank_reports(senses, slots),
    )


def outrank_reports(senses: Senses, slots: Ints) -> Flags:
    """Which entries stand against a later report: those in sight, and those that their owners have
    at first hand from a sense that says so."""
    entries = senses.entries
    is_firsthand = registry_of(senses).outranks_reports[entries.sense[slots]]
    result: Flags = entries.in_sight[slots] | (is_firsthand & (entries.reporter[slots] == 0))
    return result


def topic_numbers(senses: Senses, slots: Ints) -> Ints:
    """A hash of each entry's topic."""
    entries = senses.entries
    result: Ints = (entries.subject[slots] * 1_000_003 + entries.kind[slots]) * 257
    result += entries.sense[slots]
    return result


def forget_when_due(world: World, frame: Frame, out: ReplyBuilder) -> None:
    senses = world.senses
    if senses.are_timers_due and senses.slots:
        entries, perceivers = senses.entries, senses.perceivers
        oldest = perceivers.clock - perceivers.memory_time
        slots = (entries.seen_at <= oldest[entries.owner]).nonzero()[0]
        if len(slots):
            slots = slots[~entries.in_sight[slots]]
            announce(senses, slots, Change.FORGOTTEN, out)
            erase(senses, slots)


def erase(senses: Senses, slots: Ints) -> None:
    for slot, owner in zip(slots.tolist(), senses.entries.owner[slots].tolist(), strict=True):
        del senses.slots[owner][senses.topic_of(slot)]
        if not senses.slots[owner]:
            del senses.slots[owner]
    senses.entries.clear(slots)


def _free_slots(senses: Senses, count: int) -> list[int]:
    free = (senses.entries.entry == 0).nonzero()[0]
    if len(free) < count:
        senses.entries = senses.entries.grown(2 * len(senses.entries) + count)
        return _free_slots(senses, count)
    return list(free[:count].tolist())
