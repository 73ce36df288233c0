"""Which tier each NPC is in. `docs/guides/scale.md` has the rules."""

import numpy as np

from daisy.lod import viewing
from daisy.perception import factions
from daisy.protocol.columns import Flags, Floats, Ints
from daisy.protocol.enums import Awareness, Importance, Role, Tier
from daisy.protocol.frames import Frame
from daisy.protocol.lod_tables import Tiers
from daisy.protocol.perception_tables import ROUND
from daisy.world.proximity_grid import pairs_within
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.senses import Senses
from daisy.world.state import World

INSPECTED, HIGH, MEDIUM, LOW, MINIMAL = (each.value for each in Tier)

MARGIN = 0.12
"""A screen counts as wider by this share of the distance, so that NPCs are ready as it turns."""

APPROACH = 10.0
"""Metres beyond an NPC's senses within which a target or a body raises its tier. This is more than
one long step covers."""

QUOTA = 24
"""Changes of tier allowed in one frame. As many are added for each 512 waiting, up to `MOST`."""

MOST = 96

SPARED_WITHIN = 40.0
"""Metres within which the frame budget leaves an NPC on screen its avoidance."""

SPARED_UP_TO = 1000
"""The most NPCs of a game in which it does."""


def review(world: World, frame: Frame, out: ReplyBuilder) -> None:
    if not len(frame.detail.forced):
        return
    perceivers = world.senses.perceivers
    is_npc = perceivers.role[: frame.rows] == Role.NPC.value
    rows = (is_npc & perceivers.is_placed[: frame.rows]).nonzero()[0]
    tier, importance = perceivers.tier[rows], perceivers.importance[rows]
    is_engaged = np.zeros(len(rows), np.bool_)
    rank: Floats = np.zeros(len(rows))
    if frame.detail.forced[0] >= 0 or not len(frame.viewers.position):
        wanted = np.full(len(rows), HIGH if frame.detail.forced[0] < 0 else frame.detail.forced[0])
    else:
        wanted, rank, is_engaged = _wanted_tiers(world.senses, frame, rows)
    wanted[importance == Importance.PINNED.value] = INSPECTED
    pace = np.minimum(np.minimum(tier, wanted), np.where(is_engaged, HIGH, MINIMAL))
    perceivers.look_interval[rows] = np.maximum(frame.tier_rules.look_interval, ROUND)[pace]
    perceivers.think_interval[rows] = frame.tier_rules.think_interval[pace]
    changed = (wanted != tier).nonzero()[0]
    is_demotion = wanted[changed] > tier[changed]
    changed = changed[np.lexsort((rank[changed], wanted[changed], is_demotion))]
    world.lod.changes = Tiers(rows[changed], perceivers.life[rows[changed]], wanted[changed])


def change(world: World, frame: Frame, out: ReplyBuilder) -> None:
    waiting = world.lod.changes
    if not len(waiting.row):
        return
    perceivers = world.senses.perceivers
    count = min(QUOTA * (1 + len(waiting) // 512), MOST)
    world.lod.changes = waiting.take(np.arange(count, len(waiting)))
    now = waiting.take((perceivers.life[waiting.row[:count]] == waiting.life[:count]).nonzero()[0])
    perceivers.tier[now.row] = now.tier
    out.add(tiers=now)


def _wanted_tiers(senses: Senses, frame: Frame, rows: Ints) -> tuple[Ints, Floats, Flags]:
    """Each NPC's wanted tier, its rank in the queue for it, and whether a player may meet it."""
    perceivers, rules, hysteresis = (
        senses.perceivers,
        frame.tier_rules,
        float(frame.detail.hysteresis[0]),
    )
    tier, points = perceivers.tier[rows], perceivers.position.take(rows, 0)
    margin = np.where(tier < MINIMAL, np.float32(MARGIN + hysteresis), np.float32(MARGIN))
    seen = viewing.measure(frame.viewers, frame.sides, points, perceivers.height[rows], margin)
    wanted = np.full(len(rows), MINIMAL)
    for level, metres in ((LOW, seen.on_screen), (MEDIUM, seen.on_screen), (HIGH, seen.nearest)):
        reach = rules.distance[level]
        near = (metres <= reach * (1 + hysteresis)).nonzero()[0]
        wanted[near[(metres[near] <= reach) | (tier[near] <= level)]] = level

    is_engaged = _may_meet_a_player(senses, rows, points)
    is_alerted = (perceivers.awareness[rows] > 0) | _are_near_a_body(senses, rows, points)
    wanted[is_alerted & (wanted > LOW)] = LOW
    wanted[is_engaged & (wanted > MEDIUM)] = MEDIUM
    is_fighting = _are_fighting_a_player(senses, rows)
    is_important = perceivers.importance[rows] > 0
    wanted[is_fighting | is_important] = HIGH

    perceivers.kept_until[rows[wanted <= tier]] = senses.time + frame.detail.linger[0]
    falling = (wanted > tier).nonzero()[0]
    lingering = falling[perceivers.kept_until[rows[falling]] > senses.time]
    wanted[lingering] = np.maximum(tier[lingering], HIGH)

    rank = seen.nearest * np.where(is_fighting | is_engaged, 0.1, 1)
    for level in (HIGH, MEDIUM, LOW):
        rivals = ((wanted == level) & ~is_important).nonzero()[0]
        most = int(min(rules.most[level], len(rivals)))
        if most < len(rivals):
            claims = rank[rivals] * np.where(tier[rivals] <= level, 1, 1 + hysteresis)
            if level == MEDIUM and most < frame.detail.spared[0] and len(rows) <= SPARED_UP_TO:
                is_spared = seen.on_screen[rivals] <= SPARED_WITHIN * (1 + hysteresis)
                most = max(most, min(int(is_spared.sum()), int(frame.detail.spared[0])))
                claims[~is_spared] += claims.max() + 1
            if most == len(rivals):
                continue
            wanted[rivals[claims.argpartition(most)[most:]]] = level + 1
    return wanted, rank, is_engaged


def _may_meet_a_player(senses: Senses, rows: Ints, points: Floats) -> Flags:
    """Whether a hostile target is nearly within each NPC's sight range. Such an NPC looks at the
    full rate, so that stealth never depends on the camera."""
    perceivers, found = senses.perceivers, np.zeros(len(rows), np.bool_)
    targets = ((perceivers.role == Role.TARGET.value) & perceivers.is_placed).nonzero()[0]
    if not (len(targets) and len(rows)):
        return found
    ours = perceivers.faction[rows]
    if ours.min() == ours.max():
        regard = factions.regard(senses.relations, ours[:1], perceivers.faction[targets])
        targets = targets[regard == factions.HOSTILE]
    reach = perceivers.sight_range[rows] * perceivers.keep_range_factor[rows] + APPROACH
    target, npc = pairs_within(perceivers.position.take(targets, 0), points, float(reach.max()))
    target = targets[target]
    is_near = np.linalg.norm(points[npc] - perceivers.position[target], axis=1) <= reach[npc]
    regard = factions.regard(senses.relations, ours[npc], perceivers.faction[target])
    found[npc[is_near & (regard == factions.HOSTILE)]] = True
    return found


def _are_near_a_body(senses: Senses, rows: Ints, points: Floats) -> Flags:
    perceivers, found = senses.perceivers, np.zeros(len(rows), np.bool_)
    bodies = ((perceivers.condition != 0) & perceivers.is_placed).nonzero()[0]
    if len(bodies) and len(rows):
        reach = float(perceivers.body_range[rows].max()) + APPROACH
        found[pairs_within(perceivers.position.take(bodies, 0), points, reach)[1]] = True
        found &= perceivers.condition[rows] == 0
    return found


def _are_fighting_a_player(senses: Senses, rows: Ints) -> Flags:
    perceivers, entries = senses.perceivers, senses.entries
    found: Flags = perceivers.awareness[rows] == Awareness.COMBAT.value
    if found.any():
        players = perceivers.subject[perceivers.role == Role.TARGET.value]
        slots = ((entries.entry != 0) & (entries.alarm == Awareness.COMBAT.value)).nonzero()[0]
        found &= np.isin(rows, entries.owner[slots[np.isin(entries.subject[slots], players)]])
    return found
