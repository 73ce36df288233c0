"""Plays an hour of spawning, freeing, saving and loading, and says whether memory stayed flat."""

import argparse
from pathlib import Path

import numpy as np

from daisy.testing import run_scene

SCENE = "res://scenes/bench/soak.tscn"
SAMPLES = 60
FEWEST_MINUTES = 2
"""The server takes half a minute to reach its working size, which must fit in the first quarter."""

LIMITS = {"godot_bytes": 1.0, "godot_resident": 4.0, "server_resident": 2.0, "objects": 150}
"""How much each may grow from the second quarter to the last: megabytes, or a count."""


def main(godot: Path, project: Path, arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="run.py soak", description=__doc__)
    parser.add_argument("--minutes", type=float, default=60, help="of game time, from 2 up")
    seconds = max(parser.parse_args(arguments).minutes, FEWEST_MINUTES) * 60
    print(f"Playing {seconds / 60:g} minutes of game time, in about half as long.", flush=True)
    run = run_scene(
        SCENE,
        project=project,
        godot=godot,
        seconds=seconds + 0.5,
        timeout=seconds * 2 + 60,
        until_idle=False,
        record_npcs=False,
        properties={"sample_seconds": seconds / SAMPLES},
    )
    samples = [event.args[0] for event in run.of("sampled")]
    counts = "{spawned} NPCs spawned, {orders} orders, {noticed} things noticed, {loads} loads"
    print(counts.format(**samples[-1]))
    print(f"{'median of each quarter':24}{'1':>9}{'2':>9}{'3':>9}{'4':>9}")
    is_flat = True
    for name, limit in LIMITS.items():
        values = np.array([each[name] for each in samples]) / (1 if name == "objects" else 1e6)
        quarters = [np.median(part) for part in np.array_split(values, 4)]
        grows = bool(quarters[3] - quarters[1] > limit)
        is_flat = is_flat and not grows
        row = "".join(f"{each:9.1f}" for each in quarters)
        print(f"{name.replace('_', ' '):24}{row}  {'GROWS' if grows else 'flat'}")
    return int(not is_flat)
