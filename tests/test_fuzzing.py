"""`run.py fuzz` runs these with more cases and a new seed."""

import os
import subprocess
import sys

import pytest

from daisy.persistence import envelope
from support.running import ROOT

CASES = int(os.environ.get("DAISY_FUZZ_CASES", "600"))
SEED = os.environ.get("DAISY_FUZZ_SEED", "0")
SAMPLE = str(ROOT / f"tests/persistence/version-{envelope.VERSION}.save")


def fuzz(reader, folder):
    command = [sys.executable, ROOT / "tests/support/fuzzing.py", reader, str(CASES), SEED, folder]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, f"seed {SEED}, input {folder}/last-{reader}\n{run.stderr[-3000:]}"
    assert CASES / 50 < int(run.stdout.split()[-1]) < CASES * 0.9, "some pass, and some do not"


@pytest.fixture
def recorded(play, stand_in, tmp_path):
    """A folder with the frames of a game that loaded a save."""
    properties = {"file": SAMPLE, "loads_at_start": True}
    options = {"seconds": 3, "until_idle": False, "env": stand_in("record")}
    play("scenes/shipping/quicksave.tscn", properties=properties, **options)
    return tmp_path


def test_the_yaml_reader_holds(tmp_path):
    fuzz("yaml", tmp_path)


def test_the_wire_reader_holds(recorded):
    fuzz("wire", recorded)


def test_the_save_reader_holds(recorded, play_case):
    fuzz("save", recorded)
    # A damaged save may stop a script or name what is missing, and no more.
    allowed = ["Daisy: the script of .* has stopped", "Daisy: the save has "]
    env = {"TEST_FOLDER": str(recorded)}
    play_case("saves", "load_all", env=env, allow=allowed, seconds=1e5, timeout=3000)
