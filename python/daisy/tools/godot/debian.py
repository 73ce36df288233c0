"""Godot 4 for Debian releases that package only Godot 3.

Debian testing's build is unpacked with its libraries into a private folder. That needs no root
and leaves the system's packages and sources alone, and apt checks Debian's signatures.
"""

import getpass
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from daisy.tools.godot import SetupError

SUITE = "forky"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
TEMPLATE = "godot-template-release"
PROGRAMS = ("godot", TEMPLATE, "godot-template-debug")
"""Each is the name of a package, and of the program in it."""
WAY_OUT = "Or download Godot 4.6 yourself and set $GODOT to it."


def is_debian() -> bool:
    try:
        return platform.freedesktop_os_release()["ID"] == "debian" and bool(shutil.which("apt-get"))
    except OSError:
        return False


def binary_in(cache: Path) -> Path:
    return cache / "usr" / "bin" / "godot"


def install(cache: Path) -> Path:
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        packages = _download(Path(scratch))
        print(f"  3/4 unpacking {len(packages)} packages", file=sys.stderr)
        for package in packages:
            _run("dpkg-deb", "--extract", package, cache)
    print("  4/4 linking Godot to its own libraries", file=sys.stderr)
    _relink(cache)
    return binary_in(cache)


def _download(scratch: Path) -> list[Path]:
    listed = _run("apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)")
    mirrors = sorted(uri for uri in listed.split() if uri.rstrip("/").endswith("/debian"))
    if not mirrors:
        raise SetupError(f"This system's apt sources name no Debian mirror. Add one. {WAY_OUT}")
    for folder in ("lists/partial", "cache/archives/partial", "empty"):
        (scratch / folder).mkdir(parents=True)
    (scratch / "status").touch()  # nothing counts as installed, so every library is fetched
    (scratch / "sources.list").write_text(f"deb [signed-by={KEYRING}] {mirrors[0]} {SUITE} main\n")
    options = {
        "Dir::Etc::sourcelist": scratch / "sources.list",
        "Dir::Etc::sourceparts": scratch / "empty",
        "Dir::State::lists": scratch / "lists",
        "Dir::State::status": scratch / "status",
        "Dir::Cache": scratch / "cache",
        "APT::Sandbox::User": getpass.getuser(),
    }
    apt = ["apt-get", "--yes", *(f"--option={name}={value}" for name, value in options.items())]
    print(f"  1/4 reading the package list of Debian {SUITE}", file=sys.stderr)
    _run(*apt, "update", "--error-on=any")
    print("  2/4 downloading Godot and its libraries", file=sys.stderr)
    _run(*apt, "install", "--download-only", "--no-install-recommends", *PROGRAMS, "patchelf")
    return sorted((scratch / "cache" / "archives").glob("*.deb"))


def _relink(cache: Path) -> None:
    """Writes the library path into the binary. LD_LIBRARY_PATH would leak into the server."""
    libraries = next((cache / "usr" / "lib").glob("*/libc.so.6")).parent
    loader = next(libraries.glob("ld-linux*"))
    patchelf: list[str | Path] = [loader, "--library-path", libraries, cache / "usr/bin/patchelf"]
    # With a search path of its own, PulseAudio's library would not inherit Godot's.
    _run(*patchelf, "--remove-rpath", libraries / "libpulse.so.0")
    search = f"{libraries}:{libraries / 'pulseaudio'}"
    for binary in map(binary_in(cache).with_name, PROGRAMS):
        _run(*patchelf, "--set-interpreter", loader, "--force-rpath", "--set-rpath", search, binary)


def _run(*command: str | Path) -> str:
    run = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if run.returncode:
        raise SetupError(
            f"Installing Godot failed in {Path(command[0]).name}:\n{run.stderr.strip()}\n"
            f"Check the network and the disk, and try again. {WAY_OUT}"
        )
    return run.stdout
