"""How long the behaviour editor takes over a large behaviour, in the real editor."""

import json
import os
import re
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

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


def measure(godot: Path, count: int, rounds: int) -> None:
    """Each branch has five nodes."""
    text = "behaviour:\n  selector:\n" + "".join(map(_BRANCH.format, range(count // 5)))
    with tempfile.TemporaryDirectory() as folder:
        game, plugin = Path(folder, "game"), Path(folder, "game/addons/bench")
        plugin.mkdir(parents=True)
        (plugin / "plugin.cfg").write_text(_PLUGIN)
        shutil.copy(Path(__file__).with_suffix(".gd"), plugin / "plugin.gd")
        (game / "project.godot").write_text(_PROJECT)
        for index in range(rounds + 1):
            (game / f"large_{index}.yaml").write_text(f"# File {index}\n{text}")
        daisy(["init", str(game)])
        env = os.environ | {f"XDG_{each}_HOME": f"{folder}/{each}" for each in ("CONFIG", "DATA")}
        command = [str(godot), "--headless", "--editor", "--path", str(game)]
        done = subprocess.run(
            command, env=env, capture_output=True, text=True, timeout=300, check=False
        )
    found = re.search("TIMES (.*)", done.stdout)
    if not found:
        raise RuntimeError(f"The editor gave no times:\n{done.stdout}{done.stderr}")
    times = json.loads(found[1])
    print(f"\nThe behaviour editor, with {times.pop('rows'):,} nodes: ms until all is shown")
    print_result("opening, with Python's start", times["opening"].pop(0), OPENING)
    for name, each in times.items():
        print_result(
            f"{name}, median",
            statistics.median(each),
            OPENING if name in ("opening", "checking typed text") else EDITING,
        )
