"""How long the behaviour editor takes over a large behaviour, in the real editor."""

import json
import os
import re
import shutil
import statistics
import subprocess
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from daisy.cli.main import main as daisy
from tools.bench_runs import print_result

OPENING, EDITING = 1000, 100  # the targets, in milliseconds

_PLUGIN = '[plugin]\nname="bench"\ndescription=""\nauthor=""\nversion="1"\nscript="plugin.gd"\n'
_PROJECT = 'config_version=5\n[editor_plugins]\nenabled=PackedStringArray("res://addons/bench/plugin.cfg")\n'
_BRANCH = """\
    # Branch {0}
    - steps:
        - compare: {{value: {{board: key_{0}}}, above: 1}}
        - move_to: {{place: [{0}, 0, 2], pace: run}}
        - cooldown: {{seconds: 3, do: shout}}
"""
_STATE = """\
    - name: State {0}
      do: {{steps: [heard, {{move_to: [{0}, 0, 2]}}, {{cooldown: {{seconds: 3, do: shout}}}}]}}
      transitions:
        - {{to: State {1}, on: done}}
"""
_ROW, _BOX = "behaviour/children/9", "behaviour/states/9"
_SHAPES: dict[str, tuple[str, str, str, dict[str, list[Any]]]] = {
    "a tree": (
        "selector",
        _BRANCH,
        _ROW,
        {
            "setting a number": ["set_constant", _ROW + "/children/2/seconds", {"value": 2}],
            "adding a word": ["add_word", _ROW, {"word": "report"}],
            "moving a branch": ["move", _ROW, {"to": "behaviour/children/0", "where": "before"}],
        },
    ),
    "one machine": (
        "machine",
        _STATE,
        _BOX,
        {
            "setting a number": ["set_constant", _BOX + "/transitions/0/after", {"value": 2}],
            "adding a transition": ["connect", _BOX + "/transitions", {"to": "State 0"}],
            "renaming a state": ["rename", _BOX, {"name": "Rest"}],
        },
    ),
}
"""Each has its root's word, the text of five nodes, the item to select, and the edits to time."""


def measure(godot: Path, count: int, rounds: int) -> None:
    parts = max(count // 5, 10)
    for shape, (root, part, selected, edits) in _SHAPES.items():
        body = "".join(part.format(at, (at + 1) % parts) for at in range(parts))
        plan = {"selected": selected, "edits": edits}
        times = _run(godot, f"behaviour:\n  {root}:\n{body}", plan, rounds)
        print(f"\nThe behaviour editor, with {5 * parts + 1:,} nodes in {shape}, in ms")
        print_result("opening, with Python's start", times["opening"].pop(0), OPENING)
        for name, each in times.items():
            limit = OPENING if name in ("opening", "checking typed text") else EDITING
            print_result(f"{name}, median", statistics.median(each), limit)


def _run(godot: Path, text: str, plan: dict[str, Any], rounds: int) -> dict[str, list[float]]:
    """Each round has a file of its own, so that nothing is known of it."""
    with tempfile.TemporaryDirectory() as folder:
        game, plugin = Path(folder, "game"), Path(folder, "game/addons/bench")
        plugin.mkdir(parents=True)
        (plugin / "plugin.cfg").write_text(_PLUGIN)
        shutil.copy(Path(__file__).with_suffix(".gd"), plugin / "plugin.gd")
        (game / "project.godot").write_text(_PROJECT)
        names = [f"large_{index}.yaml" for index in range(rounds + 1)]
        for name in names:
            (game / name).write_text(f"# {name}\n{text}")
        files = [f"res://{name}" for name in names]
        (game / "plan.json").write_text(json.dumps(plan | {"files": files}))
        with redirect_stdout(None):
            daisy(["init", str(game)])
        env = os.environ | {f"XDG_{each}_HOME": f"{folder}/{each}" for each in ("CONFIG", "DATA")}
        command = [str(godot), "--headless", "--editor", "--path", str(game)]
        done = subprocess.run(
            command, env=env, capture_output=True, text=True, timeout=300, check=False
        )
    found = re.search("TIMES (.*)", done.stdout)
    if not found or "SCRIPT ERROR" in done.stderr:
        raise RuntimeError(f"The editor did not do its work:\n{done.stdout}{done.stderr}")
    times: dict[str, list[float]] = json.loads(found[1])
    return times
