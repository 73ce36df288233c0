import numpy as np
import pytest

from daisy.protocol.frames import ClockCorrections, Frame
from daisy.simulation import Simulation


@pytest.mark.parametrize(
    ("was_running", "correction", "ran"),
    [(True, -0.75, 0.25), (False, 0.75, 0.75), (True, -1 - 1e-15, 0), (False, -1e-15, 0)],
    ids=["paused", "resumed", "rounded while running", "rounded while paused"],
)
def test_a_row_s_clocks_count_the_part_of_a_step_that_it_ran(was_running, correction, ran):
    simulation = Simulation()
    simulation.step(Frame(0, rows=3))
    tables = simulation.world.npcs, simulation.world.senses.perceivers
    for table in tables:
        table.running[:3] = [was_running, True, False]
    corrections = ClockCorrections(np.array([0]), np.array([correction]))
    simulation.step(Frame(1, rows=3, clock_corrections=corrections))
    assert [table.clock[:3].tolist() for table in tables] == [[ran, 1, 0]] * 2
