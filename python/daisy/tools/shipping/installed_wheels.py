"""Packs a package that is installed in the project's Python into a wheel again.

That way a game gets a package which no index has a wheel of: one from source, git or a folder.
"""

import json
import zipfile
from collections.abc import Iterator
from importlib.metadata import Distribution
from importlib.util import find_spec
from pathlib import Path

from daisy.tools.shipping import packages

_NATIVE = (".so", ".pyd", ".dll", ".dylib")
_REWRITTEN = ("RECORD", "WHEEL", "INSTALLER", "REQUESTED", "direct_url.json")


def is_portable(package: Distribution) -> bool:
    """Returns whether it is plain Python, and so the same for every target."""
    lines = (package.read_text("WHEEL") or "").splitlines()
    is_tagged = any(line.startswith("Tag:") and not line.endswith("-any") for line in lines)
    files = _files_of(package)
    return bool(files) and not is_tagged and not any(name.endswith(_NATIVE) for name in files)


def is_from_index(package: Distribution) -> bool:
    return package.read_text("direct_url.json") is None


def stamp(package: Distribution) -> list[float]:
    """Returns what changes when a package from a folder or git is edited or installed again."""
    files = () if is_from_index(package) else _files_of(package).values()
    return sorted(file.stat().st_mtime for file in files)


def pack(package: Distribution, folder: Path) -> Path:
    """The wheel's tag lets any target take it, so the caller has to know that it will run there."""
    stem = f"{packages.normal(package.name).replace('-', '_')}-{package.version}"
    described = {
        "METADATA": package.read_text("METADATA") or package.read_text("PKG-INFO") or "",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    wheel = folder / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w", strict_timestamps=False) as archive:
        for name, file in _files_of(package).items():
            top, _, inside = name.partition("/")
            if not top.endswith((".dist-info", ".egg-info")):
                archive.write(file, name)
            elif inside not in (*described, *_REWRITTEN):
                archive.write(file, f"{stem}.dist-info/{inside}")
        for name, text in described.items():
            archive.writestr(f"{stem}.dist-info/{name}", text)
    return wheel


def _files_of(package: Distribution) -> dict[str, Path]:
    """Returns its files by their paths within site-packages."""
    listed = {
        each.as_posix(): Path(str(each.locate()))
        for each in package.files or ()
        if each.parts[0] != ".." and not each.is_absolute()
    }
    origin = json.loads(package.read_text("direct_url.json") or "{}")
    if origin.get("dir_info", {}).get("editable") or not listed:
        described = {name: file for name, file in listed.items() if "-info/" in name}
        listed = described | dict(_imported_files(package))
    return {
        name: file for name, file in listed.items() if file.is_file() and "__pycache__" not in name
    }


def _imported_files(package: Distribution) -> Iterator[tuple[str, Path]]:
    """An editable or a system package does not list its modules, so Python is asked for them."""
    for module in packages.modules_of([package.name]):
        if not (spec := find_spec(module)):
            continue
        for root in map(Path, spec.submodule_search_locations or [str(spec.origin)]):
            for file in (root, *root.rglob("*")):
                yield file.relative_to(root.parent).as_posix(), file
