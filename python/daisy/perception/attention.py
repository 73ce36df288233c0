"""What an NPC attends to in a large battle. `docs/guides/senses.md` has the rules.

If everyone tracked everyone, a battle would cost the square of its size. So an NPC that has more
hostile NPCs before it than its `attention` looks at the nearest few, hears the nearest shots, and
forgets the oldest of the rest. Targets, bodies and objects are never left out.
"""

import numpy as np

from daisy.perception import detection_meter, factions, memory
from daisy.perception.registry import registry_of
from daisy.protocol.columns import NEVER, Flags, Floats, Ints
from daisy.protocol.enums import Awareness, Change, Role
from daisy.protocol.frames import Frame
from daisy.protocol.perception_tables import NOBODY, PAGE
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Hearings, Page, Senses
from daisy.world.state import World

SWAMPED = 24
"""Number of entries beyond which an alerted NPC is swamped."""

SWAMPED_FOR = 10.0
"""Seconds for which it stays so."""

NEAREST_UNSEEN, OTHER_UNSEEN = 3, 2
"""Enemies out of sight that one look tries: the nearest, and others in turn."""

MASKING = 1.0
"""Seconds for which a sound masks others of its kind that come from at least half as far."""

RECENT = 5.0
"""Seconds for which a swamped NPC keeps a sighting that its squad's pool does not hold for it."""

REVIEW_INTERVAL = 0.5
"""Seconds."""


def ranks(groups: Ints, scores: Floats) -> Ints:
    """Each element's place within its group, counted from 0 for the least score."""
    order = np.lexsort((scores, groups))
    starts = np.flatnonzero(np.diff(groups[order], prepend=groups[order[:1]] - 1))
    result = np.empty(len(order), np.int64)
    result[order] = np.arange(len(order)) - starts.repeat(np.diff(starts, append=len(order)))
    return result


def are_npcs(senses: Senses, subjects: Ints) -> Flags:
    perceivers = senses.perceivers
    return np.isin(subjects, perceivers.subject[perceivers.role == Role.NPC.value])


def are_swamped(senses: Senses, rows: Ints) -> Flags:
    result: Flags = senses.perceivers.swamped_until[rows] > senses.perceivers.clock[rows]
    return result


def limit_looks(senses: Senses, page: Page, observer: Ints, other: Ints) -> tuple[Ints, Ints]:
    """Leaves out the pairs to which their observers have no attention to spare."""
    perceivers, tries = senses.perceivers, NEAREST_UNSEEN + OTHER_UNSEEN
    if len(observer) <= tries:
        return observer, other
    is_enemy = (perceivers.role[other] == Role.NPC.value) & (perceivers.condition[other] == 0)
    own, theirs = perceivers.faction[observer], perceivers.faction[other]
    is_enemy &= factions.regard(senses.relations, own, theirs) == factions.HOSTILE
    counts = np.bincount(observer[is_enemy], minlength=len(perceivers))
    is_limited = (perceivers.attention > 0) & (counts > perceivers.attention + tries)
    is_kept = ~(is_enemy & is_limited[observer])
    if len(at := (~is_kept).nonzero()[0]):
        is_kept[at] = _are_attended(senses, page, observer[at], other[at])
    return observer[is_kept], other[is_kept]


def is_overtaxed(senses: Senses, row: int) -> bool:
    """Whether the NPC has to leave some enemies out of its looks."""
    observer, other = detection_meter.candidates(senses, np.array([row]))
    page = senses.pages.get(row // PAGE, Page())
    return len(limit_looks(senses, page, observer, other)[0]) < len(observer)


def _are_attended(senses: Senses, page: Page, observer: Ints, other: Ints) -> Flags:
    perceivers, lines = senses.perceivers, page.lines
    offsets = perceivers.position.take(other, 0) - perceivers.position.take(observer, 0)
    metres = np.sqrt(np.einsum("ij,ij->i", offsets, offsets))
    seen = ((lines.observer << 32) + lines.other)[lines.rate > 0]  # these are in order
    keys = (observer << 32) + other
    is_seen = np.append(seen, -1)[seen.searchsorted(keys)] == keys
    at = is_seen.nonzero()[0]
    places, most = ranks(observer[at], metres[at]), np.ceil(perceivers.attention[observer[at]])
    is_kept = np.zeros(len(keys), np.bool_)
    is_kept[at] = places < most
    # An NPC whose attention is full looks only for enemies that are nearer than one of its own.
    farthest, last = np.full(len(perceivers), NEVER), at[places == most - 1]
    farthest[observer[last]] = metres[last]
    at = (~is_seen & (metres < farthest[observer])).nonzero()[0]
    places = ranks(observer[at], metres[at]) - NEAREST_UNSEEN
    others = np.maximum(np.bincount(observer[at])[observer[at]] - NEAREST_UNSEEN, 1)
    turn = np.rint(senses.time / perceivers.look_interval[observer[at]]).astype(np.int64)
    is_kept[at] = (places < 0) | ((places - turn * OTHER_UNSEEN) % others < OTHER_UNSEEN)
    return is_kept


def mask_sounds(senses: Senses, heard: Hearings, out: ReplyBuilder) -> Hearings:
    """Leaves out the sounds of NPCs that swamped listeners do not attend to."""
    perceivers = senses.perceivers
    is_masked = are_swamped(senses, heard.listener) & (heard.shouter == NOBODY)
    if not is_masked.any():
        return heard
    is_masked &= are_npcs(senses, heard.subject)
    at = is_masked.nonzero()[0]
    at = at[ranks((heard.listener[at] << 32) + heard.kind[at], heard.distance[at]) == 0]
    listener = heard.listener[at]
    is_new = (perceivers.masking_kind[listener] != heard.kind[at]) | (
        perceivers.masking_until[listener] <= perceivers.clock[listener]
    )
    at = at[is_new | (heard.distance[at] < perceivers.masking_distance[listener] / 2)]
    listener, is_masked[at] = heard.listener[at], False
    perceivers.masking_kind[listener] = heard.kind[at]
    perceivers.masking_distance[listener] = heard.distance[at]
    perceivers.masking_until[listener] = perceivers.clock[listener] + MASKING
    out.masked.append((heard, is_masked.nonzero()[0]))
    return heard.take((~is_masked).nonzero()[0])


def is_review_due(senses: Senses) -> bool:
    return bool(senses.are_timers_due and senses.slots and senses.time >= senses.attention_at)


def review(world: World, frame: Frame, out: ReplyBuilder) -> None:
    """Finds who is swamped, and has those forget their oldest entries about other NPCs."""
    senses = world.senses
    if not is_review_due(senses):
        return
    senses.attention_at = senses.time + REVIEW_INTERVAL
    entries, perceivers = senses.entries, senses.perceivers
    slots = entries.entry.nonzero()[0]
    counts = np.bincount(entries.owner[slots], minlength=len(perceivers))
    is_swamped = (counts > SWAMPED) & (perceivers.awareness >= Awareness.ALERT.value)
    swamp(senses, (is_swamped & (perceivers.attention > 0)).nonzero()[0])
    slots = slots[are_swamped(senses, entries.owner[slots])]
    if not len(slots):
        return
    own, theirs = perceivers.faction[entries.owner[slots]], entries.faction[slots]
    is_spare = factions.regard(senses.relations, own, theirs) == factions.HOSTILE
    is_spare &= ~entries.in_sight[slots] & (entries.report_at[slots] == NEVER)
    slots = slots[is_spare & are_npcs(senses, entries.subject[slots])]
    owner = entries.owner[slots]
    groups = (owner << 40) + (entries.kind[slots] << 8) + entries.sense[slots]
    slots = slots[ranks(groups, -entries.seen_at[slots]) >= perceivers.attention[owner] / 2]
    slots = slots[~_are_needed(world, slots)]
    memory.announce(senses, slots, Change.FORGOTTEN, out)
    memory.erase(senses, slots)


def _are_needed(world: World, slots: Ints) -> Flags:
    """Which are the NPC's only knowledge of someone whom it has just seen, or is attacking."""
    entries, perceivers, fighters = world.senses.entries, world.senses.perceivers, world.fighters
    owner, subject = entries.owner[slots], entries.subject[slots]
    is_visual = registry_of(world.senses).is_visual[entries.sense[slots]]
    found: Flags = perceivers.clock[owner] - entries.seen_at[slots] < RECENT
    at = (owner < len(fighters)).nonzero()[0]
    found[at] |= (fighters.engagement[owner[at]] != 0) & (
        fighters.subject[owner[at]] == subject[at]
    )
    found &= is_visual
    topics = memory.topic_numbers(world.senses, slots)
    for commander in set(perceivers.commander[owner[found]].tolist()):
        pool = (entries.is_pooled & (entries.owner == commander)).nonzero()[0]
        is_held = np.isin(topics, memory.topic_numbers(world.senses, pool))
        found &= ~((perceivers.commander[owner] == commander) & is_held)
    return found


def swamp(senses: Senses, rows: Ints) -> None:
    senses.perceivers.swamped_until[rows] = senses.perceivers.clock[rows] + SWAMPED_FOR
