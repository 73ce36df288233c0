"""Keeps the live stimuli of a game's own senses: adds, fades, moves and removes them."""

import numpy as np

from daisy.perception import hearing, moving_decks
from daisy.protocol.columns import Floats, Ints
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import NOBODY, ROUND, Facts
from daisy.protocol.stimulus_tables import FIRST_GAME_SENSE, MOST_STIMULI, Keenness, Stimuli
from daisy.world.game_senses import GameSense, GameSenses, LiveStimuli
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.state import World

SAME_SPOT = 0.25
"""Metres. A stimulus replaces an earlier one of its kind and source in a cube of this size."""

LATEST = 1.0
"""Seconds for which a stimulus that lasts only an instant waits for a round of sensing."""

_MIX = np.int64(0x2545F4914F6CDD1D)


def take_changes(world: World, frame: Frame, out: ReplyBuilder) -> None:
    """Advances the stimuli's clock, and takes in what has changed about NPCs and moving floors."""
    game = world.senses.game
    if not game.senses:
        return
    game.clock += frame.dt * (not game.is_paused)
    changed = np.concatenate([frame.gone.row, frame.traits.row, frame.keenness.row])
    if len(changed):
        kept = game.keenness.take((~np.isin(game.keenness.row, changed)).nonzero()[0])
        game.keenness = Keenness.joined([kept, frame.keenness])
    for table in (game.stimuli, game.waiting) if len(frame.shifts.centre) else ():
        decks = moving_decks.decks_under(frame.shifts, table.position)
        at = (decks != NOBODY).nonzero()[0]
        table.position[at] = moving_decks.moved(frame.shifts, decks[at], table.position[at])


def take_emissions(game: GameSenses, frame: Frame, out: ReplyBuilder) -> None:
    emitted = frame.emissions
    is_kept = ~emitted.clears
    for at in emitted.clears.nonzero()[0].tolist():
        sense, live = emitted.sense[at], game.stimuli
        is_gone = (live.sense == sense) & (live.made_at <= game.clock - emitted.age[at] + ROUND)
        game.stimuli = live.take((~is_gone).nonzero()[0])
        is_kept[:at] &= emitted.sense[:at] != sense
    add(game, emitted.take(is_kept.nonzero()[0]), out)


def add(game: GameSenses, new: Stimuli, out: ReplyBuilder) -> None:
    """Stores stimuli. Those of a sense that is not declared are left out."""
    parts = [game.stimuli]
    for sense in game.declared:
        is_live = (new.sense == sense.number) & (new.age < max(sense.rules.lifetime, LATEST))
        if is_live.any():
            some = new.take(is_live.nonzero()[0])
            columns = some.sense, some.kind, _sources(sense, some), some.faction, some.position
            parts.append(LiveStimuli(*columns, some.strength, some.radius, game.clock - some.age))
    if len(parts) == 1:
        return
    live = LiveStimuli.joined(parts)
    newest_first = live.made_at.argsort(kind="stable")[::-1]
    at = np.sort(newest_first[np.unique(spot_keys(live)[newest_first], return_index=True)[1]])
    if len(at) > MOST_STIMULI:
        # One that lasts an instant is gone soon anyway, and has not been perceived yet.
        lifetimes = _lifetimes(game, live.sense[at])
        ends = np.where(lifetimes > 0, live.made_at[at] + lifetimes, np.inf)
        at = np.sort(at[ends.argsort(kind="stable")[-MOST_STIMULI:]])
        out.has_too_many_stimuli = True
    game.stimuli = live.take(at)


def remove_faded(game: GameSenses, out: ReplyBuilder) -> None:
    """Runs after a round. Each stimulus stays until every page has had a round with it."""
    live = game.stimuli
    is_over = game.clock - live.made_at >= np.maximum(_lifetimes(game, live.sense), ROUND)
    if is_over.any():
        out.faded = live.take(is_over.nonzero()[0])
        game.stimuli = live.take((~is_over).nonzero()[0])


def strength_left(game: GameSenses, sense: GameSense, live: LiveStimuli) -> Floats:
    """Strength falls linearly with age."""
    age, lifetime = game.clock - live.made_at, sense.rules.lifetime
    result: Floats = live.strength * (
        np.clip(1 - age / lifetime, 0, 1) if lifetime else age < LATEST
    )
    return result


def keenness_of(game: GameSenses, sense: GameSense, rows: int) -> Floats:
    """How keen each of the first `rows` rows is for the sense."""
    result = np.full(rows, float(sense.rules.default_keenness))
    is_listed = game.keenness.sense == sense.number
    result[game.keenness.row[is_listed]] = game.keenness.keenness[is_listed]
    return result


def spot_keys(table: LiveStimuli | Facts) -> Ints:
    """Hashes each row's sense, kind, subject and spot."""
    cells = np.floor(table.position / SAME_SPOT + 0.5).astype(np.int64)
    return hashed(table.sense, table.kind, table.subject, *cells.T)


def hashed(*columns: Ints) -> Ints:
    """One 64-bit number for each row of the columns, by which rows can be grouped."""
    keys = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        keys = (keys ^ (keys >> 29) ^ column) * _MIX
    return keys


def _sources(sense: GameSense, new: Stimuli) -> Ints:
    """The subjects of the entries that these stimuli would raise."""
    if sense.rules.identifies_source:  # any other subject would be taken for a hostile character
        return np.where(new.faction != NOBODY, new.subject, 0)
    if sense.rules.is_trail:
        return new.subject
    return np.where(new.subject != 0, new.subject, hearing.place_numbers(new.position))


def _lifetimes(game: GameSenses, numbers: Ints) -> Floats:
    lifetimes = np.array([each.rules.lifetime for each in game.senses], np.float64)
    result: Floats = lifetimes[numbers - FIRST_GAME_SENSE]
    return result
