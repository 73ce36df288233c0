"""The pages, forms, pickers, completions and mistakes that the editor shows."""

import random
import re

import pytest
from pytest import approx

from daisy.decision import words
from daisy.decision.words import WORDS, Number, word
from daisy.editor import schema
from daisy.editor.word_groups import GROUPS
from daisy.scripting.words.logic import idle
from support import random_behaviours
from support.editing import KNOWN, Editor, Refused
from support.running import ROOT

NESTED = """
    exports:
      post: {type: node}
      pause: 2
    subtrees:
      # Stands still.
      nap: {parameters: {time: 1}, do: {wait: $time}}
    behaviour:
      selector:
        - {steps: [{heard: stone}, {remember: noise}, {nap: 3}]}
        - machine:
            - name: Live
              transitions: {to: success, on: bell, after: 2, when: sees_hostile}
              do:
                utility:
                  - name: Plan
                    considerations: {input: own_health, curve: {quadratic: 3}, high: 2}
                    do:
                      goap:
                        goals: [{name: Eat, wants: {fed: true}}]
                        steps: [{name: Cook, do: report, needs: {fed: no}, gives: {fed: yes}}]
"""
MACHINE = "behaviour/children/1"
UTILITY = MACHINE + "/states/0/do"
GOAP = UTILITY + "/options/0/do"
SCRIPT = '''
from daisy import Commander, action, condition, export

class Cook(Commander):
    heat = export(3.0, doc="How hot.")

    @action
    def stir(npc):
        """Stirs the pot."""

    @condition
    def flee(npc):
        return True
'''


def test_any_way_to_decide_nests_in_any_with_a_page_for_each():
    editor = Editor(NESTED)
    pages, rows = editor.view["pages"], editor.rows()
    trail = [GOAP]
    while pages[trail[-1]]["parent"]:
        trail.append(pages[trail[-1]]["parent"])
    assert [(pages[each]["view"], pages[each]["title"]) for each in trail] == [
        *(("goap", "Plan"), ("utility", "Live"), ("machine", "machine"), ("tree", "Behaviour"))
    ]
    assert rows["behaviour/children/0/children/2"]["opens"] == "subtrees/0/do"
    way = rows[MACHINE + "/states/0/transitions/0"]
    assert (way["cells"], way["to"]) == (["on bell, after 2 s, when sees_hostile"], "success")
    curve = rows[UTILITY + "/options/0/considerations/0"]["curve"]
    assert (curve[0], curve[16], curve[-1]) == approx((0, 0.125, 1))
    assert rows[GOAP + "/steps/0"]["cells"] == ["Cook", "not fed", "fed", "report"]


@pytest.mark.parametrize("name", sorted(WORDS))
def test_every_word_has_help_and_a_form_for_each_parameter(name):
    signature = schema.word_signature(name)
    assert signature.help and all(each.help for each in signature.parameters.values())
    editor = Editor(f"behaviour: {name}")
    inner = {key: each.kind.element or each.kind for key, each in signature.parameters.items()}
    assert editor.form("behaviour").keys() == {k for k in inner if not inner[k].is_behaviour}


def test_a_new_word_needs_no_editor_code(monkeypatch):
    for table in ("WORDS", "GIVES"):
        monkeypatch.setitem(getattr(words, table), "juggle", None)

    @word()
    def juggle(balls: Number, is_blind: bool = False):
        """Keeps balls in the air.

        Args:
            balls: How many balls
                there are.
            is_blind: Whether it looks away.
        """
        return idle()

    editor = Editor("behaviour:")
    assert editor.choices("", "palette")["juggle"]["help"].startswith("Keeps balls in the air.")
    assert editor.pick("behaviour", "juggle", "palette") == "behaviour: {juggle: 1}"
    form = editor.form("behaviour")
    assert [row["editor"] for row in form.values()] == ["number", "flag", "text"]
    assert form["balls"]["help"] == "How many balls there are."


def test_the_palette_has_the_games_subtrees_and_leaves_with_their_help(tmp_path):
    (tmp_path / "cook.py").write_text(SCRIPT)
    editor = Editor(NESTED, script="res://cook.py", project=str(tmp_path))
    palette = editor.choices("", "palette")
    assert palette.keys() == {*WORDS, "nap", "stir"}
    groups = [*dict.fromkeys(each["group"] for each in palette.values())]
    assert groups[:3] == ["Subtrees", "Role or script", "Composites"]
    assert groups[2:] == [group.title for group in GROUPS]
    assert (palette["sees"]["group"], palette["say"]["group"]) == (
        "Seeing and knowing",
        "Speaking and signals",
    )
    assert palette["nap"]["help"].startswith("Stands still.")
    assert palette["stir"]["help"] == "Stirs the pot."
    assert palette["flee"]["group"] == "Role or script"
    assert editor.choices("subtrees/0/do/seconds")["$heat"]["help"] == "How hot."
    (tmp_path / "cook.py").write_text(SCRIPT.replace("stir", "taste"))
    assert "taste" in editor.choices("", "palette")
    (tmp_path / "cook.py").write_text("class")
    view = editor.ask("view")
    assert "res://cook.py:1: SyntaxError" in view["problems"][0]["text"] and view["pages"]


def test_each_argument_has_a_field_of_its_type():
    editor = Editor("behaviour: {move_to: {place: [1, 0, 2], facing: {sound: stone}}}")
    form = {key: (row["editor"], row["value"]) for key, row in editor.form("behaviour").items()}
    assert form["place"] == ("point", [1, 0, 2])
    assert form["pace"] == ("choice", "walk")
    assert (form["facing"], form["facing/kind"]) == (("picker", "sound"), ("text", "stone"))
    assert (form["arrival_distance"], form["lethal"]) == (("number", 0), ("flag", True))
    way = Editor(NESTED.replace("sees_hostile", "{invert: heard}")).form(
        MACHINE + "/states/0/transitions/0"
    )
    assert way["when/do"]["value"] == "heard"
    assert Editor(NESTED).form("behaviour/children/0/children/2")["time"]["editor"] == "number"


def test_pickers_offer_what_fits():
    editor, way = Editor(NESTED), MACHINE + "/states/0/transitions/0"
    seconds = editor.choices("subtrees/0/do/seconds")
    assert {"$time", "$pause", "noise", "between"} <= seconds.keys()
    assert not {"$post", "home", "patrol"} & seconds.keys()
    facing = editor.choices("subtrees/0/do/facing")
    assert {"$post", "home", "A node of the scene…"} <= facing.keys() and "$pause" not in facing
    assert list(editor.choices(way + "/to")) == ["Live", "success", "failure"]
    assert {"bell", "done", "hurt"} <= editor.choices(way + "/on").keys()
    assert {"stone", "gunshot"} <= editor.choices("behaviour/children/0/children/0/kind").keys()
    assert "fed" in editor.choices(GOAP + "/steps/0/needs/0", "key")
    assert "{wait: {board: noise}}" in editor.pick("subtrees/0/do/seconds", "noise")


@pytest.mark.parametrize(
    ("old", "new", "row", "sentence"),
    [
        ("{nap: 3}", "{np: 3}", "behaviour/children/0/children/2", "Did you mean 'nap'?"),
        ("{nap: 3}", "xqz", "behaviour/children/0/children/2", "Pick one from the list."),
        ("{heard: stone}", "{heard: {knd: a}}", "behaviour/children/0/children/0", "mean 'kind'?"),
        ("to: success", "to: Lvie", MACHINE + "/states/0/transitions/0", "Did you mean 'Live'?"),
        ("quadratic: 3", "quadratic: 0", UTILITY + "/options/0/considerations/0", "above 0"),
        ("wait: $time", "wait: $tim", "subtrees/0/do", "Did you mean 'time'?"),
        ("{steps: [{heard: stone}, {remember: noise}, {nap: 3}]}", "idle", MACHINE, "idle"),
        ("  nap:", "  spare: patrl\n      nap:", "subtrees/0/do", "Did you mean 'patrol'?"),
    ],
)
def test_a_mistake_shows_on_its_own_item_with_the_likely_fix(old, new, row, sentence):
    rows = Editor(NESTED.replace(old, new)).rows()
    marked = {key: each["problem"] for key, each in rows.items() if "problem" in each}
    assert list(marked) == [row] and sentence in marked[row] and len(marked[row]) < 160
    assert rows[MACHINE].get("has_problem_within", False) == row.startswith(MACHINE + "/")


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("behaviour: [wait", "not valid YAML"),
        ("", "This file is empty"),
        ("- wait", "Expected 'name: value' pairs"),
        ("behaviour: " + "x" * 200_000, "over the limit"),
        ("behaviour: " + "[" * 100, "nested over"),
    ],
    ids=range(5),
)
def test_a_text_that_cannot_be_shown_says_why(text, sentence):
    editor = Editor(text)
    assert sentence in editor.problems[0] and "pages" not in editor.view


@pytest.mark.parametrize("seed", range(20))
def test_a_damaged_file_still_has_its_pages_and_forms(seed):
    chance = random.Random(seed)
    text = random_behaviours.file_text(chance)
    for _ in range(4):
        found = chance.choice(list(re.finditer(r"[$\w]+", text)))
        junk = chance.choice(
            ["", "[]", "{}", "[1]", "{a: b}", "$x", "name", "machine", "1e999", "''"]
        )
        text = text[: found.start()] + junk + text[found.end() :]
        editor = Editor(text, dedent=False)
        if "pages" not in editor.view:
            assert editor.problems
            break
        for row in editor.rows():
            assert editor.ask("form", at=row)["id"] == row


@pytest.mark.parametrize(
    ("typed", "wanted", "unwanted"),
    [
        ("beh|", "behaviour: ", "patrol"),
        ("behaviour:\n  selector:\n    - pat|\n    - idle", "patrol", "home"),
        ("behaviour: {move_to: {place: home, pa|}}", "pace: ", "place: "),
        ("behaviour: {move_to: {place: home, pace: |", "run", "patrol"),
        ("behaviour:\n  move_to:\n    place: home\n    |", "pace: ", "patrol"),
        ("exports: {pause: 1}\nbehaviour: {wait: $p|}", "$pause", "patrol"),
        ("behaviour: {heard: g|}", "gunshot", "patrol"),
        ("behaviour:\n  machine:\n    - name: Rest\n      transitions: {to: R|}", "Rest", "patrol"),
    ],
)
def test_completion_offers_what_fits_at_the_caret(typed, wanted, unwanted):
    before, after = typed.split("|")
    found = Editor(before + after).ask("complete", before=before, after=after, known=KNOWN)
    assert wanted in found["completions"] and unwanted not in found["completions"]


@pytest.mark.parametrize("role", ["guard", "wildlife", "soldier", "companion", "villager"])
def test_a_role_is_shown_as_its_words(role):
    editor = Editor("", role=role)
    editor.sources[2] = ""
    editor.text = editor.ask("transcribe")["text"]
    editor.view = editor.ask("view")
    assert editor.problems == [] and len(editor.rows()) > 10
    assert all(editor.ask("form", at=row)["title"] for row in editor.rows())


def test_a_script_with_no_behaviour_says_so():
    with pytest.raises(Refused, match="has no behaviour"):
        Editor("").ask("transcribe")


@pytest.mark.parametrize("file", sorted((ROOT / "addons/daisy/templates").glob("*.yaml")))
def test_a_template_opens_with_no_mistake(file):
    assert Editor(file.read_text("utf-8"), dedent=False).problems == []


def test_a_new_word_s_target_is_left_for_the_author_to_pick():
    editor = Editor("behaviour: {steps: [idle]}")
    editor.edit("add_word", "behaviour/children/0", word="interact", where="before")
    assert "interact needs 'target'" in editor.problems[0]
