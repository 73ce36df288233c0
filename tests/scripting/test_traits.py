"""What NPCs know of the traits that characters show."""

import pytest

from daisy import DefinitionError, hostile, known, knows, remember, sees, trait_of
from daisy.testing import FlatWorld

TESTS = {
    "armed": sees(trait="armed"),
    "unarmed": sees(without_trait="armed"),
    "captain": sees(trait="rank", trait_value=3),
    "was armed": knows(trait="armed"),
    "entry": known(trait="armed"),
    "rank": trait_of(hostile, "rank"),
}


def watcher(world, at=(0, 0, 0), commander=None):
    note = remember("true", lambda npc: [name for name, test in TESTS.items() if test(npc)])
    return world.add_npc(at, commander=commander or world.add_commander(note))


def test_words_go_by_the_traits_that_were_last_seen():
    world = FlatWorld()
    npc, thief = watcher(world), world.add_target((0, 0, -4))
    world.advance(2)
    assert npc.blackboard["true"] == ["unarmed"]
    thief.traits.update(armed=True, rank=3)
    world.advance(1)
    assert npc.blackboard["true"] == ["armed", "captain", "was armed", "entry", "rank"]
    thief.position = (0, 0, 15)
    world.advance(0.5)
    thief.traits.clear()
    world.advance(1)
    assert npc.blackboard["true"] == ["was armed", "entry", "rank"]


def test_a_report_carries_the_traits_and_a_sound_has_none():
    world = FlatWorld()
    npc, thief = watcher(world), world.add_target((0, 0, -4))
    other = watcher(world, (0, 0, -12), npc.commander)
    thief.traits["armed"] = True
    world.emit_sound((0, 0, -4), 20, source=thief)
    world.advance(5)
    by_sense = {
        each.sense: dict(each.traits) for each in other.get_knowledge() if each.subject is thief
    }
    assert by_sense["sight"] == {"armed": True}
    assert not by_sense.get("sound")


def test_a_value_needs_a_trait():
    with pytest.raises(DefinitionError, match="Give trait too"):
        sees(trait_value=1)
