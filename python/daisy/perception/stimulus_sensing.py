"""Senses the stimuli of a game's own senses: asks Godot for rays, and makes the entries."""

import numpy as np

from daisy.perception import detection_meter, memory, stimuli, stimulus_candidates, zones
from daisy.protocol.columns import Floats, Ints
from daisy.protocol.enums import Awareness
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import NOBODY, Casts, Facts, Rays
from daisy.world.game_senses import Candidates, GameSense
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Senses
from daisy.world.state import World

FIRST_TICKET = 1 << 32
"""Batches of rays are numbered from here, which is above any page of sight."""

RAY_SHARE = 4
"""Each sense's stimuli that linger get at most one in this many of a round's rays."""

LEAST_RAYS = 8
"""They get this many even if sight has used up the quota."""

MOST_WAITING = 8192
"""Maximum number of candidates that wait for rays. No more are added until Godot has caught up."""


def sense_stimuli(world: World, frame: Frame, out: ReplyBuilder) -> None:
    senses, game = world.senses, world.senses.game
    if not game.senses:
        return
    if len(frame.emissions.sense):
        stimuli.take_emissions(game, frame, out)
    if len(game.waiting.row) and len(frame.casts.page):
        _take_hits(senses, frame, out)
    for page, quota in zip(frame.rounds.page.tolist(), frame.rounds.quota.tolist(), strict=True):
        for sense in game.declared:
            found = stimulus_candidates.in_round(senses, sense, page)
            if len(found) and sense.rules.wall_factor >= 1:
                _judge(senses, sense, found, out)
            elif len(found):
                _ask(senses, sense, found, quota, out)
    if len(game.stimuli.sense) and 0 in frame.rounds.page:
        stimuli.remove_faded(game, out)


def _ask(
    senses: Senses, sense: GameSense, found: Candidates, quota: int, out: ReplyBuilder
) -> None:
    game, perceivers = senses.game, senses.perceivers
    room = MOST_WAITING - len(game.waiting)
    if sense.rules.lifetime > 0:
        room = min(room, max(quota // RAY_SHARE, LEAST_RAYS))
    if room <= 0:
        return
    game.last_ticket += 1
    if len(found) > room:  # the NPCs take turns, in an order that changes with each round
        turns = stimuli.hashed(found.row, np.full(len(found), game.last_ticket), found.row)
        found = found.take(turns.argsort(kind="stable")[:room])
    found.ticket[:] = ticket = FIRST_TICKET + game.last_ticket
    ends = found.position + zones.ANKLE
    ends[:, 1] += stimulus_candidates.body_sizes(senses, found)[0] / 2
    rays = Rays.of(len(found), start=detection_meter.eyes_of(perceivers, found.row), end=ends)
    out.add(casts=Casts(np.array([ticket]), np.array([len(found)])), rays=rays)
    game.waiting = Candidates.joined([game.waiting, found])


def _take_hits(senses: Senses, frame: Frame, out: ReplyBuilder) -> None:
    game, perceivers, end = senses.game, senses.perceivers, 0
    for ticket, count in zip(frame.casts.page.tolist(), frame.casts.count.tolist(), strict=True):
        end += count
        is_answered = game.waiting.ticket == ticket
        if not is_answered.any():
            continue
        found = game.waiting.take(is_answered.nonzero()[0])
        game.waiting = game.waiting.take((~is_answered).nonzero()[0])
        sense = game.at(found.sense.item(0))
        if sense.is_declared and len(found) == count:
            found.is_blocked[:] = frame.hits.blocked[end - count : end]
            is_there = (found.life == perceivers.life[found.row]) & perceivers.is_sensing[found.row]
            _judge(senses, sense, found.take(is_there.nonzero()[0]), out)


def _judge(senses: Senses, sense: GameSense, found: Candidates, out: ReplyBuilder) -> None:
    found.intensity = stimulus_candidates.intensities(sense, found)
    if sense.has_rule and out.sense_rule:
        found.intensity = out.sense_rule(sense, found)
    out.judged.append(found)
    found = found.take((found.intensity > found.least).nonzero()[0])
    if not len(found):
        return
    rules, topics = sense.rules, stimulus_candidates.topic_keys(found)
    order = np.lexsort((-(found.made_at if rules.is_trail else found.intensity), topics))
    firsts = np.unique(topics[order], return_index=True)[1]
    best = found.take(order[firsts])
    confidence = np.maximum.reduceat(found.intensity[order], firsts)
    facts = Facts.of(
        len(best),
        **{name: getattr(best, name) for name in ("sense", "kind", "subject", "faction")},
        position=best.position,
        confidence=confidence,
        certain=confidence >= rules.certain_from,
        amount=best.faded,
    )
    if rules.is_trail:
        oldest = order[np.append(firsts[1:], len(order)) - 1]
        _place_on_trail(senses, best, found.position[oldest], facts)
    alarms = np.where(facts.certain, rules.alarm, min(rules.alarm, Awareness.SUSPICIOUS.value))
    by_row: Ints = best.row.argsort(kind="stable")
    memory.perceive(senses, best.row[by_row], facts.take(by_row), alarms[by_row], out)


def _place_on_trail(senses: Senses, best: Candidates, oldest: Floats, facts: Facts) -> None:
    """Gives each fact the age of its stimulus, and a heading from the NPC's last find to it."""
    entries, slots = senses.entries, stimulus_candidates.entry_slots(senses, best)
    known = (slots != NOBODY).nonzero()[0]
    oldest[known], facts.heading[known] = (
        entries.position[slots[known]],
        entries.heading[slots[known]],
    )
    way = best.position - oldest
    length = np.linalg.norm(way, axis=1)
    has_moved = best.is_fresher & (length > stimuli.SAME_SPOT)
    facts.heading[has_moved] = way[has_moved] / length[has_moved, None]
    facts.amount[:] = senses.game.clock - best.made_at
    stays = known[~best.is_fresher[known]]
    facts.position[stays] = entries.position[slots[stays]]
    entry_age = senses.perceivers.clock[best.row[stays]] - entries.seen_at[slots[stays]]
    facts.amount[stays] = entries.amount[slots[stays]] + entry_age
