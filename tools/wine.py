"""Runs the Windows server's Python under Wine, for the tests."""

import os
import shutil
import subprocess
import tempfile
from importlib import metadata
from pathlib import Path

from daisy.tools.godot import SetupError, locate
from daisy.tools.shipping import runtime
from daisy.tools.shipping.targets import Target

_CACHE = locate.cache_folder().with_name("wine")
_LOCAL_FILES = (".git", ".godot", ".venv", ".*_cache", ".hypothesis", "__pycache__", "dist")
_FOR_LINT = ("mypy", "ruff", "types-")


def is_installed() -> bool:
    return bool(shutil.which("wine"))


def environment() -> dict[str, str]:
    """Returns the variables for running `wine`, after creating a Windows 10 prefix if need be."""
    variables = {
        "WINEPREFIX": str(_CACHE / "prefix"),
        "WINEDEBUG": "-all",
        # numpy needs functions that Wine 8's C library lacks. The other two would be downloaded.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=",
        "LC_ALL": "C.UTF-8",  # or Wine cannot read names with accents
    }
    if not (ready := _CACHE / "ready").exists():
        _CACHE.mkdir(parents=True, exist_ok=True)
        for command in (["wineboot", "--init"], ["winecfg", "-v", "win10"]):
            env, quiet = os.environ | variables, subprocess.DEVNULL
            subprocess.run(["wine", *command], env=env, stdout=quiet, stderr=quiet, check=True)
        _add_random_numbers(_CACHE / "prefix/drive_c/windows/system32/bcryptprimitives.dll")
        ready.touch()
    return variables


def _add_random_numbers(library: Path) -> None:
    """Packages written in Rust need this library of Windows 10, which Wine 8 lacks.

    Its one function has an older twin, to which the linker can forward it.
    """
    if not library.exists():
        exports = _CACHE / "exports.def"
        exports.write_text(
            f"LIBRARY {library.stem}\nEXPORTS ProcessPrng=advapi32.SystemFunction036\n"
        )
        subprocess.run(["ld", "-mi386pep", "--dll", "-e0", "-o", library, exports], check=True)


def run_tests(root: Path, arguments: list[str]) -> int:
    """Runs pytest on a Windows runtime that also has the tests' packages and the whole of Daisy."""
    if not is_installed():
        raise SetupError("This needs Wine. On Debian, install the packages wine and wine64.")
    declared = [each.partition(";")[0] for each in metadata.requires("daisy-npc") or ()]
    wanted = sorted({each for each in declared if not each.startswith(_FOR_LINT)})
    built = runtime.build(Target("Windows", "x86_64"), wanted, _CACHE)
    with tempfile.TemporaryDirectory() as scratch:
        # A copy, since the two Pythons would otherwise share their compiled files.
        copy = Path(scratch, "Daisy für Windows")
        shutil.copytree(root, copy, ignore=shutil.ignore_patterns(*_LOCAL_FILES))
        python = shutil.copytree(built.folder, Path(scratch, "python"), copy_function=shutil.copy)
        paths = python / "daisy-server._pth"
        paths.write_text(f"../{copy.name}/python\n{paths.read_text()}import site\n", "utf-8")
        (plugin := python / "_internal/site-packages/daisy_npc-0.dist-info").mkdir()
        for name in ("METADATA", "entry_points.txt"):
            (plugin / name).write_text(
                metadata.distribution("daisy-npc").read_text(name) or "", "utf-8"
            )
        command = ["wine", str(python / built.target.program), "-m", "pytest", *arguments]
        return _run_with_pipes(command, copy)


def _run_with_pipes(command: list[str], folder: Path) -> int:
    """Under Wine 8, Python cannot start with a file as one of its standard streams."""
    with subprocess.Popen(
        command,
        cwd=folder,
        env=os.environ | environment(),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="cp1252",
        errors="replace",
    ) as child:
        for line in child.stdout or ():
            print(line, end="", flush=True)
    return child.returncode
