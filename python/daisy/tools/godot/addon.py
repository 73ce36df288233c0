"""Copies the addon into a game, and tells what has happened to such a copy since."""

import hashlib
import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

import daisy

FOLDER = Path("addons/daisy")
MANIFEST = ".installed.json"

_PACKAGE = Path(daisy.__file__).resolve().parent


def source_folder() -> Path:
    """A wheel carries the addon inside the package. A checkout has it beside `python/`,
    and a game's copy of the package lies within it."""
    carried = _PACKAGE / "_addon"
    if (_PACKAGE.parent.parent / "plugin.cfg").is_file():
        return _PACKAGE.parent.parent
    return carried if carried.is_dir() else _PACKAGE.parent.parent / FOLDER


def is_source(project: Path) -> bool:
    return (project / FOLDER).resolve() == source_folder()


def shipped_files() -> dict[str, Path]:
    """What a game's copy holds, by its path there. The server goes with it, so the two match."""
    files = files_in(source_folder())
    for name, path in files_in(_PACKAGE).items():
        if not name.startswith("_addon/"):
            files[f"server/daisy/{name}"] = path
    return files


def install(project: Path, backups: Path) -> list[Path]:
    """Writes the addon. Files that the user edited are first copied; returns those copies."""
    folder = project / FOLDER
    before, shipped = _read_manifest(folder), shipped_files()
    contents = {name: path.read_bytes() for name, path in shipped.items()}
    after = {name: _digest(data) for name, data in contents.items()}
    present, kept = files_in(folder), []
    for each in {(folder / name).parent for name in shipped}:
        each.mkdir(parents=True, exist_ok=True)
    for name in sorted(before.keys() | after.keys()):
        path = folder / name
        if name in present:
            found = _digest(path.read_bytes())
            # Godot rewrites its import settings by itself.
            if found == after.get(name) or (name in after and name.endswith(".import")):
                continue
            if found != before.get(name):
                kept.append(backups / found[:8] / name)
                copy(path, kept[-1])
            path.unlink()
        if name in shipped:
            path.write_bytes(contents[name])
    if after != before:
        (folder / MANIFEST).write_text(manifest(contents), newline="\n")
        for cache in list(folder.rglob("__pycache__")):
            shutil.rmtree(cache)
        for name in before.keys() - after.keys():
            with suppress(OSError):  # it stops at the first that is not empty
                os.removedirs((folder / name).parent)
    return kept


def manifest(contents: dict[str, bytes]) -> str:
    digests = {name: _digest(data) for name, data in contents.items()}
    return json.dumps(digests, indent=1, sort_keys=True) + "\n"


def damaged_files(project: Path) -> list[str]:
    """Those that are missing or differ from what was installed."""
    folder = project / FOLDER
    present = files_in(folder)
    return [
        name
        for name, digest in _read_manifest(folder).items()
        if not name.endswith(".import")
        and (name not in present or _digest(present[name].read_bytes()) != digest)
    ]


def files_in(folder: Path) -> dict[str, Path]:
    """Returns the files by their paths within the folder, without compiled ones."""
    found: dict[str, Path] = {}
    for inside, children, names in os.walk(folder):
        children[:] = [name for name in children if name != "__pycache__"]
        place = Path(inside).relative_to(folder)
        found |= {(place / name).as_posix(): Path(inside, name) for name in names}
    return found


def _read_manifest(folder: Path) -> dict[str, str]:
    try:
        listed = dict(json.loads((folder / MANIFEST).read_text()))
        inside, parents = folder.resolve(), {(folder / name).parent for name in listed}
        own = {each for each in parents if each.resolve().is_relative_to(inside)}
        return {name: digest for name, digest in listed.items() if (folder / name).parent in own}
    except (OSError, ValueError, TypeError):
        return {}  # then every file that differs is backed up, and none is removed


def _digest(data: bytes) -> str:
    """Blind to line endings, which git may have converted."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


def copy(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, destination)
