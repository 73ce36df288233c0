"""The generator of docs/reference, and its lint. `run.py lint` runs it on the real classes."""

from xml.etree import ElementTree

import pytest

import daisy
from daisy import export
from daisy.decision.words import WORDS, Number
from support.running import ROOT
from tools import reference
from tools.reference import bbcode, godot_classes, godot_pages, python_pages, word_page
from tools.reference.pages import Page, Section

XML = """
<class name="DaisyLamp" inherits="Node3D">
  <brief_description>A lamp.</brief_description>
  <description>See [member reach], [method Node.free] and [member gone].</description>
  <methods>
    <method name="dim"><return type="void"/><description></description></method>
    <method name="_private"><return type="void"/><description></description></method>
  </methods>
  <members><member name="reach" type="float" default="4.0">How far it shines.</member></members>
  <signals><signal name="lit"><description></description></signal></signals>
  <constants><constant name="RED" value="0" enum="Tint"></constant></constants>
</class>
"""


class Torch(daisy.Commander):
    """A torch."""

    fuel: float = export(2.0, range=(0, 9), unit="s")
    colour = "red"
    """The flame's colour."""
    size = 1

    def on_start(self):
        pass

    def wave(self):
        pass


def flicker(seconds: Number = 1, depth: Number = 0.5):
    """Flickers.

    Args:
        seconds: For how long.
    """


@pytest.fixture
def lamp():
    hint = {"group": "Light", "is_range": True, "hint": "0,20,0.1,or_greater,suffix:m"}
    documents = [ElementTree.fromstring(XML)]
    kind = godot_classes.GodotClass(
        "DaisyLamp", "lamp.gd", "", "Node3D", documents, {"reach": hint}
    )
    return godot_pages.pages({"DaisyLamp": kind})


def test_a_godot_page_has_types_ranges_and_links(lamp, tmp_path):
    reference.write(tmp_path, lamp)
    text = " ".join((tmp_path / "docs/reference/godot/DaisyLamp.md").read_text("utf-8").split())
    assert "## Properties: Light ### `reach` `reach: float = 4.0`" in text
    assert "**Reach** in the inspector, 0 to 20 m or beyond. How far it shines." in text
    assert "See [`reach`](#reach), [`Node.free()`](https://docs.godotengine.org/" in text
    assert "_private" not in text


def test_lint_names_each_godot_member_that_has_no_description(lamp, tmp_path):
    reference.write(tmp_path, lamp)
    assert reference.problems(tmp_path, lamp) == [
        "lamp.gd: dim in DaisyLamp has no description.",
        "lamp.gd: lit in DaisyLamp has no description.",
        "lamp.gd: Tint in DaisyLamp has no description.",
        "lamp.gd: Tint's RED in DaisyLamp has no description.",
        "lamp.gd: a description refers to `gone`, which does not exist.",
    ]


def test_lint_names_each_python_member_that_has_no_description():
    page = python_pages.class_page(Torch, {Torch: "torches", daisy.Commander: "daisy"}, {})
    assert list(page.undescribed()) == [
        f"test_reference.py: {name} in Torch has no description."
        for name in ("fuel", "size", "wave")
    ]


def test_lint_names_an_argument_of_a_word_that_has_no_description(monkeypatch):
    monkeypatch.setitem(word_page.schema.GIVES, "flicker", "behaviour")
    page = Page(
        "words.md", "Words", "All.", "", sections=[Section("", [word_page.entry_of(flicker)])]
    )
    assert list(page.undescribed()) == [
        "test_reference.py: flicker's depth in Words has no description."
    ]


def test_stale_and_left_over_pages_are_named_and_generating_mends_them(tmp_path):
    pages = [Page("python/Torch.md", "Torch", "A torch.", "torch.py")]
    reference.write(tmp_path, [*pages, Page("python/Old.md", "Old", "Gone.", "old.py")])
    pages[0].text = "A bright torch."
    assert reference.problems(tmp_path, pages) == [
        "docs/reference/python/Torch.md is stale. Run `python3 run.py generate`.",
        "docs/reference/python/Old.md is left over. Run `python3 run.py generate`.",
    ]
    reference.write(tmp_path, pages)
    assert reference.problems(tmp_path, pages) == []


def test_bbcode_becomes_markdown():
    text = "Takes [param a] * [code]b[1][/code].[br][br]Then:\n"
    text += "\t[codeblock]\n\tif a:\n\t    b()\n\t[/codeblock]"
    assert bbcode.to_markdown(text, "DaisyLamp", ()) == (
        "Takes `a` \\* `b[1]`.\n\nThen:\n\n```gdscript\nif a:\n    b()\n```"
    )


def test_each_word_has_the_anchor_of_its_name():
    headings = (ROOT / "docs/reference/words.md").read_text("utf-8").lower().splitlines()
    assert [
        name for name in WORDS if f"### `{name}`" not in headings or f"## {name}" in headings
    ] == []
