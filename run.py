#!/usr/bin/env python3
"""Sets up everything that Daisy's own repository needs, then runs one task.

python3 run.py demo     open the menu of demos; without a screen, read what the NPCs of one did
python3 run.py test     run the tests; --quick leaves out Godot, other arguments go to pytest
python3 run.py test -m bench run the tests of the benchmark, which the line above leaves out
python3 run.py test --wine   run the quick tests on the Windows server's Python
python3 run.py bench    compare Daisy with stock Godot guards; see bench --help
python3 run.py lint     check style, types, layers, generated files, the engine seam and links
python3 run.py generate write the addon's side of the protocol from its declarations
python3 run.py docs     build the manual as a searchable site, in dist/manual; --open shows it
python3 run.py pictures retake the manual's pictures, or those that you name
python3 run.py archive  build the zip of the addon, its examples and the manual, in dist/
python3 run.py pin      renew the pins of the Pythons that exports and Set Up download
python3 run.py soak     play an hour of game time, and check that memory stays flat
python3 run.py fuzz     feed damaged input to the wire, save and YAML readers
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TASKS = (
    "demo",
    "test",
    "bench",
    "lint",
    "generate",
    "docs",
    "pictures",
    "archive",
    "pin",
    "soak",
    "fuzz",
)


def prepare_environment() -> None:
    inputs = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(inputs + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / "daisy-installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Creating .venv and installing Daisy with its tools", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Could not create .venv. On Debian or Ubuntu, install the package python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "install", "--quiet"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", ".[dev]"], cwd=ROOT):
        sys.exit("pip could not install the packages. Check its message above, and try again.")
    stamp.write_text(wanted)


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        print(__doc__)
        return 0 if sys.argv[1:] in (["-h"], ["--help"]) else 2
    if sys.hexversion < 0x030B0000:
        sys.exit("Daisy needs Python 3.11 or newer. Run this with one.")
    try:
        prepare_environment()
        return subprocess.call([str(PYTHON), "-m", "tools.tasks", *sys.argv[1:]], cwd=ROOT)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
