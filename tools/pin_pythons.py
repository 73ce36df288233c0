"""Renews the pins of the Pythons that exports and Set Up download, to the latest builds."""

import asyncio
import json
from pathlib import Path
from urllib.parse import unquote

from pbs_installer import get_download_link
from rattler import GenericVirtualPackage, PackageName, Subdir, Version, solve
from rattler.package.build_string import BuildString

from daisy.protocol.constants import RUNTIME_VERSIONS
from daisy.tools.shipping import conda_packages, targets

SET_UP_VERSION = "3.13"
SET_UP_PINS = "addons/daisy/editor/set_up/python_pins.json"

_SHIPPED = {
    *("python", "bzip2", "ca-certificates", "libexpat", "libffi", "liblzma", "libmpdec"),
    *("libsqlite", "libuuid", "libzlib", "openssl", "ucrt", "vc14_runtime"),
}
_SYSTEMS = {
    "Windows": {"__win": "10"},
    "Linux": {"__unix": "0", "__linux": "4.18", "__glibc": targets.GLIBC},
    "macOS": {"__unix": "0", "__osx": targets.MACOS},
}


def write(root: Path) -> None:
    runtimes = {
        version: {
            platform: asyncio.run(_solve(version, system, platform))
            for (system, _), (platform, _) in targets.PLATFORMS.items()
        }
        for version in RUNTIME_VERSIONS
    }
    standalone = {" ".join(target): _standalone(*target) for target in targets.PLATFORMS}
    for file, pins in ((conda_packages.PINS, runtimes), (root / SET_UP_PINS, standalone)):
        file.write_text(json.dumps(pins, indent=1, sort_keys=True) + "\n", newline="\n")
        print(f"Wrote {file}")


async def _solve(version: str, system: str, platform: str) -> dict[str, str]:
    has_zstd = Version(version) >= Version("3.14")
    build = (
        f"*_cp{version.replace('.', '')}" if Version(version) >= Version("3.13") else "*_cpython"
    )
    records = await solve(
        ["conda-forge"],
        [f"python {version}.* {build}"],
        platforms=[Subdir(platform), "noarch"],
        constraints=["icu <0a0"],  # some builds of SQLite bring 30 MB of it
        virtual_packages=[
            GenericVirtualPackage(PackageName(name), Version(oldest), BuildString("0"))
            for name, oldest in _SYSTEMS[system].items()
        ],
    )
    shipped = _SHIPPED | ({"zstd"} if has_zstd else set())
    return {
        f"{each.subdir}/{each.file_name}": each.sha256.hex()
        for each in records
        if each.name.normalized in shipped and each.sha256
    }


def _standalone(system: str, processor: str) -> dict[str, str]:
    """A build of python-build-standalone. Its path is within that project's releases."""
    architecture = "aarch64" if processor == "arm64" else processor
    version, (url, sha256) = get_download_link(SET_UP_VERSION, architecture, system.lower())
    return {
        "version": f"{version.major}.{version.minor}.{version.micro}",
        "path": unquote(url.partition("/releases/download/")[2]),
        "sha256": sha256 or "",
    }
