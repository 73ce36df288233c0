"""What the designer's tools cost a game: closed, keeping the last minutes, and recording it all."""

import contextlib
import io
import tempfile
import time
from pathlib import Path
from typing import Any

from daisy.playback import asking, story
from daisy.playback.recording import Recording
from tools.bench_runs import SCENE, TICK_RATE, Bench, pooled, print_result

CLOSED, RECORDING = 2, 15  # the targets, in percent
SEEKING = 5  # the target, in seconds


def compare(bench: Bench, count: int, ticks: int, rounds: int) -> None:
    scene = {"side": "commanded", "at_peace": True, "count": count, "times_tools": True}
    scene |= {"warming_ticks": ticks // 2, "measuring_ticks": ticks}
    watching = {"daisy/hot_reload": True}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "run.daisyrec")
        sides: dict[str, dict[str, Any]] = {
            "switched off": {},
            "closed": {"settings": watching},
            "the last minutes": {"settings": watching | {"daisy/record": "always"}},
            "the whole run": {"settings": watching, "record": file},
        }
        runs: dict[str, list[dict[str, Any]]] = {name: [] for name in sides}
        for _ in range(rounds):
            for name, options in sides.items():
                runs[name].append(bench.play(SCENE, properties=scene, **options))
        size = file.stat().st_size
    print(f"\nThe designer's tools, with {count:,} guards that have a Commander each")
    print(f"  {'':20}{'ms in all':>10}{'/ off':>8}{'tools, ms':>11}{'metres':>9}{'sightings':>11}")
    shares, off = {}, pooled(runs["switched off"]).steady.in_all.mean()
    for name, each in runs.items():
        side = pooled(each)
        in_all = side.steady.in_all.mean()
        tools = sum(run["tools_usec"] for run in each) / 1000 / len(side.steady.in_all)
        shares[name] = 100 * tools / (in_all - tools)
        work = "{metres:9,.0f}{sightings:11,}".format(**side.figures)
        print(f"  {name:20}{in_all:10.3f}{in_all / off:8.2f}{tools:11.4f}{work}")
    for name, limit in zip(list(sides)[1:], (CLOSED, RECORDING, RECORDING), strict=True):
        print_result(f"{name}, % of the rest", shares[name], limit)
    print_result("a recording, MB a minute", size / 1e6 / (1.5 * ticks / TICK_RATE / 60))


def measure_seeking(bench: Bench, count: int, ticks: int) -> None:
    """Times `daisy why` about the last second of a recording."""
    scene = {"side": "commanded", "count": count, "warming_ticks": 60, "measuring_ticks": ticks}
    seconds = ticks / TICK_RATE
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "run.daisyrec")
        bench.play(SCENE, properties=scene, record=file)
        name = next(each.name for each in story.read(Recording(file, 0, 1)).npcs)
        began = time.perf_counter()
        with contextlib.redirect_stdout(io.StringIO()) as answer:
            asking.run(file, bench.project, name, seconds, "")
        took = time.perf_counter() - began
    print(f"\nAsking why at the end of {seconds / 60:.1f} recorded minutes of {count:,} guards")
    print("  " + answer.getvalue().splitlines()[0])
    print_result("seconds for the answer", took, SEEKING)
