"""Takes a picture of a running game, under `game_camera.gd`."""

import json
import re
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

from daisy.testing import SceneFailed
from daisy.testing.runner import ALWAYS_ALLOWED, LOCKSTEP, _literal
from daisy.tools.godot import output
from tools.pictures import images, screen
from tools.pictures.kinds import Game

FPS = 60
PATIENCE = 300
"""Game seconds for which a hook may wait."""


def take(godot: Path, project: Path, game: Game, path: Path) -> None:
    settings = {"daisy/server_timeout": 60, "daisy/hot_reload": False, **LOCKSTEP, **game.settings}
    count = max(round(game.duration * FPS / game.frame_step), 1)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        options = {
            "scene": game.scene,  # Godot reads a relative path from res://
            "log": str(scratch / "events"),
            "clock": "",
            "seed": game.seed,
            "seconds": game.seconds + game.duration + PATIENCE,
            "until_idle": False,
            "track": False,
            "record_npcs": False,
            "properties": {key: _literal(value) for key, value in game.properties.items()},
            "settings": {key: _literal(value) for key, value in settings.items()},
            "picture": asdict(game) | {"frames": count, "folder": name},
        }
        (scratch / "options").write_text(json.dumps(options))
        arguments = ["--path", str(project), "--fixed-fps", str(FPS), "--disable-vsync"]
        arguments += ["--script", "res://tools/pictures/game_camera.gd"]
        arguments += ["--", f"--daisy-test={scratch / 'options'}"]
        env = {"DAISY_PYTHON": sys.executable}
        printed = screen.run(godot, game.size, arguments, scratch, env)
        errors = output.errors_in(printed)
        files = [scratch / f"{index}.png" for index in range(count)]
        if any(not re.search(ALWAYS_ALLOWED, each) for each in errors):
            raise SceneFailed(f"Godot reported an error:\n{printed[-8000:]}")
        if not files[-1].exists():
            raise SceneFailed(f"The game ended, or its hook waited for {PATIENCE} s in vain.")
        frames = [images.framed(images.load(each), game) for each in files]
    if path.suffix == ".gif":
        images.save_animation(frames, game.frame_step / FPS, path)
    else:
        images.save(frames[0], path, images.DITHER)
