"""The docstrings that the editor shows as help."""

import inspect
import re
from typing import Any

import pytest

from daisy.decision import composites, curves, decorators, goap, machines, utility
from daisy.decision.words import WORDS, Part, signature_of

MODULES = {each.__name__ for each in (composites, curves, decorators, goap, machines, utility)}
PIECES = [each for each in (*WORDS.values(), *Part.__subclasses__()) if each.__module__ in MODULES]


@pytest.mark.parametrize("piece", PIECES, ids=lambda piece: piece.__name__)
def test_help_has_a_summary_and_a_sentence_for_each_parameter(piece: Any) -> None:
    text, _, arguments = inspect.cleandoc(piece.__doc__).partition("\n\nArgs:\n")
    assert re.match(r".+\.\n\n.", text)
    entries = re.findall(r"^    (\w+): (.+(?:\n        .+)*)", arguments, re.MULTILINE)
    assert [name for name, _ in entries] == list(signature_of(piece).parameters)
    assert all(entry[0].isupper() and entry.endswith(".") for _, entry in entries)
