"""Finds the stimuli that each NPC may perceive, before any ray is cast."""

import numpy as np

from daisy.perception import factions, memory, stimuli
from daisy.protocol.columns import Flags, Floats, Ints
from daisy.protocol.enums import Condition, Role
from daisy.protocol.perception_tables import NOBODY, PAGE, ROUND
from daisy.world.game_senses import Candidates, GameSense, LiveStimuli
from daisy.world.proximity_grid import pairs_within
from daisy.world.senses import Senses

LONGEST_INTERVAL = 0.5
"""Seconds between two rounds of an NPC in a low tier, for stimuli that linger."""

STRONGEST, FRESHEST = 3, 4
"""How many stimuli of one source an NPC considers in a round: the strongest, and on a trail also
the freshest."""

STRONGER = 0.1
"""The intensity by which a trail's older stimulus has to exceed an entry's confidence to count."""

CHARACTER = -1.0
"""The `radius` of a stimulus that stands for a character."""


def in_round(senses: Senses, sense: GameSense, page: int) -> Candidates:
    """The candidates of the page's NPCs that have the sense and are due."""
    perceivers, rules = senses.perceivers, sense.rules
    live = of_sense(senses, sense)
    if not len(live):
        return Candidates.blank()
    keenness = stimuli.keenness_of(senses.game, sense, len(perceivers))
    rows = (perceivers.is_sensing & (keenness > 0)).nonzero()[0]
    rows = rows[rows // PAGE == page]
    interval = np.minimum(perceivers.look_interval[rows], min(rules.lifetime / 2, LONGEST_INTERVAL))
    period = np.maximum(np.rint(interval / ROUND), 1).astype(np.int64)
    rows = rows[(rows + round((senses.time + senses.lag) / ROUND)) % period == 0]
    if not len(rows):
        return Candidates.blank()
    radii = np.where(live.radius > 0, live.radius, rules.radius) * keenness[rows].max()
    radii += (live.radius == CHARACTER) * 2 * perceivers.radius.max()
    stimulus, npc = pairs_within(live.position, perceivers.position.take(rows, 0), radii)
    is_noticed = are_noticeable(senses, sense, rows[npc], live.take(stimulus))
    stimulus, rows = stimulus[is_noticed], rows[npc[is_noticed]]
    if not len(rows):
        return Candidates.blank()
    found = measure(senses, sense, rows, keenness[rows], live.take(stimulus))
    if rules.is_trail:
        _compare_with_entries(senses, found, live)
    # A script's own rule may give more than the standard one.
    is_possible = found.distance < found.reach if sense.has_rule else found.intensity > found.least
    return _shortlist(found.take(is_possible.nonzero()[0]), rules.is_trail)


def of_sense(senses: Senses, sense: GameSense) -> LiveStimuli:
    """The sense's live stimuli, with one for each conscious character if it senses those."""
    game, perceivers = senses.game, senses.perceivers
    live = game.stimuli.take((game.stimuli.sense == sense.number).nonzero()[0])
    if not sense.rules.senses_characters:
        return live
    rows = _characters(senses)
    shared = {name: getattr(perceivers, name)[rows] for name in ("subject", "faction", "position")}
    bodies = LiveStimuli.of(
        len(rows), sense=sense.number, radius=CHARACTER, made_at=game.clock, **shared
    )
    return LiveStimuli.joined([live, bodies])


def are_noticeable(senses: Senses, sense: GameSense, rows: Ints, live: LiveStimuli) -> Flags:
    """False for each row's own stimulus, and for an ally's unless the sense takes those."""
    perceivers = senses.perceivers
    result: Flags = live.subject != perceivers.subject[rows]
    if not sense.rules.senses_allies:
        regard = factions.regard(senses.relations, perceivers.faction[rows], live.faction)
        result &= regard != factions.ALLIED
    return result


def measure(
    senses: Senses, sense: GameSense, rows: Ints, keenness: Floats, live: LiveStimuli
) -> Candidates:
    """Pairs each row with its stimulus. The intensity is that with nothing in the way."""
    perceivers = senses.perceivers
    offsets = live.position - perceivers.position.take(rows, 0)
    height, girth = body_sizes(senses, live)
    across = np.hypot(offsets[:, 0], offsets[:, 2])
    across -= (girth + perceivers.radius[rows]) * (live.radius == CHARACTER)
    # The distance is to the nearest part of the NPC, so that a radius holds across level ground.
    apart = np.maximum(offsets[:, 1] - perceivers.height[rows], -offsets[:, 1] - height)
    found = Candidates.of(
        len(rows),
        **vars(live),
        row=rows,
        life=perceivers.life[rows],
        keenness=keenness,
        distance=np.hypot(np.maximum(across, 0), np.maximum(apart, 0)),
        reach=np.where(live.radius > 0, live.radius, sense.rules.radius) * keenness,
        faded=stimuli.strength_left(senses.game, sense, live),
        least=sense.rules.threshold,
        is_fresher=True,
    )
    found.intensity = intensities(sense, found)
    return found


def intensities(sense: GameSense, found: Candidates) -> Floats:
    """The standard rule."""
    reach = found.reach * np.where(found.is_blocked, sense.rules.wall_factor, 1)
    nearness = np.maximum(reach - found.distance, 0) / np.maximum(reach, 1e-9)
    result: Floats = np.minimum(found.keenness * found.faded * nearness, 1)
    return result


def body_sizes(senses: Senses, live: LiveStimuli) -> tuple[Floats, Floats]:
    """The height and the radius of each stimulus that stands for a character, and otherwise 0."""
    perceivers, is_body = senses.perceivers, live.radius == CHARACTER
    if not is_body.any():
        return np.zeros(len(live)), np.zeros(len(live))
    rows = _characters(senses)
    rows = rows[np.minimum(perceivers.subject[rows].searchsorted(live.subject), len(rows) - 1)]
    return perceivers.height[rows] * is_body, perceivers.radius[rows] * is_body


def topic_keys(found: Candidates) -> Ints:
    """Equal for the candidates that bear on one entry."""
    return stimuli.hashed(found.row, found.sense, found.kind, found.subject)


def entry_slots(senses: Senses, found: Candidates) -> Ints:
    """The slot of the entry that each candidate bears on, or NOBODY."""
    _, firsts, topic = np.unique(topic_keys(found), return_index=True, return_inverse=True)
    columns = (
        each[firsts].tolist() for each in (found.row, found.sense, found.kind, found.subject)
    )
    slots = [
        senses.slots.get(row, {}).get((sense, kind, subject), NOBODY)
        for row, sense, kind, subject in zip(*columns, strict=True)
    ]
    return np.array(slots, np.int64)[topic]


def _characters(senses: Senses) -> Ints:
    """The rows of conscious characters, one for each subject, in the order of the subjects."""
    perceivers = senses.perceivers
    is_character = (perceivers.role == Role.NPC.value) | (perceivers.role == Role.TARGET.value)
    is_character &= perceivers.is_placed & (perceivers.condition == Condition.AWAKE.value)
    rows = is_character.nonzero()[0]
    result: Ints = rows[np.unique(perceivers.subject[rows], return_index=True)[1]]
    return result


def _compare_with_entries(senses: Senses, found: Candidates, live: LiveStimuli) -> None:
    """An entry moves only toward a trail's fresher end. Any other stimulus of that trail counts
    only if it is clearly stronger, so that an NPC which stands on a trail can be done with it."""
    slots = entry_slots(senses, found)
    at = (slots != NOBODY).nonzero()[0]
    if not len(at):
        return
    slots, entries = slots[at], senses.entries
    keys, wanted = stimuli.spot_keys(live), stimuli.spot_keys(memory.facts_of(senses, slots))
    order = keys.argsort()
    held = order[np.minimum(keys[order].searchsorted(wanted), len(keys) - 1)]
    held_at = np.where(keys[held] == wanted, live.made_at[held], -np.inf)
    # A source that stands still renews the very stimulus at which the entry lies.
    entry_age = senses.perceivers.clock[found.row[at]] - entries.seen_at[slots]
    is_renewed = (found.made_at[at] == held_at) & (senses.game.clock - held_at < entry_age - 1e-6)
    found.is_fresher[at] = (found.made_at[at] > held_at) | is_renewed
    stronger = np.maximum(entries.confidence[slots] + STRONGER, found.least[at])
    found.least[at] = np.where(found.is_fresher[at], found.least[at], stronger)


def _shortlist(found: Candidates, is_trail: bool) -> Candidates:
    if len(found) <= STRONGEST:
        return found
    topics = topic_keys(found)
    is_kept = _ranks(topics, found.intensity) < STRONGEST
    if is_trail:
        is_kept |= _ranks(topics, found.made_at) < FRESHEST
    return found.take(is_kept.nonzero()[0])


def _ranks(groups: Ints, scores: Floats) -> Ints:
    """Each row's place within its group, from 0 for the highest score."""
    order = np.lexsort((-scores, groups))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - groups[order].searchsorted(groups[order])
    return ranks
