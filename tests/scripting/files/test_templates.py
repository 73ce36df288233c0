"""The behaviour files that the editor's New button offers."""

import copy

import pytest

from daisy import Relation, Vector3
from daisy.cli.main import main
from daisy.protocol import wire
from daisy.simulation import Simulation
from daisy.testing import FlatWorld
from support.running import ROOT
from support.worlds import across, did, doing, emitted, reach_state

FOLDER = ROOT / "addons/daisy/templates"
NAMES = ["boss", "creature", "empty", "guard", "shopkeeper"]


@pytest.fixture
def world():
    return FlatWorld()


def npc_of(world, name, **options):
    npc = world.add_npc(commander=world.add_commander(FOLDER / f"{name}.yaml"), **options)
    world.advance(0.5)
    return npc


def test_each_template_is_described_has_no_finding_and_is_installed(tmp_path, capsys):
    (tmp_path / "project.godot").write_text("")
    assert main(["init", str(tmp_path)]) == 0
    files = sorted((tmp_path / "addons/daisy/templates").iterdir())
    assert [file.stem for file in files] == NAMES
    for file in files:
        description = file.read_text().split("\n\n")[0].split("\n")
        assert len(description) <= 2 and all(line.startswith("# ") for line in description)
    assert main(["check", *map(str, files)]) == 0
    assert "5 files checked, no problems." in capsys.readouterr().out


def test_the_empty_tree_idles(world):
    npc = npc_of(world, "empty")
    assert (npc.activity, npc.orders) == ("idle", [])


@pytest.mark.parametrize("relation", [Relation.NEUTRAL, Relation.HOSTILE])
def test_the_shopkeeper_greets_once_runs_from_a_shot_and_comes_back(world, relation):
    world.set_relation("npc", "player", relation)
    npc, player = npc_of(world, "shopkeeper"), world.add_target((6, 0, -12))
    world.advance(3)
    assert not npc.signals("said")
    player.walk_to((2, 0, -3))
    world.advance(15)
    assert len(npc.signals("said")) == 1
    assert npc.facing.dot(player.position.normalized()) > 0.98
    world.emit_sound(player.position, 80, "gunshot", player)
    world.advance(4)
    assert across(npc.position, player.position) > 13
    player.walk_to((20, 0, -30))
    world.advance_until(lambda: across(npc.position, (0, 0, 0)) < 0.6, within=20)
    world.advance(2)
    assert npc.facing.z < -0.98 and len(npc.signals("said")) == 1


def test_the_guard_investigates_chases_searches_and_returns(world):
    npc = npc_of(world, "guard")
    world.emit_sound((0, 0, -5), 12)
    reach_state(world, npc, "Investigate")
    reach_state(world, npc, "Patrol")
    player = world.add_target((0, 0, -8))
    world.advance_until(lambda: across(npc.position, player.position) < 2)
    world.advance(7)
    assert len(npc.signals("said")) == 1
    player.position = (90, 0, 90)
    reach_state(world, npc, "Patrol", within=15)
    world.advance_until(lambda: across(npc.position, (0, 0, 0)) < 0.6)
    assert npc.states[:3] == ["Patrol", "Investigate", "Patrol"]
    assert npc.states[-3:] == ["Chase", "Search", "Patrol"]


def test_the_creature_grazes_watches_what_is_far_and_flees_from_what_is_near(world):
    npc = npc_of(world, "creature")
    world.advance(8)
    assert npc.states == ["Graze"] and across(npc.position, (0, 0, 0)) > 1
    npc.perceive_hearing(npc.position + Vector3(25), "twig")
    reach_state(world, npc, "Watch", within=1)
    reach_state(world, npc, "Graze", within=6)
    danger = npc.position + Vector3(3)
    npc.perceive_hearing(danger, "growl")
    reach_state(world, npc, "Flee", within=1)
    reach_state(world, npc, "Graze", within=15)
    assert across(npc.position, danger) > 10


def test_the_boss_fights_harder_as_it_is_hurt_and_at_last_backs_off(world):
    npc, player = npc_of(world, "boss", weapons=["knife"]), world.add_target((0, 0, -6))
    strikes = []
    for health in (1, 0.5):
        npc.apparent_health = health
        world.advance(12)
        strikes.append(len(npc.signals("attack_struck")) - sum(strikes))
    assert 2 < strikes[0] < strikes[1] and not did(npc, "flee")
    npc.apparent_health = 0.2
    doing(world, npc, "flee")
    world.advance_until(lambda: across(npc.position, player.position) > 7)
    world.advance_until(lambda: len(npc.signals("attack_struck")) > sum(strikes) + 1, within=15)
    assert npc.states == ["Confident", "Enraged", "Desperate"]
    assert emitted(npc, "said")[1:] == ["Enough!", "Stay back!"]


def test_a_snapshot_at_any_moment_replays_identically(world, monkeypatch):
    simulation, ticks = world._engine.simulation, []

    def step(frame):
        before = simulation.snapshot(), copy.deepcopy(frame)
        reply = Simulation.step(simulation, frame)
        ticks.append((*before, wire.encode_reply(reply)))
        return reply

    monkeypatch.setattr(simulation, "step", step)
    for name in ("shopkeeper", "guard", "creature"):
        npc_of(world, name)
    player = world.add_target((0, 0, -4))
    world.advance(2)
    world.emit_sound(player.position, 80, "gunshot")
    player.position = (90, 0, 90)
    world.advance(6)
    for start in range(0, len(ticks), 9):
        restored = Simulation.restore(ticks[start][0])
        for _, frame, reply in ticks[start : start + 12]:
            assert wire.encode_reply(restored.step(copy.deepcopy(frame))) == reply
