"""The finished projects of docs/start do what their pages say that the reader should see."""

import math
import runpy
from itertools import groupby

import pytest

from support.editing import Editor
from support.running import ROOT

FOLDER = "daisy_examples/tutorials"
STOPS = [(-6, -1), (7, -1), (7, -5), (-6, -5)]
STEP_OUT = "0 D, 4 W, 5.5"
"""From behind the wall into the middle of the yard, 8 m ahead of the guard."""


@pytest.fixture
def tutorial(play):
    def run(scene, seconds, **properties):
        properties["scene"] = f"res://{FOLDER}/{scene}.tscn"
        result = play(
            "tests/examples/at_the_keys.tscn",
            seconds=seconds,
            until_idle=False,
            properties=properties,
        )
        assert "Daisy set-up" not in result.output
        return result

    return run


def states(run):
    names = (each.args[0].split("/")[0] for each in run.of("activity_changed"))
    return [name for name, _ in groupby(names)]


def values(run, property_name):
    return [each.args[1] for each in run.of("changed") if each.args[0].endswith(property_name)]


@pytest.mark.parametrize(
    ("name", "scale", "animation", "clip"),
    [
        ("first_guard", 1, "DaisyCommander/Guard/Figure/AnimationPlayer:current_animation", "run"),
        ("first_guard_2d", 32, "DaisyCommander2D/Guard/GuardSprite:animation", "walk_up"),
    ],
    ids=["3d", "2d"],
)
def test_the_first_guard_patrols_catches_and_gives_up(tutorial, name, scale, animation, clip):
    keys = "27 D, 31 W, 32.5"  # after the guard's first round
    run = tutorial(f"{name}/{name}", 58, keys=keys, hides_at=39.0, watched=animation)

    walks = [each for each in run.of("order_completed") if each.order_kind == "move_to"]
    for walk, stop in zip(walks[:4], STOPS, strict=True):
        assert math.dist((walk.position[0] / scale, walk.position[-1] / scale), stop) < 0.6
    assert run.of("noticed")[0].time > 27, "the wall hides the player"
    assert states(run)[:5] == ["Patrol", "Investigate", "Chase", "Search", "Return"]
    assert "The guard has caught Player" in run.output
    assert clip in values(run, "animation")


def test_the_warden_comes_to_look_and_speaks_once(tutorial):
    run = tutorial("first_behaviour/first_behaviour", 18, keys=STEP_OUT)
    assert states(run) == ["patrol", "investigate", "face"]
    assert [each.args[0] for each in run.of("said")] == ["The yard is closed."]
    assert 2.5 < math.dist(run.of("said")[0].position, (2, 0, 1.5)) < 4


def test_the_clicks_in_the_behaviour_editor_give_the_wardens_file():
    template = (ROOT / "addons/daisy/templates/empty.yaml").read_text("utf-8")
    editor = Editor(template[template.index("behaviour:") :])
    editor.pick("behaviour/children/0", "patrol")
    editor.edit("set_constant", "behaviour/children/0/pause", value=1)
    editor.pick("behaviour/children/0", "steps", "palette", where="before")
    assert "steps has no children. Give it at least one." in editor.problems[0]
    for word in ("sees", "face", "say"):
        editor.pick(editor.selected, word, "palette")
    editor.edit("add_element", f"{editor.selected}/lines")
    editor.edit("set_constant", editor.selected, value="The yard is closed.")
    editor.pick("behaviour/children/0/children/0/distance", "A number")
    editor.edit("set_constant", "behaviour/children/0/children/0/distance", value=4)
    editor.pick("behaviour/children/1", "investigate", "palette", where="before")

    assert editor.text == (ROOT / FOLDER / "first_behaviour/warden.yaml").read_text("utf-8")
    assert editor.problems == []
    editor.edit("shift", "behaviour/children/2", by=-1)
    assert "The branch investigate is all but unreachable" in editor.problems[0]


def test_the_python_guard_rings_calls_out_and_then_chases(tutorial):
    run = tutorial("python_enemy/python_enemy", 16, keys=STEP_OUT, watched="Bell/Pivot:rotation")
    assert states(run) == ["Patrol", "Investigate", "Ring", "Investigate", "Chase"]
    assert "Intruder, 9 metres west of the bell!" in [each.args[0] for each in run.of("said")]
    assert len(values(run, "rotation")) > 1, "the bell swings"
    assert "The guard has caught Player" in run.output


def test_the_python_tutorials_own_tests_pass(monkeypatch):
    monkeypatch.chdir(ROOT / FOLDER / "python_enemy")
    module = runpy.run_path("test_bell_guard.py")
    tests = [each for name, each in module.items() if name.startswith("test_")]
    assert len(tests) == 2
    for test in tests:
        test()


def fight(tutorial, folder, bandit, strikes_at):
    """The player waits behind the wall, near the bandit, then steps out and strikes thrice."""
    blows = (f"{strikes_at + each} Space, {strikes_at + each + 0.1}" for each in (0, 0.5, 1))
    keys = ", ".join(["0 D, 1 W, 1.5, 4 D, 5.4 W, 6.9", *blows])
    clip = f"{bandit}/Model/Figure/AnimationPlayer:assigned_animation"
    watched = f"Player:hit_points, {clip}"
    run = tutorial(
        f"convert_a_character/{folder}/level", strikes_at + 2, keys=keys, watched=watched
    )
    assert values(run, "hit_points")[:3] == [100, 90, 80]
    assert "Bandit: 0.0" in run.output
    assert {"run", "attack", "hit"} < set(values(run, "animation"))
    assert values(run, "animation")[-1] == "die"
    return run


def first_run(run):
    return next(each.time for each in run.of("changed") if each.args[1] == "run")


def test_the_hand_written_bandit_chases_through_the_wall(tutorial):
    assert first_run(fight(tutorial, "before", "Bandit", strikes_at=10)) < 4


def test_the_converted_bandit_has_to_see_the_player(tutorial):
    run = fight(tutorial, "after", "DaisyCommander/Bandit", strikes_at=24)
    assert first_run(run) > 4
    assert states(run)[:2] == ["Roam", "Hunt"]
    assert "telegraph" in [each.args[0] for each in run.of("announced")]
    assert run.of("died", "Bandit")
