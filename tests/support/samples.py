"""Makes the samples of the present save and recording formats again.

    PYTHONPATH=tests .venv/bin/python -m support.samples

Run it after any change to a format that has not been released, such as a rename, and commit both
files. A released format gets a new version number first, since its sample must stay as it is.
"""

import shutil
import tempfile
from pathlib import Path

from daisy.debug import recording_format
from daisy.persistence import envelope
from daisy.testing import run_scene
from support.running import ROOT

SAVE = ROOT / f"tests/persistence/version-{envelope.VERSION}.save"
RECORDING = ROOT / f"tests/playback/version-{recording_format.VERSION}.daisyrec"


def main(game):
    """A recording names its project's folder, so the scenes are played from a copy in `game`."""
    for file in ("project.godot", "pyproject.toml"):
        shutil.copy(ROOT / file, game)
    for folder in ("addons", "python", "scenes"):
        shutil.copytree(ROOT / folder, game / folder)
    options = {"project": game, "until_idle": False}
    mid_chase = {"file": str(SAVE), "save_after": 2.9}
    run = run_scene(
        "res://scenes/shipping/quicksave.tscn", seconds=4, properties=mid_chase, **options
    )
    assert run.of("saved"), run.output
    run_scene("res://scenes/tools/troubles.tscn", seconds=3, record=RECORDING, **options)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
