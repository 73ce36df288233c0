"""Where Godot is: $GODOT, then PATH, then Daisy's cache."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from daisy.tools.godot import SetupError, debian, release

OLDEST = (4, 6)


def cache_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(base or Path.home() / ".cache") / "daisy" / "godot"


def version_of(godot: Path | str) -> tuple[int, int] | None:
    """None if the program does not run, or is not Godot."""
    try:
        run = subprocess.run(
            [godot, "--version"], capture_output=True, stdin=subprocess.DEVNULL, timeout=60
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    match = re.search(rb"^(\d+)\.(\d+)\.", run.stdout, re.MULTILINE)
    return (int(match[1]), int(match[2])) if match else None


def find_godot() -> Path | None:
    if chosen := os.environ.get("GODOT"):
        version = version_of(chosen)
        if not _will_do(version):
            found = "is Godot {}.{}".format(*version) if version else "does not run as Godot"
            raise SetupError(
                f"$GODOT names {chosen}, which {found}. "
                "Point it at Godot 4.6 or a later 4.x, or unset it."
            )
        return Path(shutil.which(chosen) or chosen).absolute()
    cache = cache_folder()
    on_path = [Path(path) for name in ("godot", "godot4") if (path := shutil.which(name))]
    cached = [debian.binary_in(cache), *release.binaries_in(cache)]
    return next((each for each in on_path + cached if _will_do(version_of(each))), None)


def ensure_godot() -> Path:
    """Finds Godot, or installs it in the cache with progress on standard error."""
    if found := find_godot():
        return found
    cache = cache_folder()
    print(f"Godot 4.6 was not found. Installing it in {cache}", file=sys.stderr)
    use_debian = debian.is_debian() and not os.environ.get(release.MIRROR_VARIABLE)
    godot = debian.install(cache) if use_debian else release.install(cache)
    if not _will_do(version_of(godot)):
        raise SetupError(f"{godot} was installed but does not run here. Set $GODOT to a Godot 4.6.")
    return godot


def _will_do(version: tuple[int, int] | None) -> bool:
    return version is not None and OLDEST <= version < (5, 0)
