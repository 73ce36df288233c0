"""Weaker evidence may move an entry, and never lowers what is known."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from daisy.perception import knowledge_sharing, memory
from daisy.perception.damage import DAMAGE
from daisy.perception.hearing import SOUND
from daisy.perception.sight import SIGHT
from daisy.protocol.columns import NEVER
from daisy.protocol.enums import Awareness, Role
from daisy.protocol.perception_tables import Facts
from daisy.world.reply_builder import ReplyBuilder
from daisy.world.state import World

CHIEF, ANN, BOB = range(3)
THIEF = 99


class Squad:
    def __init__(self):
        world = World()
        world.make_room(3)
        self.senses, perceivers = world.senses, world.senses.perceivers
        perceivers.role[:] = Role.COMMANDER, Role.NPC, Role.NPC
        perceivers.subject[:], perceivers.commander[1:] = (10, 11, 12), CHIEF
        perceivers.memory_time[:], perceivers.report_delay[:] = 30, 1

    def perceive(self, row, x, certain, sense=SIGHT):
        self.senses.perceivers.clock += 0.5
        facts = Facts.of(1, sense=sense.number, subject=THIEF, faction=1, position=(x, 0, 0))
        facts.certain[:], facts.confidence[:] = certain, 1 if certain else 0.3
        alarm = Awareness.COMBAT if certain else Awareness.SUSPICIOUS
        memory.note(self.senses, np.array([row]), facts, np.array([alarm]), ReplyBuilder())

    def report(self, row):
        knowledge_sharing.tell_squads(
            self.senses, knowledge_sharing.own_entries(self.senses, row), ReplyBuilder()
        )

    def known(self, row):
        """Its only entry: whether it is certain, its alarm, and where it is."""
        entries, (slot,) = self.senses.entries, self.senses.slots[row].values()
        return bool(entries.certain[slot]), int(entries.alarm[slot]), entries.position[slot][0]

    def column(self, row, name):
        (slot,) = self.senses.slots[row].values()
        return getattr(self.senses.entries, name)[slot]


@pytest.mark.parametrize("sense", [SIGHT, SOUND])
def test_a_faint_sign_only_moves_what_it_was_sure_of(sense):
    squad = Squad()
    squad.perceive(ANN, 1, True, sense)
    squad.perceive(ANN, 2, False, sense)
    assert squad.known(ANN) == (True, Awareness.COMBAT, 2)


def test_a_glimpse_after_a_report_cheapens_nobody_s_entry_and_is_no_cause_for_combat():
    squad = Squad()
    squad.perceive(ANN, 1, True)
    squad.report(ANN)
    squad.perceive(BOB, 2, False)
    squad.report(BOB)
    assert [squad.known(row) for row in range(3)] == [(True, Awareness.COMBAT, 2)] * 3
    assert squad.senses.perceivers.awareness[BOB] == Awareness.ALERT


@pytest.mark.parametrize("is_in_sight", [False, True])
def test_a_certain_report_that_arrives_after_a_glimpse_still_counts(is_in_sight):
    squad = Squad()
    squad.perceive(ANN, 1, True)
    squad.perceive(BOB, 2, False)
    squad.senses.entries.in_sight[list(squad.senses.slots[BOB].values())] = is_in_sight
    squad.report(ANN)
    assert squad.known(BOB) == (True, Awareness.COMBAT, 2)
    assert squad.senses.perceivers.awareness[BOB] == Awareness.ALERT


def test_a_mate_s_glimpse_does_not_cancel_the_report_of_a_certain_sighting():
    squad = Squad()
    squad.perceive(ANN, 1, True)
    squad.perceive(BOB, 2, False)
    squad.report(BOB)
    assert squad.column(ANN, "report_at") < NEVER
    squad.report(ANN)
    assert squad.known(CHIEF) == (True, Awareness.COMBAT, 2)


def test_a_blow_that_it_hears_of_does_not_replace_one_that_it_took():
    squad = Squad()
    squad.perceive(ANN, 1, True, DAMAGE)
    squad.perceive(BOB, 2, True, DAMAGE)
    squad.report(BOB)
    assert squad.column(ANN, "reporter") == 0


@given(st.lists(st.tuples(st.sampled_from([ANN, BOB]), st.sampled_from([True, False, None]))))
def test_in_any_order_nothing_falls(story):
    squad, before = Squad(), {}
    for row, certain in story:
        squad.report(row) if certain is None else squad.perceive(row, 1, certain)
        for each in squad.senses.slots:
            now = squad.known(each)[:2]
            assert all(new >= old for new, old in zip(now, before.get(each, now), strict=True))
            before[each] = now
