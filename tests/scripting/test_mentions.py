import pytest

from daisy.perception.registry import SENSES
from daisy.protocol.enums import Kind
from daisy.scripting.library import Library
from daisy.scripting.mentions import BUILT_IN
from daisy.scripting.script_runner import NpcRunner
from daisy.scripting.scripts import Commander
from daisy.scripting.spelling import is_misspelling
from daisy.testing.flat.senses import SOUND_RADII
from support.spellings import DIFFERENT, SLIPS

FILE = """\
behaviour:
  machine:
    states:
      - name: Calm
        do:
          selector:
            - heard: gunshoot
            - heard: bell
            - choose_target: {types: {wolves: 2}}
            - send_event: alarm
        transitions:
          - {to: Roused, on: alram}
          - {to: Roused, on: nightfall}
          - {to: Roused, when: {received: hrut}}
          - {to: Roused, when: {known: {faction: bandits}}}
      - {name: Roused, do: wait, final: true}
"""
SCRIPT = """\
from daisy import *
class Chief(Commander):
    behaviour = selector(
        heard("explotion"),
        action(lambda npc: npc.send_event("retreat")),
        lambda npc: "noticd" in npc.events,
    )
    def on_event(self, event):
        if event in ("retreet", "rally"):
            print("other")
        match event:
            case "charge": pass
"""


def define(script="", file="", role=""):
    library = Library()
    library.add("chief.py", script)
    library.add("chief.yaml", file)
    definition = library.define(Commander, [role, script and "chief.py", file and "chief.yaml"])
    assert definition.errors == []
    return definition


def listed(definition):
    return [
        (each.origin.line, each.sort, each.name, each.is_source) for each in definition.mentions
    ]


@pytest.mark.parametrize(("name", "meant"), SLIPS)
def test_a_slip_is_a_misspelling(name, meant):
    assert is_misspelling(name, meant) and is_misspelling(meant, name)


@pytest.mark.parametrize(("name", "other"), DIFFERENT)
def test_another_name_is_none(name, other):
    assert not is_misspelling(name, other) and not is_misspelling(other, name)


def test_a_files_names_are_collected_with_their_lines():
    assert listed(define(file=FILE)) == [
        (7, "sound", "gunshoot", False),
        (8, "sound", "bell", False),
        (9, "faction", "wolves", False),
        (10, "event", "alarm", True),
        (12, "event", "alram", False),
        (13, "event", "nightfall", False),
        (14, "event", "hrut", False),
        (15, "faction", "bandits", False),
    ]


def test_slips_that_the_file_alone_shows_are_warnings():
    definition = define(file=FILE)
    assert list(map(str, definition.warnings)) == [
        "chief.yaml:12: Nothing here sends the event 'alram'. Did you mean 'alarm'?",
        "chief.yaml:14: Nothing here sends the event 'hrut'. Did you mean 'hurt'?",
        "chief.yaml:7: Daisy makes no sound of the kind 'gunshoot'. Did you mean 'gunshot'?",
    ]
    assert definition.warnings_for_godot() == []


def test_a_scripts_names_are_collected_from_its_words_and_its_code():
    definition = define(script=SCRIPT)
    assert listed(definition) == [
        (4, "sound", "explotion", False),
        (5, "event", "retreat", True),
        (6, "event", "noticd", False),
        (9, "event", "rally", False),
        (9, "event", "retreet", False),
        (12, "event", "charge", False),
    ]
    assert sorted(each.origin.line for each in definition.warnings) == [4, 6, 9]


def test_a_field_can_name_a_faction():
    mentions = define(role="soldier").mentions
    assert [(each.sort, each.field) for each in mentions if each.field] == [
        ("faction", "valuable_faction")
    ]


def test_the_built_in_names_are_complete():
    events = {*NpcRunner.ROUTINE_EVENTS, *(sense.event for sense in SENSES.all if sense.event)}
    assert events <= set(BUILT_IN["event"])
    assert {*SOUND_RADII, Kind.FOOTSTEPS.name.lower()} <= set(BUILT_IN["sound"])
