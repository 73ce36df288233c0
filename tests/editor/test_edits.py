"""What each edit writes."""

import textwrap

import pytest

from support.editing import Editor, Refused

TREE = """
    # A sentry.
    exports:
      pause: 2   # seconds

    behaviour:
      selector:
        # Trouble comes first.
        - steps: [sees_hostile, chase]  # no shouting

        # - flee
        - wait: $pause
        - patrol
"""
MACHINE = """
    behaviour:
      machine:
        states:
          - name: Rest
            do: wait
            transitions:
              - {to: Work, on: bell}
          - name: Work
            do:
              machine:
                - {name: Rest, transitions: {to: Rest, after: 1}}
            transitions:
              - to: Rest  # back again
                when: {is_set: {board: tired}}
        any_state: [{to: Rest, when: {received: bell}}]
"""
FIRST, WAIT, LAST = (f"behaviour/children/{at}" for at in range(3))


def changed(source, *pairs):
    text = textwrap.dedent(source).lstrip("\n")
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def test_a_word_takes_the_shortest_form_that_holds_its_arguments():
    editor = Editor(TREE)
    assert "- patrol: {pause: 3}\n" in editor.edit("set_constant", LAST + "/pause", value=3.0)
    assert editor.edit("remove", LAST + "/pause") == changed(TREE)
    text = editor.pick(WAIT + "/facing", "hostile")
    assert text == changed(TREE, "wait: $pause", "wait: {seconds: $pause, facing: hostile}")


def test_a_second_argument_of_a_block_goes_before_its_children():
    text = Editor("behaviour:\n  selector:\n    - idle  # ever\n").edit(
        "set_constant", "behaviour/memory", value=True
    )
    assert (
        text == "behaviour:\n  selector:\n    memory: true\n    children:\n      - idle  # ever\n"
    )


def test_a_moved_item_takes_its_comments_along_and_leaves_the_others():
    text = Editor(TREE).edit("move", FIRST, to=LAST, where="after")
    moved = "    # Trouble comes first.\n    - steps: [sees_hostile, chase]  # no shouting\n"
    assert text == changed(TREE, moved, "") + moved


def test_a_deleted_item_leaves_the_comments_that_are_not_directly_above_it():
    source = TREE.replace("# - flee\n", "# - flee\n\n")
    assert Editor(source).edit("remove", WAIT) == changed(source, "    - wait: $pause\n", "")


@pytest.mark.parametrize(
    ("word", "at", "where", "old", "new"),
    [
        ("shout", FIRST, "into", "chase]", "chase, shout]"),
        ("shout", FIRST + "/children/1", "before", "chase]", "shout, chase]"),
        ("move_to", LAST, "into", "- patrol\n", "- patrol\n    - move_to: home\n"),
        ("home", LAST, "after", None, "home does not fit here. It is an argument"),
        ("hostile", FIRST + "/children/1", "into", "chase]", "{chase: hostile}]"),
    ],
)
def test_a_word_goes_where_it_is_dropped_or_says_why_not(word, at, where, old, new):
    if old is None:
        with pytest.raises(Refused, match=new):
            Editor(TREE).edit("add_word", at, word=word, where=where)
    else:
        assert Editor(TREE).edit("add_word", at, word=word, where=where) == changed(TREE, old, new)


def test_a_word_beside_a_lone_one_makes_a_sequence_of_both():
    editor = Editor("behaviour: chase\n")
    text = editor.edit("add_word", "behaviour", word="sees_hostile", where="before")
    assert text == "behaviour:\n  sequence:\n    - sees_hostile\n    - chase\n"
    assert editor.selected == "behaviour/children/0"


def test_a_word_replaces_a_lone_idle_and_goes_before_a_last_one():
    editor = Editor("behaviour: utility\n")
    editor.edit("add_element", "behaviour/options")
    assert "do: patrol\n" in editor.edit("add_word", editor.selected, word="patrol")
    for at in ("behaviour", "behaviour/children/0"):
        text = Editor("behaviour: {selector: [idle]}").edit("add_word", at, word="flee")
        assert text == "behaviour: {selector: [flee, idle]}"


def test_a_name_with_spaces_becomes_one_that_a_field_can_have():
    text = Editor(TREE).edit("rename", "exports/0", name="Ring time")
    assert text == changed(TREE, "pause", "ring_time")


def test_a_machine_is_built_from_nothing():
    editor = Editor("behaviour:\n")
    assert editor.problems == ["Nothing runs here. Add a word from the palette."]
    editor.edit("add_word", "behaviour", word="machine")
    editor.edit("add_word", "behaviour", word="patrol")
    editor.edit("add_element", "behaviour/states")
    editor.edit("rename", editor.selected, name="Hunt")
    editor.edit("add_word", editor.selected, word="chase")
    editor.edit("connect", "behaviour/states/0/transitions", to="Hunt")
    editor.pick(editor.selected, "sees_hostile", "causes")
    editor.edit("connect", "behaviour/states/1/transitions", to="Patrol")
    assert editor.problems == []
    assert editor.text == changed("""
        behaviour:
          machine:
            - name: Patrol
              do: patrol
              transitions:
                - {to: Hunt, when: sees_hostile}
            - name: Hunt
              do: chase
              transitions:
                - {to: Patrol, on: done}
    """)


def test_a_second_condition_on_a_transition_is_added_to_the_first():
    text = Editor(MACHINE).edit("add_word", "behaviour/any_state/0", word="was_hurt")
    assert "{all_of: [{received: bell}, was_hurt]}" in text


def test_replacing_a_word_keeps_the_arguments_that_both_have():
    editor = Editor(TREE)
    assert editor.edit("set_word", FIRST, word="parallel") == changed(TREE, "steps", "parallel")
    editor = Editor("behaviour: {move_to: {place: home, pace: run}}\n")
    assert (
        editor.edit("set_word", "behaviour", word="patrol") == "behaviour: {patrol: {pace: run}}\n"
    )
    editor = Editor("behaviour: {wiat: 2}\n")
    assert editor.edit("set_word", "behaviour", word="wait") == "behaviour: {wait: 2}\n"


def test_a_later_word_is_written_so_that_it_is_not_read_as_text():
    editor = Editor("behaviour: {announce: {name: met}}\n")
    editor.edit("set_word", "behaviour/value", word="sees")
    assert editor.form("behaviour")["value"]["editor"] == "picker" and "{sees: }" in editor.text
    editor.edit("set_constant", "behaviour/value", value="home")
    assert 'value: "home"' in editor.text


def test_renaming_a_state_changes_its_own_machines_transitions():
    text = Editor(MACHINE).edit("set_constant", "behaviour/states/0/name", value="Nap: short")
    assert text == changed(
        MACHINE,
        *("- name: Rest", '- name: "Nap: short"'),
        *("to: Rest  #", 'to: "Nap: short"  #'),
        *("to: Rest, when", 'to: "Nap: short", when'),
    )


def test_deleting_a_state_deletes_the_transitions_to_it():
    editor = Editor(MACHINE)
    editor.edit("remove", "behaviour/states/1")
    assert "Work" not in editor.text and "any_state: [{to: Rest" in editor.text


def test_renaming_an_event_a_key_or_a_field_changes_every_use():
    editor = Editor(MACHINE)
    text = editor.pick("behaviour/states/0/transitions/0/on", "Rename everywhere…", name="gong")
    assert text == changed(MACHINE, "bell", "gong")
    assert Editor(TREE).edit("rename", "exports/0", name="rest") == changed(TREE, "pause", "rest")
    goap = """
        behaviour:
          goap:
            goals: [{name: Eat, wants: {fed: true}}]
            steps: [{name: Cook, do: {erase: fed}, gives: {fed: true}}]
    """
    text = Editor(goap).edit("rename", "behaviour/goals/0/wants/0", name="full")
    assert text == changed(goap, "fed", "full")


def test_renaming_a_subtree_or_its_parameter_changes_its_uses_and_no_text():
    source = """
        exports: {time: 1}
        subtrees:
          nap: {parameters: [time], do: {wait: $time}}
        behaviour:
          steps: [{nap: 2}, {repeat: {nap: {time: $time}}}, {announce: nap}]
    """
    text = Editor(source).edit("rename", "subtrees/0", name="doze")
    assert text == changed(source, "nap:", "doze:")
    text = Editor(source).edit("rename", "subtrees/0/parameters/0", name="span")
    assert text == changed(
        source, "[time]", "[span]", "wait: $time", "wait: $span", "time: $", "span: $"
    )
    text = Editor(source).edit("rename", "exports/0", name="delay_time")
    assert text == changed(
        source, "{time: 1}", "{delay_time: 1}", ": $time}}},", ": $delay_time}}},"
    )


@pytest.mark.parametrize(
    ("source", "at", "name", "refusal"),
    [
        (MACHINE, "behaviour/states/0", "Work", "Another state is named Work"),
        (MACHINE, "behaviour/states/0", "success", "ends the machine"),
        (MACHINE, "behaviour/states/0", " ", "cannot be empty"),
        (TREE, "exports/0", "2nd!", "letters, digits and underscores"),
        ("subtrees: {nap: wait}\nbehaviour: nap", "subtrees/0", "patrol", "is taken"),
    ],
)
def test_a_name_that_would_break_the_file_is_refused(source, at, name, refusal):
    with pytest.raises(Refused, match=refusal):
        Editor(source).edit("rename", at, name=name)


def test_extracting_makes_a_subtree_and_passes_on_parameters():
    editor = Editor(TREE)
    section = "subtrees:\n  hunt:\n    steps: [sees_hostile, chase]  # no shouting\n\nbehaviour:"
    assert editor.edit("extract", FIRST, name="hunt") == changed(
        TREE, "steps: [sees_hostile, chase]  # no shouting", "hunt", "behaviour:", section
    )
    editor = Editor(
        "subtrees:\n  nap: {parameters: [time], do: {repeat: {wait: $time}}}\nbehaviour: {nap: 1}"
    )
    editor.edit("extract", "subtrees/0/do/do", name="rest")
    assert editor.problems == [] and "{repeat: {rest: $time}}" in editor.text


def test_a_copy_is_yaml_that_can_be_pasted_into_another_file():
    copied = Editor(TREE).ask("copy", at=FIRST)["copy"]
    assert copied == "# Trouble comes first.\n- steps: [sees_hostile, chase]  # no shouting\n"
    text = Editor("behaviour:\n  selector: [idle]\n").edit("paste", "behaviour", text=copied)
    assert text == "behaviour:\n  selector:\n" + textwrap.indent(copied, "    ") + "    - idle\n"
    editor = Editor(MACHINE)
    editor.edit("paste", "behaviour", text=editor.ask("copy", at="behaviour/states/0")["copy"])
    assert editor.rows()[editor.selected]["cells"] == ["Rest 2", "wait"]
    with pytest.raises(Refused, match="The clipboard holds no behaviour"):
        editor.edit("paste", "behaviour", text="Dear diary,")


def test_a_new_field_takes_the_constant_as_its_default():
    editor = Editor("# Mine.\nbehaviour: {wait: 2.5}\n")
    editor.pick("behaviour/seconds", "A new field…", name="rest")
    assert editor.text == "# Mine.\nexports:\n  rest: 2.5\n\nbehaviour: {wait: $rest}\n"
    editor.pick("behaviour/facing", "A node of the scene…", name="2 name", is_draft=True)
    assert "  name_2: {type: node}\n" in editor.text and editor.problems == []


def test_breakpoints_stay_with_their_items():
    def after(edit, at, **arguments):
        request = {"at": at, "edit": edit, "arguments": arguments, "breakpoints": [WAIT, LAST]}
        return Editor(TREE).ask("edit", **request)["breakpoints"]

    assert after("remove", FIRST) == [FIRST, WAIT]
    assert after("remove", WAIT) == [WAIT]
    assert after("wrap", WAIT, word="repeat") == [WAIT + "/do", LAST]
    assert after("set_constant", LAST + "/pause", value=1) == [WAIT, LAST]
