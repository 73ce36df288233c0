"""When a witness's squad learns what it has seen."""

import pytest

from daisy import Awareness
from daisy.protocol.enums import ReportMode
from daisy.testing import FlatWorld
from support.worlds import emitted, until


class Squad:
    """The witness faces the player. Its mate stands 10 m behind it and looks away."""

    def __init__(self, **profile):
        self.world = world = FlatWorld()
        self.commander = world.add_commander()
        self.witness = world.add_npc((0, 0, 0), self.commander, profile=profile)
        self.mate = world.add_npc((0, 0, 10), self.commander, facing=(0, 0, 1))
        self.player = world.add_target((0, 0, -6))

    def assert_nobody_told(self):
        assert self.commander.get_knowledge() == self.mate.get_knowledge() == []
        assert self.mate.awareness == Awareness.UNAWARE


def test_a_witness_killed_in_time_has_told_nobody():
    squad = Squad()
    until(squad.world, squad.witness)
    squad.world.advance(0.9)
    squad.witness.die()
    squad.world.advance(10)
    squad.assert_nobody_told()


def test_a_witness_knocked_out_in_time_tells_only_when_it_comes_round():
    squad = Squad()
    until(squad.world, squad.witness)
    squad.world.advance(0.9)
    squad.witness.knock_out(5)
    squad.player.free()
    squad.world.advance(5.5)
    squad.assert_nobody_told()
    assert until(squad.world, squad.mate) == pytest.approx(0.5, abs=0.1)
    assert emitted(squad.mate)[0].age == pytest.approx(6, abs=0.2)


def test_a_shout_in_the_quiet_tells_nobody():
    squad = Squad(report_mode=ReportMode.SHOUT)
    squad.world.add_zone((0, 0, 0), (4, 4, 4), sound=0)
    squad.world.advance(8)
    assert len(emitted(squad.witness, "reported")) == 1
    squad.assert_nobody_told()


def test_a_manual_witness_tells_nobody_until_it_reports():
    squad = Squad(report_mode=ReportMode.MANUAL)
    squad.world.advance(8)
    squad.assert_nobody_told()
    squad.witness.report()
    assert until(squad.world, squad.mate) <= 0.05
    assert squad.commander.get_knowledge()[0].subject == squad.player
