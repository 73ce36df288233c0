"""Godot from its official release, checked against the release's SHA-512 list."""

import hashlib
import http.client
import os
import platform
import shutil
import sys
import tempfile
import urllib.request
import zipfile
from pathlib import Path

from daisy.tools.godot import SetupError

VERSION = "4.6.3-stable"
RELEASES = "https://github.com/godotengine/godot/releases/download"
MIRROR_VARIABLE = "DAISY_GODOT_MIRROR"
WAY_OUT = "Try again, or download Godot 4.6 yourself and set $GODOT to it."

_BINARIES = ("Godot_v*_linux.*", "Godot_v*_console.exe", "Godot.app/Contents/MacOS/Godot")


def archive_name(system: str, machine: str) -> str:
    processor = {"amd64": "x86_64", "aarch64": "arm64"}.get(machine.lower(), machine.lower())
    builds = {
        ("Linux", "x86_64"): "linux.x86_64",
        ("Linux", "arm64"): "linux.arm64",
        ("Windows", "x86_64"): "win64.exe",
        ("Windows", "arm64"): "windows_arm64.exe",
        ("Darwin", "x86_64"): "macos.universal",
        ("Darwin", "arm64"): "macos.universal",
    }
    if (system, processor) not in builds:
        raise SetupError(f"No Godot release is known for {system} on {machine}. Set $GODOT.")
    return f"Godot_v{VERSION}_{builds[system, processor]}.zip"


def binaries_in(cache: Path) -> list[Path]:
    return [found for pattern in _BINARIES for found in (cache / VERSION).glob(pattern)]


def install(cache: Path) -> Path:
    base = f"{(os.environ.get(MIRROR_VARIABLE) or RELEASES).rstrip('/')}/{VERSION}"
    name = archive_name(platform.system(), platform.machine())
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        sums, archive, unpacked = (Path(scratch) / each for each in ("sums", name, "unpacked"))
        _download(f"{base}/SHA512-SUMS.txt", sums)
        digest = _download(f"{base}/{name}", archive)
        if [digest, name] not in map(str.split, sums.read_text(errors="replace").splitlines()):
            raise SetupError(f"{name} does not match the release's checksum. {WAY_OUT}")
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(unpacked)
        shutil.rmtree(cache / VERSION, ignore_errors=True)
        unpacked.rename(cache / VERSION)
    for binary in binaries_in(cache):
        binary.chmod(0o755)
        return binary
    raise SetupError(f"{name} holds no Godot. {WAY_OUT}")


def _download(url: str, destination: Path) -> str:
    """Returns the file's SHA-512."""
    digest = hashlib.sha512()
    try:
        with urllib.request.urlopen(url, timeout=60) as response, destination.open("wb") as file:
            total = int(response.headers.get("Content-Length") or 0)
            while chunk := response.read(1 << 20):
                digest.update(chunk)
                file.write(chunk)
                done = f"{file.tell() / total:4.0%}" if total else f"{file.tell() >> 20} MB"
                print(f"\r  {url.rpartition('/')[2]} {done}", end="", file=sys.stderr, flush=True)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise SetupError(f"Could not download {url}: {error}. {WAY_OUT}") from error
    finally:
        print(file=sys.stderr)
    return digest.hexdigest()
