"""0.1.0 called a branch by its last step, in its saves and its recordings."""

import json
from typing import Any

import pytest

from daisy import chase, patrol, selector, steps, wait
from daisy.cli.main import main
from daisy.decision.runner import Behaviour
from daisy.decision.state_migration import Sketch, StateMigration, outline
from daisy.persistence import parts
from daisy.playback import branch_names, differences
from daisy.playback.recording import Recording
from daisy.playback.scrubbing import Scrubber
from daisy.playback.sources import Sources
from daisy.protocol.script_tables import read_json
from daisy.testing import FlatWorld
from support.running import ROOT

SAMPLES = ROOT / "tests/released/0.1.0"


def test_every_node_in_its_save_is_known_again(monkeypatch: pytest.MonkeyPatch) -> None:
    renamed = set()

    def migration(old: list[Sketch], behaviour: Behaviour) -> StateMigration:
        made, sketches = StateMigration(old, behaviour), outline(behaviour)
        for index, was in enumerate(old):
            at = made.slot_for(2 * index) // 2
            assert was._replace(children=[]) == sketches[at]._replace(children=[])
            renamed.add((was.name, behaviour.nodes[at].name))
        return made

    monkeypatch.setattr(parts, "StateMigration", migration)
    Scrubber(Recording(SAMPLES / "loaded.daisyrec"), Sources()).seek(0.6)
    assert {("wait", "move_to"), ("attack", "chase")} <= renamed


def deciders_that_differ(monkeypatch: pytest.MonkeyPatch) -> set[str]:
    """Returns who made the recorded decisions that a replay does not make again.

    Other rules have changed since 0.1.0, so the rest of each reply is not compared.
    """
    found: set[str] = set()

    def between(_: Any, *replies: dict[str, Any]) -> None:
        messages = (read_json(reply.get("messages", b"[]")) for reply in replies)
        then, now = ([each[3:] for each in sent if each[0] == "decision"] for sent in messages)
        found.update(each[0] for each in then if each not in now)

    monkeypatch.setattr(differences, "between", between)
    main(["replay", str(SAMPLES / "whole.daisyrec"), "--as-recorded"])
    return found


def test_a_new_name_is_no_difference_in_its_recording(monkeypatch: pytest.MonkeyPatch) -> None:
    assert "selector" not in deciders_that_differ(monkeypatch)
    monkeypatch.setattr(branch_names, "modernised", lambda _, old, __: old)
    assert "selector" in deciders_that_differ(monkeypatch)


def test_any_other_change_to_a_decision_still_is() -> None:
    world = FlatWorld()
    npc = world.add_npc(commander=world.add_commander(selector(steps(chase, wait), patrol)))
    world.advance(0.2)

    def digest(name: str, cause: str) -> dict[str, Any]:
        decision = ["decision", npc._row, 1, "selector", "patrol", "", [[name, cause]]]
        return {"messages": json.dumps([decision]).encode()}

    host, now = world._engine.simulation.host, digest("chase", "chase timed out")
    assert branch_names.modernised(host, digest("wait", "wait timed out"), now) == now
    for other in (digest("wait", "wait is cooling down"), digest("flee", "flee timed out")):
        assert branch_names.modernised(host, other, now) == other
