"""The answers to why and why not, as a person reads them."""

import json
import re
from pathlib import Path

import pytest

from daisy import (
    Relation,
    State,
    Transition,
    board,
    machine,
    move_to,
    selector,
    sequence,
    steps,
    wait,
)
from daisy.cli.main import main
from daisy.debug import pixels, views, why
from daisy.debug.observer import Observer
from daisy.debug.tracing import Tracer
from daisy.testing import FlatNPC, FlatWorld
from support.running import ROOT

RECORDING = str(ROOT / "tests/released/0.1.0/whole.daisyrec")

UNSET = """
exports:
  door: {type: node}
behaviour:
  selector:
    - sequence: [{is_set: {board: go}}, {move_to: $door}]
    - move_to: [0, 0, 90]
"""


def observer_of(world: FlatWorld, *factions: str) -> Observer:
    observer = Observer()
    observer.directory.names = {key: (node.name, "") for key, node in world._engine.nodes.items()}
    for faction in factions:
        number = world._engine.outbox.number_of("factions", faction)
        observer.directory.factions += [""] * (number + 1 - len(observer.directory.factions))
        observer.directory.factions[number] = faction
    return observer


def senses_of(world: FlatWorld, npc: FlatNPC) -> str:
    world.advance(0.5)
    observer = observer_of(world, "npc", "player")
    return "\n".join(map(str, why.surroundings(world._engine.simulation.host, observer, npc._row)))


def test_one_reason_comes_first_and_the_rest_is_a_list() -> None:
    world = FlatWorld()
    tree = selector(
        sequence(board("hurt"), wait(1)).named("Rest"),
        sequence(board("go"), wait(9)).named("Hold"),
        wait().named("Stand"),
    )
    npc = world.add_npc(commander=world.add_commander(machine(State("Duty", tree))), name="Bob")
    npc.blackboard["go"] = True
    world.advance(1)
    assert npc.explain().splitlines() == [
        "Bob has the order wait 9.0 s in Duty/Hold/wait, because it chose Hold (go).",
        "  What it chose (2)",
        "    Duty (the first state)",
        "    Hold (go)",
        "  What lost (2)",
        "    Rest: not hurt",
        "    Stand: comes later",
    ]
    host = world._engine.simulation.host
    shown = json.loads(json.dumps(views.portrait(host, Observer(), Tracer(), npc._row)))
    sections = dict(shown["sections"])
    (order,) = sections["Order"]
    assert [each["is_open"] for each in (order, *order["details"])] == [True, False, False]
    latest = sections["Decisions"][0]
    assert latest["text"].endswith("selector: Hold (go)") and not latest["is_open"]
    assert latest["details"] == ["not Rest: not hurt", "not Stand: comes later"]
    world.advance(1)
    later = dict(views.portrait(host, Observer(), Tracer(), npc._row)["sections"])["Decisions"][0]
    assert later["key"] == latest["key"] and later["text"] != latest["text"]


def test_a_branch_that_fails_on_an_unset_export_is_listed_with_its_latest_cause(
    tmp_path: Path,
) -> None:
    """It has the winner's name, and the choice does not change when its cause does."""
    (tmp_path / "unset.yaml").write_text(UNSET)
    world = FlatWorld(project=tmp_path)
    npc = world.add_npc(commander=world.add_commander("unset.yaml"))
    world.advance(1)
    assert npc.explain().endswith("What lost (1)\n    move_to: not go")
    npc.blackboard["go"] = True
    world.advance(1)
    assert npc.explain().endswith("move_to: move_to failed: its target is missing")


def test_a_selector_with_memory_keeps_each_npc_s_own_causes() -> None:
    world = FlatWorld()
    first = steps(board("a"), board("b"), wait()).named("First")
    second = steps(wait(0.5), move_to(board("nowhere"))).named("Second")
    commander = world.add_commander(selector(first, second, wait(), memory=True))
    npcs = [world.add_npc((x, 0, 0), commander) for x in (0, 5)]
    npcs[1].blackboard["a"] = True
    world.advance(2)
    assert [re.findall("First: (.*)", npc.explain()) for npc in npcs] == [["not a"], ["not b"]]


def test_a_state_that_won_is_not_also_listed_as_lost() -> None:
    world = FlatWorld()
    ways = Transition("C", on="x"), Transition("C", on="y"), Transition("B", on="z")
    states = State("A", wait(), *ways, Transition("B", after=0.2)), State("B", wait()), State("C")
    npc = world.add_npc(commander=world.add_commander(machine(*states)))
    world.advance(1)
    assert npc.explain().endswith("What lost (1)\n    C: no x event; no y event")


def test_a_player_of_the_guard_s_faction_is_listed_among_many_strangers() -> None:
    world = FlatWorld()
    guard = world.add_npc(name="Guard")
    world.add_npc((2, 0, 0), name="Comrade")
    world.add_target((0, 0, -30), name="Player", faction="npc")
    for x in range(why.MOST):
        world.add_target((x, 0, 5))
    text = senses_of(world, guard)
    assert re.search(
        "not see Player: they are allies.*give Player another Faction than 'npc'", text
    )
    assert "Comrade" not in text and "1 NPC is its ally" in text


def test_an_ally_by_relation_gets_another_fix() -> None:
    world = FlatWorld()
    guard = world.add_npc()
    world.add_target((0, 0, -5))
    world.set_relation("npc", "player", Relation.ALLIED)
    assert "change the relation of the faction 'npc' to 'player'" in senses_of(world, guard)


def test_a_missing_daisy_target_is_mentioned() -> None:
    world = FlatWorld()
    guard = world.add_npc()
    assert senses_of(world, guard).startswith(
        "It cannot notice a player: nothing has a DaisyTarget"
    )
    world.add_target((0, 0, -5))
    text = senses_of(world, guard)
    assert "nothing has" not in text and "\n  A character that has no DaisyTarget" in text


def test_daisy_why_lists_what_lost_and_answers_why_not(capsys: pytest.CaptureFixture[str]) -> None:
    assert main(["why", RECORDING, "Red1", "1.5"]) == 0
    assert re.search(r"\n    What lost \(\d+\)\n      Dodge: not heard", capsys.readouterr().out)
    assert main(["why", RECORDING, "Red1", "0.5", "--about", "Red2"]) == 0
    assert re.search(r"allies.*give Red2 another Faction than '\w+'", capsys.readouterr().out)
    assert main(["why", RECORDING, "Red1", "0.5", "--about", "Player"]) == 1
    assert "it has no DaisyTarget and cannot be noticed. Add one" in capsys.readouterr().err


def test_a_report_folds_what_lost_below_each_reason(tmp_path: Path) -> None:
    assert main(["report", RECORDING, "--out", str(tmp_path / "page.html")]) == 0
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "<details><summary>Red1: the last " in page
    assert re.search(r"<summary>At [\d.]+ s, Fight: [^<]+</summary><ul><li>not Melee: ", page)


def test_a_2d_game_is_told_of_the_2d_target():
    world = FlatWorld()
    guard = world.add_npc()
    world.advance(0.1)
    world._engine.simulation.host.world.senses.scenery.pixels_per_metre[0] = 16
    assert "nothing has a DaisyTarget2D." in senses_of(world, guard)


def test_a_2d_game_gets_pixels_beside_metres():
    host = FlatWorld()._engine.simulation.host
    text = "Ann2 m is 1.5 m from (-2.0, 0.0, 3.5), at 3 m/s, for 2 minutes"
    assert pixels.add_to_text(host, text) == text
    host.world.senses.scenery.pixels_per_metre[0] = 16
    assert pixels.add_to_text(host, text) == (
        "Ann2 m is 1.5 m [24 px] from (-2.0, 0.0, 3.5) [-32, 56 px], at 3 m/s [48 px/s], "
        "for 2 minutes"
    )
