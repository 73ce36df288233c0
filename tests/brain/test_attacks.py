"""The attack's state machine, on the stand-in engine."""

import math
from itertools import pairwise

import pytest

import daisy
from daisy import Outcome, attack, force_success, orders, repeat
from daisy.brain.attacks import FAMILIAR, RECOVERY, RETRY
from daisy.testing import FlatWeapon, FlatWorld
from support.worlds import each_tick, emitted, finish, times, until

AHEAD, BEHIND, AT_HAND = (0, 0, -10), (0, 0, 10), (0, 0, -1.5)
DONE = Outcome.COMPLETED, ""
REACTION = 0.4
TICKS = 0.04  # seconds that an order and its reply take


@pytest.fixture
def world():
    return FlatWorld()


def rifle(**settings):
    """A rifle that never misses."""
    return FlatWeapon("rifle", **{"accuracy": 10, **settings})


def outcome(world, npc, target, weapon=""):
    return finish(world, npc.receive_order(orders.attack(target, weapon)))


def stuck(reason):
    return Outcome.STUCK, reason


def weapons_used(npc):
    return [each.weapon.name for each in emitted(npc, "attack_started")]


def delay_before_wind_up(world, npc, target):
    began = world.time
    assert outcome(world, npc, target) == DONE
    return times(npc, "attack_started")[-1] - began


def test_it_reacts_winds_up_strikes_recovers_and_cools_down(world):
    npc, player = world.add_npc(weapons=[rifle()]), world.add_target(AHEAD)
    health = world.add_health(player)
    assert delay_before_wind_up(world, npc, player) == pytest.approx(REACTION, abs=TICKS)
    assert world.time - times(npc, "attack_struck")[-1] == pytest.approx(RECOVERY, abs=TICKS)
    assert outcome(world, npc, player) == DONE
    started, struck = times(npc, "attack_started"), times(npc, "attack_struck")
    assert struck[0] - started[0] == pytest.approx(0.5, abs=0.02)
    assert struck[1] - struck[0] == pytest.approx(0.12, abs=0.02)
    assert started[1] - struck[2] == pytest.approx(0.8, abs=0.02)
    assert [each.shot for each in emitted(npc, "attack_struck")] == [0, 1, 2, 0, 1, 2]
    assert (health.points, player.apparent_health) == pytest.approx((52, 0.52))


def test_only_a_new_or_long_forgotten_target_takes_the_reaction_time(world):
    npc = world.add_npc(weapons=[rifle(cooldown=0)])
    first, second = world.add_target(AHEAD), world.add_target((1, 0, -10))
    delays = []
    for pause, target in [(0, first), (FAMILIAR - 0.5, first), (0, second), (FAMILIAR, second)]:
        world.advance(pause)
        delays.append(delay_before_wind_up(world, npc, target))
    assert delays == pytest.approx([REACTION, 0, REACTION, REACTION], abs=TICKS)


def test_a_target_stays_familiar_through_a_long_cooldown(world):
    npc, player = world.add_npc(weapons=[rifle(cooldown=4)]), world.add_target(AHEAD)
    outcome(world, npc, player)
    world.advance(4.5)
    assert delay_before_wind_up(world, npc, player) < TICKS


@pytest.mark.parametrize(("faction", "seconds"), [("npc", 0.5), ("player", REACTION / 2)])
def test_the_reaction_time_is_the_difficulty_s_times_the_weapon_s(world, faction, seconds):
    world.difficulty.reaction_time = 1
    npc = world.add_npc(weapons=[rifle(reaction_time=0.5)], faction=faction)
    delay = delay_before_wind_up(world, npc, world.add_target(AHEAD))
    assert delay == pytest.approx(seconds, abs=TICKS)


def test_it_turns_before_it_winds_up_and_a_repeated_order_does_not_stall_it(world):
    npc = world.add_npc(weapons=[rifle(reaction_time=0)], profile={"turn_speed": 90})
    player = world.add_target(BEHIND)
    for _ in each_tick(world, 2.5):
        npc.receive_order(orders.attack(player))
        if npc.signals("attack_started"):
            assert npc.facing.z > math.cos(math.radians(15))
    assert times(npc, "attack_started") == pytest.approx([165 / 90], abs=2 * TICKS)
    assert npc.signals("attack_struck")
    assert not npc.signals("attack_cancelled")


def test_an_order_against_another_target_cancels_the_wind_up(world):
    npc, other = world.add_npc(weapons=[rifle()]), world.add_target((2, 0, -10))
    npc.receive_order(orders.attack(world.add_target(AHEAD)))
    until(world, npc, "attack_started")
    assert delay_before_wind_up(world, npc, other) == pytest.approx(REACTION, abs=TICKS)
    assert len(npc.signals("attack_cancelled")) == 1
    assert {each.target for each in emitted(npc, "attack_struck")} == {other}


def test_an_order_for_another_weapon_chooses_again(world):
    npc, player = world.add_npc(weapons=[rifle(), "knife"]), world.add_target(AT_HAND)
    npc.receive_order(orders.attack(player))
    world.advance(0.1)
    assert outcome(world, npc, player, "melee") == DONE
    assert weapons_used(npc) == ["knife"]


def test_it_takes_the_weapon_that_is_ready_soonest_and_a_grenade_last(world):
    npc = world.add_npc(weapons=["grenade", rifle(cooldown=2), rifle(name="pistol", cooldown=5)])
    for _ in range(3):
        assert outcome(world, npc, AHEAD) == DONE
    assert weapons_used(npc) == ["rifle", "pistol", "rifle"]


def test_ammunition_runs_out_and_is_refilled(world):
    npc = world.add_npc(weapons=[rifle(magazine=4, spare_ammo=2)])
    assert outcome(world, npc, AHEAD) == DONE
    assert (npc.get_ammo(), npc.get_spare_ammo()) == (1, 2)
    assert outcome(world, npc, AHEAD) == outcome(world, npc, AHEAD) == DONE
    assert len(npc.signals("attack_struck")) == 6
    (reloaded,) = times(npc, "reload_started")
    assert times(npc, "attack_started")[2] - reloaded == pytest.approx(2, abs=0.02)
    assert outcome(world, npc, AHEAD) == stuck("no_ammo")
    npc.add_ammo(3, "ranged")
    assert outcome(world, npc, AHEAD) == DONE
    assert len(npc.signals("attack_struck")) == 9


def test_an_empty_magazine_is_reloaded_even_if_the_order_is_gone(world):
    npc = world.add_npc(weapons=[rifle(magazine=1)])
    npc.receive_order(orders.attack(AHEAD))
    until(world, npc, "attack_struck")
    npc.cancel_order()
    assert until(world, npc, "reload_started") < TICKS
    assert npc.get_ammo() == 1


@pytest.mark.parametrize(
    ("weapons", "asked", "place", "reason"),
    [
        ([], "", AHEAD, "no_weapon"),
        (["knife", "grenade"], "rifle", AHEAD, "no_weapon"),
        (["knife", "grenade"], "", (0, 0, -30), "out_of_range"),
        (["grenade"], "", AT_HAND, "out_of_range"),
    ],
)
def test_it_fails_at_once_if_no_weapon_will_do(world, weapons, asked, place, reason):
    npc = world.add_npc(weapons=weapons)
    assert outcome(world, npc, world.add_target(place), asked) == stuck(reason)
    assert world.time < TICKS


MISHAPS = {
    "disarmed": ("no_weapon", lambda world, npc, player: setattr(npc, "weapons", [])),
    "freed": ("target_lost", lambda world, npc, player: player.free()),
    "killed": ("target_lost", lambda world, npc, player: setattr(player, "is_dead", True)),
    "gone": ("out_of_range", lambda world, npc, player: setattr(player, "position", (0, 0, -40))),
    "walled": ("no_line_of_fire", lambda world, *_: world.add_wall((0, 1, -5), (4, 4, 1))),
    "screened": ("no_line_of_fire", lambda world, *_: world.add_npc((0, 0, -5))),
}


@pytest.mark.parametrize(("reason", "mishap"), MISHAPS.values(), ids=MISHAPS)
def test_what_goes_wrong_while_it_reacts_ends_the_order(world, reason, mishap):
    npc, player = world.add_npc(weapons=[rifle()]), world.add_target(AHEAD)
    order = npc.receive_order(orders.attack(player))
    world.advance(0.15)
    mishap(world, npc, player)
    assert finish(world, order, within=0.3) == stuck(reason)
    assert not npc.signals("attack_started")


@pytest.mark.parametrize("name", ["disarmed", "freed", "killed", "screened"])
def test_what_goes_wrong_in_the_wind_up_cancels_it(world, name):
    reason, mishap = MISHAPS[name]
    npc, player = world.add_npc(weapons=[rifle()]), world.add_target(AHEAD)
    order = npc.receive_order(orders.attack(player))
    until(world, npc, "attack_started")
    mishap(world, npc, player)
    assert finish(world, order, within=0.6) == stuck(reason)
    assert (len(npc.signals("attack_cancelled")), npc.signals("attack_struck")) == (1, [])


@pytest.mark.parametrize("name", ["killed", "walled", "screened"])
def test_a_hopeless_attack_fails_without_waiting_for_the_reaction(world, name):
    reason, mishap = MISHAPS[name]
    npc, player = world.add_npc(weapons=[rifle()]), world.add_target(AHEAD)
    mishap(world, npc, player)
    assert outcome(world, npc, player) == stuck(reason)
    assert world.time < 2 * TICKS


def test_losing_its_last_rounds_while_it_waits_ends_the_order(world):
    gun = rifle(magazine=0, spare_ammo=0)
    npc = world.add_npc(weapons=[gun])
    order = npc.receive_order(orders.attack(AHEAD))
    world.advance(0.15)
    gun.magazine = 6
    assert finish(world, order) == stuck("no_ammo")


@pytest.mark.parametrize(("weapon", "result"), [("knife", stuck("interrupted")), ("rifle", DONE)])
def test_damage_interrupts_only_an_interruptible_wind_up(world, weapon, result):
    npc = world.add_npc(weapons=[weapon])
    order = npc.receive_order(orders.attack(world.add_target(AT_HAND)))
    until(world, npc, "attack_started")
    npc.perceive_damage(1)
    assert finish(world, order) == result
    assert bool(npc.signals("attack_struck")) == (result == DONE)


def test_an_npc_that_cannot_turn_is_blocked(world):
    npc = world.add_npc(weapons=[rifle()], profile={"turn_speed": 360, "stuck_time": 0.25})
    order = npc.receive_order(orders.attack(BEHIND))
    for _ in each_tick(world, 1.7):
        npc.facing = AHEAD
    assert (order.outcome, order.reason) == stuck("blocked")
    assert times(npc, "order_stuck") == pytest.approx([REACTION + 0.5 + 2 * 0.25], abs=0.15)
    assert not npc.signals("attack_started")


def test_a_kill_in_mid_burst_completes_the_order_at_once(world):
    npc, player = world.add_npc(weapons=[rifle()]), world.add_target(AHEAD)
    world.add_health(player, max_points=8)
    assert outcome(world, npc, player) == DONE
    (struck,) = times(npc, "attack_struck")
    assert world.time - struck < RECOVERY / 2


def test_it_fires_on_the_move_and_can_leave_its_victim_alive(world):
    npc = world.add_npc((-10, 0, 15), weapons=[rifle()])
    victim = world.add_npc((0, 0, 5), faction="other")
    health = world.add_health(victim, max_points=20)
    order = npc.receive_order(orders.move_to((10, 0, 15), fire_at=victim, lethal=False))
    assert finish(world, order) == DONE
    started, struck = times(npc, "attack_started"), times(npc, "attack_struck")
    assert len(started) > 2
    assert started[1] - struck[2] == pytest.approx(0.8, abs=0.02)
    assert (victim.is_dead, health.points) == (False, pytest.approx(0.2))
    assert outcome(world, npc, victim) == DONE
    assert victim.is_dead
    victim.revive()
    assert (health.points, victim.apparent_health) == (20, 1)


def test_on_the_move_it_holds_its_fire_until_the_wall_is_passed(world):
    world.add_wall((-4, 1.5, -5), (8, 3, 0.2))
    npc, player = world.add_npc((-6, 0, 0), weapons=[rifle()]), world.add_target(AHEAD)
    order = npc.receive_order(orders.move_to((8, 0, 0), fire_at=player))
    world.advance(1)
    assert "holds its fire (no_line_of_fire)" in npc.explain()
    assert finish(world, order) == DONE
    assert 0 < emitted(npc, "attack_started")[0].origin.x < 3
    assert not npc.signals("order_stuck")


@pytest.mark.parametrize("pause", [0.5, 0.6, 0.7])
def test_on_the_move_it_tries_again_four_times_a_second(world, pause):
    npc, player = world.add_npc(weapons=[rifle(reaction_time=0)]), world.add_target((0, 0, -40))
    order = npc.receive_order(orders.wait(math.inf, fire_at=player))
    world.advance(pause)
    assert "holds its fire (out_of_range)" in npc.explain()
    player.position = AHEAD
    assert until(world, npc, "attack_started") <= RETRY + 0.1
    assert order.outcome == Outcome.PENDING


def test_a_weapon_without_a_cooldown_still_recovers_between_bursts(world):
    npc = world.add_npc(weapons=[rifle(cooldown=0, burst=1)])
    npc.receive_order(orders.wait(math.inf, fire_at=AHEAD))
    until(world, npc, "attack_started", 4)
    gaps = [b - a for a, b in pairwise(times(npc, "attack_started"))]
    assert gaps == pytest.approx([0.5 + RECOVERY] * 3, abs=0.02)


def test_its_own_script_chooses_the_weapon(world):
    class Duellist(daisy.NPCEntity):
        def on_order(self, order):
            order.weapon = "melee"

    npc = world.add_npc(weapons=["rifle", "knife"], script=Duellist)
    assert outcome(world, npc, AHEAD) == stuck("out_of_range")
    assert outcome(world, npc, world.add_target(AT_HAND), "rifle") == DONE
    assert weapons_used(npc) == ["knife"]


def test_a_behaviour_fires_at_what_it_knows_and_not_at_what_is(world):
    commander = world.add_commander(repeat(force_success(attack())))
    npc, player = world.add_npc((0, 0, 0), commander, weapons=[rifle()]), world.add_target(BEHIND)
    world.advance(2)
    assert not npc.signals("attack_started")
    player.position = AHEAD
    until(world, npc, "attack_hit", 3)
    player.visibility = 0
    world.advance(1)
    player.position, hits = (4, 0, -10), len(npc.signals("attack_hit"))
    until(world, npc, "attack_struck", 9)
    assert emitted(npc, "attack_struck")[-1].direction.x == pytest.approx(0, abs=0.01)
    assert len(npc.signals("attack_hit")) == hits


def test_it_explains_why_it_has_not_fired(world):
    npc = world.add_npc(weapons=[rifle(reaction_time=5, cooldown=9)])
    order = npc.receive_order(orders.attack(AHEAD))
    world.advance(0.3)
    assert "more to react to its target" in npc.explain()
    finish(world, order)
    npc.receive_order(orders.attack(AHEAD))
    world.advance(0.3)
    assert "more for its weapon" in npc.explain()
    npc.receive_order(orders.wait(math.inf, fire_at=(0, 0, -90), weapon="bow"))
    world.advance(0.3)
    assert "holds its fire (no_weapon)" in npc.explain()
    assert outcome(world, npc, (0, 0, -90)) == stuck("out_of_range")
    assert "too near for the weapon, at 90.0 m" in npc.explain()
