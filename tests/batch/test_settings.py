import pytest

from daisy.batch import settings
from daisy.batch.outcomes import Outcome
from daisy.testing import SceneEvent
from daisy.tools.godot import SetupError


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("10, 20,20", [10, 20]),
        ("0.1..0.3:0.1", [0.1, 0.2, 0.3]),
        ("-1..1", [-1, 0, 1]),
        (".5,True,false", [0.5, True, False]),
        ('[1,0,2],"a,b",res://a.tres', [[1, 0, 2], "a,b", "res://a.tres"]),
    ],
)
def test_values(text, values):
    assert settings.read([f"A:b={text}"]) == {"A:b": values}


@pytest.mark.parametrize("options", ["a", "a=", "=1", "a=3..1", "a=1..2:0", "a=1..x", "a=1 a=2"])
def test_what_is_no_setting(options):
    with pytest.raises(SetupError, match="--set"):
        settings.read(options.split())


def test_a_project_setting_is_told_from_a_property():
    chosen = {"daisy/rays_per_tick": 1, "A/B:fields/pause": 2, "rounds": 3}
    assert list(settings.split(chosen)["settings"]) == ["daisy/rays_per_tick"]


@pytest.mark.parametrize(
    ("text", "event"),
    [
        ("ended:false", {"args": [False]}),
        ("awareness_changed:3", {"args": [3.0]}),
        ("awareness_changed:combat", {"args": [3.0]}),
        ("activity_changed:Search", {"args": ["Search/move_to"]}),
        ("order_stuck:no_path@Guard", {"reason": "no_path"}),
        ("noticed:Player", {"entry": {"subject": "Player"}}),
        ("decided:Flee", {"decision": {"choice": "Flee"}}),
    ],
)
def test_an_outcomes_detail(text, event):
    outcome = Outcome.read(text)
    assert outcome.fits(SceneEvent(outcome.signal, 0, **event))
    assert not outcome.fits(SceneEvent(outcome.signal, 0, args=["other"]))
