"""What an export adds to a game in size, and how long it takes with and without Daisy's server."""

import contextlib
import io
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from daisy.cli import init
from daisy.tools.godot import SetupError
from daisy.tools.shipping import runtime, targets
from tools.bench_runs import print_result

MOST_MEGABYTES = 92
MOST_SECONDS = 5
PRESETS = """[preset.{number}]
name="{name}"
platform="Linux"
runnable=false
custom_features="{features}"
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.{number}.options]
"""


def measure(godot: Path, root: Path, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        _time_exports(godot, root, Path(scratch), rounds)
        print("\nThe server's size, in MB")
        for target in (targets.Target(*each) for each in targets.PLATFORMS):
            with contextlib.redirect_stdout(io.StringIO()):
                folder = runtime.build(target, [], Path(scratch, "runtimes")).folder
            size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
            print_result(str(target), size / 1e6, MOST_MEGABYTES)
            zipped = Path(shutil.make_archive(str(folder), "zip", folder))
            print_result("  zipped", zipped.stat().st_size / 1e6)


def _time_exports(godot: Path, root: Path, scratch: Path, rounds: int) -> None:
    """The baseline is the same game as a client, for which Godot alone does the work."""
    (project := scratch / "game").mkdir()
    shutil.copy(root / "project.godot", project)
    for part in ("demo", "parts"):
        shutil.copytree(root / "scenes" / part, project / "scenes" / part)
    with contextlib.redirect_stdout(io.StringIO()):
        init.run(project)
    presets = enumerate({"client": "daisy_client", "whole": ""}.items())
    text = "".join(PRESETS.format(number=n, name=k, features=v) for n, (k, v) in presets)
    (project / "export_presets.cfg").write_text(text)

    def export(preset: str, is_offline: bool = True) -> float:
        (folder := scratch / preset).mkdir(exist_ok=True)
        nowhere = {"UV_OFFLINE": "1", "DAISY_CONDA_MIRROR": "file:///"} if is_offline else {}
        command = ["--headless", "--path", str(project), "--export-release", preset]
        started = time.perf_counter()
        run = subprocess.run(
            [godot, *command, folder / "game"], env=os.environ | nowhere, capture_output=True
        )
        if run.returncode or (folder / "daisy-server").is_dir() != (preset == "whole"):
            raise SetupError(f"The export failed:\n{run.stderr.decode(errors='replace')}")
        return time.perf_counter() - started

    export("client")  # which also imports the project
    first = export("whole", is_offline=False)
    pairs = [(export("client"), export("whole")) for _ in range(rounds)]
    client, whole = map(statistics.median, zip(*pairs, strict=True))
    print(f"\nExporting the demo for Linux from the command line, in seconds, median of {rounds}")
    print_result("the first export", first)
    print_result("without a server", client)
    print_result("a later export, offline", whole, MOST_SECONDS)
    print_result("  Daisy's share of that", whole - client)
    print_result("  with / without a server", whole / client)
