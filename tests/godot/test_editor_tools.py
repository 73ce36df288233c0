"""The real editor on a virtual screen. Set TEST_PICTURES to a folder to get screenshots."""

import json
import os
import re
import shutil

from pytest import approx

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


def test_a_designer_drags_gizmos_and_debugs_the_demo(tmp_path, daisy_godot):
    assert shutil.which("xvfb-run"), "Install xvfb, xauth, libgl1 and libgl1-mesa-dri."
    game = tmp_path / "game"
    for folder in ("demo", "parts", "commanders"):
        shutil.copytree(ROOT / "scenes" / folder, game / "scenes" / folder)
    (game / "addons/test").mkdir(parents=True)
    (game / "addons/test/plugin.cfg").write_text(shipping.PLUGIN)
    shutil.copy(ROOT / "tests/godot/tools_in_editor.gd", game / "addons/test/plugin.gd")
    (game / "project.godot").write_text(PROJECT)
    main(["init", str(game)])
    env = {f"XDG_{each}_HOME": str(tmp_path / each) for each in ("CONFIG", "DATA")}
    env["GALLIVM_PERF"] = "nopt"  # Mesa would optimise shaders for longer than it runs them
    screen = ["xvfb-run", "-a", "-s", "-screen 0 1600x900x24"]
    options = ["--audio-driver", "Dummy", "--resolution", "1600x900", "--position", "0,0"]
    command = [*screen, daisy_godot, "--editor", "--path", game, *options]
    printed = shipping.run(*command, env=os.environ | env)
    assert output.errors_in(printed) == [], printed
    seen = json.loads(re.search("SEEN (.*)", printed)[1])

    for handle, dragged in {
        "range": 6,
        "angle": 180,
        "hearing": 0.5,
        "size": 3,
        "stop": 10,
    }.items():
        before, after, undone, redone, _ = seen[handle]
        assert after == approx(dragged, rel=0.1) and before != approx(dragged, rel=0.1), handle
        assert (undone, redone) == (before, after), handle

    assert sorted(seen["listed"]) == ["Fox", "Keeper", "Sentry", "Watchman"]
    assert re.search("Watchman has the order move_to .* in Patrol", seen["details"])
    assert "Watchman does not see Player" in seen["details"]
    states = seen["graph"]
    assert re.fullmatch(r"for [\d.]+ s", states.pop("Patrol"))
    assert states == dict.fromkeys(["Investigate", "Chase", "Search", "Return", "Any state"], "")

    paused, later, stepped, slowly = (float(note.split()[1]) for note in seen["clocks"])
    assert paused == later
    assert (stepped - later, slowly - stepped) == approx((6 / 60, 1 / 60), abs=0.011)
    assert seen["switches"] == [True, True, True]

    end, earlier = (float(re.search(r"([\d.]+) s", each)[1]) for each in seen["rewound"][:2])
    assert earlier == approx(end * 0.4, abs=0.6)  # the bar begins with the first frame, not at 0
    assert float(seen["rewound"][2].split()[1]) <= earlier
