"""How long Godot may gather its news before it sends the next frame.

An exchange has a fixed cost on both sides, which is more than that of a few orders. Among many NPCs
there is news in nearly every tick, so it goes in batches.
"""

import numpy as np

from daisy.protocol.columns import NEVER
from daisy.protocol.frames import Frame, Reply
from daisy.scripting.host import ScriptHost

FEW = 16
"""With fewer running NPCs than this, news is sent at once."""

PAUSE = 0.05
"""Seconds between two frames otherwise."""


def pause_after(host: ScriptHost, frame: Frame, reply: Reply) -> float:
    """There is no pause while work waits for a quota, since quotas are per frame."""
    npcs = host.world.npcs
    if np.count_nonzero(npcs.running) < FEW or len(host.world.lod.changes.row):
        return 0
    is_path_waiting = len(reply.queries.row) >= frame.path_quota and npcs.queued_at.min() < NEVER
    return 0 if is_path_waiting or host.queries.probes or host.schedule.has_backlog else PAUSE
