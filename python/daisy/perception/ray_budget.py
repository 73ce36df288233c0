"""Which lines of sight get rays in this round, and how many.

While one tick's rays suffice, every line gets a full look in every round. A crowded page saves
rays where that changes the time to notice least, and then serves the longest wait first.
"""

import numpy as np

from daisy.perception import detection_meter
from daisy.protocol.columns import NEVER, Floats, Ints
from daisy.protocol.perception_tables import Rays
from daisy.world.senses import Looks, Page, Perceivers

RAYS = len(detection_meter.SAMPLES)

PRECISION = 0.15
"""On a crowded page, the interval between looks as a share of the least time to notice."""

LONGEST_INTERVAL = 0.4
"""Maximum seconds between two looks at a subject on a crowded page."""

SPOT_CHECK = 1.5
"""The rays that a spot check is expected to take, since some find a change."""


def choose(
    perceivers: Perceivers, page: Page, line: Ints, best: Floats, quota: int
) -> tuple[Ints, Floats]:
    """Picks the lines that get rays. Returns their indices into `line`, and for each the time from
    which a change may have gone unseen.

    `best` is each line's rate if the subject is in full view.
    """
    lines = page.lines
    observer = lines.observer[line]
    now, last, since = perceivers.clock[observer], lines.at[line], lines.due_since[line]
    interval = perceivers.look_interval[observer]
    if page.is_crowded:
        longer = np.minimum(
            PRECISION * perceivers.notice_threshold[observer] / best, LONGEST_INTERVAL
        )
        interval = np.maximum(longer * (lines.stage[line] == 0), interval)
    turn = perceivers.look_interval[observer]
    since = np.where(now - last >= interval - turn * 0.6, np.minimum(since, now), since)
    lines.due_since[line] = since
    due = (since < NEVER).nonzero()[0]
    if len(due) * RAYS > quota:
        due = due[np.lexsort((-best[due], (since - now)[due].round(3)))]
        costs = np.where(_spot_checks(page, line[due]) != 0, SPOT_CHECK, RAYS)
        due = np.sort(due[costs.cumsum() <= quota])
    return due, np.maximum(last, since - interval)[due]


def rays_for(perceivers: Perceivers, page: Page, looks: Looks) -> Rays:
    page.lines.turn[looks.line] += 1
    lines = detection_meter.sample_lines(
        perceivers, looks.observer, looks.other, page.lines.turn[looks.line]
    )
    vouches = np.zeros(len(lines), np.int64)
    if page.is_crowded:
        vouches[::RAYS] = _spot_checks(page, looks.line)
    return Rays(lines.start, lines.end, vouches)


def _spot_checks(page: Page, line: Ints) -> Ints:
    """The `vouches` of each line's first ray. On a crowded page, one ray to a new point each time
    stands for all, if the subject was wholly hidden or wholly in view."""
    clear = page.lines.open[line]
    result: Ints = ((clear == 0) * 1 - (clear == 1)) * (page.is_crowded * (RAYS - 1))
    return result
