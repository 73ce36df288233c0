"""The real editor on a virtual screen."""

import itertools
import re
import shutil

from pytest import approx

from support import virtual_screen
from support.running import ROOT


def test_a_designer_drags_gizmos_and_debugs_the_demo(tmp_path, daisy_godot):
    game = tmp_path / "game"
    for folder in ("demo", "parts", "commanders", "stealth_2d"):
        shutil.copytree(ROOT / "scenes" / folder, game / "scenes" / folder)
    seen = virtual_screen.run(daisy_godot, game, "tools_in_editor.gd")

    for handle, dragged in {
        "range": 6,
        "range_2d": 6,
        "angle": 180,
        "hearing": 0.5,
        "size": 3,
        "stop": 10,
    }.items():
        before, after, undone, redone, _ = seen[handle]
        assert after == approx(dragged, rel=0.1) and before != approx(dragged, rel=0.1), handle
        assert (undone, redone) == (before, after), handle

    assert seen["pixels"] == "= 192 px"

    assert sorted(seen["listed"]) == ["Fox", "Keeper", "Sentry", "Watchman"]
    assert re.search("Watchman has the order move_to .* in Patrol", seen["details"])
    assert "Watchman does not see Player" in seen["details"]
    states = seen["graph"]
    assert re.fullmatch(r"for [\d.]+ s", states.pop("Patrol"))
    assert states == dict.fromkeys(["Investigate", "Chase", "Search", "Return", "Any state"], "")
    for (x, y, width, height), (x2, y2, _, _) in itertools.combinations(sorted(seen["boxes"]), 2):
        assert x2 >= x + width or (x2 == x and y2 >= y + height), "Two states overlap."

    paused, later, stepped, slowly = (float(note.split()[1]) for note in seen["clocks"])
    assert paused == later
    assert (stepped - later, slowly - stepped) == approx((6 / 60, 1 / 60), abs=0.011)
    assert seen["switches"] == [True, True, True]

    end, earlier = (float(re.search(r"([\d.]+) s", each)[1]) for each in seen["rewound"][:2])
    assert earlier == approx(end * 0.4, abs=0.6)  # the bar begins with the first frame, not at 0
    assert float(seen["rewound"][2].split()[1]) <= earlier
