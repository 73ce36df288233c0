"""The sides, items and distances are those of scenes/kits/skirmish.tscn."""

import pytest

from daisy.testing import FlatBuildItem, FlatWorld
from support.worlds import across, announced, emitted

EYES = {"sight_angle": 360, "focus_angle": 360, "fill_time_far": 1, "run_speed": 4.5}
WORKER = {"profile": EYES | {"height": 1, "sight_range": 15}}
TOWER = {"profile": EYES | {"height": 4, "radius": 0.8}}
ITEMS = [
    FlatBuildItem("worker", "economy", income=0.8, strength=0, npc=WORKER),
    FlatBuildItem("soldier", "army", npc={"profile": EYES}),
    FlatBuildItem("tower", "defence", cost=100, build_time=8, strength=4, npc=TOWER),
]
WEST, EAST, MINE = (-34, 0, 0), (34, 0, 0), (-39.1, 0, -7)


class Side:
    def __init__(self, world, faction, base, enemy_base, **fields):
        fields["enemy_base"] = world.add_node(enemy_base)
        self.commander = world.add_commander("strategist", fields=fields)
        self.economy = world.add_economy(base, self.commander, ITEMS, faction=faction)

    def choices(self, by):
        return [each for each in announced(self.commander, "decided") if each["by"] == by]

    def built(self):
        return [npc for _, npc in emitted(self.economy, "built")]

    def paid(self):
        return [(item.name, place) for item, place in emitted(self.economy, "work_started")]


def skirmish(opponent="", **fields):
    world = FlatWorld((96, 50))
    world.add_influence("resources", MINE, 1, 9)
    if opponent:
        world.add_influence("resources", (39.1, 0, -7), 1, 9)
        Side(world, "east", EAST, WEST, style=opponent)
    return world, Side(world, "west", WEST, EAST, **fields)


@pytest.mark.parametrize(
    ("opponent", "counter"), [("rush", "turtle"), ("turtle", "boom"), ("boom", "rush")]
)
def test_it_scouts_and_counters(opponent, counter):
    world, west = skirmish(opponent)
    world.advance_until(lambda: len(west.choices("style")) > 1, 45)
    assert [each["choice"] for each in west.choices("style")] == ["balanced", counter]
    assert f"looks like a {opponent}" in west.choices("style")[-1]["reason"]
    assert "Scout" in west.built()[0].states


def test_it_learns_nothing_that_it_does_not_see():
    world, west = skirmish("turtle")
    world.add_wall((20, 5, 0), (1, 10, 60))
    world.advance(40)
    assert len(west.choices("style")) == 1 and west.built()[0].position.x > 10


def test_a_script_is_followed_and_things_are_placed_by_the_maps():
    world, west = skirmish(style="boom", boom_order="2 worker, tower, soldier")
    world.add_influence("threat", danger := (-34, 0, 16), 1, 14)
    west.economy.funds = 300
    world.advance_until(lambda: west.economy.get_count("tower"), 20)
    names, places = zip(*west.paid()[:4], strict=True)
    assert names == ("worker", "worker", "tower", "soldier")
    assert across(places[0], MINE) <= 5 and across(places[1], MINE) <= 5
    assert across(places[2], danger) <= 9
    assert west.economy.get_income() == pytest.approx(5.6)


def test_a_searched_order_goes_straight_for_the_army():
    world, west = skirmish(style="boom", attack_strength=2, planning="searched")
    world.advance_until(lambda: len(west.paid()) == 2, 5)
    assert [name for name, _ in west.paid()] == ["soldier", "soldier"]
    assert "it has its army in" in west.choices("build")[0]["reason"]


def test_an_army_gathers_goes_round_a_threat_and_says_why():
    world, west = skirmish(style="rush", rush_strength=3)
    world.add_influence("threat", (0, 0, 2), 1, 12)
    world.advance_until(lambda: west.economy.get_count("soldier") == 3, 25)
    first = west.built()[0]
    assert first.position.x < -20
    world.advance_until(lambda: first.position.x > -2, 20)
    assert -20 <= first.position.z <= -6
    assert [each["choice"] for each in west.choices("plan")] == ["gather", "attack"]
    assert any("3 of the 3" in each.reason for each in first.decisions)
    for npc in west.built():
        npc.die()
    world.advance_until(lambda: "of the 4.5 that" in west.choices("plan")[-1]["reason"], 3)


def test_it_defends_because_of_raiders_and_says_so():
    world, west = skirmish(style="turtle")
    world.advance_until(west.built, 20)
    world.add_target((-30, 0, 0), faction="east")
    world.advance_until(lambda: west.choices("plan")[-1]["choice"] == "defend", 10)
    assert west.choices("plan")[-1]["reason"] == "enemies are near its base"


def test_a_misspelt_order_is_named_and_a_test_can_build():
    world, west = skirmish(style="boom", boom_order="wroker")
    with pytest.raises(ValueError, match="no item 'ship'"):
        west.economy.build("ship", (0, 0, 0))
    assert west.economy.build("tower", (0, 0, 0)) and not west.economy.build("tower", (0, 0, 0))
    world.advance(8.1)
    assert west.economy.get_count("tower") == 1
    (warning,) = world.warnings
    assert "'wroker', which is no item or kind" in warning
