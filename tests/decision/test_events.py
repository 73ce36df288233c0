"""Events that come together are handled one by one, in order."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daisy import State, Transition, action, machine, selector, steps
from daisy.decision.runner import MOST_TURNS
from support.deciding import Act, Run


def nested():
    inner = machine(
        State("Low", Act("low"), Transition("High", on="up")),
        State("High", Act("high"), Transition("Low", on="down"), Transition("High", on="up")),
    )
    return machine(
        State("Off", Act("off"), Transition("On", on="toggle")),
        State("On", inner, Transition("Off", on="toggle")),
    )


@given(st.lists(st.sampled_from(["toggle", "up", "down", "other"]), min_size=1, max_size=12))
def test_together_they_do_what_they_would_do_apart(events):
    together, apart = Run(nested()), Run(nested())
    assert together.at(0) == apart.at(0)
    one_by_one = [apart.at(1, event) for event in events]
    assert together.at(1, *events) == " ".join(filter(None, one_by_one))
    assert together.activity() == apart.activity()


def counting():
    """It logs each event that it is shown."""
    run = Run(action(lambda npc: npc.log.extend(run.events)))
    return run


def test_a_leaf_sees_each_repeat():
    assert counting().at(0, "coin", "coin", "key", "coin") == "coin coin key coin"


def test_a_flood_is_spread_over_ticks_and_none_is_lost():
    run, events = counting(), [str(each) for each in range(MOST_TURNS + 5)]
    first = run.at(0, *events)
    assert run.wake_at == 0
    assert f"{first} {run.at(0.1)}".split() == events


def test_what_is_sent_within_a_tick_waits_behind_the_queue():
    def echo(npc):
        npc.log.extend(run.events)
        run.later += ["echo"] * (run.events == ["first"])

    run = Run(action(echo))
    assert [run.at(0, "first", "second"), run.at(1)] == ["first second", "echo"]


@pytest.mark.parametrize(
    ("root", "log"),
    [
        (selector(steps(Act("step", "S"))), "+step -step:s"),
        (
            machine(State("A", Act("a"), Transition("A", on="noticed"))),
            "+a -a:i +a -a:i +a",
        ),
    ],
    ids=["unheeded", "heeded"],
)
def test_routine_events_get_turns_only_where_they_are_asked_for(root, log):
    run = Run(root)
    run.ROUTINE_EVENTS = frozenset(["noticed"])
    assert run.at(0, "other", "noticed", "noticed") == log
