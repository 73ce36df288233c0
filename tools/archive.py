"""Builds the zip that is unpacked into a game: the addon, its examples and the manual."""

import zipfile
from pathlib import Path

from daisy import __version__
from daisy.tools.godot import addon

EXAMPLES = Path(__file__).resolve().parent.parent / "daisy_examples"
MANUAL = "daisy_manual"


def build(folder: Path, site: Path | None = None) -> Path:
    """`site` is the folder of the built manual. The same sources give the same bytes."""
    shipped = _read(addon.shipped_files())
    shipped[addon.MANIFEST] = addon.manifest(shipped).encode()
    parts = {addon.FOLDER.as_posix(): shipped, EXAMPLES.name: _read(addon.files_in(EXAMPLES))}
    if site:
        parts[MANUAL] = _read(addon.files_in(site))
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"daisy-addon-{__version__}.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for part, contents in parts.items():
            for name, data in sorted(contents.items()):
                member = zipfile.ZipInfo(f"{part}/{name}")
                member.external_attr = 0o644 << 16
                archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return path


def _read(files: dict[str, Path]) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in files.items()}
