"""The options of the commands for recordings, reports and sweeps.

What carries them out is imported late: it needs numpy, and `doctor` has to run without.
"""

import argparse
import math
import os
import sys
from pathlib import Path
from typing import Any

from daisy.playback import RecordingError
from daisy.tools.godot import SetupError
from daisy.tools.shipping import packages

SUMMARIES = {
    "run": "play a scene without a window, and write a report",
    "sweep": "play a scene over settings and seeds, and tabulate an outcome",
    "replay": "run a recording again without Godot, and name the first difference",
    "why": "explain an NPC at one moment of a recording",
    "report": "write the report of a recording",
}


def add_commands(commands: Any) -> None:
    parsers = {n: commands.add_parser(n, help=s, description=s) for n, s in SUMMARIES.items()}
    run, sweep, replay, why, report = (each.add_argument for each in parsers.values())
    for add in (run, sweep):
        add("scene", metavar="SCENE", help="a .tscn file, or its res:// path")
        add("--seconds", type=_seconds, default=60.0, help="of game time (default: 60)")
    for add in (replay, why, report):
        add("file", metavar="FILE", type=_path, help="a recording")
    for add in (run, sweep, replay, why):
        add("--project", type=_path, metavar="GAME_DIR", help="the folder that holds project.godot")
    for add in (run, report):
        add("--out", type=_path, default=Path("report.html"), help="default: report.html")
    example = "a property or a project setting, as in '*:profile:sight_range=20"
    run("--set", action="append", default=[], metavar="NAME=VALUE", help=example + "'")
    run("--seed", type=int, default=0)
    run("--record", type=_path, metavar="FILE", help="keep the run's recording")
    sweep("--set", action="append", default=[], metavar="NAME=VALUES", help=example + ",30'")
    counted = {"metavar": "SIGNAL[:DETAIL][@NPC]", "help": "what to count"}
    sweep("--outcome", required=True, action="append", **counted)
    sweep("--seeds", type=_count, default=5, help="runs for each combination (default: 5)")
    sweep("--plot", choices=("share", "count", "time"), default="share", help="default: share")
    sweep("--out", type=_path, default=Path("sweep"), metavar="FOLDER", help="default: sweep")
    place = parsers["sweep"].add_mutually_exclusive_group().add_argument
    place("--jobs", type=_count, default=os.cpu_count() or 1, help="runs at once on this machine")
    place("--scheduler", default="", metavar="ADDRESS", help="of a Dask cluster to run on")
    replay("--as-recorded", action="store_true", help="ignore changes to the game's scripts")
    replay("--pdb", action="store_true", help="open pdb at the start, and where a script fails")
    replay("--at", type=float, metavar="TIME", help="as --pdb, but open it at that time")
    why("npc", metavar="NPC", help="its name, or the end of its path")
    why("time", metavar="TIME", type=float, help="game seconds")
    why("--about", default="", metavar="NAME", help="only: why it does or does not notice this one")


def carry_out(options: argparse.Namespace) -> int:
    sys.dont_write_bytecode = True  # compiled files would land among those that the game commits
    try:
        return _play(options) if options.command in ("run", "sweep") else _examine(options)
    except RecordingError as error:
        raise SetupError(str(error)) from error
    except KeyboardInterrupt:
        goes_on = " The same command goes on from here." * (options.command == "sweep")
        print(f"\nStopped.{goes_on}", file=sys.stderr)
        return 130


def _play(options: argparse.Namespace) -> int:
    try:
        from daisy.batch import running, settings, sweep
    except ModuleNotFoundError as error:
        raise SetupError(f"This needs {error.name}. Use {packages.SET_UP}.") from error
    project, scene = settings.locate(options.scene, options.project)
    values = settings.read(options.set)
    if options.command == "sweep":
        if len(options.outcome) > 1:
            raise SetupError("A sweep counts one --outcome. Run another for the second.")
        terms = options.seeds, options.seconds, options.outcome[0], options.plot, options.out
        return sweep.run(
            sweep.Sweep(project, scene, values, *terms), options.jobs, options.scheduler
        )
    if any(len(each) > 1 for each in values.values()):
        raise SetupError(
            "`daisy run` takes one value for each --set. Write a vector as [1,0,2], "
            "or use `daisy sweep` for several values."
        )
    chosen = {name: each[0] for name, each in values.items()}
    more = {"seconds": options.seconds, "seed": options.seed}
    return running.run(project, scene, options.out, options.record, chosen, **more)


def _examine(options: argparse.Namespace) -> int:
    from daisy.playback import asking, replay
    from daisy.playback.recording import Recording

    project = getattr(options, "project", None) and options.project.resolve()
    if project and not (project / "project.godot").is_file():
        raise SetupError(f"{project} has no project.godot. Name the folder that does.")
    if options.command == "why":
        return asking.run(options.file, project, options.npc, options.time, options.about)
    recording = Recording(options.file)
    if recording.is_cut:
        print(recording.describe_cut())
    if options.command == "report":
        from daisy.batch import running

        if options.out.resolve() == options.file.resolve():
            raise SetupError("The report would replace the recording. Give --out another name.")
        return running.write(options.file.name, recording, options.out)
    if options.at is not None:
        asking.check_time(recording, options.at)
    stop_at = 0 if options.pdb and options.at is None else options.at
    return replay.run(recording, project, options.as_recorded, stop_at)


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("must be a number above 0")


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number from 1 up")
    return int(text)
