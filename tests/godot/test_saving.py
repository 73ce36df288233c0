"""A save that goes from one Godot to another."""

import json

import msgpack
import pytest

from daisy import Vector3
from daisy.persistence import envelope
from daisy.scripting import values
from support.running import ROOT, notes

SCENE = "scenes/shipping/quicksave.tscn"
SAMPLES = sorted((ROOT / "tests/persistence").glob("version-*.save"))


def story(run, since):
    """What each NPC did from that event on, and when. Two kinds of event in one tick may swap."""
    began = run.of(since)[0].time
    told = {"Guard": [], "Mate": []}
    for each in run.events:
        if each.npc in told and began + 0.06 < each.time < began + 20:
            what = each.order_kind, each.reason, each.args, each.entry.get("sense")
            told[each.npc].append(
                (each.time - began, each.kind, *what, each.decision.get("choice"))
            )
    return {npc: sorted(events, key=lambda each: each[1]) for npc, events in told.items()}


def whole_and_resumed(play, file, moment, state):
    options = {"until_idle": False, "properties": {**file, "save_after": moment}}
    whole = play(SCENE, seconds=30, **options)
    before = [each for each in whole.of("activity_changed", "Guard") if each.time < moment]
    assert before[-1].args[0].startswith(state)
    options["properties"] = {**file, "loads_at_start": True}
    resumed = play(SCENE, seconds=21, seed=99, **options)
    assert resumed.of("loaded")[0].args == [0]
    return whole, resumed


@pytest.mark.parametrize(("moment", "state"), [(2.9, "Chase"), (9, "Search")])
def test_the_same_events_follow_as_without_the_break(play, tmp_path, moment, state):
    """A search by the map turns on each tenth of a second, so it has the next test."""
    file = {"file": str(tmp_path / "save"), "Commander:fields/plans_search": False}
    whole, resumed = whole_and_resumed(play, file, moment, state)
    for npc, wanted in story(whole, "saved").items():
        found = story(resumed, "loaded")[npc]
        assert len(wanted) > 10
        assert [each[1:] for each in found] == [each[1:] for each in wanted]
        assert [each[0] for each in found] == pytest.approx([each[0] for each in wanted], abs=0.25)


def test_a_search_by_the_map_goes_on_and_ends_when_it_would_have(play, tmp_path):
    whole, resumed = whole_and_resumed(play, {"file": str(tmp_path / "save")}, 9, "Search")
    for npc, wanted in story(whole, "saved").items():
        found = story(resumed, "loaded")[npc]
        ends = [next(each[0] for each in told if each[-1] == "Return") for told in (found, wanted)]
        assert ends[0] == pytest.approx(ends[1], abs=0.25)
        assert any(
            each[1:3] == ("order_started", "move_to") and each[0] < ends[0] - 0.5 for each in found
        )


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_save_of_every_version_opens_whole(play, sample):
    properties = {"file": str(sample), "loads_at_start": True}
    run = play(SCENE, seconds=8, until_idle=False, properties=properties)
    assert run.of("loaded")[0].args == [0]
    assert run.of("awareness_changed", "Guard")[0].args == [3]
    assert run.of("activity_changed", "Guard")[0].args == ["Chase/chase"]
    assert run.of("order_cancelled", "Guard")[0].time > run.of("loaded")[0].time + 0.3
    assert run.of("lost_sight", "Guard")[0].entry["subject"] == "Intruder"


def test_the_present_version_has_a_sample():
    assert [path.stem for path in SAMPLES] == [f"version-{n + 1}" for n in range(envelope.VERSION)]


def test_the_addon_counts_items_and_seals_saves_as_the_server_does(play_case):
    """It must refuse a value at once, and must save while there is no server."""
    samples = [
        "é" * 23,
        Vector3(),
        [1, 2.5, None],
        {"sixteen letters.": [Vector3(), "x" * 8], 3: {}},
    ]
    env = {"TEST_VALUES": json.dumps(values.encode([*samples, samples]))}
    run = play_case("codec", "note_what_the_server_also_works_out", env=env)
    for value, count in zip([*samples, samples], notes(run, "items"), strict=True):
        assert values.excess(value, int(count) - 1) and not values.excess(value, int(count)), value
    save = bytes.fromhex(notes(run, "save")[0])
    body = envelope.unwrap(save)
    assert msgpack.unpackb(body) == {"register": b"share", "parts": [b"\1\2", b"x" * 300]}
    assert save[:16] == envelope.wrap(body)[:16]
