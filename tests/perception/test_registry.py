"""A sense is one declaration, which the rest of Daisy reads from the registry."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from daisy import simulation
from daisy.perception.registry import SENSES, Registry, Sense


def test_a_new_sense_reaches_knowledge_hooks_behaviour_files_the_debugger_and_a_save(tmp_path):
    script = Path(__file__).with_name("smelling.py")
    run = subprocess.run([sys.executable, script, tmp_path], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout) == {
        "known": [["smell", "Thief"]],
        "awareness": "ALERT",
        "hook": ["smell"],
        "sniffed": True,
        "filtered": 0,
        "debugger": ["smell of someone at (0.0, 0.0, -4.0), 0.0 s ago, confidence 0.60"],
        "erased": [],
        "restored": [["smell", "Thief"]],
    }


def test_the_numbers_that_saves_and_recordings_hold_stay_the_same():
    assert SENSES.names[:4] == ["sight", "sound", "body", "damage"]


def test_the_passes_keep_the_order_that_recordings_were_made_with():
    order = [
        *("look", "cross_thresholds", "take_planted", "take_answers", "take_sounds"),
        *("make_footsteps", "report_when_due", "ask", "forget_when_due", "calm_when_due"),
    ]
    assert [each.__name__ for each in simulation.SENSE_PASSES if each.__name__ in order] == order


@pytest.mark.parametrize(("number", "name"), [(0, "taste"), (1, "smell")])
def test_a_number_or_a_name_that_is_taken_is_refused(number, name):
    registry = Registry()
    registry.register(Sense(0, "smell", "smells"))
    with pytest.raises(ValueError, match="the number or the name of 'smell'"):
        registry.register(Sense(number, name, "tastes"))


def test_a_gap_in_the_numbers_is_refused_with_the_number_to_use():
    registry = Registry()
    registry.register(Sense(2, "taste", "tastes"))
    registry.register(Sense(0, "smell", "smells"))
    with pytest.raises(ValueError, match="Give 'taste' the number 1"):
        registry.check_numbers()
