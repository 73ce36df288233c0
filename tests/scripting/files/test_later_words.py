"""A word that is added to Daisy changes the meaning of no game's files."""

import re

import pytest

import daisy
import daisy.scripting.words
from daisy.decision.origins import DefinitionError
from daisy.decision.reserved_words import RESERVED_WORDS
from daisy.decision.words import WORDS
from daisy.scripting.files.builder import build
from daisy.testing import FlatWorld
from support.running import ROOT
from support.worlds import announced

LATER = sorted(WORDS.keys() - RESERVED_WORDS)


def played(tmp_path, text, script=None):
    """Returns what the file's behaviour first announces under the name `is`."""
    (tmp_path / "b.yaml").write_text(text)
    world = FlatWorld()
    script = script or type("Plain", (daisy.Commander,), {})
    npc = world.add_npc(commander=world.add_commander(script, behaviour_file=tmp_path / "b.yaml"))
    world.advance(0.2)
    return announced(npc, "is")[0]


def refusal(text):
    with pytest.raises((DefinitionError, ExceptionGroup)) as caught:
        build(daisy.Commander, "b.yaml", text)
    return str(getattr(caught.value, "exceptions", [caught.value])[0])


def test_the_reserved_words_are_those_of_the_first_release():
    listing = (ROOT / "tests/released/0.1.0/interface.txt").read_text("utf-8")
    assert set(re.findall(r"^word (\w+) gives", listing, re.MULTILINE)) == RESERVED_WORDS


@pytest.mark.parametrize("name", LATER)
def test_a_subtree_a_leaf_and_plain_text_keep_their_meaning(tmp_path, name):
    subtree = f"{name}: {{parameters: [x], do: {{announce: {{name: is, value: $x}}}}}}"
    text = f"subtrees: {{{subtree}}}\nbehaviour: {{repeat: {{{name}: {name}}}}}"
    assert played(tmp_path, text) == name
    script = type("Own", (daisy.Commander,), {name: daisy.announce("is", "own")})
    assert played(tmp_path, f"behaviour: {{steps: [{name}]}}", script) == "own"


def test_where_any_value_may_stand_a_later_word_is_written_as_a_mapping(tmp_path):
    assert played(tmp_path, "behaviour: {announce: {name: is, value: {sees: }}}") is False


def test_a_subtree_hides_the_word_everywhere_in_its_file():
    text = "subtrees: {sees: heard}\nbehaviour: {move_to: {place: home, lethal: sees}}"
    assert "sees is a behaviour of the game's" in refusal(text)


def test_a_reserved_word_cannot_name_a_subtree():
    assert "already has a word 'wait'" in refusal("subtrees: {wait: idle}\nbehaviour: idle")


def test_a_lone_key_is_a_first_argument_only_where_the_word_fits():
    assert "'face' is not known here" in refusal("behaviour: {wait: {face: hostile}}")
    for text in ("{repeat: {face: hostile}}", "{steps: {face: hostile}}", "{invert: {sees: }}"):
        build(daisy.Commander, "b.yaml", f"behaviour: {text}")


def test_a_star_import_replaces_no_function_of_the_game_s():
    names = dict.fromkeys(LATER, "own")
    exec("from daisy import *", names)
    assert {names[name] for name in LATER} == {"own"} and names.keys() >= RESERVED_WORDS
    assert all(getattr(daisy, name) is WORDS[name] for name in LATER)
