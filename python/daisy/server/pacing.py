"""How long Godot may gather its news before it sends the next frame.

An exchange has a fixed cost on both sides, which is more than that of a few orders. Among many NPCs
there is news in nearly every tick, so it goes in batches.
"""

import numpy as np

from daisy.protocol.columns import NEVER
from daisy.protocol.enums import Tier
from daisy.protocol.frames import Frame, Reply
from daisy.protocol.perception_tables import ROUND
from daisy.scripting.host import ScriptHost

FEW = 16
"""With fewer running NPCs than this, news is sent at once."""

SHORT, LONG = ROUND / 2, ROUND
"""Seconds between two frames otherwise: while an NPC in the high tier waits for one, and if not."""

LARGE_BATCH = 48
"""Number of orders begun or ended in one reply from which a longer pause would cause a hitch."""


def pause_after(host: ScriptHost, frame: Frame, reply: Reply) -> float:
    """There is no pause while work waits for a quota, since quotas are per frame."""
    world = host.world
    if np.count_nonzero(world.npcs.running) < FEW or len(world.lod.changes.row):
        return 0
    is_path_waiting = len(reply.queries) >= frame.path_quota and world.npcs.queued_at.min() < NEVER
    if is_path_waiting or host.schedule.has_backlog or not world.senses.hearings.is_asked.all():
        return 0
    if host.queries.probes or len(reply.commands.row) + len(reply.events.row) > LARGE_BATCH:
        return SHORT
    waiting = (reply.events, reply.commands, reply.queries, reply.probes, reply.volleys)
    rows = [each.row for each in waiting if len(each.row)]
    if len(reply.casts.page) or len(world.senses.hearings.ticket):
        rows += [page.looks.observer for page in world.senses.pages.values()]
        rows.append(world.senses.hearings.listener)
    is_watched = rows and (world.senses.perceivers.tier[np.concatenate(rows)] <= Tier.HIGH).any()
    return SHORT if is_watched else LONG
