import inspect
import json

import pytest

from daisy.debug import service
from daisy.protocol.messages import DebugNote, DebugQuestion, ToAddon, ToServer, read_debug
from daisy.scripting import bindings


def test_a_message_is_its_kind_its_header_and_its_fields():
    message = ToAddon.STANCE.make(3, 7, 12, 1)
    assert json.dumps(message) == '["stance", 3, 7, 12, 1]'
    assert ToAddon.read(message) == ("stance", {"row": 3, "binding": 7, "order": 12, "stance": 1})


def test_a_wrong_number_of_fields_is_refused_with_their_names():
    with pytest.raises(
        ValueError, match=r"'stance' has the fields \(row, binding, order, stance\)"
    ):
        ToAddon.STANCE.make(3, 7, 12)
    for message in (["held", 1], ["held", 1, True, 2]):
        with pytest.raises(ValueError, match=r"'held' has the fields \(row, is_held\)"):
            ToServer.read(message)


def test_an_unknown_kind_is_refused():
    with pytest.raises(ValueError, match="'stance' is not a valid ToServer"):
        ToServer.read(["stance", 1])


def test_an_old_message_may_lack_an_optional_field():
    assert list(ToServer.read(["order", 1, None, "open"])[1]) == ["row", "place", "action"]


def test_questions_and_notes_are_told_apart():
    assert read_debug(["cost", 4]) == (DebugQuestion.COST, {"ticket": 4})
    assert read_debug(["floor", []]) == (DebugNote.FLOOR, {"polygons": []})


@pytest.mark.parametrize(
    ("channel", "handlers"), [(ToServer, bindings._MESSAGES), (DebugQuestion, service._QUESTIONS)]
)
def test_each_kind_has_a_handler_that_takes_its_fields(channel, handlers):
    assert set(handlers) == set(channel)
    for kind, handler in handlers.items():
        assert list(inspect.signature(handler).parameters)[1:] == list(kind.fields)
