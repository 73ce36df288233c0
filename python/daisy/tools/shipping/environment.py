"""Makes the Python of one machine's copy of a game. It needs only the standard library.

Each line that it prints begins with how far it has got, which the editor shows as a bar.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from daisy.tools.godot import SetupError, activation, addon
from daisy.tools.godot.project_file import ProjectFile
from daisy.tools.shipping import packages, progress

FOLDER = activation.LOCAL / "venv"

# pytest finds its plugins in the records of installed packages.
_PLUGIN_RECORD = {
    "METADATA": "Metadata-Version: 2.1\nName: daisy-addon\nVersion: 0\n",
    "entry_points.txt": "[pytest11]\ndaisy = daisy.testing.plugin\n",
}


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(project: Path) -> None:
    """Raises SetupError. Whatever Python the project had stays in use until this one works."""
    settings = ProjectFile(project)
    activation.switch_on(settings)
    declared = packages.declared(project)
    wanted = [*packages.OWN, *packages.FOR_EXPORT, *packages.FOR_COMMANDS, *declared]
    if declared:
        progress.say(
            0,
            f"The project asks for {', '.join(declared)}. Installing a package may run its code.",
        )
    activation.make_local_folder(project)
    folder = project / FOLDER
    python, is_new = python_in(folder), not _runs(python_in(folder), "-m", "pip", "--version")
    try:
        if is_new:
            _create(folder)
        _install(python, wanted, project)
    except BaseException:
        if is_new:
            shutil.rmtree(folder, ignore_errors=True)
        raise
    progress.say(90, "Starting the server")
    _link_source(folder)
    if not _runs(python, project / addon.FOLDER / "server" / "boot.py", "--check"):
        raise SetupError(f"The server does not start on {python}. Delete {folder}, and try again.")
    (project / activation.LOCAL / "python").unlink(missing_ok=True)
    settings.save()
    progress.say(100, "Python is ready.")


def _create(folder: Path) -> None:
    progress.say(5, f"Creating {FOLDER.as_posix()} from Python {sys.version.split()[0]}")
    base = getattr(sys, "_base_executable", sys.executable)
    if not _runs(base, "-m", "venv", "--clear", folder):
        raise SetupError(
            f"{base} could not create {folder}. Check that the folder is writable. "
            "On Debian or Ubuntu, install the package python3-venv."
        )


def _install(python: Path, wanted: list[str], project: Path) -> None:
    progress.say(15, "Installing " + ", ".join(map(packages.name_of, wanted)))
    options = ["--disable-pip-version-check", "--no-input", "--progress-bar=off"]
    command: list[str | Path] = [
        python,
        "-X",
        "utf8",
        "-u",
        "-m",
        "pip",
        "install",
        *options,
        *(packages.for_pip(each, project) for each in wanted),
    ]
    left, last_error = 60.0, "see its output"
    with subprocess.Popen(
        command,
        cwd=project,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as pip:
        for line in map(str.strip, pip.stdout or ()):
            if line.startswith(("Collecting", "Installing", "Building wheel")):
                left *= 0.8  # nobody knows how many packages there will be
                progress.say(round(75 - left), line)
            elif line.lower().startswith("error"):
                last_error = line.partition(":")[2].strip()
    if pip.returncode:
        raise SetupError(
            f"pip failed: {last_error}. Check the network and the project setting "
            f"{packages.SETTING}, and try again."
        )


def _link_source(folder: Path) -> None:
    """So that `python -m daisy` works, and a code editor and pytest find Daisy."""
    for site in [*folder.glob("lib/*/site-packages"), *folder.glob("Lib/site-packages")]:
        source = os.path.relpath(Path(__file__).parents[3], site.resolve())
        (site / "daisy.pth").write_text(source + "\n", encoding="utf-8")
        (record := site / "daisy_addon-0.dist-info").mkdir(exist_ok=True)
        for name, text in _PLUGIN_RECORD.items():
            (record / name).write_text(text, encoding="utf-8")


def _runs(*command: str | Path) -> bool:
    try:
        return not subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL).returncode
    except OSError:
        return False
