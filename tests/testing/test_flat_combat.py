"""The stand-in's weapons, hits and hit points."""

import json
import math
import re

import pytest

from daisy import Outcome, orders
from daisy.testing import FlatWeapon, FlatWorld
from daisy.testing.flat.weapons import PRESETS
from support.running import ROOT
from support.worlds import emitted, finish, times, until

AHEAD = (0, 0, -10)


@pytest.fixture
def world():
    return FlatWorld()


def test_the_presets_are_the_addon_s():
    found = {}
    for path in (ROOT / "addons/daisy/weapons").glob("*.tres"):
        lines = re.findall(r"^(?!resource_name|script)(\w+) = &?(.*)", path.read_text(), re.M)
        found[path.stem] = {name: json.loads(value) for name, value in lines}
    assert found == {name: {"name": name, **each} for name, each in PRESETS.items()}


def shots_that_hit(seed, speed=0):
    world = FlatWorld(seed=seed)
    hose = FlatWeapon(burst=100, burst_interval=0.01)
    npc, player = world.add_npc(weapons=[hose]), world.add_target(AHEAD)
    if speed:
        player.walk_to((0, 0, -20), speed)
    finish(world, npc.receive_order(orders.attack(player)))
    return [hit.shot for hit in emitted(npc, "attack_hit")]


def test_hits_follow_the_accuracy_and_the_seed():
    hits = shots_that_hit(1)
    assert hits == shots_that_hit(1) != shots_that_hit(2)
    assert len(hits) == pytest.approx(50, abs=12)
    assert len(shots_that_hit(1, speed=1)) == pytest.approx(25, abs=12)


def test_a_blow_can_be_dodged_and_a_shot_ducked(world):
    npc = world.add_npc(weapons=["knife", FlatWeapon("rifle", accuracy=10)])
    player = world.add_target((0, 0, -1.5))
    order = npc.receive_order(orders.attack(player, "melee"))
    until(world, npc, "attack_started")
    player.position = AHEAD
    finish(world, order)
    world.add_wall((0, 0.6, -9), (3, 1.2, 0.5))
    order = npc.receive_order(orders.attack(player))
    until(world, npc, "attack_started", 2)
    player.crouching = True
    finish(world, order)
    assert (len(npc.signals("attack_struck")), npc.signals("attack_hit")) == (4, [])


def test_a_grenade_clears_a_wall_and_spares_friends_and_the_sheltered(world):
    world.add_wall((0, 1.5, -5), (6, 3, 0.5))
    world.add_wall((1.2, 1, -10), (0.2, 2, 3))
    npc, friend = world.add_npc(weapons=["grenade"]), world.add_npc((0, 0, -11))
    near, far, _ = (world.add_target((x, 0, -10)) for x in (0, -2.4, 2))
    assert finish(world, npc.receive_order(orders.attack(near)))[1] == "no_line_of_fire"
    friend.position = (0, 0, -20)
    assert finish(world, npc.receive_order(orders.attack(near)))[0] == Outcome.COMPLETED
    friend.position = (0, 0, -11)
    until(world, npc, "attack_exploded")
    (throw,) = npc.signals("attack_struck")
    exploded = throw.time + throw.value.flight_time + 1.5
    assert times(npc, "attack_exploded") == pytest.approx([exploded], abs=0.02)
    amounts = {hit.victim: round(hit.amount) for hit in emitted(npc, "attack_hit")}
    assert amounts == {near: 60, far: 30}


def test_a_plain_node_is_told_of_hits_and_the_shots_are_heard(world):
    npc, crate = world.add_npc(weapons=[FlatWeapon("rifle", sway=0)]), world.add_node(AHEAD)
    listener, hits = world.add_npc((40, 0, 0), faction="other"), []
    crate.methods["daisy_hit"] = hits.append
    finish(world, npc.receive_order(orders.attack(crate)))
    assert [(hit.attacker, hit.amount) for hit in hits] == [(npc, 8)] * 3
    assert [entry.kind for entry in emitted(listener)] == ["gunshot"]
    npc.weapons[0].resolves_hits = False
    finish(world, npc.receive_order(orders.attack(crate)))
    assert (len(hits), len(npc.signals("attack_struck"))) == (3, 6)


def test_the_downed_wait_for_an_ally(world):
    npc, player = world.add_npc(faction="player"), world.add_target((1, 0, 0), faction="other")
    health = world.add_health(npc, invulnerable=True, can_be_downed=True, revive_time=0.5)
    health.take_damage(500)
    assert health.points == 100
    health.invulnerable = False
    health.take_damage(500)
    world.advance(1)
    assert (health.is_downed, npc.is_unconscious, emitted(health, "damaged")) == (
        True,
        True,
        [(100, None)],
    )
    player.faction = "player"
    assert until(world, health, "revived") == pytest.approx(0.5, abs=0.02)
    assert (health.points, health.is_downed, npc.is_unconscious) == (50, False, False)


def test_the_perception_range_changes_in_play_and_spares_the_player_s_side(world):
    npc, friend = world.add_npc(), world.add_npc(faction="player")
    stranger = world.add_target((0, 0, -1.15 * npc.profile.sight_range), faction="other")
    world.advance(0.5)
    assert npc.get_view(stranger) == 0
    world.difficulty.perception_range = 1.3
    world.advance(0.5)
    assert (npc.get_view(stranger), friend.get_view(stranger)) == (1, 0)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda w: w.add_npc(weapons=["riffle"]), "no weapon 'riffle'.*rifle"),
        (lambda w: w.add_npc(weapons="rifle"), "Weapons are a list"),
        (lambda w: FlatWeapon(damge=3), "no setting 'damge'.*damage"),
        (lambda w: FlatWeapon(wind_up=0), "wind_up of a weapon must be a number from 0.05 up"),
        (lambda w: FlatWeapon(type="laser"), "one of melee, ranged, thrown"),
        (lambda w: FlatWorld(difficulty={"aggression": 2}), "from 0 to 1, not 2"),
        (lambda w: w.add_npc(weapons=["knife"]).add_ammo(3, "bow"), r"'bow'. It has \[knife\]"),
        (lambda w: w.add_health(w.add_node(AHEAD)), "must be an NPC or a target"),
        (lambda w: w.add_health(w.add_npc(), max_points=0), "max_points of NPC1 must be"),
        (lambda w: w.add_health(w.add_npc(), max_point=9), "no setting 'max_point'"),
        (lambda w: w.add_health(w.add_npc()).take_damage(math.nan), "must be a number from 0 up"),
        (lambda w: w.add_commander("companion").command("dance"), "dance is no command"),
        (lambda w: w.add_commander("companion").command("attack"), "needs a character"),
    ],
)
def test_a_mistake_is_named(world, mistake, message):
    with pytest.raises((ValueError, TypeError, AttributeError), match=message):
        mistake(world)
