"""The Companion role, in the level of scenes/combat/companion.tscn."""

import pytest

from daisy import Vector3
from daisy.testing import FlatWeapon, FlatWorld
from support.worlds import across, announced, did, each_tick, emitted, until


class Party:
    """A player and an ally, west of a wall that has a doorway at the origin."""

    def __init__(self, weapons=("rifle",), faction="player", **fields):
        self.world = world = FlatWorld((40, 30))
        for z in -7.8, 7.8:
            world.add_wall((0, 1.5, z), (1, 3, 14.4))
        world.add_wall((-11, 1.5, -5), (6, 3, 6))
        self.player = world.add_target((-10, 0, 6))
        self.commander = world.add_commander("companion", fields={"leader": self.player, **fields})
        self.ally = world.add_npc((-12, 0, 9), self.commander, weapons=weapons, faction=faction)
        world.advance(1)

    @property
    def gap(self):
        return across(self.ally.position, self.player.position)

    @property
    def offset(self):
        """Metres that the ally is to one side of the player, and metres that it is behind."""
        way, front = self.ally.position - self.player.position, self.player.facing
        return abs(way.dot(front.turned(90))), -way.dot(front)

    def walk(self, *stops, speed=3.5):
        for x, z in stops:
            self.player.walk_to((x, 0, z), speed)
            self.soon(lambda x=x, z=z: across(self.player.position, (x, 0, z)) < 0.01, 30)

    def aim_at(self, place):
        self.player.facing = place - self.player.position

    def enemy(self, place, points=100):
        npc = self.world.add_npc(place)
        self.world.add_health(npc, max_points=points)
        return npc

    def soon(self, condition, within):
        return self.world.advance_until(condition, within)


@pytest.fixture
def party():
    return Party()


def test_it_follows_behind_and_to_the_side(party):
    party.walk((-4, 6), (-4, -6))
    party.world.advance(2)
    assert did(party.ally, "Follow")
    assert "Stand" in party.ally.explain()
    aside, behind = party.offset
    assert 0.8 <= aside <= 2.5
    assert 1.5 <= behind <= 3.5


def test_it_prefers_the_player_s_route_to_a_shorter_one():
    party = Party(teleport_distance=0)
    party.ally.profile.walk_speed, party.ally.profile.run_speed = 1, 1.2
    party.walk((-15.5, 0), (-15.5, -10), (-6, -10), (-5, -4), speed=5)
    party.ally.profile.run_speed = 6
    assert min(party.ally.position.z for _ in each_tick(party.world, 7)) < -8
    assert 1 <= party.gap <= 4.5


def test_it_clears_the_line_of_fire_and_yields(party):
    party.commander.command("hold")
    party.world.advance(1)
    party.aim_at(party.ally.position)
    party.soon(lambda: party.offset[0] > 1, 1.2)
    party.world.advance(1)
    away = (party.player.position - party.ally.position).normalized()
    party.player.facing, party.player.position = away, party.ally.position + away * 0.9
    party.soon(lambda: party.gap > 1.6, 1.2)


def test_it_takes_commands(party):
    ally, command = party.ally, party.commander.command
    command("hold")
    held = ally.position
    party.walk((-4, 6), (-4, -4))
    assert across(ally.position, held) <= 1
    command("go_to", (-16, 0, 12))
    party.soon(lambda: across(ally.position, (-16, 0, 12)) < 0.6, 5)
    command("use", crate := party.world.add_node((8, 0, 9)))
    until(party.world, ally, "interaction_started", within=12)
    assert [order.target for order in emitted(ally, "interaction_started")] == [crate]
    command("follow")
    party.soon(lambda: party.gap < 4, 12)
    command("attack", victim := party.enemy((10, 0, -10), 20))
    party.soon(lambda: victim.is_dead, 20)
    assert announced(ally, "acknowledged") == ["hold", "go_to", "use", "follow", "attack"]


def test_it_teleports_when_it_is_left_far_behind():
    party = Party(teleport_distance=12)
    party.player.position = (12, 0, -8)
    party.soon(lambda: party.ally.announcements("caught_up"), 1.5)
    assert 2 <= party.gap <= 8


def test_it_takes_the_other_enemy_and_leaves_the_kill():
    party = Party([FlatWeapon("rifle", accuracy=10, damage=20)])
    ally, aimed_at, other = party.ally, party.enemy((-10, 0, 0)), party.enemy((-16, 0, -1), 60)
    ally.perceive_sight(aimed_at)
    ally.perceive_sight(other)
    until(party.world, ally, "attack_started")
    assert emitted(ally, "attack_started")[0].target is other
    party.soon(lambda: max(other.apparent_health, aimed_at.apparent_health) <= 0.25, 25)
    party.world.advance(0.5)
    attacks = len(ally.signals("attack_started"))
    party.world.advance(3)
    assert len(ally.signals("attack_started")) == attacks
    assert not (other.is_dead or aimed_at.is_dead)


def test_it_steps_aside_for_a_shot_past_the_player(party):
    party.commander.command("hold")
    party.world.advance(1)
    post = party.ally.position
    party.player.position, party.player.facing = post + Vector3(0, 0, -2.5), (1, 0, 0)
    party.ally.perceive_sight(foe := party.enemy(post + Vector3(0, 0, -8), 1e6))
    until(party.world, party.ally, "attack_hit", within=8)
    (hit,) = emitted(party.ally, "attack_hit")
    assert hit.victim is foe
    assert abs(hit.origin.x - post.x) > 0.5


def test_with_a_knife_it_closes_in_from_the_side_and_comes_back():
    party = Party(["knife"])
    foe = party.enemy((-10, 0, 0))
    party.aim_at(foe.position)
    party.ally.perceive_sight(foe)
    until(party.world, party.ally, "attack_hit", 2, within=10)
    assert party.offset[0] > 0.8
    party.soon(lambda: foe.apparent_health <= 0.25, 10)
    party.soon(lambda: party.gap < 4, 6)


def test_it_calls_out_each_thing_once_and_not_too_often():
    party = Party(callout_gap=2)
    party.world.add_interest((8, 0, 9), "resource", 8)
    party.world.add_interest((5, 0, 11), "point_of_interest", 8)
    foes = [party.enemy((x, 0, 0), 1e6) for x in (-10, -12)]
    party.world.advance(5)
    for foe in foes:
        foe.free()
    party.walk((-2, 0), (3, 0), (6, 8))
    party.world.advance(5)
    calls = party.ally.announcements("callout")
    assert sorted(each.value["kind"] for each in calls) == [
        "enemy",
        "point_of_interest",
        "resource",
    ]
    assert calls[2].time - calls[1].time >= 2


def test_it_follows_again_once_the_player_has_revived_it(party):
    ally, health = party.ally, party.world.add_health(party.ally, can_be_downed=True)
    health.take_damage(500)
    party.player.position = ally.position + Vector3(1, 0, 0)
    assert party.soon(lambda: not ally.is_unconscious, 3) == pytest.approx(2, abs=0.05)
    party.walk((-4, 6), (-4, -4))
    party.soon(lambda: party.gap < 4, 4)


def test_a_leader_of_another_faction_is_named_and_stops_nothing():
    party = Party([], faction="npc")
    party.walk((-4, 6), (-4, -6))
    assert did(party.ally, "Follow")
    (warning,) = party.world.warnings
    assert f"{party.player} is no ally of {party.ally}. Give the two the same Faction" in warning


def test_it_follows_a_leader_in_disguise_and_never_shoots_at_it():
    world = FlatWorld()
    player = world.add_target((10, 0, 8))
    commander = world.add_commander("companion", fields={"leader": player})
    ally = world.add_npc((10, 0, 12), commander, weapons=["rifle"], faction="player")
    world.advance(2)
    player.faction = "npc"
    world.advance(2)
    player.walk_to((10, 0, -6.4), speed=2.4)
    world.advance(6)
    assert across(ally.position, player.position) <= 7
    assert not ally.signals("attack_started")
