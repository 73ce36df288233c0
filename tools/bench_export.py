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
from daisy.tools.godot.project_file import ProjectFile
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
binary_format/architecture="x86_64"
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
    for part in ("scenes/demo", "scenes/parts", "daisy_examples/parts/figure"):
        shutil.copytree(root / part, project / part)
    settings = ProjectFile(project)
    settings.set("application", "run/main_scene", '"res://scenes/demo/demo.tscn"')
    settings.save()
    with contextlib.redirect_stdout(io.StringIO()):
        init.run(project)
    presets = enumerate({"client": "daisy_client", "whole": ""}.items())
    text = "".join(PRESETS.format(number=n, name=k, features=v) for n, (k, v) in presets)
    (project / "export_presets.cfg").write_text(text)

    def export(preset: str, is_offline: bool = True) -> tuple[float, float]:
        """Returns the seconds of the whole command, and of the export within it."""
        (folder := scratch / preset).mkdir(exist_ok=True)
        nowhere = {"UV_OFFLINE": "1", "DAISY_CONDA_MIRROR": "file:///"} if is_offline else {}
        command = [
            godot,
            "--headless",
            "--path",
            project,
            "--export-release",
            preset,
            folder / "game",
        ]
        started = scanned = time.time()
        with subprocess.Popen(
            list(map(str, command)), env=os.environ | nowhere, stdout=subprocess.PIPE
        ) as editor:
            for line in editor.stdout or ():
                if b"first_scan_filesystem" in line:  # the last step of the editor's start
                    scanned = time.time()
        if editor.returncode or (folder / "daisy-server").is_dir() != (preset == "whole"):
            raise SetupError("The export failed. Its errors are above.")
        written = max(file.stat().st_mtime for file in folder.rglob("*"))
        return time.time() - started, written - scanned

    export("client")  # which also imports the project
    first = export("whole", is_offline=False)
    runs = [(*export("client"), *export("whole")) for _ in range(rounds)]
    client_command, client, whole_command, whole = map(statistics.median, zip(*runs, strict=True))
    print(f"\nExporting the demo for Linux, in seconds, median of {rounds}")
    print_result("the first export", first[1])
    print_result("a later export, offline", whole, MOST_SECONDS)
    print_result("  without a server", client)
    print_result("with the editor's start and exit", whole_command)
    print_result("  without a server", client_command)
    print_result("  with / without", whole_command / client_command)
