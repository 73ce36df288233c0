"""`run.py fuzz` runs these with more cases and a new seed."""

import os
import subprocess
import sys

import pytest

from daisy.persistence import envelope
from support.running import ROOT

CASES = int(os.environ.get("DAISY_FUZZ_CASES", "600"))
SEED = os.environ.get("DAISY_FUZZ_SEED", "0")
SAMPLE = str(ROOT / f"tests/saving/version-{envelope.VERSION}.save")


@pytest.mark.parametrize("reader", ["wire", "save", "yaml"])
def test_a_reader_holds(play, play_case, stand_in, tmp_path, reader):
    if reader != "yaml":
        properties = {"file": SAMPLE, "loads_at_start": True}
        options = {"seconds": 3, "until_idle": False, "env": stand_in("record")}
        play("scenes/shipping/quicksave.tscn", properties=properties, **options)
    command = [
        sys.executable,
        ROOT / "tests/support/fuzzing.py",
        reader,
        str(CASES),
        SEED,
        tmp_path,
    ]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, f"seed {SEED}, input {tmp_path}/last-{reader}\n{run.stderr[-3000:]}"
    assert CASES / 50 < int(run.stdout.split()[-1]) < CASES * 0.9, "some pass, and some do not"
    if reader == "save":  # a damaged save may stop a script or name what is missing, and no more
        allowed = ["Daisy: the script of .* has stopped", "Daisy: the save has "]
        env = {"TEST_FOLDER": str(tmp_path)}
        play_case("saves", "load_all", env=env, allow=allowed, seconds=1e5, timeout=3000)
