"""Recordings of real games, played again without Godot."""

import re
import shutil
from pathlib import Path

import pytest

from daisy.debug import recording_format, why
from daisy.playback import asking, scrubbing, story
from daisy.playback.recording import Recording
from daisy.simulation import Simulation
from support.running import ROOT, daisy, notes


def test_a_changed_script_is_caught_at_the_right_tick_and_pdb_stops_in_it(play, tmp_path):
    script, file = Path(shutil.copy(ROOT / "scenes/commanders/watch.py", tmp_path)), tmp_path / "r"
    options = {"properties": {"Commander:python_script": str(script)}, "until_idle": False}
    run = play("scenes/commanders/tree.tscn", seconds=12, record=file, **options)
    plain = play("scenes/commanders/tree.tscn", seconds=12, **options)
    assert run.events == plain.events, "recording changes nothing"
    script.write_text("# A comment changes nothing.\n" + script.read_text())
    assert daisy("replay", file)[0] == 0
    script.write_text(script.read_text().replace("Pace.RUN", "Pace.WALK"))
    code, printed = daisy("replay", file)
    tick = re.search(r"Tick (\d+), .*difference, for Second \(Tree/Commander/Second\)", printed)
    assert code == 1
    assert re.search("recorded: an order .* pace run.*\n +now: +an order .* pace walk", printed)
    # The reply to a frame is applied on the next tick.
    assert int(tick[1]) + 1 == round(run.of("announced")[0].time * 60)
    assert daisy("replay", file, "--as-recorded")[0] == 0
    line = script.read_text().splitlines().index("            self.alarms += 1") + 1
    typed = f"b {script}:{line}\nc\np npc.name, entry.sense\nq\n"
    assert "('First', 'sight')" in daisy("replay", file, "--at", "0.5", typed=typed)[1]


def test_the_last_minutes_are_bounded_and_written_on_request_and_on_a_failure(play_case, tmp_path):
    run = play_case(
        "recordings",
        "keep_the_last_minutes",
        settings={"daisy/record": "always", "daisy/record_minutes": 0.1},
        env={"TEST_FOLDER": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)},
        allow=["ZeroDivisionError", "the recording was not written: .*Choose another file"],
    )
    asked, failure = map(Path, notes(run, "saved"))
    assert 11 <= Recording(asked).begins <= 14, "6 to 9 s, and the pause takes none of them"
    assert re.search(r"All \d+ replies from 1\d.\d\d s to 40.\d\d s", daisy("replay", asked)[1])
    assert failure.is_relative_to(tmp_path) and failure.name.startswith("failure-")
    code, printed = daisy("replay", failure, "--pdb", typed="c\np name\nc\n")
    assert code == 0
    assert re.search(r"ZeroDivisionError.*\n> .*talker.py\(9\)on_event\(\)\n.*\n.*'fail'", printed)


def test_a_whole_run_goes_on_through_a_reload_and_a_crash(play_case, tmp_path):
    run = play_case(
        "recordings",
        "reload_and_crash",
        settings={"daisy/hot_reload": True},
        env={"TEST_FOLDER": str(tmp_path)},
        allow=["Set the project setting daisy/record to always", "the server ended unexpectedly"],
    )
    recording = Recording(tmp_path / "run.daisyrec")
    assert (len(recording.parts), round(recording.begins)) == (2, 2)
    assert recording.ends == pytest.approx(notes(run, "stopped")[0], abs=0.15)
    said = [each.text for each in story.read(recording).find("Ann").moments]
    assert (said[0], said[-1]) == ("old", "new")
    assert daisy("replay", recording.path)[1].startswith("All ")
    (tmp_path / "recorded_words.py").write_text("WORD = 'newer'")
    assert 'now:      announce "newer"' in daisy("replay", recording.path)[1]
    for script in tmp_path.glob("*.py"):
        script.unlink()
    assert daisy("replay", recording.path)[0] == 1, "its scripts are gone"
    assert daisy("replay", recording.path, "--as-recorded")[1].startswith("All ")


def test_a_late_question_reads_from_a_mark_and_gets_the_same_answer(
    play, tmp_path, capsys, monkeypatch
):
    file = tmp_path / "long.daisyrec"
    play("scenes/commanders/tree.tscn", seconds=112, record=file, until_idle=False)
    assert 59 < Recording(file, since=65).begins < 62
    assert daisy("replay", file)[1].startswith("All ")
    steps, step = [], Simulation.step
    monkeypatch.setattr(Simulation, "step", lambda *given: steps.append(1) or step(*given))
    asking.run(file, ROOT, "Second", 111.5, "")
    sought, played = capsys.readouterr().out, len(steps)
    monkeypatch.setattr(asking, "MEMORY", 200)
    monkeypatch.setattr(scrubbing, "MEMORY", 200)
    monkeypatch.setattr(scrubbing, "RUN_UP", 200)
    asking.run(file, ROOT, "Second", 111.5, "")
    assert capsys.readouterr().out == sought
    assert played < (len(steps) - played) / 2


def test_in_a_noisy_scene_a_question_replays_only_from_the_last_mark(
    play, tmp_path, capsys, monkeypatch
):
    file, sides = tmp_path / "fight.daisyrec", {"reds": 8, "blues": 8}
    play("scenes/combat/battle.tscn", seconds=24, record=file, until_idle=False, properties=sides)
    name = "Red/Trooper8"
    steps, step = [], Simulation.step
    monkeypatch.setattr(Simulation, "step", lambda *given: steps.append(1) or step(*given))
    asking.run(file, ROOT, name, 23.5, "")
    sought, played = capsys.readouterr().out, len(steps)
    monkeypatch.setattr(why, "has_enough_sounds", lambda observer: False)
    asking.run(file, ROOT, name, 23.5, "")
    assert capsys.readouterr().out == sought and "hear" in sought
    assert played < (len(steps) - played) / 4


@pytest.mark.parametrize("version", range(1, recording_format.VERSION + 1))
def test_the_sample_of_each_version_opens_whole(version, tmp_path):
    sample = ROOT / f"tests/playback/version-{version}.daisyrec"
    recording = Recording(sample)
    told = story.read(recording)
    assert not recording.is_cut and told.floor
    assert sorted(npc.name for npc in told.npcs) == ["Climber", "Ditherer", "Guard"]
    assert [each.text for each in told.find("Climber").moments if each.kind == "stuck"] == [
        "no_path"
    ]
    assert "(no_path): the nearest that it can get" in daisy("why", sample, "Climber", 1.5)[1]
    assert daisy("report", sample, "--out", tmp_path / "page.html")[0] == 0


def test_the_overlays_key_is_a_setting(play_case):
    play_case("overlay", "answer_to_another_key", settings={"daisy/overlay_key": "F9"})
