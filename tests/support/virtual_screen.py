"""Runs a test's plugin in the real editor, on a virtual screen."""

import json
import os
import re
import shutil

from daisy.cli.main import main
from daisy.tools.godot import output
from support import shipping
from support.running import ROOT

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
    assert shutil.which("xvfb-run"), "Install xvfb, xauth, libgl1 and libgl1-mesa-dri."
    (game / "addons/test").mkdir(parents=True)
    (game / "addons/test/plugin.cfg").write_text(shipping.PLUGIN)
    shutil.copy(ROOT / "tests/godot" / plugin, game / "addons/test/plugin.gd")
    shutil.copy(ROOT / "tests/godot/editor_driver.gd", game / "addons/test")
    (game / "project.godot").write_text(PROJECT)
    main(["init", str(game)])
    env = {f"XDG_{each}_HOME": str(game.parent / each) for each in ("CONFIG", "DATA")}
    env["GALLIVM_PERF"] = "nopt"  # Mesa would optimise shaders for longer than it runs them
    screen = ["xvfb-run", "-a", "-s", "-screen 0 1600x900x24"]
    options = ["--audio-driver", "Dummy", "--resolution", "1600x900", "--position", "0,0"]
    command = [*screen, godot, "--editor", "--single-window", "--path", game, *options]
    printed = shipping.run(*command, env=os.environ | env)
    assert output.errors_in(printed) == [], printed
    return json.loads(re.search("SEEN (.*)", printed)[1])
