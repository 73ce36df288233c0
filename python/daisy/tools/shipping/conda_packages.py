"""Downloads and reads the pinned conda-forge packages that make up a Python for one target."""

import asyncio
import json
import os
import posixpath
import tempfile
from collections.abc import Callable
from hashlib import file_digest
from pathlib import Path

from daisy.tools.godot import SetupError, locate
from daisy.tools.shipping.targets import Target

PINS = Path(__file__).with_name("runtime_pins.json")
"""By Python version and platform: each package's path within the channel, and its SHA-256."""

CHANNEL_VARIABLE = "DAISY_CONDA_MIRROR"


def pins_for(target: Target, version: str) -> dict[str, str]:
    return dict(json.loads(PINS.read_bytes())[version][target.conda_platform])


def name_of(package: str) -> str:
    return posixpath.basename(package).rsplit("-", 2)[0]


def full_version(target: Target, version: str) -> str:
    """Returns the pinned release of that version of Python, such as 3.13.2 for 3.13."""
    [python] = (each for each in pins_for(target, version) if name_of(each) == "python")
    return python.rsplit("-", 2)[1]


def fetch(package: str, sha256: str) -> Path:
    """Returns the package's file in the user's cache, downloading it unless it is there whole."""
    file = locate.cache_folder().with_name("conda") / package
    if file.is_file() and _digest(file) == sha256:
        return file
    from rattler import Channel, Client  # late, so that its absence gets a message first
    from rattler.package_streaming import download_to_path

    channel = Channel(os.environ.get(CHANNEL_VARIABLE) or "conda-forge")
    url = f"{str(channel.base_url).rstrip('/')}/{package}"
    way_out = f"Check the network and export again, or set ${CHANNEL_VARIABLE} to a mirror."
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        draft = Path(scratch, file.name)
        try:
            asyncio.run(download_to_path(Client.default_client(), url, draft))
        except Exception as error:  # rattler's errors share no narrower class
            raise SetupError(f"Could not download {url}: {error}. {way_out}") from error
        if _digest(draft) != sha256:
            raise SetupError(f"{url} does not match its pinned checksum. {way_out}")
        draft.replace(file)
    return file


def read(file: Path, is_wanted: Callable[[str], object]) -> dict[str, bytes]:
    """Returns the wanted files by their paths. A link gets the contents of its target."""
    return asyncio.run(_read(file, is_wanted))


async def _read(file: Path, is_wanted: Callable[[str], object]) -> dict[str, bytes]:
    from rattler.package_streaming import PackageArchive

    archive = await PackageArchive.from_path(file)
    contents, links = {}, {}
    for section in ("info", "pkg"):
        async for entry in archive.stream(section):
            if entry.is_file and is_wanted(entry.name):
                contents[entry.name] = await entry.read()
            elif entry.link_target:
                folder = posixpath.dirname(entry.name) if entry.is_symlink else ""
                links[entry.name] = posixpath.normpath(posixpath.join(folder, entry.link_target))
    for name in filter(is_wanted, links):
        linked = name
        while linked in links:
            linked = links[linked]
        contents[name] = await archive.read_file(linked) or b""
    return contents


def _digest(file: Path) -> str:
    with file.open("rb") as opened:
        return file_digest(opened, "sha256").hexdigest()
