"""Runs every `test_` function in cases/*.gd. `case.gd` explains the comments above them.

Starting Godot costs more than most cases, so those of one file, body and engine share a process.
"""

import itertools
import re
from dataclasses import dataclass

import pytest

from daisy.godot import output
from daisy.testing import run_scene
from support.running import ENGINES, ROOT, THREADED

BODIES = {kind: {"TEST_BODY": kind} for kind in ("character", "steered", "gliding")}
AXES = {
    "body": BODIES,
    "avoider": dict(list(BODIES.items())[:2]),
    "engine": ENGINES,
    "threaded": THREADED,
}
# Both kinds of plain node use the same probes, so each takes one engine.
LEFT_OUT = {("steered", "godot_physics"), ("gliding", "jolt")}
SECONDS = 120


@dataclass
class Case:
    file: str
    function: str
    env: dict
    errors: list
    batch: str


def collect():
    for path in sorted((ROOT / "tests/godot/cases").glob("*.gd")):
        for comments, name in re.findall(r"((?:^#.*\n)*)^func (test_\w+)", path.read_text(), re.M):
            each = "".join(re.findall(r"# each: (.*)", comments))
            errors = re.findall(r"# error: (.*)", comments)
            axes = [axis for word, axis in AXES.items() if word in each]
            for choice in itertools.product(*(axis.items() for axis in axes)):
                keys = tuple(key for key, _ in choice)
                if "body" in each and keys in LEFT_OUT:
                    continue
                env = {name: value for _, option in choice for name, value in option.items()}
                label = "-".join([path.stem, name[5:], *keys])
                batch = label if "# alone" in comments else "-".join([path.stem, *env.values()])
                case = Case(path.stem, name, env, errors, batch)
                yield pytest.param(case, id=label, marks=pytest.mark.xdist_group(batch))


@pytest.fixture(scope="session")
def printed_by(request, daisy_godot):
    """What Godot printed during a case. The chosen cases of a batch run when one is asked for."""
    chosen = [item.callspec.params["case"] for item in request.session.items if _is_case(item)]
    batches = {}

    def run(case):
        if case.batch not in batches:
            names = " ".join(each.function for each in chosen if each.batch == case.batch)
            parts = run_scene(
                "res://tests/godot/stage.tscn",
                project=ROOT,
                godot=daisy_godot,
                properties={"file": case.file, "function": names, "limit": SECONDS},
                until_idle=False,
                record_npcs=False,
                seconds=1e6,
                timeout=600,
                env=case.env,
                settings={"daisy/hot_reload": case.file == "reloading"},
                allow=[""],
            ).output.split("CASE ")
            assert not output.errors_in(parts[0]), parts[0]
            batches[case.batch] = dict(part.split("\n", 1) for part in parts[1:])
        return batches[case.batch].get(case.function, "An earlier case of its batch never ended.")

    return run


def _is_case(item):
    return getattr(item, "function", None) is test_case


@pytest.mark.parametrize("case", list(collect()))
def test_case(printed_by, case):
    printed = printed_by(case)
    messages = output.errors_in(printed) + output.warnings_in(printed)
    assert len(messages) == len(case.errors), printed
    for pattern in case.errors:
        assert any(re.search(pattern, message) for message in messages), printed
    assert re.search("CHECKS [1-9]", printed), printed
