"""Builds the folder that an exported game runs as its server. The addon's export plugin asks."""

import hashlib
import json
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from daisy.tools.godot import SetupError, addon, game_files
from daisy.tools.shipping import inventory, packages, script_check

NAME = game_files.BUNDLE
CACHE = Path(".godot/daisy/bundle")

_PACKAGE = Path(__file__).resolve().parents[2]
_SYSTEMS = {"linux": "Linux", "win32": "Windows", "darwin": "macOS"}
_PROCESSORS = {"amd64": "x86_64", "aarch64": "arm64", "i686": "x86_32", "armv7l": "arm32"}
_CLIENT = "A build that only joins games needs no server: give it the feature daisy_client."
_UNWANTED = ("readline",)  # which would bring the GPL into a game


def main(request_file: str) -> int:
    """Replaces the request with the answer. Both are JSON objects."""
    path = Path(request_file)
    try:
        answer = prepare(json.loads(path.read_text("utf-8")))
    except (SetupError, OSError) as error:
        answer = {"problem": str(error)}
    path.write_text(json.dumps(answer), "utf-8")
    return 0


def prepare(request: dict[str, Any]) -> dict[str, Any]:
    """Says which files go into the pack and, unless only that is wanted, where the folder is."""
    project, answer = Path(request["project"]), {"folder": "", "warning": ""}
    if request["needs_server"]:
        answer["warning"] = check_target(request["system"], request["processor"])
    declared = packages.cleaned(request["packages"])
    if absent := packages.missing([*packages.OWN, packages.BUNDLER, *declared]):
        names = ", ".join(map(packages.name_of, absent))
        raise SetupError(f"{sys.executable} lacks {names}. Use {packages.SET_UP}.")
    available = packages.modules_of([*packages.OWN, *declared])
    data = [each for each in request["data"] if each.strip()]
    found = inventory.take(project, request["excluded"], data, available)
    script_check.check(project, found)
    if request["needs_server"]:
        folder = _freeze(project / CACHE, declared, found.modules)
        shutil.rmtree(folder / "game", ignore_errors=True)
        for file in found.beside:
            copy = folder / "game" / file.relative_to(project)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        answer["folder"] = folder.as_posix()
    return {**answer, "files": [file.relative_to(project).as_posix() for file in found.attachable]}


def check_target(system: str, processor: str) -> str:
    """Raises SetupError if this machine cannot build a server for that. Returns a warning or ""."""
    if system not in _SYSTEMS.values():
        raise SetupError(
            f"A game for {system} cannot start the server, which is a process of its own. "
            f"Export for Linux, Windows or macOS. {_CLIENT}"
        )
    machine = platform.machine().lower()
    here = _SYSTEMS.get(sys.platform, sys.platform), _PROCESSORS.get(machine, machine)
    if system != here[0] or processor not in (here[1], "universal"):
        raise SetupError(
            f"The server is built from this machine's Python, for {here[0]} on {here[1]}, and the "
            f"preset is for {system} on {processor}. Export on such a machine, or on a CI runner "
            f"of that kind. {_CLIENT}"
        )
    return f"The server runs only where {here[1]} programs do." if processor == "universal" else ""


def _freeze(cache: Path, declared: list[str], modules: set[str]) -> Path:
    """Runs PyInstaller, unless nothing that it takes in has changed since the last time."""
    extras = packages.modules_of(declared)
    sources = sorted(_PACKAGE.rglob("*.py"))
    names = (".".join(file.relative_to(_PACKAGE.parent).with_suffix("").parts) for file in sources)
    own = [name for name in names if not (name.startswith(inventory.TOOLS) or "__" in name)]
    installed = packages.versions()
    described = [
        name for name in map(packages.name_of, [*packages.OWN, *declared]) if name in installed
    ]
    options = [
        *(f"--hidden-import={name}" for name in [*own, *sorted(modules)] if "*" not in name),
        *(f"--collect-all={name}" for name in extras),
        *(f"--copy-metadata={name}" for name in described),  # which holds their licences
        *(f"--exclude-module={name}" for name in (*inventory.TOOLS, *_UNWANTED)),
        *("--python-option=u", "--python-option=X utf8", "--noupx", f"--paths={_PACKAGE.parent}"),
    ]
    inputs = [
        sys.version,
        options,
        sorted(installed.items()),
        [file.read_bytes() for file in sources],
    ]
    digest = hashlib.sha256(repr(inputs).encode()).hexdigest()
    folder, stamp = cache / NAME, cache / "inputs"
    if folder.is_dir() and stamp.is_file() and stamp.read_text() == digest:
        return folder
    shutil.rmtree(cache, ignore_errors=True)
    (work := cache / "work").mkdir(parents=True)
    entry = shutil.copyfile(Path(__file__).with_name("entry.py"), work / "entry.py")
    places = [f"--distpath={cache}", f"--workpath={work}", f"--specpath={work}", f"--name={NAME}"]
    _run("PyInstaller failed", work, sys.executable, "-m", "PyInstaller", *places, *options, entry)
    program = folder / (NAME + ".exe" * (os.name == "nt"))
    used = sorted(set(extras).intersection(name.partition(".")[0] for name in modules))
    _run(
        "The bundled server does not start",
        work,
        program,
        "--check",
        "daisy.scripting.files.builder",
        *used,
    )
    shutil.copyfile(addon.source_folder() / "LICENSE", folder / "LICENSE")
    shutil.rmtree(work)
    stamp.write_text(digest)
    return folder


def _run(failure: str, work: Path, *command: str | Path) -> None:
    run = subprocess.run(
        command,
        cwd=work,
        env={**os.environ, "PYINSTALLER_CONFIG_DIR": str(work), "PYTHONDONTWRITEBYTECODE": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if run.returncode:
        (work / "log.txt").write_bytes(run.stdout)
        last = " ".join(run.stdout.decode(errors="replace").strip().splitlines()[-3:])
        raise SetupError(f"{failure}: {last} The rest is in {work / 'log.txt'}.")
