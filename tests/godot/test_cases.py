"""Runs every `test_` function in cases/*.gd. `case.gd` explains the comments above them.

Starting Godot costs more than most cases, so they are run in a few batches for each engine.
"""

import itertools
import re
import zlib
from dataclasses import dataclass

import pytest

from daisy.tools.godot import output
from support.cases import run_batch
from support.running import ENGINES, ROOT, THREADED

BODIES = {"body": ["character", "steered", "gliding"], "avoider": ["character", "steered"]}
PHYSICS = {"engine": ENGINES, "threaded": THREADED}
# Both kinds of plain node use the same probes, so each takes one engine.
LEFT_OUT = {("steered", "godot_physics"), ("gliding", "jolt")}
SECONDS = 120
BATCHES = 4
RELOADING = "reloading"  # the one file that runs with hot reload on


@dataclass
class Case:
    name: str
    env: dict
    errors: list
    batch: str


def collect():
    for path in sorted((ROOT / "tests/godot/cases").glob("*.gd")):
        for comments, name in re.findall(r"((?:^#.*\n)*)^func (test_\w+)", path.read_text(), re.M):
            each = "".join(re.findall(r"# each: (.*)", comments))
            errors = re.findall(r"# error: (.*)", comments)
            bodies = [body for word in BODIES if word in each for body in BODIES[word]]
            engines = [pair for word in PHYSICS if word in each for pair in PHYSICS[word].items()]
            for body, (engine, env) in itertools.product(bodies or [""], engines or [("", {})]):
                if "body" in each and (body, engine) in LEFT_OUT:
                    continue
                label = "-".join(filter(None, [path.stem, name[5:], body, engine]))
                batch = label if "# alone" in comments else batch_of(path.stem, env)
                case = Case(":".join(filter(None, [path.stem, name, body])), env, errors, batch)
                yield pytest.param(case, id=label, marks=pytest.mark.xdist_group(batch))


def batch_of(file, env):
    """It goes by the file's name, so that a new file moves no other to a different batch."""
    share = file if file == RELOADING else str(zlib.crc32(file.encode()) % BATCHES)
    return "-".join([share, *env.values()])


@pytest.fixture(scope="session")
def printed_by(request, daisy_godot):
    """What Godot printed during a case. The chosen cases of a batch run when one is asked for."""
    chosen = [item.callspec.params["case"] for item in request.session.items if _is_case(item)]
    batches = {}

    def run(case):
        if case.batch not in batches:
            names = [each.name for each in chosen if each.batch == case.batch]
            settings = {"daisy/hot_reload": case.name.startswith(f"{RELOADING}:")}
            batches[case.batch] = run_batch(
                daisy_godot, names, SECONDS, env=case.env, settings=settings
            )
        return batches[case.batch].get(case.name, "An earlier case of its batch never ended.")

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
