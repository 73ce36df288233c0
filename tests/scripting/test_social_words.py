"""sees, knows, face and say."""

import itertools

import pytest

from daisy import (
    DefinitionError,
    Relation,
    announce,
    face,
    idle,
    knows,
    remember,
    repeat,
    say,
    sees,
    selector,
    sequence,
    steps,
    wait,
)
from daisy.testing import FlatWorld
from support.worlds import emitted, times

CONDITIONS = {
    "anyone": sees(),
    "near": sees(distance=3),
    "neutral": sees("neutral"),
    "hostile": sees(Relation.HOSTILE),
    "allied": sees("allied"),
    "player": sees(faction="player"),
    "cat": sees(faction="cat"),
    "knows": knows(),
    "knows a player": knows(faction="player"),
    "knows lately": knows(within=1),
    "knows an ally near": knows("allied", distance=7),
}


@pytest.fixture
def world():
    return FlatWorld()


def watcher(world, conditions=CONDITIONS):
    """Returns an NPC that lists the conditions that hold under the key `true`."""
    note = remember("true", lambda npc: " ".join(k for k, test in conditions.items() if test(npc)))
    return world.add_npc(commander=world.add_commander(note))


def after(world, npc, seconds=2):
    world.advance(seconds)
    return npc.blackboard["true"]


def is_facing(npc, place):
    return npc.facing.dot((-npc.position + place).normalized()) > 0.98


@pytest.mark.parametrize("relation", [Relation.NEUTRAL, Relation.HOSTILE])
def test_sees_and_knows_filter_by_relation_faction_distance_and_age(world, relation):
    world.set_relation("npc", "player", relation)
    npc, player = watcher(world), world.add_target((0, 0, -5))
    known = "knows knows a player"
    assert after(world, npc) == f"anyone {relation.name.lower()} player {known} knows lately"
    player.position = (0, 0, -2)
    assert after(world, npc).startswith("anyone near")
    player.position = (0, 0, 20)
    assert after(world, npc, 3) == known


def test_a_glimpse_counts_only_with_certain_off(world):
    npc = watcher(world, {"sure": sees(), "glimpse": sees(certain=False)})
    world.add_target((0, 0, -25))
    assert (after(world, npc), after(world, npc)) == ("glimpse", "sure glimpse")


def test_an_ally_is_seen_only_in_range_in_the_cone_and_in_clear_line(world):
    world.set_relation("npc", "player", Relation.ALLIED)
    npc, player = watcher(world), world.add_target((0, 0, -5))
    assert after(world, npc) == "allied player knows a player knows an ally near"
    wall = world.add_wall((0, 1.5, -2), (4, 3, 0.2))
    assert after(world, npc) == "knows a player knows an ally near"
    world.remove_wall(wall)
    for place in [(0, 0, 9), (0, 0, -40)]:
        player.position = place
        assert after(world, npc) == "knows a player"
    player.position, player.visibility = (0, 0, -9), 0
    assert after(world, npc) == "knows a player"
    player.visibility, player.is_dead = 1, True
    assert after(world, npc) == ""


def test_a_freed_npc_leaves_no_look_at_its_allies_open(world):
    npc, queries = watcher(world), world._engine.simulation.host.queries
    world.add_npc((0, 0, -4))
    world.advance_until(lambda: queries.open)
    npc.free()
    world.advance(0.5)
    assert not queries.open


@pytest.mark.parametrize("relation", list(Relation))
def test_face_turns_to_whom_sees_found_and_not_to_the_nearest(world, relation):
    world.set_relation("npc", "player", relation)
    behaviour = selector(steps(sees(faction="player"), face), idle)
    npc = world.add_npc(commander=world.add_commander(behaviour))
    world.add_target((-1, 0, -2), faction="cat")
    player = world.add_target((4, 0, -5))
    world.advance(4)
    assert is_facing(npc, player.position)
    player.walk_to((5, 0, 4), speed=1.5)
    world.advance(8)
    assert is_facing(npc, player.position)


def test_face_alone_turns_to_what_it_has_noticed_and_succeeds_after_its_time(world):
    behaviour = selector(steps(face(seconds=2), announce("faced"), idle), idle)
    npc = world.add_npc(commander=world.add_commander(behaviour))
    world.advance(1)
    assert "face failed: it has noticed nothing" in str(npc.decisions[-1].rejected)
    npc.perceive_hearing((0, 0, 5), "bell")
    assert 2.2 < world.advance_until(lambda: npc.announcements("faced")) < 4
    assert is_facing(npc, (0, 0, 5))


def test_a_squad_says_every_line_before_any_again_and_shares_the_cooldown(world):
    commander = world.add_commander(say("a", "b", "c", cooldown=1), think_interval=0.1)
    npcs = [world.add_npc((x, 0, 0), commander) for x in range(3)]
    other = world.add_npc((9, 0, 0), world.add_commander(say("a", "b", "c", cooldown=1)))
    world.advance(20)
    said = sorted((each.time, each.value) for npc in npcs for each in npc.signals("said"))
    rounds = ["".join(line for _, line in said[at : at + 3]) for at in range(0, 18, 3)]
    assert all(sorted(each) == ["a", "b", "c"] for each in rounds) and len(set(rounds)) > 1
    assert all(b[0] - a[0] > 0.98 and a[1] != b[1] for a, b in itertools.pairwise(said))
    assert times(other, "said")[0] < 0.5
    assert "within the cooldown" in str(npcs[2].decisions)


def test_a_say_that_keeps_quiet_succeeds_and_other_lines_have_their_own_cooldown(world):
    behaviour = repeat(steps(say("a"), say("b"), announce("on"), wait(1)))
    npc = world.add_npc(commander=world.add_commander(behaviour))
    world.advance(4)
    assert emitted(npc, "said") == ["a", "b"] and len(npc.announcements("on")) == 4
    assert len(npc.decisions) == 2


@pytest.mark.parametrize(
    "greeting",
    [
        steps(sees(distance=6), face, say("Hi")),
        steps(sees(distance=6), say("Hi"), face),
        sequence(sees(distance=6), say("Hi")),
    ],
)
def test_after_sees_a_line_is_said_once_for_each_meeting(world, greeting):
    npc = world.add_npc(commander=world.add_commander(selector(greeting, idle)))
    player = world.add_target((0, 0, -4))
    world.advance(15)
    assert len(npc.signals("said")) == 1
    for seconds_away, count in [(4, 1), (12, 2)]:
        player.position = (0, 0, -15)
        world.advance(seconds_away)
        player.position = (0, 0, -4)
        world.advance(2)
        assert len(npc.signals("said")) == count
    world.add_target((0, 0, -2))
    world.advance(7)
    assert len(npc.signals("said")) == 3


def test_someone_who_vanishes_on_the_way_to_a_say_is_not_greeted_again(world):
    greeting = steps(sees, face(seconds=2), say("Hi"))
    npc = world.add_npc(commander=world.add_commander(selector(greeting, idle)))
    player = world.add_target((0, 0, -4))
    world.advance(9)
    player.visibility = 0
    world.advance(5)
    assert emitted(npc, "said") == ["Hi"]


def test_with_no_meeting_gap_only_the_cooldown_holds_a_line_back(world):
    behaviour = sequence(sees, say("Hi", cooldown=2, meeting_gap=0))
    npc = world.add_npc(commander=world.add_commander(behaviour))
    world.add_target((0, 0, -4))
    world.advance(7)
    assert len(npc.signals("said")) == 3


@pytest.mark.parametrize("lines", ["$line", "[$line, $blank]", "Well met"])
def test_a_file_takes_a_line_from_an_export_and_skips_an_empty_one(world, tmp_path, lines):
    exports = "exports: {line: Well met, blank: {type: text}}"
    (tmp_path / "b.yaml").write_text(f"{exports}\nbehaviour: {{say: {lines}}}")
    npc = world.add_npc(commander=world.add_commander(tmp_path / "b.yaml"))
    world.advance(7)
    assert emitted(npc, "said") == ["Well met"] * 2


@pytest.mark.parametrize("lines", [[], [["a", "b"]]])
def test_say_refuses_what_is_no_line(lines):
    with pytest.raises(DefinitionError, match="line"):
        say(*lines)
