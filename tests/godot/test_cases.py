"""Runs every `test_` function in cases/*.gd. `case.gd` explains the comments above them."""

import itertools
import re

import pytest

from support.running import ENGINES, ROOT

BODIES = {kind: {"TEST_BODY": kind} for kind in ("character", "steered", "gliding")}
AXES = {"body": BODIES, "avoider": dict(list(BODIES.items())[:2]), "engine": ENGINES}
# Both kinds of plain node use the same probes, so each takes one engine.
LEFT_OUT = {("steered", "godot_physics"), ("gliding", "jolt")}


def collect():
    for path in sorted((ROOT / "tests/godot/cases").glob("*.gd")):
        for comments, name in re.findall(r"((?:^#.*\n)*)^func (test_\w+)", path.read_text(), re.M):
            each = "".join(re.findall(r"# each: (.*)", comments))
            errors = re.findall(r"# error: (.*)", comments)
            axes = [axis for word, axis in AXES.items() if word in each]
            for choice in itertools.product(*(axis.items() for axis in axes)):
                if "body" in each and tuple(key for key, _ in choice) in LEFT_OUT:
                    continue
                env = {name: value for _, option in choice for name, value in option.items()}
                label = "-".join([path.stem, name[5:], *(key for key, _ in choice)])
                yield pytest.param(path.stem, name, env, errors, id=label)


@pytest.mark.parametrize(("file", "function", "env", "errors"), list(collect()))
def test_case(play_case, file, function, env, errors):
    run = play_case(file, function, env=env, allow=errors)
    messages = run.errors + run.warnings
    assert len(messages) == len(errors), run.output
    for pattern in errors:
        assert any(re.search(pattern, message) for message in messages), run.output
