"""The sense of noticing objects that are out of their usual state.

An NPC looks at an object only while the object differs from what the NPC believes of it, so things
that are in order, or that everyone knows of, take no rays.
"""

from dataclasses import replace

import numpy as np

from daisy.perception import object_beliefs, object_view, why_object
from daisy.perception.object_view import POINTS, Pairs
from daisy.perception.registry import SENSES, Sense, Stage
from daisy.protocol.columns import NEVER, Flags, Ints
from daisy.protocol.frames import Frame
from daisy.protocol.object_tables import ObjectRays, Objects
from daisy.protocol.perception_tables import ROUND
from daisy.world.objects import ObjectBeams, ObjectLooks
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Senses
from daisy.world.state import World

LOOK_INTERVAL = 0.2
"""Minimum seconds between two looks of one NPC."""

MOST_AT_ONCE = 4
"""Maximum number of objects in one look of one NPC."""

MOVED = 1.0
"""Metres by which an object has to move before an NPC corrects where it believes it to be."""


def take_objects(world: World, frame: Frame, out: ReplyBuilder) -> None:
    news, state = frame.objects, world.senses.objects
    if not len(news.subject):
        return
    state.names.update((int(subject), name) for subject, name in frame.object_names.decode())
    rows, is_listed = state.find(news.subject)
    gone = rows[is_listed & news.is_gone]
    state.table.is_gone[gone], state.table.is_suspicious[gone] = True, False
    changed, new = ((each & ~news.is_gone).nonzero()[0] for each in (is_listed, ~is_listed))
    state.table.put(rows[changed], news.take(changed))
    if len(new):
        table = Objects.joined([state.table, news.take(new)])
        state.table = table.take(table.subject.argsort())
    if len(gone):
        object_beliefs.tidy(world.senses)


def look_at_objects(world: World, frame: Frame, out: ReplyBuilder) -> None:
    senses, state = world.senses, world.senses.objects
    if not len(state.table.subject) and not len(state.looks.subject):
        return
    if len(frame.object_hits):
        _take_hits(senses, ~frame.object_hits.blocked, out)
    if 0 in frame.rounds.page and (len(state.beliefs) or state.table.is_suspicious.any()):
        has_entry = object_beliefs.tidy(senses)
        if not len(state.looks):
            _look_round(senses, has_entry, int(frame.rounds.plenty[0]), out)
        object_beliefs.report_when_due(senses, out)


def _look_round(senses: Senses, has_entry: Flags, plenty: int, out: ReplyBuilder) -> None:
    """Asks for at most half of the `plenty` rays that Godot can cast in a tick, and the lamps'."""
    state, perceivers = senses.objects, senses.perceivers
    state.rounds += 1
    period = np.rint(np.maximum(perceivers.look_interval, LOOK_INTERVAL) / ROUND).astype(np.int64)
    is_due = (np.arange(len(period)) + state.rounds) % period == 0
    is_due &= perceivers.is_sensing & (perceivers.sight_range > 0)
    pairs = _in_view(senses, *_surprises(senses, is_due.nonzero()[0], has_entry))
    rows = object_beliefs.beliefs_for(senses, pairs.observer, pairs.thing)
    is_out_of_view = is_due[state.beliefs.observer]
    is_out_of_view[rows] = False
    state.beliefs.seen_since[is_out_of_view] = NEVER
    if not len(rows):
        return
    pairs = pairs.take(_choose(senses, pairs, rows, max(plenty // (2 * POINTS), 1)))
    observer, thing = pairs.observer, pairs.thing
    state.looks = ObjectLooks(
        observer,
        perceivers.life[observer],
        state.table.subject[thing],
        state.table.is_suspicious[thing],
        pairs.hazy_distance,
        object_view.light_on(senses, thing),
    )
    state.beams, lamp_rays = object_view.beams_on(senses, np.unique(thing))
    rays = object_view.rays_for(senses, observer, thing)
    out.add(object_rays=ObjectRays.joined([rays, lamp_rays]))


def _surprises(senses: Senses, observers: Ints, has_entry: Flags) -> tuple[Ints, Ints]:
    """The pairs of NPC and nearby object where a look would change what the NPC knows."""
    state = senses.objects
    table, beliefs = state.table, state.beliefs
    things = state.find(beliefs.subject)[0]
    is_relevant = table.is_suspicious.copy()
    is_relevant[things[beliefs.is_held]] = True
    observer, thing = object_view.nearby(senses, observers, is_relevant.nonzero()[0])
    is_wanted = table.is_suspicious[thing]
    if len(observer) and len(beliefs):
        moved = np.linalg.norm(beliefs.position - table.position[things], axis=1) > MOVED
        is_due_again = table.can_be_put_right[things] & ~(has_entry | beliefs.has_given_up)
        differs = ~table.is_suspicious[things] | (beliefs.kind != table.kind[things])
        differs |= moved | is_due_again | ~beliefs.is_witnessed
        rows, is_there = object_beliefs.find(state, observer, thing)
        is_wanted = np.where(is_there & beliefs.is_held[rows], differs[rows], is_wanted)
    return observer[is_wanted], thing[is_wanted]


def _in_view(senses: Senses, observer: Ints, thing: Ints) -> Pairs:
    """The pairs whose object is seen unless something is in the way of the eye or of a lamp."""
    if not len(observer):
        return Pairs.blank()
    table, pairs = senses.objects.table, object_view.measure(senses, observer, thing)
    beams, _ = object_view.beams_on(senses, np.unique(thing))
    light = object_view.with_lamps(object_view.light_on(senses, thing), table.subject[thing], beams)
    reach = object_view.reach_of(senses.perceivers, observer, light, table.notice_range[thing])
    return pairs.take((pairs.is_in_cone & (pairs.hazy_distance <= reach)).nonzero()[0])


def _choose(senses: Senses, pairs: Pairs, rows: Ints, most: int) -> Ints:
    """A look that has begun goes on. After those come the longest wait, and then the nearest."""
    beliefs = senses.objects.beliefs
    waited = senses.perceivers.clock[pairs.observer] - beliefs.looked_at[rows]
    order = np.lexsort((pairs.distance, -waited, beliefs.seen_since[rows] == NEVER))
    by_observer = pairs.observer[order].argsort(kind="stable")
    grouped = pairs.observer[order][by_observer]
    rank = np.arange(len(order)) - grouped.searchsorted(grouped)
    return order[np.sort(by_observer[rank < MOST_AT_ONCE])][:most]


def _take_hits(senses: Senses, is_clear: Flags, out: ReplyBuilder) -> None:
    state, perceivers = senses.objects, senses.perceivers
    looks, beams, count = state.looks, state.beams, len(state.looks) * POINTS
    state.looks, state.beams = ObjectLooks.blank(), ObjectBeams.blank()
    if len(is_clear) != count + len(beams) or not len(state.table):
        return
    beams = replace(beams, light=beams.light * is_clear[count:])
    light = object_view.with_lamps(looks.light, looks.subject, beams)
    things, is_listed = state.find(looks.subject)
    reach = object_view.reach_of(
        perceivers, looks.observer, light, state.table.notice_range[things]
    )
    is_open = is_clear[:count].reshape(-1, POINTS).sum(axis=1) > 0
    # The NPC or the object may have changed while the rays were in flight.
    is_seen = is_open & (looks.distance <= reach)
    is_seen &= looks.was_suspicious == state.table.is_suspicious[things]
    rows, is_there = object_beliefs.find(state, looks.observer, things)
    is_live = is_listed & is_there & (perceivers.life[looks.observer] == looks.life)
    live = (is_live & perceivers.is_sensing[looks.observer]).nonzero()[0]
    beliefs, rows, things = state.beliefs, rows[live], things[live]
    now = perceivers.clock[looks.observer[live]]
    beliefs.looked_at[rows], beliefs.is_blocked[rows] = now, ~is_open[live]
    since = np.where(is_seen[live], np.minimum(beliefs.seen_since[rows], now), NEVER)
    is_sure = now - since >= state.table.notice_time[things] - 1e-6
    beliefs.seen_since[rows] = np.where(is_sure, NEVER, since)
    for belief, thing in zip(rows[is_sure].tolist(), things[is_sure].tolist(), strict=True):
        if state.table.is_suspicious[thing]:
            object_beliefs.notice(senses, belief, thing, out)
        elif beliefs.is_held[belief]:
            object_beliefs.clear(senses, belief, out)


OBJECT = SENSES.register(
    Sense(
        number=object_beliefs.SENSE,
        name="object",
        wording="notices something amiss ({kind})",
        passes={Stage.INTAKE: (take_objects,), Stage.SCAN: (look_at_objects,)},
        is_visual=True,
        explain=why_object.explain,
    )
)
