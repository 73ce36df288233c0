"""Takes pictures of the editor, which runs `editor_camera.gd` in a copy of the project."""

import json
import re
import shutil
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from PIL import Image

from daisy.testing import SceneFailed
from daisy.tools.godot import output
from tools.pictures import images, screen
from tools.pictures.kinds import Collage, Editor

SCREEN = (1920, 1440)
COPIED = ("addons", "daisy_examples", "python", "scenes", "tools", ".godot")
PLUGIN = '[plugin]\nname="driver"\ndescription=""\nauthor=""\nversion="1"\nscript="plugin.gd"\n'


def take(godot: Path, project: Path, pictures: Sequence[Editor | Collage], folder: Path) -> None:
    """Saves every picture that the editor gets to, even if it then reports an error."""
    missing = []
    with tempfile.TemporaryDirectory() as name:
        scratch, game = Path(name), Path(name, "game")
        _copy(project, game)
        plan = [asdict(shot) for picture in pictures for shot in _shots_of(picture)]
        (scratch / "plan.json").write_text(json.dumps(plan))
        env = {"DAISY_PYTHON": sys.executable, "PICTURES_FOLDER": name}
        printed = screen.run(godot, SCREEN, ["--editor", "--path", game], scratch, env)
        for picture in pictures:
            try:
                panels = [_cut_out(shot, scratch) for shot in _shots_of(picture)]
            except FileNotFoundError:
                missing.append(picture.file)
            else:
                is_stacked = isinstance(picture, Collage) and picture.is_stacked
                images.save(images.joined(panels, is_stacked), folder / picture.file)
    if missing or output.errors_in(printed):
        headline = f"did not take {', '.join(missing)}" if missing else "reported an error"
        raise SceneFailed(f"The editor {headline}. Its output:\n{printed[-8000:]}")


def _shots_of(picture: Editor | Collage) -> list[Editor]:
    if isinstance(picture, Editor):
        return [picture]
    return [replace(shot, file=f"{picture.file}.{at}") for at, shot in enumerate(picture.shots)]


def _cut_out(shot: Editor, scratch: Path) -> Image.Image:
    window = images.load(scratch / f"{shot.file}.png")
    boxes = json.loads((scratch / f"{shot.file}.json").read_text())
    return images.framed(images.joined([images.cut(window, box) for box in boxes]), shot)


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
