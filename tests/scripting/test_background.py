"""The rules of in_background. tests/godot/test_background.py has the real worker processes."""

import pytest

from daisy import DefinitionError, Vector3, in_background
from daisy.testing import FlatWorld, SceneFailed

ORACLE = """\
import asyncio
def double(value):
    return value * 2
async def later(value):
    await asyncio.sleep(0)
    return [value]
def divide(value):
    return value / 0
def refuse(value):
    return False
def unsendable(value):
    return {value}
"""
BEHAVIOUR = """\
behaviour:
  selector:
    - sequence: [{is_set: {board: halt}}, idle]
    - steps:
        - in_background: {function: oracle.%s, arguments: [%s], into: answer, time_limit: 3}
        - announce: done
        - idle
    - steps: [{announce: failed}, idle]
"""


@pytest.fixture
def askers(tmp_path):
    def make(function, argument="21", count=1, **options):
        (tmp_path / "oracle.py").write_text(ORACLE)
        (tmp_path / "ask.yaml").write_text(BEHAVIOUR % (function, argument))
        world = FlatWorld(project=tmp_path, **options)
        commander = world.add_commander(tmp_path / "ask.yaml")
        return world, *(world.add_npc((x * 2, 0, 0), commander=commander) for x in range(count))

    return make


@pytest.mark.parametrize(
    ("function", "argument", "answer"),
    [("double", "21", 42), ("later", "text", ["text"]), ("double", "[1, 2, 3]", Vector3(2, 4, 6))],
)
def test_the_result_comes_later_and_the_wait_is_explained(askers, function, argument, answer):
    world, npc = askers(function, argument)
    world.advance(0.4)
    assert f"for oracle.{function}, which may run for 3 s" in npc.explain()
    world.advance(0.4)
    assert npc.blackboard["answer"] == answer


@pytest.mark.parametrize(
    ("function", "error"),
    [
        ("divide", "oracle.py:8.*ZeroDivisionError"),
        ("unsendable", "oracle.py:11.*type set"),
        ("refuse", ""),
    ],
)
def test_a_failure_names_its_line_and_the_behaviour_goes_on(askers, function, error):
    world, npc = askers(function, allow=[error] * bool(error))
    world.advance(0.8)
    assert npc.announcements("failed")
    assert len(world.errors) == bool(error)


def test_the_time_limit_fails_the_action(askers):
    world, npc = askers("double", allow=["took over 3 s"])
    world.background.stand_in("double", seconds=60)
    world.advance(3.3)
    assert npc.announcements("failed")[0].time == pytest.approx(3.1, abs=0.1)


def test_calls_beyond_the_cap_wait_their_turn_and_a_full_queue_refuses(askers):
    world, *npcs = askers("double", count=4, allow=["the queue is full"])
    world.background.set_limits(workers=2, queue=1)
    world.advance(0.3)
    assert len(world.background.calls) == 2
    assert "number 1 in the queue" in npcs[2].explain()
    assert npcs[3].announcements("failed")
    world.advance(1)
    assert npcs[2].blackboard["answer"] == 42


@pytest.mark.parametrize(
    "interrupt",
    [lambda npc: npc.blackboard.update(halt=True), lambda npc: npc.die(), lambda npc: npc.free()],
)
def test_an_interruption_cancels_the_call_and_frees_its_worker(askers, interrupt):
    world, first, _ = askers("double", count=2)
    world.background.set_limits(workers=1)
    world.advance(0.2)
    interrupt(first)
    world.advance(0.1)
    assert [each.outcome for each in world.background.calls] == ["cancelled", "running"]


def test_a_misspelt_function_is_refused_before_it_is_called(askers):
    with pytest.raises(SceneFailed, match=r"ask.yaml:5.*Did you mean 'double'"):
        askers("duoble")[0].advance(0.2)


def test_a_lambda_is_refused():
    with pytest.raises(DefinitionError, match="cannot find a lambda"):
        in_background(lambda: 1)
