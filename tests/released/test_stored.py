"""Saves and recordings that 0.1.0 wrote while it played hamlet.tscn. Never make them again."""

import json
import re

import pytest

from daisy.cli.main import main
from daisy.debug import views
from daisy.playback import story
from daisy.playback.recording import Recording
from daisy.playback.scrubbing import Scrubber
from daisy.playback.sources import Sources
from support.running import ROOT

SCENE = "tests/released/hamlet.tscn"
SAMPLES = ROOT / "tests/released/0.1.0"
SAVED = json.loads((SAMPLES / "hamlet.json").read_text())
SOLDIERS = ["Blue1", "Blue2", "Red1", "Red2"]
# From the start; from a snapshot in the middle of the fight; and with the loading of a save.
RECORDINGS = pytest.mark.parametrize("name", ["whole", "midway", "loaded"])


def announced(run, npc):
    return [each.args for each in run.of("announced", npc)]


def test_the_game_still_plays(play):
    run = play(SCENE, until_idle=False, seconds=20)
    assert announced(run, "Keepers") == [
        ["rung", "dong"],
        ["dusk", ["Thief"]],
        ["rung", "dong dong"],
    ]
    ended = run.of("ended")[0].args[0]
    assert ended["stock"] < 9 and ended["progress"] == 1
    assert sum(ended["npcs"][name]["points"] for name in SOLDIERS) < 8000


def test_its_save_resumes(play):
    properties = {"load_from": str(SAMPLES / "hamlet.save"), "lasts": 18}
    run = play(SCENE, until_idle=False, seconds=30, seed=5, properties=properties)
    error, loaded = run.of("loaded")[0].args
    assert error == 0
    for fact in ("stock", "stores"):
        assert loaded[fact] == SAVED[fact]
    assert loaded["hours"] == pytest.approx(SAVED["hours"], abs=0.05)
    assert loaded["progress"] == pytest.approx(SAVED["progress"], abs=0.05)
    for name, saved in SAVED["npcs"].items():
        found = loaded["npcs"][name]
        for fact in ("ammo", "awareness", "knows", "points"):
            assert found[fact] == saved[fact], (name, fact)
        assert found["position"] == pytest.approx(saved["position"], abs=0.3), name
        assert found["hunger"] == pytest.approx(saved["hunger"], abs=0.1), name
        if not name.startswith("Villager"):  # a villager books its slot or its job again
            assert [found["activity"], found["order"]] == [saved["activity"], saved["order"]], name

    assert announced(run, "Keepers") == [["dusk", ["Thief"]], ["rung", "dong dong"]]
    assert announced(run, "Keeper")[:2] == [["corner", 3], ["corner", 4]]
    assert all(run.of("attack_struck", name) for name in SOLDIERS)
    ended = run.of("ended")[0].args[0]
    assert ended["progress"] == 1
    assert ended["npcs"]["Villager1"]["hunger"] < SAVED["npcs"]["Villager1"]["hunger"]


@RECORDINGS
def test_its_recordings_report(name, tmp_path):
    file, page = SAMPLES / f"{name}.daisyrec", tmp_path / "page.html"
    recording = Recording(file)
    told = story.read(recording)
    assert not recording.is_cut
    assert sorted(npc.name for npc in told.npcs) == sorted(SAVED["npcs"])
    for npc, doing in (("Red1", "Fight/"), ("Villager1", "Eat/"), ("Keeper", "Circle/")):
        assert any(text.startswith(doing) for _, text in told.find(npc).activities), npc
    assert main(["report", str(file), "--out", str(page)]) == 0
    assert all(npc in page.read_text("utf-8") for npc in SAVED["npcs"])


@RECORDINGS
def test_its_recordings_explain_everyone_over_their_whole_length(name):
    recording = Recording(SAMPLES / f"{name}.daisyrec")
    told, scrubber = story.read(recording), Scrubber(recording, Sources())
    moments = [
        recording.begins + 1 + each for each in range(int(recording.ends - recording.begins))
    ]
    for time in [*moments, moments[1]]:
        player = scrubber.seek(time)
        for npc in told.npcs:
            script = player.staff.by_subject[npc.subject]
            assert not script._post.is_failed
            shown = views.portrait(player.staff, player.observer, scrubber.tracer, script._post.row)
            recorded = [text for since, text in npc.activities if since <= time + 1e-6]
            assert recorded[-1].split("/")[0] in str(shown["sections"]) + shown["summary"], time


@pytest.mark.parametrize(("name", "time"), [("whole", 6), ("midway", 6), ("loaded", 0.6)])
def test_its_recordings_answer_why(name, time, capsys):
    file = str(SAMPLES / f"{name}.daisyrec")
    for npc, wanted in (("Red1", "Fight"), ("Villager1", "Eat"), ("Keeper", "Circle")):
        assert main(["why", file, npc, str(time)]) == 0
        assert wanted in capsys.readouterr().out
    assert main(["why", file, "Keeper", str(time), "--about", "Thief"]) == 0
    assert re.match("Keeper is certain of Thief", capsys.readouterr().out)


def test_its_recording_of_a_catch_answers_why_to_the_end(capsys):
    file = str(SAMPLES / "guards.daisyrec")
    for time, doing in ((5, "Patrol"), (15, "Investigate"), (16, "Chase"), (29, "Chase")):
        assert main(["why", file, "Guard", str(time)]) == 0
        answer = capsys.readouterr().out
        assert "from game code" not in answer
        assert doing in answer.partition("recorded this")[0]
        assert f"The last recorded activity was {doing}" in answer


def test_a_stun_order_in_its_save_gets_its_options_back(play):
    """Only the addon's share of such a save has them."""
    properties = {"load_from": str(SAMPLES / "arrest.save")}
    leak = "ObjectDB instances leaked"  # it quits in the middle of an attack
    run = play("tests/released/arrest.tscn", until_idle=False, properties=properties, allow=[leak])
    assert run.of("loaded")[0].args[0] == 0
    assert {each.args[0] for each in run.of("hit")} == {False}
    assert run.of("hit")[-1].time > 10, "it aims at the thief as that moves"
