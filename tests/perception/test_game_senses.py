"""A game's own senses: declaring them, stimuli, trails and touch."""

import re

import pytest

from daisy import (
    Awareness,
    DefinitionError,
    Sense,
    announce,
    emit_stimulus,
    follow_trail,
    idle,
    known,
    selector,
    steps,
)
from daisy.protocol.stimulus_tables import MOST_STIMULI
from daisy.simulation import Simulation
from daisy.testing import FlatWorld, SceneFailed
from daisy.testing.flat.game_senses import PRESETS
from support.running import ROOT
from support.worlds import emitted


@pytest.fixture
def world():
    return FlatWorld((80, 80))


def blind(world, at=(0, 0, 0), commander=None, **keenness):
    return world.add_npc(
        at, commander=commander, profile={"sight_range": 0, "hearing": 0, "keenness": keenness}
    )


def senses(npc):
    return [entry.sense for entry in npc.get_knowledge()]


def lay_trail(world, *corners):
    thief = world.add_target(corners[0], name="Thief")
    emitter = world.add_emitter(thief, "smell")
    for corner in corners[1:]:
        thief.walk_to(corner, 4)
        world.advance(thief.position.distance_to(corner) / 4 + 0.1)
    return thief, emitter


def test_a_stimulus_gives_an_entry_that_alarms_is_reported_and_is_forgotten(world):
    world.add_sense("tremor", radius=10, alarm=Awareness.ALERT)
    chief = world.add_commander(idle())
    near, far = blind(world, commander=chief), blind(world, (30, 0, 0), chief)
    world.advance(0.2)
    world.emit_stimulus("tremor", (2, 0, 0), kind="dig")
    world.advance(0.4)
    (entry,) = near.get_knowledge()
    assert (entry.sense, entry.kind, entry.subject) == ("tremor", "dig", None)
    assert entry.confidence == pytest.approx(0.8, abs=0.02)
    assert (near.awareness, senses(far)) == (Awareness.ALERT, [])
    assert "out of range" in far.explain_sense("tremor")
    assert re.search("perceived the dig by tremor.*intensity 0.80", near.explain_sense("tremor"))
    world.advance(1.5)
    assert far.get_knowledge()[0].is_reported
    world.advance_until(lambda: not senses(near), within=120)


def test_keenness_and_walls_set_the_range(world):
    world.add_sense("heat", radius=4, lifetime=30)
    world.add_wall((0, 1.5, -1.5), (2, 3, 0.3))
    usual, keen = blind(world, (6, 0, 0)), blind(world, (-6, 0, 0), heat=2)
    numb, walled = blind(world, (0, 0, 1), heat=0), blind(world, (0, 0, -3))
    world.emit_stimulus("heat", (0, 0, 0))
    world.advance(1)
    assert [senses(each) for each in (usual, keen, numb, walled)] == [[], ["heat"], [], []]
    assert "lacks the sense heat" in numb.explain_sense("heat")
    assert "it is blocked at 3.0 m" in walled.explain_sense("heat")
    assert "Did you mean" in usual.explain_sense("haet")


@pytest.mark.parametrize("is_washed_away", [True, False])
def test_a_stimulus_lingers_until_it_fades_or_is_cleared(world, is_washed_away):
    world.add_sense("smell", lifetime=5)
    world.emit_stimulus("smell", (0, 0, 0))
    world.advance(2)
    if is_washed_away:
        world.clear_stimuli()
    early = blind(world, smell=1)
    world.advance(3.5)
    late = blind(world, (0.8, 0, 0), smell=1)
    world.advance(1)
    assert (bool(senses(early)), senses(late)) == (not is_washed_away, [])


@pytest.mark.parametrize("is_there", [True, False])
def test_a_dog_follows_a_trail_round_its_corners_to_its_end(world, is_there):
    world.add_sense("smell")
    thief, emitter = lay_trail(world, (0, 0, 0), (0, 0, -15), (15, 0, -15), (15, 0, 0))
    if not is_there:
        emitter.emitting, thief.position = False, (-30, 0, 30)
    tracks = steps(
        known("smell"), selector(steps(follow_trail, announce("found")), announce("lost")), idle
    )
    dog = blind(
        world, (0, 0, 1), world.add_commander(selector(tracks, idle, memory=False)), smell=1
    )
    world.advance_until(lambda: dog.position.z < -12)
    world.advance_until(lambda: dog.signals("announced"))
    assert dog.position.distance_to((15, 0, 0)) < 1.5
    assert emitted(dog, "announced")[0][0] == ("found" if is_there else "lost")


def test_a_guard_with_a_nose_tracks_and_then_goes_back(world):
    world.add_sense("smell")
    thief, _ = lay_trail(world, (0, 0, 0), (0, 0, -15), (15, 0, -15))
    thief.free()
    guard = blind(world, (0, 0, 1), world.add_commander("guard"), smell=1)
    world.advance_until(lambda: guard.position.x > 13)
    world.advance_until(lambda: guard.activity.startswith("Patrol"), within=60)


def test_a_player_who_bumps_into_a_guard_from_behind_is_felt_and_an_ally_is_not(world):
    world.add_sense("touch")
    guard, player = blind(world), world.add_target((0, 0, 1.5))
    blind(world, (0.85, 0, 0))
    world.advance(1)
    assert not senses(guard)
    player.position = (0, 0, 0.8)
    world.advance(0.4)
    (entry,) = guard.get_knowledge()
    assert (entry.sense, entry.subject, guard.awareness) == ("touch", player, Awareness.ALERT)


def test_a_sense_in_python_has_its_own_rule(world):
    class Downwind(Sense):
        radius = 10

        def perceive(self, npc, stimulus):
            return stimulus.intensity if npc.position.x > stimulus.position.x else 0

    world.add_sense(Downwind)
    east, west = blind(world, (7, 0, 0)), blind(world, (-2, 0, 0))
    world.advance(0.2)
    world.emit_stimulus("downwind", (0, 0, 0))
    world.advance(0.5)
    assert (senses(east), senses(west)) == (["downwind"], [])
    assert "the sense's script gives 0.00" in west.explain_sense("downwind")


def test_a_rule_that_raises_names_its_line(world):
    class Broken(Sense):
        def perceive(self, npc, stimulus):
            return 1 / 0

    world.add_sense(Broken)
    blind(world)
    world.emit_stimulus("broken", (1, 0, 0))
    with pytest.raises(SceneFailed, match=r"test_game_senses.py.*\d+.*ZeroDivision"):
        world.advance(1)


def test_a_behaviour_emits_a_stimulus_that_only_strangers_perceive(world):
    world.add_sense("musk", lifetime=9)
    skunk = blind(
        world, commander=world.add_commander(steps(emit_stimulus("musk", kind="spray"), idle))
    )
    stranger = world.add_npc((2, 0, 0), faction="dogs", profile={"sight_range": 0})
    world.advance(1)
    assert (senses(skunk), [each.kind for each in stranger.get_knowledge()]) == ([], ["spray"])


def test_mistakes_are_named(world):
    with pytest.raises(ValueError, match="is not declared"):
        world.emit_stimulus("smell", (0, 0, 0))
    with pytest.raises(ValueError, match="cannot be named"):
        world.add_sense("sight")
    with pytest.raises(DefinitionError, match="no 'raduis'"):
        type("Wrong", (Sense,), {"raduis": 3})
    with pytest.raises(DefinitionError, match="Did you mean 'sound'"):
        known("suond")
    world.add_sense("smell")
    blind(world, commander=world.add_commander(selector(known("smel"), idle)))
    world.advance(2)
    (warning,) = world.warnings
    assert "The sense 'smel' is not declared" in warning


def test_stimuli_past_the_limit_are_dropped_with_a_warning(world):
    world.add_sense("smell")
    blind(world)
    for index in range(MOST_STIMULI + 10):
        world.emit_stimulus("smell", (index % 70 - 35, 0, index // 70 - 35))
    world.advance(0.3)
    assert f"over {MOST_STIMULI} live stimuli" in world.warnings[0]


def test_a_snapshot_keeps_the_stimuli(world):
    world.add_sense("smell")
    lay_trail(world, (0, 0, 0), (0, 0, -5))
    simulation = world._engine.simulation
    copy = Simulation.restore(simulation.snapshot())
    assert len(copy.world.senses.game.stimuli) > 5
    assert copy.snapshot() == simulation.snapshot()


@pytest.mark.parametrize("name", PRESETS)
def test_the_stand_in_has_the_settings_of_the_addons_files(name):
    text = (ROOT / f"addons/daisy/senses/{name}.tres").read_text()
    lines = re.findall(r"^(\w+) = ([\d.]+|true)$", text, re.MULTILINE)
    assert {key: value == "true" or float(value) for key, value in lines} == PRESETS[name]
