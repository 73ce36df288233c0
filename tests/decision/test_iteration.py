"""for_each, run_limit and shuffle."""

import pytest

from daisy import (
    FAILURE,
    RUNNING,
    SUCCESS,
    Behaviour,
    DefinitionError,
    action,
    for_each,
    run_limit,
    sequence,
    shuffle,
    steps,
)
from daisy.decision.state_migration import StateMigration, outline
from support.deciding import Act, Run, flag

note = action(lambda npc: npc.log.append(str(npc.blackboard["item"])))


def test_for_each_runs_its_child_to_its_end_for_each_item_of_the_list_as_it_was():
    run = Run(for_each(flag("list"), steps(note, Act("a", "RS"))), list=[1, 2])
    assert (run.at(0), run.status) == ("1 +a", RUNNING)
    assert run.at(1, list=[7]) == "-a:s 2 +a"
    assert (run.at(2), run.status) == ("-a:s", SUCCESS)
    assert run.at(3) == "7 +a"


def test_for_each_stops_at_a_failure_and_leaves_its_list_alone():
    items = [1, 0, 2]
    run = Run(for_each(items, flag("number"), into="number"))
    assert (run.at(0), run.status, run.actor.blackboard) == ("", FAILURE, {"number": 0})
    assert items == [1, 0, 2]


def test_for_each_begins_again_after_an_interruption():
    run = Run(sequence(flag("on"), for_each(["a", "b"], steps(note, Act("x", "RS")))), on=True)
    run.at(0)
    run.at(1)
    assert (run.at(2, on=False), run.at(3, on=True)) == ("-x:i", "a +x")


@pytest.mark.parametrize(("items", "lack"), [(None, "missing"), (3, "not a list")])
def test_for_each_says_what_is_wrong_with_its_list(items, lack):
    run = Run(for_each(flag("list"), note), list=items)
    assert (run.at(0), run.status, run.cause) == ("", FAILURE, f"for_each failed: list is {lack}")
    assert (run.at(1, list=[]), run.status) == ("", SUCCESS)


def test_for_each_refuses_the_name_of_a_key_as_its_list():
    with pytest.raises(DefinitionError, match="use board"):
        for_each("stops", note)


def test_a_run_limit_counts_only_successes():
    run = Run(sequence(flag("on"), run_limit(steps(flag("ok"), Act("a", "RS")), 2)), on=True)
    assert [run.at(0), run.at(1, ok=True), run.at(2, on=False)] == ["", "+a", "-a:i"]
    assert [run.at(time, on=True) for time in range(3, 8)] == ["+a", "-a:s", "+a", "-a:s", ""]
    assert run.status is FAILURE and run.cause.endswith("has reached its run limit of 2")


def test_shuffle_runs_each_child_once_in_every_order():
    run = Run(shuffle(*(Act(name, "RS") for name in "abc")))
    orders = set()
    for _ in range(60):
        log = " ".join(run.at(0) for _ in range(4))
        assert run.status is SUCCESS
        orders.add("".join(each[1] for each in log.split() if each[0] == "+"))
    assert orders == {"abc", "acb", "bac", "bca", "cab", "cba"}


def test_shuffle_stops_at_a_failure():
    run = Run(shuffle(Act("a", "S"), Act("b", "F")))
    assert {run.at(0) for _ in range(30)} == {"+b -b:f", "+a -a:s +b -b:f"}
    assert run.status is FAILURE


def test_shuffle_goes_on_with_its_running_child_after_an_edit():
    run = Run(shuffle(Act("a"), Act("b")))
    running = run.at(0)[1:]
    edited = Behaviour(shuffle(Act("new"), Act("b"), Act("a")))
    run.memory = StateMigration(outline(run.behaviour), edited).carry(run.memory)
    run.behaviour = edited
    assert (run.at(1), run.activity()) == ("", running)
