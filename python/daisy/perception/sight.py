"""The sense of sight: which lines get rays in a round, and what the answers do to the meters.

A meter is a level at a time and a rate since then. A look dates what it finds to halfway since the
last one, so the time to notice depends on neither the tick rate nor whose turn came first.
"""

from dataclasses import replace

import numpy as np

from daisy.perception import (
    attention,
    detection_meter,
    factions,
    injection,
    light,
    memory,
    noticing,
    ray_budget,
    trait_sets,
)
from daisy.perception.ray_budget import LONGEST_INTERVAL, RAYS
from daisy.perception.registry import SENSES, Sense, Stage
from daisy.protocol.columns import NEVER, Flags, Floats, Ints
from daisy.protocol.enums import Role
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import PAGE, ROUND, Casts, Exposures, Planted, Rays
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Beams, Looks, Page, Perceivers, Senses, Sightlines, SightPairs
from daisy.world.state import World

BODY_DRAIN = 10.0
"""Drain per second of a meter for a body. It is fast, since finding one takes an unbroken look."""

_NO_BEAMS = Beams.blank(), Rays.blank()
_NO_LOOKS = Looks.blank()


def look(world: World, frame: Frame, out: ReplyBuilder) -> None:
    senses = world.senses
    for index, number in enumerate(frame.rounds.page.tolist()):
        if not senses.pages[number].is_waiting:
            quota, plenty = int(frame.rounds.quota[index]), int(frame.rounds.plenty[index])
            _look_round(senses, number, quota, plenty, out)


def take_hits(world: World, frame: Frame, out: ReplyBuilder) -> None:
    senses, end = world.senses, 0
    for number, count in zip(frame.casts.page.tolist(), frame.casts.count.tolist(), strict=True):
        end += count
        page = senses.pages.get(number)
        if page and page.is_waiting and count == len(page.looks) * RAYS + len(page.beams):
            _finish_round(senses, number, ~frame.hits.blocked[end - count : end], out)


def cross_thresholds(world: World, frame: Frame, out: ReplyBuilder) -> None:
    senses = world.senses
    for number, page in senses.pages.items():
        if page.review_at <= senses.time:
            noticing.review(senses, SIGHT.number, page, out)
        if number in out.pages_to_show:
            noticing.show(senses, number, out)


def plant(senses: Senses, planted: Planted, out: ReplyBuilder) -> None:
    """Stores the sightings of `perceive_sight`. As in looking, allies raise no entries."""
    ours = senses.perceivers.faction[planted.row]
    regard = factions.regard(senses.relations, ours, planted.faction)
    if len(rows := (regard != factions.ALLIED).nonzero()[0]):
        planted = injection.one_per_topic(planted.take(rows))
        alarms = injection.alarms_by_subject(planted)
        facts = injection.facts_of(planted)
        facts.trait_set = trait_sets.shown_by(senses.perceivers, planted.subject)
        memory.note(senses, planted.row, facts, alarms, out)


def _look_round(senses: Senses, number: int, quota: int, plenty: int, out: ReplyBuilder) -> None:
    perceivers, page = senses.perceivers, senses.pages[number]
    rows = slice(number * PAGE, (number + 1) * PAGE)
    is_due = _due_observers(perceivers, page, rows)
    is_looking = is_due & perceivers.is_sensing[rows] & (perceivers.sight_range[rows] > 0)
    observers = is_looking.nonzero()[0] + rows.start
    observer, other = detection_meter.candidates(senses, observers)
    observer, other = attention.limit_looks(senses, page, observer, other)
    gap = min(senses.time - page.looked_at, LONGEST_INTERVAL)
    page.looked_at = senses.time
    lit = _targets(perceivers) if number == 0 else other[:0]
    rays = _NO_BEAMS[1]
    if len(observer) or len(page.lines.observer):
        noticing.drop_outdated(senses, page, out)
        pairs, base, best, beams = _visible_pairs(senses, page.lines, observer, other, lit)
        line = _merge(senses, page, pairs, gap, is_due)
        page.is_crowded = len(line) * RAYS > plenty
        if len(line):
            quota = max(quota - len(beams[0]), quota // 2)
            due, unseen_since = ray_budget.choose(perceivers, page, line, best, quota)
            if len(due) < len(line):
                pairs, line, base = pairs.take(due), line[due], base[due]
            page.looks = _looks(perceivers, pairs, line, base, unseen_since)
            rays = ray_budget.rays_for(perceivers, page, page.looks)
    else:
        beams = light.beams_on(senses, lit) if len(senses.lamps.reach) else _NO_BEAMS
    page.beams = beams[0]
    if len(page.beams):
        needed = np.isin(page.beams.other, np.concatenate([page.looks.other, lit])).nonzero()[0]
        page.beams, rays = page.beams.take(needed), Rays.joined([rays, beams[1].take(needed)])
    if len(page.beams):
        out.add(lamp_rays=Casts(np.array([number]), np.array([len(page.beams)])))
    if len(rays):
        page.is_waiting = True
        out.add(casts=Casts(np.array([number]), np.array([len(rays)])), rays=rays)
    else:
        _finish_round(senses, number, np.zeros(0, np.bool_), out)


def _due_observers(perceivers: Perceivers, page: Page, rows: slice) -> Flags:
    """Which of the page's rows look in this round. Observers with a longer interval take turns,
    and stay due until they have had rays."""
    page.rounds += 1
    period = np.rint(perceivers.look_interval[rows] / ROUND).astype(np.int64)
    is_due: Flags = (np.arange(len(period)) + page.rounds) % period == 0
    is_due[page.lines.observer[page.lines.due_since < NEVER] - rows.start] = True
    return is_due


def _visible_pairs(
    senses: Senses, lines: Sightlines, observer: Ints, other: Ints, lit: Ints
) -> tuple[SightPairs, Floats, Floats, tuple[Beams, Rays]]:
    """The pairs whose subject is seen unless something is in between. With them come their light
    without lamps, their meters' rates in full view, and the lamps' beams."""
    keys = _keys(observer, other)
    order = keys.argsort()
    _, is_kept = _find(_keys(lines.observer, lines.other)[lines.stage > 0], keys[order])
    pairs = detection_meter.measure_pairs(senses, observer[order], other[order], is_kept)
    base = light.without_lamps(senses, pairs.other)
    beams = _NO_BEAMS
    if len(senses.lamps.reach):
        beams = light.beams_on(senses, np.union1d(pairs.other, lit))
    best = detection_meter.fill_rates(
        senses.perceivers, pairs, light.with_lamps(base, pairs.other, beams[0]), 1
    )
    if len(visible := (best > 0).nonzero()[0]) < len(best):
        pairs, base, best = pairs.take(visible), base[visible], best[visible]
    return pairs, base, best, beams


def _merge(senses: Senses, page: Page, pairs: SightPairs, gap: float, is_due: Flags) -> Ints:
    """Starts lines for new pairs, drains those of the rest, and returns each pair's line."""
    perceivers, old = senses.perceivers, page.lines
    keys, old_keys = _keys(pairs.observer, pairs.other), _keys(old.observer, old.other)
    if np.array_equal(keys, old_keys):
        return np.arange(len(keys))
    at, is_known = _find(old_keys, keys)
    is_open = np.zeros(len(old_keys), np.bool_)
    is_open[at[is_known]] = True
    left = ~is_open & perceivers.running[old.observer] & is_due[old.observer % PAGE]
    now = perceivers.clock[old.observer]
    closed = (left & (old.rate > 0)).nonzero()[0]
    if len(closed):
        unseen_for = gap - ROUND + perceivers.look_interval[old.observer[closed]]
        changed_at = np.maximum(now[closed] - unseen_for / 2, old.at[closed])
        _advance(perceivers, old, closed, np.zeros(len(closed)), changed_at, now[closed])
    old.due_since[left], old.open[left] = NEVER, -1
    kept = (~left | (old.stage > 0) | (old.level + old.rate * (now - old.at) > 0)).nonzero()[0]
    new = (~is_known).nonzero()[0]
    if not len(new) and len(kept) == len(old_keys):
        return at
    observer, other = pairs.observer[new], pairs.other[new]
    # A meter cannot have begun to fill before both of its pair were placed.
    existed = senses.time - np.maximum(perceivers.placed_at[observer], perceivers.placed_at[other])
    count = len(old_keys)
    lines = old.grown(count + len(new))
    lines.observer[count:], lines.other[count:] = observer, other
    lines.lives[count:] = noticing.lives_of(perceivers, observer, other)
    unseen_for = gap - ROUND + perceivers.look_interval[observer]
    lines.at[count:] = perceivers.clock[observer] - np.minimum(existed, unseen_for)
    lines.due_since[count:] = perceivers.clock[observer]
    all_keys = np.concatenate([old_keys[kept], keys[new]])
    order = all_keys.argsort(kind="stable")
    page.lines = lines.take(np.concatenate([kept, np.arange(count, len(lines))])[order])
    return all_keys[order].searchsorted(keys)


def _looks(
    perceivers: Perceivers, pairs: SightPairs, line: Ints, base: Floats, unseen_since: Floats
) -> Looks:
    other, now = pairs.other, perceivers.clock[pairs.observer]
    moves = perceivers.speed[other] > noticing.STILL
    heading = (
        perceivers.velocity.take(other, 0) / np.maximum(perceivers.speed[other], 1e-6)[:, None]
    )
    return Looks(
        **vars(pairs),
        line=line,
        at=now,
        changed_at=(unseen_since + now) / 2,
        position=perceivers.position.take(other, 0),
        heading=np.where(moves[:, None], heading, perceivers.front.take(other, 0)),
        light=base,
        trait_set=perceivers.trait_set[other],
    )


def _finish_round(senses: Senses, number: int, is_clear: Flags, out: ReplyBuilder) -> None:
    perceivers, page = senses.perceivers, senses.pages[number]
    looks, lines, beams = page.looks, page.lines, page.beams
    count = len(looks) * RAYS
    if len(beams):
        beams = replace(beams, light=beams.light * is_clear[count:])
    if number == 0:
        _send_light(senses, beams, out)
    page.is_waiting, page.looks, page.beams = False, _NO_LOOKS, _NO_BEAMS[0]
    if count:
        # Either of a pair may have gone while its rays were in flight.
        is_live = lines.lives[looks.line] == noticing.lives_of(
            perceivers, looks.observer, looks.other
        )
        live = (is_live & perceivers.is_sensing[looks.observer]).nonzero()[0]
        view = is_clear[:count].reshape(-1, RAYS).sum(axis=1) / RAYS
        if len(live) < len(looks):
            looks, view = looks.take(live), view[live]
        rates = detection_meter.fill_rates(
            perceivers, looks, light.with_lamps(looks.light, looks.other, beams), view
        )
        _advance(perceivers, lines, looks.line, rates, looks.changed_at, looks.at)
        lines.due_since[looks.line], lines.open[looks.line] = NEVER, view
        seen = (rates > 0).nonzero()[0]
        line = looks.line[seen]
        lines.view[line], lines.seen_at[line] = view[seen], looks.at[seen]
        lines.position[line], lines.heading[line] = looks.position[seen], looks.heading[seen]
        lines.trait_set[line] = looks.trait_set[seen]
        noticing.refresh(senses, SIGHT.number, lines, line[lines.stage[line] > 0], out)
    if len(lines) or page.is_shown:
        page.review_at = senses.time
        out.pages_to_show.add(number)


def _advance(
    perceivers: Perceivers,
    lines: Sightlines,
    line: Ints,
    rates: Floats,
    changed_at: Floats,
    now: Floats,
) -> None:
    """Runs the meters at their old rates until `changed_at`, and at `rates` from then until now."""
    is_body = perceivers.condition[lines.other[line]] != 0
    drain = np.where(is_body, BODY_DRAIN, 1 / perceivers.drain_time[lines.observer[line]])
    rates = np.where(rates > 0, rates, -drain)
    level = noticing.within_meter(
        lines.level[line] + lines.rate[line] * (changed_at - lines.at[line])
    )
    lines.level[line] = noticing.within_meter(level + rates * (now - changed_at))
    lines.rate[line], lines.at[line], lines.view[line] = rates, now, 0


def _send_light(senses: Senses, beams: Beams, out: ReplyBuilder) -> None:
    perceivers = senses.perceivers
    rows = _targets(perceivers)
    if len(rows):
        levels = light.with_lamps(light.without_lamps(senses, rows), rows, beams)
        changed = (levels != perceivers.light[rows]).nonzero()[0]
        if len(changed):
            rows, levels = rows[changed], levels[changed]
            perceivers.light[rows] = levels
            out.add(exposures=Exposures(rows, perceivers.life[rows], levels))


def _targets(perceivers: Perceivers) -> Ints:
    return np.flatnonzero((perceivers.role == Role.TARGET.value) & perceivers.is_placed)


def _keys(observer: Ints, other: Ints) -> Ints:
    return (observer << 32) + other


def _find(listed: Ints, wanted: Ints) -> tuple[Ints, Flags]:
    """Where each of `wanted` is in the sorted `listed`, and whether it is there at all."""
    if not len(listed):
        return wanted, np.zeros(len(wanted), np.bool_)
    at = np.minimum(listed.searchsorted(wanted), len(listed) - 1)
    return at, listed[at] == wanted


SIGHT = SENSES.register(
    Sense(
        number=0,
        name="sight",
        wording="sees {subject}",
        uncertain_wording="glimpses {subject}",
        passes={Stage.INTAKE: (take_hits,), Stage.SCAN: (look, cross_thresholds)},
        plant=plant,
        is_visual=True,
    )
)
