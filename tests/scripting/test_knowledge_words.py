"""The built-in words that read an NPC's knowledge or pass it on."""

import pytest

from daisy import (
    Relation,
    announce,
    board,
    choose_target,
    found_body,
    heard,
    hostile,
    idle,
    invert,
    is_aware,
    is_near,
    is_set,
    known,
    knows_hostile,
    remember,
    retry,
    sees_hostile,
    selector,
    sequence,
    sound,
    steps,
    wait,
    was_hurt,
    was_told,
)
from daisy.protocol.enums import ReportMode
from daisy.testing import FlatWorld
from support.worlds import announced, reach_state

SPEAKING = """
behaviour:
  steps:
    - was_hurt
    - announce:
        name: all
        value:
          - own_health
          - own_awareness
          - figure_of: {entry: attacker, figure: amount}
          - distance_to: attacker
          - chance: 1
          - chance: 0
          - compare: {value: {between: {low: 5, high: 6}}, above: 5, below: 6}
    - shout
    - wait: 1
    - report
    - idle
"""


@pytest.fixture
def world():
    return FlatWorld()


def test_each_kind_of_knowledge_has_a_condition(world):
    conditions = {
        "sees": sees_hostile(),
        "glimpses": sees_hostile(False),
        "knows": knows_hostile(),
        "heard": heard(),
        "heard a bell": heard("bell"),
        "found a body": found_body(),
        "hurt": was_hurt(),
        "told": was_told(),
        "alert": is_aware("alert"),
        "near": is_near(hostile, 6),
        "knows a cat": is_set(known(relation="neutral", faction="cat")),
        "just heard": is_set(sound(within=0.1)),
    }
    commander = world.add_commander(
        remember("true", lambda npc: [name for name, holds in conditions.items() if holds(npc)])
    )
    npc = world.add_npc((0, 0, 0), commander, profile={"memory_time": 2})
    far = world.add_npc((0, 0, 90), commander)

    def true_after(change):
        world.advance(1)
        change()
        world.advance(1.3)
        return npc.blackboard["true"]

    assert true_after(lambda: None) == []
    assert true_after(lambda: npc.perceive_hearing((1, 1, 1), "bell")) == ["heard", "heard a bell"]
    assert true_after(lambda: npc.perceive_damage(1)) == ["hurt", "alert"]
    seen = true_after(lambda: world.add_npc((0, 0, -3), faction="cat"))
    assert seen == ["sees", "glimpses", "knows", "alert", "near"]
    at_peace = true_after(lambda: world.set_relation("npc", "cat", Relation.NEUTRAL))
    assert at_peace == ["alert", "knows a cat"]
    assert "told" in far.blackboard["true"]
    world.add_npc((1, 0, -4)).die()
    world.advance(2)
    assert "found a body" in npc.blackboard["true"]


def test_a_behaviour_file_reads_values_shouts_and_reports(world, tmp_path):
    (tmp_path / "speaking.yaml").write_text(SPEAKING)
    commander = world.add_commander(tmp_path / "speaking.yaml")
    npc = world.add_npc(
        commander=commander, profile={"report_mode": ReportMode.MANUAL}, apparent_health=0.5
    )
    stranger = world.add_npc((0, 0, -9))
    world.advance(0.5)
    npc.perceive_damage(7, world.add_target((0, 0, 4)))
    world.advance(0.5)
    assert announced(npc, "all") == [[0.5, 3, 7.0, 4.0, True, False, True]]
    assert (len(stranger.get_knowledge()), len(commander.get_knowledge())) == (1, 0)
    world.advance(1)
    assert len(commander.get_knowledge()) == 1


def choose_among_foes(world, **weights):
    """Returns an NPC that has chosen a target, and its foes by name."""
    foes = {
        "nearest": world.add_target((0, 0, -4)),
        "strongest": world.add_target((-3, 0, -8), threat=3),
        "weakest": world.add_target((3, 0, -8), apparent_health=0.1),
        "boss": world.add_target((0, 0, -9), faction="boss"),
        "farthest": world.add_target((1, 0, -10)),
    }
    npc = world.add_npc(commander=world.add_commander(choose_target(**weights)))
    world.advance(2.4)
    return npc, foes


@pytest.mark.parametrize(
    ("weights", "chosen"),
    [
        ({"nearness": 1}, "nearest"),
        ({"threat": 1}, "strongest"),
        ({"weakness": 1}, "weakest"),
        ({"types": {"boss": 1}}, "boss"),
    ],
)
def test_each_weight_chooses_its_own_target(world, weights, chosen):
    npc, foes = choose_among_foes(world, **weights)
    assert npc.blackboard["target"].subject == foes[chosen]


def test_revenge_chooses_the_latest_attacker_and_says_so(world):
    npc, foes = choose_among_foes(world, revenge=1)
    for attacker in ("strongest", "farthest"):
        npc.perceive_damage(1, foes[attacker])
        world.advance(0.2)
    assert npc.blackboard["target"].subject == foes["farthest"]
    assert "revenge 1.00" in npc.decisions[-1].reason
    assert len(npc.decisions[-1].rejected) == 4


def test_a_slightly_better_target_does_not_replace_the_chosen_one(world):
    npc, foes = choose_among_foes(world, nearness=1)
    foes["strongest"].position = (0, 0, -3.5)
    world.advance(1)
    assert npc.blackboard["target"].subject == foes["nearest"]


def test_a_forgotten_entry_on_a_blackboard_is_missing(world):
    forgotten = retry(invert(is_set(board("foe"))))
    behaviour = steps(knows_hostile, remember("foe", hostile), forgotten, announce("gone"), idle)
    commander = world.add_commander(behaviour, memory_time=1)
    npc = world.add_npc(commander=commander, profile={"memory_time": 2})
    npc.perceive_sight(world.add_target((0, 0, 9)))
    assert 2 <= world.advance_until(lambda: npc.announcements("gone")) <= 2.7


def test_a_hostile_whose_body_it_has_found_is_no_longer_one(world):
    npc = world.add_npc(
        commander=world.add_commander(selector(sequence(knows_hostile, wait), idle))
    )
    player = world.add_target((0, 0, -4))
    reach_state(world, npc, "wait")
    player.is_dead = True
    assert 1.4 <= reach_state(world, npc, "idle") <= 2.2
