import csv
import io

import pytest

from daisy.batch.tables import Cell, spreadsheet


def cells_of(name, value):
    text = spreadsheet([Cell({name: value}, [[1.0]])]).decode("utf-8-sig")
    return [row[0] for row in csv.reader(io.StringIO(text, newline=""))]


@pytest.mark.parametrize("text", ["=1+1", "+x", "-x", "@x", " =x", "\tx", "007", "1-2", "1e3"])
def test_text_stays_text_in_a_spreadsheet(text):
    assert cells_of(text, text) == ["'" + text] * 2


@pytest.mark.parametrize("value", [-1.5, 7, "easy", "a=b", "res://2.yaml", 'a,"b"\n'])
def test_other_values_are_written_as_they_are(value):
    assert cells_of("Guard:x", value) == ["Guard:x", str(value)]


def test_a_byte_order_mark_comes_only_with_text_that_needs_it():
    assert spreadsheet([Cell({"x": "Tür"}, [])]).startswith(b"\xef\xbb\xbfx,")
    assert spreadsheet([Cell({"x": "door"}, [])]).startswith(b"x,")
