"""The running branch, breakpoints and blackboards that the editor shows of an NPC."""

import json

import pytest

from daisy import State, Transition, action, machine, selector, steps, wait
from daisy.debug import charts, views
from daisy.debug.tracing import Tracer
from daisy.testing import FlatWorld
from support.editing import Editor

FILE = """\
subtrees:
  nap: {steps: [{wait: 1}, report]}
behaviour:
  machine:
    - name: Rest
      do: {selector: [{steps: [{is_set: {board: bell}}, nap]}, {timeout: {seconds: 99, do: nap}}]}
      transitions: [{to: Work, on: never}, {to: Work, on: go}]
    - name: Work
      final: true
      do:
        utility:
          - {name: Dawdle, do: idle, weight: 0.1}
          - name: Cook
            considerations: {input: own_health, high: 2}
            do:
              goap:
                facts: {calm: {invert: heard}}
                goals: {name: Eat, wants: {fed: true}}
                steps:
                  - {name: Boil, do: wait, needs: {wet: true}, gives: {fed: true}}
                  - {name: Fetch, do: wait, needs: {calm: true}, gives: {wet: true}}
"""
REST, WORK = "behaviour/states/0", "behaviour/states/1"


class Watched:
    def __init__(self, behaviour, folder="."):
        self.world = FlatWorld(project=folder)
        self.npc = self.world.add_npc((0, 0, 0), self.world.add_commander(behaviour))
        self.world.advance(0.1)
        self.host, self.tracer = self.world._engine.simulation.host, Tracer()
        self.runner = self.host.npcs[self.npc._row]._runner
        self.tracer.follow([self.runner])
        self.chart = self.look()["behaviour"]["chart"]

    def look(self, after=0.0, version=""):
        if after:
            self.world.advance(after)
        observer = self.world._engine._observer
        shown = views.portrait(self.host, observer, self.tracer, self.npc._row, version)
        return json.loads(json.dumps(shown, allow_nan=False))

    def marks(self, after):
        return self.look(after)["behaviour"]["marks"]

    def break_at(self, row):
        version = self.look()["behaviour"]["version"]
        self.tracer.breakpoints = charts.slots_of(self.runner.behaviour, version, [row])


@pytest.fixture(params=["\n", "\r\n"])
def watched(tmp_path, request):
    (tmp_path / "cook.yaml").write_text(FILE, newline=request.param)
    return Watched("res://cook.yaml", tmp_path)


def running(marks):
    return {row for row, mark in marks.items() if mark["status"] == "running"}


def test_the_game_has_the_editors_pages_and_sends_them_once(watched):
    assert watched.chart["pages"] == Editor(FILE).view["pages"]
    assert "chart" not in watched.look(version=watched.look()["behaviour"]["version"])["behaviour"]


def test_the_running_branch_is_marked_within_one_line_and_through_a_subtree(watched):
    marks, second = watched.marks(0.6), REST + "/do/children/1"
    assert running(marks) == {
        *("behaviour", REST, REST + "/do", second, second + "/do"),
        *("subtrees/0/do", "subtrees/0/do/children/0"),
    }
    assert marks[REST + "/do/children/0/children/0"]["note"] == "false"


def test_a_machine_a_utility_and_a_goap_show_their_transition_scores_and_plan(watched):
    watched.npc.send_event("go")
    shown = watched.look(1)["behaviour"]
    notes = {row: mark["note"] for row, mark in shown["marks"].items()}
    assert notes[REST + "/transitions/1"] == "taken last" and REST + "/transitions/0" not in notes
    assert shown["captions"]["behaviour"].startswith("Rest → Work")
    cook = WORK + "/do/options/1"
    assert (notes[WORK + "/do/options/0"], notes[cook]) == ("0.10", "0.50")
    assert shown["marks"][cook + "/considerations/0"]["score"] == 0.5
    plan = [notes[f"{cook}/do/{row}"] for row in ("steps/1", "steps/0", "goals/0", "facts/0")]
    assert plan == ["step 1 of 2", "step 2 of 2", "the goal", "true"]


def test_a_breakpoint_on_a_condition_is_reached_when_it_begins_to_hold(tmp_path):
    (tmp_path / "a.yaml").write_text("behaviour: {sequence: [{is_set: {board: bell}}, wait]}")
    watched = Watched("res://a.yaml", tmp_path)
    watched.break_at("behaviour/children/0")
    assert watched.look(2)["behaviour"]["hit"] == ""
    watched.npc.blackboard["bell"] = True
    shown = watched.look(0.1)
    assert shown["behaviour"]["hit"] == "behaviour/children/0"
    assert shown["boards"] == [[["bell", "true"]], []]
    first = watched.tracer.hit
    assert watched.look(3)["behaviour"]["hit"] == "" and watched.tracer.hit is first


def test_a_breakpoint_on_a_state_is_reached_when_it_is_entered(watched):
    watched.break_at(WORK)
    watched.look(2)
    assert watched.tracer.hit is None
    watched.npc.send_event("go")
    assert watched.look(0.1)["behaviour"]["hit"] == WORK + "/do"


def test_a_python_behaviour_is_shown_as_its_words():
    def sniff(npc):
        """Does nothing."""

    tree = selector(steps(lambda npc: False, action(sniff)), wait(5).named("Doze"))
    watched = Watched(machine(State("Idle", Transition("Busy", after=0.2)), State("Busy", tree)))
    assert running(watched.marks(1)) == {"behaviour", WORK, WORK + "/do", WORK + "/do/children/1"}
    first, second = watched.chart["pages"][WORK + "/do"]["rows"][0]["children"]
    assert [each["cells"][0][:10] for each in first["children"]] == ["the lambda", "sniff"]
    assert second["cells"] == ["Doze (wait)", "5"]
    assert (
        Editor(watched.chart["text"], dedent=False).view["pages"].keys()
        == watched.chart["pages"].keys()
    )


@pytest.mark.parametrize("role", ["guard", "wildlife", "soldier", "companion", "villager"])
def test_every_branch_of_a_role_has_a_row(role):
    watched = Watched(role)
    chart = charts.of(watched.runner.behaviour, None)
    assert [node.name for node in watched.runner.behaviour.nodes if not chart.ids[node._slot]] == []
