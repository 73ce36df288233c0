"""Runs the Windows server's Python under Wine, for the tests."""

import os
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path

from pytest import ExitCode

from daisy.tools.godot import SetupError, locate
from daisy.tools.shipping import runtime
from daisy.tools.shipping.targets import Target

MOST_SHARDS = 4

_CACHE = locate.cache_folder().with_name("wine")
_TARGET = Target("Windows", "x86_64")
_LOCAL_FILES = (".git", ".godot", ".venv", ".*_cache", ".hypothesis", "__pycache__", "dist")
_NOT_FOR_TESTS = ("furo", "mypy", "myst-parser", "ruff", "sphinx", "types-")


def is_installed() -> bool:
    return bool(shutil.which("wine"))


def environment(shard: int = 0) -> dict[str, str]:
    """Returns the variables for running `wine`, after creating a Windows 10 prefix if need be."""
    prefix = _CACHE / f"prefix-{shard}"
    variables = os.environ | {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        # numpy needs functions that Wine 8's C library lacks. The other two would be downloaded.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=",
        "LC_ALL": "C.UTF-8",  # or Wine cannot read names with accents
    }
    if not (ready := prefix / "ready").exists():
        _CACHE.mkdir(parents=True, exist_ok=True)
        for command in ("wine wineboot --init", "wine winecfg -v win10", "wineserver --wait"):
            quiet = subprocess.DEVNULL
            subprocess.run(command.split(), env=variables, stdout=quiet, stderr=quiet, check=True)
        _add_random_numbers(prefix / "drive_c/windows/system32/bcryptprimitives.dll")
        ready.touch()
    return variables


def _add_random_numbers(library: Path) -> None:
    """Packages written in Rust need this library of Windows 10, which Wine 8 lacks.

    Its one function has an older twin, to which the linker can forward it.
    """
    if not library.exists():
        exports = library.with_suffix(".def")
        exports.write_text(
            f"LIBRARY {library.stem}\nEXPORTS ProcessPrng=advapi32.SystemFunction036\n"
        )
        subprocess.run(["ld", "-mi386pep", "--dll", "-e0", "-o", library, exports], check=True)


def run_tests(root: Path, arguments: list[str]) -> int:
    """Runs pytest on a Windows runtime that also has the tests' packages and the whole of Daisy."""
    if not is_installed():
        raise SetupError("This needs Wine. On Debian, install the packages wine and wine64.")
    cores = sorted(os.sched_getaffinity(0))[:MOST_SHARDS]
    with tempfile.TemporaryDirectory() as scratch:
        # A copy, since the two Pythons would otherwise share their compiled files.
        copy = Path(scratch, "Daisy für Windows")
        shutil.copytree(root, copy, ignore=shutil.ignore_patterns(*_LOCAL_FILES))
        python = _python_for(copy)

        def run_shard(shard: int) -> int:
            # Wine asks its server for every file. That is four times as fast on one core.
            wine = ["taskset", "--cpu-list", str(cores[shard]), "wine", str(python)]
            run = subprocess.run(
                [*wine, "-m", "pytest", f"--shard={shard}/{len(cores)}", *arguments],
                cwd=copy,
                env=environment(shard),
                input="",  # under Wine 8, Python cannot start with a file as a standard stream
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="cp1252",
                errors="replace",
            )
            print(run.stdout, flush=True)
            return run.returncode

        print(f"Running the tests in {len(cores)} parts, which print when they end.", flush=True)
        with ThreadPoolExecutor(len(cores)) as pool:
            codes = set(pool.map(run_shard, range(len(cores))))
    return max(codes - {ExitCode.NO_TESTS_COLLECTED} or codes, key=abs)


def _python_for(repository: Path) -> Path:
    """Puts the runtime beside the repository, and has it import Daisy from there."""
    daisy = metadata.distribution("daisy-npc")
    declared = {each.partition(";")[0] for each in daisy.requires or ()}
    wanted = sorted(each for each in declared if not each.startswith(_NOT_FOR_TESTS))
    built = runtime.build(_TARGET, wanted, _CACHE)
    folder = Path(shutil.copytree(built.folder, repository.with_name("python")))
    paths = folder / "daisy-server._pth"
    paths.write_text(f"../{repository.name}/python\n{paths.read_text()}import site\n", "utf-8")
    (plugin := folder / "_internal/site-packages/daisy_npc-0.dist-info").mkdir()
    for name in ("METADATA", "entry_points.txt"):
        (plugin / name).write_text(daisy.read_text(name) or "", "utf-8")
    return folder / _TARGET.program
