"""What `daisy run` and `daisy sweep` write for the commands in the manual."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from daisy.testing import SceneFailed
from daisy.tools.godot import SetupError
from tools.pictures import images
from tools.pictures.kinds import Custom

ROOT = Path(__file__).resolve().parents[3]
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
RUN = "run scenes/demo/demo.tscn --seconds 40 --seed 1"
SWEEP = (
    "sweep scenes/tools/gauntlet.tscn --set '*:profile:sight_range=3..18:3' "
    "--outcome announced:caught --seeds 10 --seconds 20"
)


def report(godot: Path, path: Path) -> None:
    browser = next(filter(None, map(shutil.which, BROWSERS)), None)
    if browser is None:
        raise SetupError(
            "This is a picture of a web page, and needs Chromium or Chrome on the PATH. "
            "On Debian, install the package chromium."
        )
    with tempfile.TemporaryDirectory() as folder:
        page, picture = Path(folder, "report.html"), Path(folder, "report.png")
        _daisy(godot, RUN, page)
        # Chromium's sandbox does not start for root, as in a container. The page has no scripts.
        options = ["--headless", "--no-sandbox", "--hide-scrollbars", "--window-size=1000,1400"]
        options += [f"--user-data-dir={folder}/profile", f"--screenshot={picture}"]
        options += ["--disable-background-networking", "--disable-component-update"]
        _call([browser, *options, page.as_uri()])
        images.save(images.load(picture), path)


def sweep(godot: Path, path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        _daisy(godot, SWEEP, Path(folder, "sweep"))
        shutil.copyfile(Path(folder, "sweep/plot.svg"), path)


def _daisy(godot: Path, line: str, out: Path) -> None:
    _call([sys.executable, "-m", "daisy", *shlex.split(line), "--out", str(out)], GODOT=str(godot))


def _call(command: list[str], **env: str) -> None:
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | env, capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise SceneFailed(f"{shlex.join(command)} failed:\n{done.stdout}{done.stderr}")


PICTURES = [Custom("report.png", report), Custom("sweep.svg", sweep)]
