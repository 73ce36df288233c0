"""Takes pictures of the editor, which runs `editor_camera.gd` in a copy of the project."""

import json
import re
import shutil
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from daisy.testing import SceneFailed
from daisy.tools.godot import output
from tools.pictures import images, screen
from tools.pictures.kinds import Editor

SCREEN = (1920, 1440)
COPIED = ("addons", "daisy_examples", "python", "scenes", "tools", ".godot")
PLUGIN = '[plugin]\nname="driver"\ndescription=""\nauthor=""\nversion="1"\nscript="plugin.gd"\n'


def take(godot: Path, project: Path, shots: Sequence[Editor], folder: Path) -> None:
    """Saves every picture that the editor gets to, even if it then reports an error."""
    with tempfile.TemporaryDirectory() as name:
        scratch, game = Path(name), Path(name, "game")
        _copy(project, game)
        (scratch / "plan.json").write_text(json.dumps([asdict(each) for each in shots]))
        env = {"DAISY_PYTHON": sys.executable, "PICTURES_FOLDER": name}
        printed = screen.run(godot, SCREEN, ["--editor", "--path", game], scratch, env)
        missing = [each.file for each in shots if not (scratch / f"{each.file}.json").exists()]
        for shot in (each for each in shots if each.file not in missing):
            window = images.load(scratch / f"{shot.file}.png")
            boxes = json.loads((scratch / f"{shot.file}.json").read_text())
            whole = images.side_by_side([images.cut(window, box) for box in boxes])
            images.save(images.framed(whole, shot), folder / shot.file)
    if missing or output.errors_in(printed):
        headline = f"did not take {', '.join(missing)}" if missing else "reported an error"
        raise SceneFailed(f"The editor {headline}. Its output:\n{printed[-8000:]}")


def _copy(project: Path, game: Path) -> None:
    # .godot/editor holds the user's open scenes and layout.
    layout = project / ".godot/editor"
    for folder in COPIED:
        shutil.copytree(
            project / folder,
            game / folder,
            ignore=lambda parent, names: names if Path(parent) == layout else ["__pycache__"],
        )
    plugin = game / "addons/driver"
    plugin.mkdir()
    (plugin / "plugin.cfg").write_text(PLUGIN)
    (plugin / "plugin.gd").write_text('@tool\nextends "res://tools/pictures/editor_camera.gd"\n')
    settings = (project / "project.godot").read_text(encoding="utf-8")
    settings = re.sub(r"run/main_scene=.*\n", "", settings)  # the editor would open it
    settings = settings.replace('plugin.cfg")', 'plugin.cfg", "res://addons/driver/plugin.cfg")')
    settings += '\n[editor]\n\nrun/main_run_args="--headless"\n'
    (game / "project.godot").write_text(settings, encoding="utf-8")
