"""The editor shows a word's docstring as its help."""

import inspect
import re

import pytest

import daisy.scripting.words
from daisy.decision.words import WORDS

PACKAGE = daisy.scripting.words.__name__


@pytest.mark.parametrize("name", [n for n, w in WORDS.items() if w.__module__.startswith(PACKAGE)])
def test_a_word_has_a_summary_and_a_sentence_for_each_parameter(name):
    text, _, listed = inspect.getdoc(WORDS[name]).partition("\nArgs:\n")
    assert text.split("\n")[0].endswith(".")
    entries = dict(re.findall(r"^    (\w+): (.*(?:\n        .*)*)", listed, re.MULTILINE))
    assert list(entries) == list(inspect.signature(WORDS[name]).parameters)
    assert all(each[0].isupper() and each.endswith(".") for each in entries.values())
