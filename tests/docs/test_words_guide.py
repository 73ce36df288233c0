"""The examples of docs/guides/words.md do what the page says."""

import pytest

from daisy import Outcome
from daisy.testing import FlatWorld
from support.running import ROOT
from tools.manual import pages

SAMPLES = pages.read(ROOT / "docs/guides/words.md").samples


@pytest.fixture
def world():
    world = FlatWorld()
    yield world
    assert not world.warnings


@pytest.fixture
def squad(world, tmp_path):
    def add(clue, edit=("", "")):
        """Adds a Commander with the one example that has `clue` in it."""
        [code] = [each.code for each in SAMPLES if each.language == "yaml" and clue in each.code]
        (tmp_path / "example.yaml").write_text(code.replace(*edit))
        return world.add_commander(tmp_path / "example.yaml")

    return add


@pytest.mark.parametrize(("word", "comes_home"), [("steps", True), ("sequence", False)])
def test_the_dog_carries_the_stick_home_only_in_steps(world, squad, word, comes_home):
    dog = world.add_npc((0, 0, 0), squad("heard: stick", ("steps", word)))
    world.emit_sound((12, 0, 0), radius=20, kind="stick")
    world.advance_until(lambda: dog.position.x > 10)
    world.advance(6)
    [way_home] = [order for order in dog.orders if order.place == (0, 0, 0)]
    assert (way_home.outcome == Outcome.COMPLETED) == comes_home


def test_the_soldier_runs_only_when_hurt(world, squad):
    soldier = world.add_npc((0, 0, 0), squad("own_health"))
    world.add_target((0, 0, -6))
    world.advance_until(lambda: soldier.activity == "chase")
    soldier.apparent_health = 0.2
    world.advance_until(lambda: soldier.activity == "flee", within=2)


def test_the_thief_goes_to_the_coin_once(world, squad):
    thief = world.add_npc((0, 0, 0), squad("loot"))
    world.emit_sound((5, 0, 0), kind="coin", radius=10)
    world.advance(8)
    assert [order.kind for order in thief.orders] == ["wait", "move_to"]
    assert (thief.activity, "loot" in thief.blackboard) == ("idle", False)


def test_the_watchman_dozes_checks_a_noise_and_chases(world, squad):
    watchman = world.add_npc((0, 0, 0), squad("Doze"))
    world.advance(21)
    world.emit_sound((3, 0, 0), radius=10)
    world.advance_until(lambda: len(watchman.states) == 4)
    world.add_target(watchman.position + watchman.facing * 4)
    world.advance_until(lambda: len(watchman.states) == 5)
    assert watchman.states == ["Watch", "Doze", "Check", "Watch", "Chase"]


def test_the_bystander_cheers_on_the_event(world, squad):
    commander = squad("Hooray")
    bystander = world.add_npc((0, 0, 0), commander)
    world.advance(1)
    commander.send_event("goal")
    world.advance(1)
    assert ([each.value for each in bystander.signals("said")], bystander.activity) == (
        ["Hooray!"],
        "wait",
    )


@pytest.mark.parametrize(("metres", "flees"), [(11, False), (9, True)])
def test_the_deer_flees_from_ten_metres(world, squad, metres, flees):
    deer = world.add_npc((0, 0, 0), squad("Graze"), profile={"walk_speed": 0.1})
    world.advance(0.5)
    deer.perceive_sight(world.add_target((0, 0, -metres)))
    world.advance(1)
    assert ("Flee" in deer.states) == flees


@pytest.mark.parametrize(("is_safe", "plan"), [(True, ["Fish", "Fry"]), (False, ["Fish", "Buy"])])
def test_the_cook_takes_the_cheapest_plan_that_is_open(world, squad, is_safe, plan):
    cook = world.add_npc((0, 0, 0), squad("Dinner"))
    world.advance(0.5)
    if not is_safe:
        cook.perceive_sight(world.add_target((0, 0, -20)))
    world.advance_until(lambda: cook.blackboard.get("has_meal"))
    activities = [each.value.split("/") for each in cook.signals("activity_changed")]
    assert list(dict.fromkeys(each[1] for each in activities if len(each) > 1)) == plan


def test_the_route_changes_at_night(world, squad):
    commander = squad("night_route")
    commander.set_field("night_route", world.add_route([(-5, 0, 0), (-5, 0, 5)]))
    guard = world.add_npc((0, 0, 0), commander)
    world.advance_until(lambda: guard.position.x > 3)
    commander.blackboard["is_night"] = True
    world.advance_until(lambda: guard.position.x < -4, within=5)


def test_the_child_hides_behind_the_wall(world, squad):
    world.add_wall((4, 1.5, 0), (4, 3, 0.5))
    child = world.add_npc((0, 0, 0), squad("hideout"))
    world.add_target((0, 0, -8))
    world.advance_until(lambda: child.activity == "wait")
    assert child.position.x > 2 and child.position.z > 0


def test_two_attack_and_the_third_takes_cover(world, squad):
    commander = squad("with_token")
    world.add_wall((0, 0.6, 4), (6, 1.2, 0.5))
    npcs = [world.add_npc((x, 0, 0), commander, weapons=["rifle"]) for x in (-2, 0, 2)]
    world.add_target((0, 0, -10))
    world.advance(4)
    assert sorted(npc.orders[-1].kind == "attack" for npc in npcs) == [False, True, True]
    assert sum("cover" in npc.blackboard for npc in npcs) == 1


def test_the_curator_warns_the_player_alone_and_walks_on(world, squad):
    curator = world.add_npc((0, 0, 0), squad("Please step back"))
    world.add_target((1, 0, -2), faction="cat")
    world.advance(2)
    assert not curator.signals("said") and "does not see player within 3 m" in curator.explain()
    world.add_target((0, 0, -2))
    world.advance(4)
    assert len(curator.signals("said")) == 1 and curator.activity == "patrol"


def test_the_curator_keeps_the_light_on_until_it_is_calm(world, squad):
    commander, switched = squad("heard: crash"), []
    nodes = {"button": (4, 0, 0), "light": (4, 2, 0), "shelter": (4, 0, 8)}
    for name, place in nodes.items():
        commander.set_field(name, node := world.add_node(place))
        for method in ("show", "hide"):
            node.methods[method] = lambda: switched.append(world.time)
    curator = world.add_npc((0, 0, 0), commander)
    for _ in range(2):
        world.emit_sound((-5, 0, 0), radius=40, kind="crash")
        world.advance(10)
    assert len(switched) == 1 and curator.position.z > 7
    world.advance(12)
    assert switched[1:] == pytest.approx([25], abs=1) and curator.activity == "patrol"
