import pytest

from daisy import FAILURE, SUCCESS, Behaviour, DefinitionError, State, Transition, idle, machine
from support.deciding import Act, Run, flag


def state(name, *transitions, script="R", **options):
    return State(name, Act(name, script), *transitions, **options)


def test_the_highest_priority_wins_and_the_old_state_exits_first():
    ways = Transition("b", when=flag("go")), Transition("c", when=flag("go"), priority=1)
    run = Run(
        machine(state("a", *ways, Transition("b", on="x", priority=2)), state("b"), state("c"))
    )
    assert (run.at(0), run.at(1), run.at(2, go=True)) == ("+a", "", "-a:i +c")
    assert str(run.decisions[-1]) == "c (go); not b (no x event); not b (comes later)"


def test_an_any_state_transition_leaves_every_state_but_its_own():
    states = state("a", Transition("b", after=1)), state("b"), state("c")
    run = Run(machine(*states, any_state=[Transition("c", when=flag("go"))]))
    assert (run.at(0), run.wake_at, run.at(1)) == ("+a", 1, "-a:i +b")
    assert (run.at(2, go=True), run.at(3)) == ("-b:i +c", "")


def test_an_event_is_used_once_and_lasts_one_tick():
    run = Run(machine(state("a", Transition("b", on="x")), state("b", Transition("a", on="x"))))
    assert [run.at(0), run.at(1, "y"), run.at(2, "x"), run.at(3)] == ["+a", "", "-a:i +b", ""]


def test_min_time_holds_back_conditions_and_keeps_events():
    for way, events in ((Transition("b", when=flag("go")), ()), (Transition("b", on="x"), ["x"])):
        run = Run(machine(state("a", way, min_time=2), state("b")))
        run.at(0)
        assert (run.at(1, *events, go=True), run.wake_at, run.at(1.5)) == ("", 2, "")
        assert run.at(2) == "-a:i +b"


def test_an_urgent_transition_ignores_min_time():
    run = Run(machine(state("a", Transition("b", on="x", urgent=True), min_time=9), state("b")))
    assert (run.at(0), run.at(1, "x")) == ("+a", "-a:i +b")


def test_a_behaviour_that_has_ended_is_not_run_again_while_it_waits_for_min_time():
    run = Run(machine(state("a", Transition("b", on="done"), script="S", min_time=2), state("b")))
    assert [run.at(0), run.at(1), run.at(2)] == ["+a -a:s", "", "+b"]


@pytest.mark.parametrize(("script", "status"), [("RS", SUCCESS), ("RF", FAILURE)])
def test_results_lead_on_and_can_end_the_machine(script, status):
    ways = Transition("success", on="success"), Transition("failure", on="failure")
    run = Run(machine(state("a", *ways, script=script)))
    run.at(0)
    run.at(1)
    assert run.status is status


def test_without_a_transition_the_behaviour_runs_again():
    run = Run(machine(state("a", script="RS")))
    assert [run.at(0), run.at(1), run.wake_at, run.at(1.1)] == ["+a", "-a:s", 1, "+a"]


@pytest.mark.parametrize(("history", "resumed"), [(False, "+a"), (True, "+b")])
def test_the_parent_goes_first_and_history_resumes(history, resumed):
    inner = machine(
        state("a", Transition("b", on="next")), state("b", Transition("a", on="x")), history=history
    )
    run = Run(
        machine(
            State("Work", inner, Transition("c", on="x")), state("c", Transition("Work", on="y"))
        )
    )
    assert (run.at(0), run.at(1, "next"), run.activity()) == ("+a", "-a:i +b", "Work/b/b")
    assert (run.at(2, "x"), run.at(3, "y")) == ("-b:i +c", f"-c:i {resumed}")


def test_a_cycle_of_true_conditions_does_not_hang():
    always = flag("go")
    run = Run(
        machine(state("a", Transition("b", always)), state("b", Transition("a", always))), go=1
    )
    assert run.at(0) == "+a -a:i +b"


def test_mistakes_are_found():
    with pytest.raises(DefinitionError, match=r"no state 'Chace'\. Did you mean 'Chase'"):
        machine(state("Chase", Transition("Chace", on="x")))
    with pytest.raises(DefinitionError, match="Two states are named a"):
        machine(state("a"), state("a"))
    ways = Transition("trap", on="x"), Transition("end", on="y")
    states = state("a", *ways), state("trap"), state("end", final=True), state("island")
    found = sorted(
        problem.message.split(".")[0] for problem in Behaviour(machine(*states)).problems()
    )
    assert found == ["The state island is unreachable", "The state trap has no way out"]
    inner = machine(state("a", Transition("b", on="x")), state("b"))
    assert Behaviour(machine(State("In", inner, Transition("success", on="y")))).problems() == []


def test_two_events_in_one_thought_lead_two_states_on():
    states = (
        state("a", Transition("b", on="go")),
        state("b", Transition("c", on="stop")),
        state("c"),
    )
    run = Run(machine(*states))
    assert (run.at(0), run.at(1, "go", "stop")) == ("+a", "-a:i +b -b:i +c")


def test_an_event_may_be_named_like_a_later_condition_word():
    def messages(event):
        only = State("Only", idle, Transition("success", on=event))
        return [problem.message for problem in Behaviour(machine(only)).problems()]

    assert messages("sees") == messages("knows") == []
    assert messages("heard") == ["heard is a condition. Put it under when, not on."]
