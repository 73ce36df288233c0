"""An edit changes only its own lines, however the file was saved."""

import difflib
import json
import re

import pytest

from daisy.editor.document import Document
from daisy.editor.yaml_text import syntax
from support.editing import Editor
from support.running import ROOT

SOURCE = """\
# Café
behaviour:
    parallel:
        - wait: 2 # first
        - sequence:
              - heard
              - chase
"""
SAVED = {
    "line endings of Windows": SOURCE.replace("\n", "\r\n"),
    "mixed line endings": SOURCE.replace("\n", "\r\n", 2),
    "a byte order mark": "\ufeff" + SOURCE,
    "Godot's tabs": SOURCE.replace("    ", "\t"),
    "no final line break": SOURCE.rstrip(),
    "spaces from a web page": SOURCE.replace("    parallel", "\u00a0" * 4 + "parallel"),
    "trailing spaces": SOURCE.replace("\n", "  \n"),
    "document markers": "%YAML 1.1\n---\n" + SOURCE + "...\n",
    "an indented root": re.sub("(?m)^(?=.)", "  ", SOURCE),
    "an anchor": SOURCE.replace("parallel:", "parallel: &all"),
    "a folded text": "exports:\n  a:\n    default: 1\n    doc: >  # x\n      One\n      two\n\n"
    + SOURCE,
    "a value on the next line": SOURCE.replace(
        "- chase", "- chase: # who\n                  hostile"
    ),
    "JSON": json.dumps(
        {"behaviour": {"parallel": [{"wait": 2}, {"sequence": ["heard", "chase"]}]}}, indent=2
    ),
}


def examples():
    files = [ROOT / "addons", ROOT / "scenes", ROOT / "tests"]
    for file in sorted(each for folder in files for each in folder.rglob("*.yaml")):
        yield pytest.param(file.read_bytes().decode(), id=file.name)
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        for at, block in enumerate(re.findall(r"```yaml\n(.*?)```", page.read_text("utf-8"), re.S)):
            if re.search(r"(?m)^behaviour:", block):
                yield pytest.param(block, id=f"{page.name}-{at}")


def touched(before, after):
    lines = difflib.ndiff(before.splitlines(True), after.splitlines(True))
    return [(line[0], line[2:].strip()) for line in lines if line[0] in "+-"]


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_an_edit_and_its_opposite_touch_one_line_and_restore_the_bytes(text):
    editor = Editor(text, dedent=False)
    assert editor.problems == []
    edited = editor.edit("set_constant", "behaviour/children/0/seconds", value=35)
    assert edited == text.replace(": 2", ": 35")
    editor = Editor(text, dedent=False)
    edited = editor.edit("add_word", "behaviour/children/1/children/0", word="shout", where="after")
    assert touched(text, edited) in ([("+", "- shout")], [("+", "shout,")]) and not editor.problems
    assert editor.edit("remove", editor.selected) == text


def test_a_new_line_is_indented_and_ended_like_the_others():
    editor = Editor(SOURCE.replace("    ", "\t").replace("\n", "\r\n"), dedent=False)
    assert editor.edit("add_word", "behaviour", word="idle").endswith("chase\r\n\t\t- idle\r\n")


def test_tabs_that_stand_for_two_spaces_are_read_as_the_game_reads_them():
    text = "behaviour:\n\tmachine:\n\t\t- name: A\n\t\t\tdo: wait\n"
    edited = Editor(text, dedent=False).edit("set_constant", "behaviour/states/0/final", value=True)
    assert edited == text.replace("do:", "final: true\n\t\t\tdo:")


@pytest.mark.parametrize("text", list(examples()))
def test_every_example_is_written_back_as_it_was_even_if_no_line_is_copied(text):
    def without_sources(node):
        if isinstance(node, syntax.Collection):
            for at, entry in enumerate(node.entries):
                node = node.replaced(at, entry.holding(without_sources(entry.value)))
        return node

    document = Document(text)
    assert document.edited(document.file).text == text
    document.file.root = without_sources(document.file.root)
    assert document.edited(document.file).text == text
    assert Editor(text, dedent=False).rows()
