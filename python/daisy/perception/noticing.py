"""Turns detection meters into knowledge: noticing, growing certain, finding bodies, losing sight.

`sense` is always the number of sight, whose module calls this one.
"""

import numpy as np

from daisy.perception import bodies, memory
from daisy.protocol.columns import NEVER, Floats, Ints
from daisy.protocol.constants import METER_HORIZON
from daisy.protocol.enums import Awareness, Change
from daisy.protocol.perception_tables import NOBODY, ROUND, Facts, Meters, Pages
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Page, Perceivers, Senses, Sightlines

STILL = 0.2
"""Metres per second under which a subject's heading is the way that it faces."""

GLIMPSE = 0.5
"""The confidence of a sighting that is not certain, as a share of its meter."""

REVIEW_GAP = 0.01
"""Minimum seconds between two reviews of a page."""


def within_meter(raw: Floats) -> Floats:
    result: Floats = np.minimum(np.maximum(raw, 0), 1)
    return result


def lives_of(perceivers: Perceivers, observer: Ints, other: Ints) -> Ints:
    """A number for each pair that changes when either is replaced or the subject falls or gets up.

    Lives and falls come from one counter, so the larger of the subject's two is the later.
    """
    latest = np.maximum(perceivers.life[other], perceivers.fall[other])
    result: Ints = (perceivers.life[observer] << 32) + latest
    return result


def drop_outdated(senses: Senses, page: Page, out: ReplyBuilder) -> None:
    """Ends the lines of observers that are down or gone, and to subjects that fell or left."""
    perceivers, lines = senses.perceivers, page.lines
    if not len(lines.observer):
        return
    is_outdated = lines.lives != lives_of(perceivers, lines.observer, lines.other)
    is_outdated |= perceivers.condition[lines.observer] != 0
    if is_outdated.any():
        is_same_life = lines.lives >> 32 == perceivers.life[lines.observer]
        lost = (is_outdated & is_same_life & (lines.stage > 0)).nonzero()[0]
        slots, other = lines.entry[lost], lines.other[lost]
        saw_it_fall = (perceivers.condition[other] != 0) & (lines.rate[lost] > 0)
        saw_it_fall &= perceivers.subject[other] == senses.entries.subject[slots]
        senses.entries.health[slots[saw_it_fall]] = 0
        _lose(senses, lines, lost, out)
        page.lines = lines.take((~is_outdated).nonzero()[0])


def refresh(senses: Senses, sense: int, lines: Sightlines, line: Ints, out: ReplyBuilder) -> None:
    """Keeps the entries current for noticed subjects that have just been seen again."""
    if len(line):
        facts = _facts(senses.perceivers, sense, lines, line, lines.level[line], lines.stage[line])
        memory.update(senses, lines.entry[line], facts, lines.seen_at[line], _alarms(facts), out)


def review(senses: Senses, sense: int, page: Page, out: ReplyBuilder) -> None:
    """Acts on the meters that have crossed a threshold, and works out when the next will.

    A crowded page is reviewed once a round, for the crossings that are nearest to that moment.
    """
    perceivers, lines = senses.perceivers, page.lines
    is_active = (lines.rate > 0) | (lines.stage > 0)
    line = is_active.nonzero()[0]
    if not len(line):
        page.review_at = NEVER
        return
    observer, other = lines.observer[line], lines.other[line]
    is_live = perceivers.is_sensing[observer] & (
        lines.lives[line] == lives_of(perceivers, observer, other)
    )
    now, rate, stage = perceivers.clock[observer], lines.rate[line], lines.stage[line]
    level = levels(lines, line, now + page.is_crowded * ROUND / 2)
    is_body = perceivers.condition[other] != 0
    threshold = np.where(is_body, 1, perceivers.notice_threshold[observer])
    is_seen = is_live & (rate > 0)
    reached = ((level >= threshold) * 1 + (level >= 1)) * is_seen
    unseen_left = perceivers.lose_sight_time[observer] - (now - lines.seen_at[line])
    _lose(senses, lines, line[is_live & ~is_seen & (unseen_left <= 0)], out)
    rises = reached > stage
    if rises.any():
        bodies.find(senses, lines, line[rises & is_body], out)
        rises &= ~is_body
        _notice(senses, sense, lines, line[rises], level[rises], reached[rises], out)
    if page.is_crowded:
        page.review_at = NEVER
        return
    is_rising = is_seen & (reached < 2) & (stage < 2) & (now - lines.at[line] < METER_HORIZON)
    waits = (np.where((reached > 0) | (stage > 0), 1, threshold) - level)[is_rising]
    waits /= rate[is_rising]
    page.review_at = senses.time + max(float(waits.min(initial=NEVER)), REVIEW_GAP)


def show(senses: Senses, number: int, out: ReplyBuilder) -> None:
    """Sends Godot a page's meters, and the entries that are in sight."""
    perceivers, page = senses.perceivers, senses.pages[number]
    lines = page.lines
    line = ((lines.level > 0) | (lines.rate > 0) | (lines.stage > 0)).nonzero()[0]
    observer, other = lines.observer[line], lines.other[line]
    is_live = lines.lives[line] == lives_of(perceivers, observer, other)
    line, observer, other = line[is_live], observer[is_live], other[is_live]
    if len(line) or page.is_shown:
        page.is_shown = len(line) > 0
        meters = Meters(
            observer,
            perceivers.life[observer],
            perceivers.subject[other],
            levels(lines, line, perceivers.clock[observer]),
            lines.rate[line] * perceivers.running[observer],
            lines.view[line],
        )
        watched = memory.describe(senses, lines.entry[line[lines.stage[line] > 0]], Change.UPDATED)
        out.add(pages=Pages(np.array([number])), meters=meters, watched=watched)


def levels(lines: Sightlines, line: Ints, now: Floats) -> Floats:
    rate, elapsed = lines.rate[line], now - lines.at[line]
    return within_meter(
        lines.level[line] + np.minimum(rate * elapsed, np.abs(rate) * METER_HORIZON)
    )


def _facts(
    perceivers: Perceivers, sense: int, lines: Sightlines, line: Ints, level: Floats, stage: Ints
) -> Facts:
    other, certain = lines.other[line], stage == 2
    none = np.zeros(len(line), np.int64)
    return Facts(
        sense=none + sense,
        kind=none,
        subject=perceivers.subject[other],
        faction=perceivers.faction[other],
        position=lines.position.take(line, 0),
        heading=lines.heading.take(line, 0),
        confidence=np.where(certain, 1, level * GLIMPSE),
        certain=certain,
        health=perceivers.health[other],
        threat=perceivers.threat[other],
        amount=np.zeros(len(line)),
        trait_set=lines.trait_set[line],
    )


def _alarms(facts: Facts) -> Ints:
    return np.where(facts.certain, Awareness.COMBAT.value, Awareness.SUSPICIOUS.value)


def _notice(
    senses: Senses,
    sense: int,
    lines: Sightlines,
    line: Ints,
    level: Floats,
    stage: Ints,
    out: ReplyBuilder,
) -> None:
    if not len(line):
        return
    facts = _facts(senses.perceivers, sense, lines, line, level, stage)
    if out.perception_filter:  # what a script rejects is offered again after the next look
        kept = out.perception_filter(lines.observer[line], facts, _alarms(facts)).nonzero()[0]
        line, stage, facts = line[kept], stage[kept], facts.take(kept)
    lines.stage[line] = stage
    lines.entry[line] = slots = memory.slots_for(senses, lines.observer[line], facts)
    senses.entries.in_sight[slots] = True
    memory.update(senses, slots, facts, lines.seen_at[line], _alarms(facts), out)
    memory.announce(senses, slots, Change.NOTICED, out)


def _lose(senses: Senses, lines: Sightlines, line: Ints, out: ReplyBuilder) -> None:
    if len(line):
        slots = lines.entry[line]
        lines.stage[line], lines.entry[line] = 0, NOBODY
        senses.entries.in_sight[slots] = False
        memory.announce(senses, slots, Change.LOST, out)
