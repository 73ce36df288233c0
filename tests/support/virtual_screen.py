"""Runs a test's plugin in the real editor, on a virtual screen."""

import json
import re
import shutil

from daisy.cli.main import main
from daisy.tools.godot import output
from support.running import ROOT
from tools.pictures import editor, screen

PROJECT = """config_version=5
[editor]
run/main_run_args="--headless"
[editor_plugins]
enabled=PackedStringArray("res://addons/test/plugin.cfg")
[physics]
3d/physics_engine="Jolt Physics"
[rendering]
renderer/rendering_method="gl_compatibility"
"""


def run(godot, game, plugin):
    """Installs Daisy and a plugin of tests/godot into `game`. Returns what the plugin has seen."""
    (game / "addons/test").mkdir(parents=True)
    (game / "addons/test/plugin.cfg").write_text(editor.PLUGIN)
    shutil.copy(ROOT / "tests/godot" / plugin, game / "addons/test/plugin.gd")
    (game / "tools/pictures").mkdir(parents=True)
    shutil.copy(ROOT / "tools/pictures/editor_driver.gd", game / "tools/pictures")
    (game / "project.godot").write_text(PROJECT)
    main(["init", str(game)])
    printed = screen.run(godot, (1600, 900), ["--editor", "--path", game], game.parent)
    assert output.errors_in(printed) == [], printed
    return json.loads(re.search("SEEN (.*)", printed)[1])
