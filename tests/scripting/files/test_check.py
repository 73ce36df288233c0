"""Behaviour files and scripts, through `daisy check`."""

import os
import re
import textwrap

import pytest

from daisy.cli.main import main
from daisy.decision.origins import Problem
from daisy.scripting.library import Library
from daisy.scripting.scripts import Commander
from support.deciding import Run
from support.running import ROOT

MACHINE = """\
behaviour:
  machine:
    - name: Watch
      transitions: {to: %s, when: heard}
    - name: Look
      %s
"""
BOMB = "subtrees:\n  s0: idle\n" + "".join(
    f"  s{n + 1}: {{steps: [s{n}, s{n}, s{n}]}}\n" for n in range(15)
)


@pytest.fixture
def check(tmp_path, capsys):
    def run(text, *options, name="b.yaml"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        code = main(["check", str(tmp_path / name), *options])
        *findings, _ = capsys.readouterr().out.replace(f"{tmp_path}{os.sep}", "").splitlines()
        assert code == bool(findings)
        return "\n".join(findings)

    return run


def behaviour_of(text):
    library = Library()
    library.add("b.yaml", textwrap.dedent(text))
    definition = library.define(Commander, ["", "", "b.yaml"])
    assert definition.errors == []
    return definition.script.behaviour


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("behaviour:\n  selector:\n    - patrl\n", "3: error: 'patrl' .* Did you mean 'patrol'"),
        ("behaviour: {compare: {value: own_helth, below: 1}}", "1: error: .*mean 'own_health'"),
        ("behaviour: {is_set: alarm}", "1: error: .*use board with alarm"),
        ("behaviour: {patrol: {glance: true}}", "1: error: .*Give a number"),
        ("behaviour: {squad_search: 30}", "1: error: .*another argument, write its name"),
        ("behaviour: {not: heard}", "1: error: .*Did you mean 'invert'"),
        (MACHINE % ("Look", "transitions: {to: Watch, when: done}"), "6: .*write 'on: done'"),
        (MACHINE % ("Look", "transitions: {to: Watch, on: dnoe}"), "6: warning: .*mean 'done'"),
        (MACHINE % ("Look", "transitions: {to: Watch, on: heard}"), "6: warning: .*under when"),
        ("behavior: idle", "1: error: .*Did you mean 'behaviour'"),
        ("behaviour:\n  wait:\n    secnds: 2", "3: error: .*Did you mean 'seconds'"),
        ("behaviour: {move_to: {place: home, pace: rnu}}", "1: error: .*Did you mean 'run'"),
        ("exports: {pause: 1}\nbehaviour: {wait: $paus}", "2: error: .*Did you mean 'pause'"),
        ("exports: {pause: 1}\nbehaviour: {wait: pause}", r"2: error: .*Did you mean '\$pause'"),
        ("exports: {p: 1}\nbehaviour: {move_to: $p}", r"2: error: Expected a place here, and \$p"),
        ("exports: {p: {default: 5, range: [0, 1]}}\nbehaviour: idle", "1: .*must be from 0 to 1"),
        ("exports: {name: 1}\nbehaviour: idle", "1: error: The Commander already has 'name'"),
        ("behaviour: {wait: hostile}", "1: error: Expected a number here, and hostile is an entry"),
        ("behaviour: {wait: 2s}", "1: error: Expected a number such as 2.5, without a unit"),
        ("behaviour:\n  wait: 1,5", "2: error: Expected a number"),
        ("behaviour: {wait: -1}", "1: error: .*from 0 up"),
        ("behaviour: wait 2", "1: error: .*Put a colon after"),
        ("behaviour:\n  wait:\n  facing: home", "3: error: 'facing' stands beside 'wait'. Indent"),
        ("behaviour:\n  - idle", "2: error: .*Put the list under sequence"),
        ("behaviour: {timeout: 3}", "1: error: timeout needs 'do'"),
        ("behaviour: idle\nbehaviour: idle", "2: error: 'behaviour' is given twice"),
        ("behaviour:\n  wait:\t1", "2: error: YAML does not allow tabs"),
        ("behaviour: [\nidle", "2: error: This is not valid YAML"),
        ("", "1: error: This file is empty"),
        ("version: 2\nbehaviour: idle", "1: error: This Daisy reads version 1"),
        (MACHINE % ("Lok", ""), "4: error: There is no state 'Lok'. Did you mean 'Look'"),
        (MACHINE % ("Look", ""), "5: warning: The state Look has no way out"),
        (MACHINE % ("success", "final: yes"), "5: warning: The state Look is unreachable"),
        (
            "behaviour:\n  steps:\n    - wiat\n    - idle\n    - chaze",
            "3: .*'wait'.*\n.*5: .*'chase'",
        ),
        ("subtrees: {a: {steps: [a]}}\nbehaviour: a", "1: error: The subtree a contains itself"),
        ("subtrees: {a: {parameters: [x], do: idle}}\nbehaviour: a", "2: error: a needs 'x'"),
        ("behaviour: {call: _ready}", "1: error: call needs the name of a public method"),
        ("behaviour: {steps: [&a idle, *a]}", "1: error: Aliases are not read"),
        ("behaviour: " + "{invert: " * 70 + "idle" + "}" * 70, "1: error: .*over 60 levels deep"),
        ("behaviour: {move_to: [64, 96]}", r"1: error: .*A 2D point is \[x, 0, y\], in metres"),
        (BOMB + "behaviour: s15", r"\d+: error: .*over the limit of 5,000 words"),
        ("behaviour: idle\n" + "#" * 200_000, " error: .*limit of 200,000 characters"),
        ("behaviour: idle".encode("utf-16-le"), "1: error: .*Save it as UTF-8"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_mistake_gets_its_line_and_a_fix(check, text, expected):
    assert re.fullmatch(f"b.yaml:{expected}.*", check(text))


def test_yaml_runs_no_code(check, tmp_path):
    text = f"behaviour: !!python/object/apply:os.mkdir [{tmp_path}/made]"
    assert "Tags are not read" in check(text)
    assert "not a behaviour" in check(f"behaviour: __import__('os').mkdir('{tmp_path}/made')")
    assert not (tmp_path / "made").exists()


def test_a_windows_file_is_read(check):
    assert check((MACHINE % ("Look", "final: Yes")).replace("\n", "\r\n").encode("utf-8-sig")) == ""


def test_subtrees_take_parameters_and_nest():
    run = Run(
        behaviour_of("""
        subtrees:
          twice: {parameters: {what: , times: 2}, do: {repeat: {do: $what, times: $times}}}
          note: {parameters: [value], do: {remember: {key: seen, value: $value}}}
        behaviour:
          twice: {what: {twice: {what: {note: [1, 2, 3]}, times: 3}}}
        """)
    )
    statuses = [run.tick(time).name for time in range(6)]
    assert statuses == ["RUNNING"] * 5 + ["SUCCESS"]
    assert run.actor.blackboard == {"seen": (1, 2, 3)}


@pytest.mark.parametrize(
    ("written", "value"),
    [("2", 2), ("2.5", 2.5), ("no", False), ("'no'", "no"), ("gate", "gate"), ("[a, 1]", ["a", 1])],
)
def test_values(written, value):
    run = Run(behaviour_of(f"behaviour: {{remember: {{key: k, value: {written}}}}}"))
    run.at(0)
    assert run.actor.blackboard["k"] == value and type(run.actor.blackboard["k"]) is type(value)


def test_a_file_can_use_the_leaves_and_fields_of_its_script(check, tmp_path):
    script = tmp_path / "own.py"
    script.write_text(
        "import daisy\nclass Own(daisy.Commander):\n"
        "    pause = daisy.export(1.0)\n    salute = daisy.action(print)\n"
    )
    text = "behaviour: {steps: [salute, {wait: $pause}]}"
    assert check(text, "--script", str(script)) == ""
    assert len(check(text).splitlines()) == 2
    assert check("behaviour: {wait: $give_up_time}", "--role", "guard") == ""


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("x = (", "3: error: SyntaxError"),
        ("behaviour = daisy.selectr()", "3: error: .*Did you mean 'selector'"),
        ("behaviour = patrol", "3: error: NameError.*Import it from daisy"),
        ("behavior = daisy.idle()", "3: error: Daisy reads 'behaviour'"),
        ("def on_reprot(self): pass", "3: warning: .*Did you mean 'on_report'"),
        ("def __init__(self): pass", "3: error: .*Use on_start"),
        ("async def on_start(self): pass", "3: error: on_start cannot be async"),
        (
            "async def go(npc): pass\n    behaviour = daisy.action(go)",
            "3: error: go cannot be async",
        ),
        (
            "def go(npc): yield\n    behaviour = daisy.action(go)",
            "3: error: go cannot be async or y",
        ),
        (
            "async def ok(npc): pass\n    behaviour = daisy.steps(ok)",
            "3: error: ok cannot be async",
        ),
        ("async def n(npc): pass\n    behaviour = daisy.wait(n)", "3: error: n cannot be async"),
        (
            "class Go(daisy.Action):\n        async def enter(s, n, m): pass",
            "4: error: enter cannot",
        ),
        ("npcs = daisy.state(0)", "3: error: Commander already has 'npcs'"),
        ("x = daisy.export([])", "3: error: The field x has a type that the inspector cannot"),
        ("x: int = daisy.export(0.5)", "3: error: The field x must be of the type int"),
        ("x = daisy.state(set())", "3: error: .*cannot hold a set"),
        ("pass\nclass B(daisy.Commander): pass", " error: This file has A and B"),
    ],
)
def test_a_mistake_in_a_script(check, body, expected):
    text = f"import daisy\nclass A(daisy.Commander):\n    {body}\n"
    assert re.fullmatch(f"a.py:{expected}.*", check(text, name="a.py"))


def test_a_folder_is_searched_for_what_is_daisys(tmp_path, capsys):
    (tmp_path / "ci.yml").write_text("on: push")
    (tmp_path / "tool.py").write_text("raise SystemExit")
    (tmp_path / "b.yml").write_text("behaviour: idle")
    for daisys_own in (".daisy", "addons/daisy/server", "daisy_examples"):
        (tmp_path / daisys_own).mkdir(parents=True)
        (tmp_path / daisys_own / "tool.py").touch()
    assert main(["check", str(tmp_path)]) == 0
    *skipped, summary = capsys.readouterr().out.replace(f"{tmp_path}{os.sep}", "").splitlines()
    assert [line.split(": ")[:2] for line in skipped] == [
        ["ci.yml", "skipped"],
        ["tool.py", "skipped"],
    ]
    assert summary == "1 file checked, no problems."
    assert main(["check", str(tmp_path / "missing.yaml")]) == 1


def test_the_examples_and_roles_are_clean():
    assert main(["check", str(ROOT / "scenes"), str(ROOT / "python/daisy/roles")]) == 0


def test_the_word_for_a_role_s_behaviour_asks_for_the_role(check):
    assert "--role" in check("behaviour: {selector: [flee, behaviour]}")


def test_invert_stands_wherever_a_condition_or_a_value_does(check):
    assert check("behaviour: {all_of: [{invert: {board: x}}]}") == ""
    assert check("behaviour: {remember: {key: calm, value: {invert: sees_hostile}}}") == ""


def test_a_hook_with_the_wrong_parameters(check):
    script = "import daisy\nclass A(daisy.Commander):\n    def on_report(self, entry): pass\n"
    assert re.match(r"a.py:3: error: .*\(self, npc, entry\)", check(script, name="a.py"))


def test_a_sense_is_checked(check):
    text = "import daisy\nclass Wind(daisy.Sense):\n    %s = 9\n"
    assert check(text % "radius", name="wind.py") == ""
    assert "A sense has no 'raduis'" in check(text % "raduis", name="gust.py")


def test_a_roles_mentions_do_not_depend_on_where_daisy_is_installed():
    library = Library()
    mentions = library.list_mentions(library.define(Commander, ["guard", "", ""]))
    assert mentions
    assert all(where.startswith("daisy/roles/") for _, _, where, *_ in mentions)


def test_nor_does_the_line_that_a_roles_call_sends_to_godot():
    library = Library()
    nodes = library.define(Commander, ["villager", "", ""]).behaviour.nodes
    (dying,) = (node for node in nodes if node.name == "call die")
    assert library.say(Problem(dying.origin, "")).startswith("daisy/roles/villager.py:")
