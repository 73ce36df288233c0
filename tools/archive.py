"""Builds the zip of the addon, for those who would rather not install the package."""

import zipfile
from pathlib import Path

from daisy import __version__
from daisy.tools.godot import addon


def build(folder: Path) -> Path:
    """The same sources give the same bytes."""
    files = addon.shipped_files()
    contents = {name: path.read_bytes() for name, path in files.items()}
    contents[addon.MANIFEST] = addon.manifest(contents).encode()
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"daisy-addon-{__version__}.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in sorted(contents.items()):
            member = zipfile.ZipInfo(f"{addon.FOLDER.as_posix()}/{name}")
            member.external_attr = 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return path
