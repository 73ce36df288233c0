"""What trees do beyond the node types that they share with py_trees."""

from collections import Counter

import pytest

import daisy
from daisy import FAILURE, RUNNING, SUCCESS, DefinitionError
from support.deciding import Act, Actor, Run, flag


def test_a_selector_says_why_each_other_branch_lost():
    flee, eat = (
        daisy.sequence(flag("hurt"), Act("flee")),
        daisy.sequence(flag("hungry"), Act("eat")),
    )
    run = Run(daisy.selector(flee, eat, Act("idle")), hungry=True)
    run.at(0)
    run.at(1)
    assert [str(each) for each in run.decisions] == [
        "eat (hungry); not flee (not hurt); not idle (comes later)"
    ]
    assert run.at(2, hurt=True) == "+flee -eat:i"
    assert (run.decisions[-1].time, run.activity()) == (2, "flee")


def test_delay_waits_and_asks_for_a_tick_when_it_is_over():
    run = Run(daisy.delay(2, Act("a", "S")))
    assert (run.at(1), run.wake_at) == ("", 3)
    assert (run.at(2.9), run.at(3), run.status) == ("", "+a -a:s", SUCCESS)


@pytest.mark.parametrize("script", ["RS", "RF", "R"])
def test_cooldown_begins_however_its_child_ends(script):
    run = Run(daisy.sequence(flag("on"), daisy.cooldown(5, Act("a", script))), on=True)
    run.at(0)
    run.at(1, on=script != "R")
    assert (run.at(5.9, on=True), run.status, run.wake_at) == ("", FAILURE, 6)
    assert run.at(6) == "+a"


def test_a_condition_that_fails_starts_no_cooldown():
    run = Run(daisy.cooldown(5, daisy.sequence(flag("on"), Act("a"))))
    assert (run.at(0), run.at(1, on=True)) == ("", "+a")


def test_weighted_random_follows_its_weights_and_moves_on_from_a_failure():
    acts = Act("a", "S"), Act("b", "S"), Act("never", "S"), Act("broken", "F")
    run = Run(daisy.weighted_random(*acts, weights=[3, flag("b"), 0, 4]), b=1)
    counts = Counter(run.at(time).split()[-1] for time in range(2000))
    assert counts.keys() == {"-a:s", "-b:s"} and 1420 < counts["-a:s"] < 1580
    assert dict(run.decisions[-1].rejected)["never"] == "chance 0%"


def test_weighted_random_keeps_to_a_running_child():
    run = Run(daisy.weighted_random(Act("a"), Act("b")))
    assert [bool(run.at(time)) for time in range(20)] == [True] + [False] * 19


def test_an_endless_loop_of_instant_work_waits_for_the_next_thought():
    run = Run(daisy.repeat(Act("a", "S")))
    assert (run.at(0), run.status, run.wake_at) == ("+a -a:s", RUNNING, float("inf"))


def test_one_definition_serves_many_places_and_many_npcs():
    step = daisy.steps(Act("a", "RS"), Act("b", "RS"))
    behaviour = daisy.Behaviour(daisy.parallel(step, daisy.delay(1, step)))
    first, second = daisy.Runner(behaviour, Actor()), daisy.Runner(behaviour, Actor())
    for time in range(2):
        first.tick(time)
    second.tick(1)
    assert (first.actor.log, second.actor.log) == (["+a", "-a:s", "+b", "+a"], ["+a"])


def test_an_action_cannot_keep_state_on_itself():
    class Counting(daisy.Action):
        def enter(self, npc, memo):
            self.count = 1

    with pytest.raises(AttributeError, match=r"shared by all NPCs.*'count'.*memo"):
        Run(Counting).at(0)


def test_an_action_that_returns_no_status_is_named():
    class Silent(daisy.Action):
        def tick(self, npc, memo):
            pass

    with pytest.raises(TypeError, match="Silent returned None"):
        Run(Silent).at(0)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (daisy.selector, "no children"),
        (lambda: daisy.sequence(5), "5 is not a behaviour"),
        (lambda: daisy.timeout(-1, Act("a")), "seconds must be a number from 0"),
        (lambda: daisy.weighted_random(Act("a"), weights=[1, 2]), "one weight for each"),
        (lambda: daisy.parallel(Act("a"), succeed_on="one"), "all or any"),
        (lambda: daisy.move_to("gate"), "'gate' is no place"),
        (lambda: daisy.wait(-2), "from 0 up"),
        (lambda: daisy.ring(3, count=100), "from 1 to 64 points"),
        (lambda: daisy.Transition("A", when=daisy.wait(1)), "wait is not a condition"),
    ],
)
def test_a_bad_definition_names_its_line(make, message):
    with pytest.raises(DefinitionError, match=message) as caught:
        make()
    assert caught.value.problem.origin.file == __file__


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        (daisy.compare(flag("n"), above=1, below=3), True),
        (daisy.compare(flag("n"), above=2), False),
        (daisy.compare(flag("n"), below=2), False),
        (daisy.compare(flag("n"), equals=2), True),
        (daisy.compare(flag("missing"), below=2), False),
        (daisy.all_of(flag("n"), flag("missing")), False),
        (daisy.any_of(flag("n"), flag("missing")), True),
        (daisy.invert(daisy.is_set(daisy.board("missing"))), True),
    ],
)
def test_conditions(condition, holds):
    assert condition(Actor(n=2)) is holds


async def _fetch(npc):
    return False


@pytest.mark.parametrize(
    "make",
    [
        daisy.action,
        daisy.condition,
        daisy.all_of,
        lambda test: daisy.machine(daisy.State("A", None, daisy.Transition("success", when=test))),
    ],
    ids=["action", "condition", "all_of", "transition"],
)
def test_an_async_function_behind_a_lambda_is_no_success(make):
    with pytest.raises(TypeError, match="cannot be async"):
        Run(make(lambda npc: _fetch(npc))).at(0)
