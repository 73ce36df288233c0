"""When an NPC that has no news thinks next."""

from types import SimpleNamespace

import numpy as np
import pytest

from daisy.scripting.scheduler import _until_poll


@pytest.mark.parametrize("ticks", [1, 3, 6])
def test_no_thought_is_skipped_when_frames_come_just_as_often(ticks):
    interval = ticks / 60
    for start in np.arange(0, interval, 0.0003):
        due, thoughts = 0, 0
        for now in start + interval * np.arange(20):
            if now >= due:
                thoughts += 1
                due = now + _until_poll(SimpleNamespace(time=now, lag=0), 0, interval)
        assert thoughts >= 19, start
