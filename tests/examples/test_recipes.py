"""The recipes of docs/guides/recipes. `recipes.gd` plays their scenes."""

import re

import pytest

from daisy.testing import FlatWorld
from daisy.tools.godot import output
from support.cases import run_batch
from support.running import ENGINES, ROOT
from tools.manual import pages

FUNCTIONS = re.findall(
    r"(?m)^func ((?:test|vary)_\w+)", (ROOT / "tests/examples/recipes.gd").read_text()
)
NEED_PHYSICS = ("test_door", "test_security_camera", "test_boss_phases")
CASES = [
    pytest.param(name, engine, marks=pytest.mark.xdist_group(f"recipes-{engine}"))
    for engine in ENGINES
    for name in FUNCTIONS
    if engine == "jolt" or name in NEED_PHYSICS
]


@pytest.fixture(scope="session")
def printed_by(request, daisy_godot):
    """What Godot printed during a function. One run plays all that are chosen for an engine."""
    chosen = [
        item.callspec.params
        for item in request.session.items
        if getattr(item, "function", None) is test_scene
    ]
    runs = {}

    prefix = "../../examples/recipes:"  # the stage looks for its files in tests/godot/cases

    def run(name, engine):
        if engine not in runs:
            cases = [prefix + each["name"] for each in chosen if each["engine"] == engine]
            runs[engine] = run_batch(daisy_godot, cases, 60, env=ENGINES[engine])
        return runs[engine].get(prefix + name, "An earlier function never ended.")

    return run


@pytest.mark.parametrize(("name", "engine"), CASES)
def test_scene(printed_by, name, engine):
    printed = printed_by(name, engine)
    assert output.errors_in(printed) + output.warnings_in(printed) == [], printed
    assert "Daisy set-up" not in printed
    assert re.search("CHECKS [1-9]", printed), printed


@pytest.fixture
def variation(tmp_path):
    """Saves the block of code that a page gives as a variation, and returns the file."""

    def save(page, language):
        samples = pages.read(ROOT / f"docs/guides/recipes/{page}.md").samples
        (sample,) = (s for s in samples if s.language == language and "from" not in s.directives)
        file = tmp_path / f"variation.{'py' if language == 'python' else language}"
        file.write_text(sample.code, "utf-8")
        return file

    return save


def said_by(npc):
    return [line.value for line in npc.signals("said")]


def test_only_a_calm_guard_mutters(variation):
    world = FlatWorld()
    commander = world.add_commander("guard", behaviour_file=variation("barks", "yaml"))
    guard = world.add_npc((0, 0, 0), commander)
    world.advance(17)
    assert sorted(said_by(guard)) == ["My feet hurt.", "Quiet night."]

    world.add_target((0, 0, -5))
    world.advance(9)
    assert guard.announcements("caught")
    assert not {"My feet hurt.", "Quiet night."} & set(said_by(guard)[2:])


def test_a_boss_barks_once_in_its_phase_and_fights_on(variation):
    world = FlatWorld()
    commander = world.add_commander("creature", behaviour_file=variation("boss-phases", "yaml"))
    boss = world.add_npc((0, 0, 0), commander, weapons=["knife"])
    world.add_target((0, 0, -2))
    world.advance_until(lambda: boss.signals("attack_hit"))
    assert said_by(boss) == []

    boss.blackboard["phase"] = "Enraged"
    world.advance_until(lambda: len(boss.signals("attack_hit")) == 3)
    assert said_by(boss) == ["Enough!"]


@pytest.mark.parametrize(
    ("in_uniform", "distance", "chases"), [(True, 6, False), (True, 2, True), (False, 6, True)]
)
def test_a_wary_guard_sees_through_a_uniform_from_close_by(variation, in_uniform, distance, chases):
    world = FlatWorld()
    script = variation("disguise", "python")
    guard = world.add_npc((0, 0, 0), world.add_commander("guard"), script=script)
    player = world.add_target((0, 0, -distance), traits={"in_uniform": in_uniform})
    world.advance(3)
    assert guard.get_detection(player) == 1
    assert guard.states[-1] == ("Chase" if chases else "Patrol")


def test_a_behaviour_file_extends_the_guard(variation):
    world = FlatWorld()
    table = world.add_node((10, 0, 0))
    file = variation("extend-a-role", "yaml")
    commander = world.add_commander("guard", behaviour_file=file, fields={"table": table})
    guard = world.add_npc((0, 0, 0), commander)
    world.advance(1)

    world.emit_sound((0, 0, 5), radius=50, kind="bell")
    world.advance_until(lambda: guard.position.distance_to(table.position) < 2, within=3)
    world.advance_until(lambda: guard.position.distance_to((0, 0, 0)) < 1, within=10)
    world.advance(1)
    assert said_by(guard) == ["Dinner!"] and "Investigate" not in guard.states

    world.add_target((0, 0, -5))
    world.advance_until(lambda: guard.announcements("caught"), within=5)


def test_a_subclass_adds_a_hook_and_changes_a_default(variation):
    world = FlatWorld()
    commander = world.add_commander(variation("extend-a-role", "python"))
    guard = world.add_npc((0, 0, 0), commander)
    player = world.add_target((0, 0, -12))
    world.advance(5)
    assert commander.announcements("intruder")[0].value == player.position
    assert guard.position.distance_to(player.position) == pytest.approx(6, abs=0.5)


def ask(world, file, seconds):
    world.background.stand_in("oracle.answer", lambda question: "Yes.", seconds=seconds)
    commander = world.add_commander(f"res://daisy_examples/recipes/slow_call/{file}")
    oracle = world.add_npc((0, 0, 0), commander)
    world.advance(1)
    oracle.blackboard["question"] = "Will it rain?"
    oracle.send_event("asked")
    world.advance(6)
    return oracle


def test_an_oracle_that_takes_too_long_has_an_excuse():
    world = FlatWorld(project=ROOT)
    oracle = ask(world, "oracle.yaml", seconds=10)
    assert said_by(oracle) == ["Let me think...", "The mists are too thick."]
    assert len(world.warnings) == 1


def test_an_oracle_strolls_until_she_has_her_answer():
    oracle = ask(FlatWorld(project=ROOT), "strolling_oracle.yaml", seconds=2)
    assert said_by(oracle) == ["Yes."]
    assert "move_to" in [order.kind for order in oracle.orders]
    assert oracle.current_order.kind == "wait"
