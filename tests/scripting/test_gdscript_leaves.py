"""The server's side of GDScript leaves. tests/godot/cases/leaves.gd has the real ones."""

import pytest

from daisy import (
    FAILURE,
    RUNNING,
    SUCCESS,
    Status,
    announce,
    board,
    gdscript_action,
    gdscript_condition,
    idle,
    selector,
    sequence,
)
from daisy.editor.service import Service
from daisy.scripting.gdscript import scanning
from daisy.testing import FlatWorld, SceneFailed
from support.worlds import announced

SPELL = """\
## Throws a [b]spell[/b].
class_name CastSpell extends DaisyAction

enum School { FIRE, DEEP_FROST }
const USUAL := 10

## Mana that it takes.
@export_range(0, 100) var cost := USUAL
@export var school := School.DEEP_FROST
@export var at: Vector3  # not "this"
var unexported := 1

func _tick(_delta):
\tvar text = "@export var never := 1"
\treturn SUCCESS
"""


@pytest.fixture
def game(tmp_path):
    """Returns a function that gives an NPC a behaviour, in a world with two leaves."""
    world, mana = FlatWorld(project=tmp_path), {"left": 25}

    def cast(npc, cost=10, result=""):
        mana["left"] -= cost
        return {"": SUCCESS, "fails": FAILURE, "runs": RUNNING}[result]

    runs = world.add_action("CastSpell", cast)
    world.add_condition("has_mana", lambda npc, amount=10: mana["left"] >= amount)

    def begin(behaviour):
        if isinstance(behaviour, str):
            (tmp_path / "a.yaml").write_text("behaviour: " + behaviour)
            behaviour = tmp_path / "a.yaml"
        npc = world.add_npc(commander=world.add_commander(behaviour))
        world.advance(1)
        return world, npc, runs, mana

    return begin


@pytest.mark.parametrize(
    "behaviour",
    [
        "{selector: [{steps: [has_mana, cast_spell]}, idle]}",
        "{selector: [{steps: [{invert: {invert: {has_mana: 10}}}, cast_spell]}, idle]}",
        "{selector: [{steps: [{all_of: [has_mana]}, {cast_spell: 10}]}, idle]}",
        selector(sequence(gdscript_condition("has_mana"), gdscript_action("cast_spell")), idle),
    ],
)
def test_a_condition_sees_what_the_action_before_it_did(game, behaviour):
    world, _, runs, mana = game(behaviour)
    assert (len(runs), mana["left"]) == (2, 5)
    mana["left"] = 10
    world.advance(0.1)
    assert len(runs) == 3, "a change wakes the NPC"


def test_a_condition_waits_for_a_setting_that_the_same_thought_has_written(game):
    check = "{selector: [{steps: [{has_mana: {board: n}}, {announce: [yes]}]}, {announce: no}]}"
    check = check.replace("[yes]", "{name: got, value: 1}").replace("no}", "{name: got, value: 0}}")
    asks = ", ".join(f"{{remember: {{key: n, value: {n}}}}}, {check}" for n in (99, 1, 50, 2))
    _, npc, _, _ = game(f"{{steps: [{asks}, idle]}}")
    assert announced(npc, "got") == [0, 1, 0, 1]


def test_a_transition_is_taken_when_the_condition_changes(game):
    rich = "{name: Rich, do: idle, transitions: [{to: Poor, when: {invert: has_mana}}]}"
    world, npc, _, mana = game(f"{{machine: [{rich}, {{name: Poor, do: idle}}]}}")
    mana["left"] = 0
    world.advance(0.1)
    assert npc.states == ["Rich", "Poor"]


@pytest.mark.parametrize(
    "interrupt",
    [lambda n: n.send_event("halt"), lambda n: n.die(), lambda n: n.suspend_commander()],
)
def test_an_interruption_reaches_the_action(game, interrupt):
    busy = "{name: A, do: {cast_spell: {result: runs}}, transitions: [{to: B, on: halt}]}"
    world, npc, runs, _ = game(f"{{machine: [{busy}, {{name: B, do: idle}}]}}")
    assert "A/cast_spell" in npc.explain()
    interrupt(npc)
    world.advance(0.2)
    assert [each.status for each in runs] == [Status.INTERRUPTED]


def test_a_missing_setting_fails_the_action_without_running_it(game):
    cast = gdscript_action("cast_spell", cost=board("nothing"))
    _, npc, runs, _ = game(selector(cast, sequence(announce("failed"), idle)))
    assert not runs
    assert "its cost is missing" in npc.explain()


@pytest.mark.parametrize(
    ("behaviour", "message"),
    [
        ("cast_spel", "Did you mean 'cast_spell'"),
        ("{cast_spell: {cots: 1}}", "Did you mean 'cost'"),
        ("{all_of: [cast_spell]}", "Expected a condition here"),
        (gdscript_action("cast_spell", cost="much"), "cost takes a number"),
        (gdscript_action("has_mana"), "Use gdscript_condition"),
    ],
)
def test_a_mistake_is_refused_when_the_behaviour_is_read(game, behaviour, message):
    with pytest.raises(SceneFailed, match=message):
        game(behaviour)


@pytest.mark.parametrize(
    "saved", [str.encode, lambda t: t.replace("\n", "\r\n").encode("utf-8-sig")]
)
def test_tools_read_the_leaves_from_their_sources(tmp_path, saved):
    (tmp_path / "spell.gd").write_bytes(saved(SPELL))
    (tmp_path / "more.gd").write_text(
        'class_name CastTwice\nextends "spell.gd"\n@export var gap := 0.5'
    )
    spell, twice = scanning.leaves_in(tmp_path)
    assert (spell.name, spell.help) == ("cast_spell", "Throws a spell.")
    cost, school, at = spell.settings.values()
    assert (cost.default, cost.most, cost.help) == (10, 100, "Mana that it takes.")
    assert (school.choices, school.default, at.kind) == (
        ["fire", "deep_frost"],
        "deep_frost",
        "vector",
    )
    assert list(twice.settings) == ["cost", "school", "at", "gap"]


def test_a_leaf_that_is_written_appears_in_the_palette_with_a_form(tmp_path):
    service = Service(str(tmp_path))

    def ask(ask, text="behaviour: {cast_spell: {cost: 101}}", **more):
        return service.answer(
            {"ask": ask, "text": text, "sources": ["", "", "res://a.yaml"]} | more
        )

    assert "not a behaviour that Daisy knows" in ask("view")["problems"][0]["text"]
    (tmp_path / "spell.gd").write_text(SPELL)
    assert ask("view")["problems"][0]["text"] == "cost must be at most 100, not 101."
    first = ask("choices", at="", of="palette", known={})["choices"][0]
    assert (first["name"], first["group"]) == ("cast_spell", "GDScript")
    assert "Mana that it takes." in str(ask("form", at="behaviour"))
    (tmp_path / "patrol.gd").write_text("class_name Patrol extends DaisyAction")
    assert "already has a word 'patrol'" in ask("view", "behaviour: idle")["problems"][0]["text"]
