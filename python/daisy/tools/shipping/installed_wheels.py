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
    is_condas = "conda" in (package.read_text("INSTALLER") or "")  # which notes its build folder
    return is_condas or package.read_text("direct_url.json") is None


def stamp(package: Distribution) -> object:
    """Returns what changes when the package is edited, or is installed with other contents."""
    record = package.read_text("RECORD")
    files = () if record and is_from_index(package) else _files_of(package).values()
    return package.version, record, sorted(file.stat().st_mtime for file in files)


def pack(package: Distribution, folder: Path) -> Path:
    """The wheel's tag lets any target take it, so the caller has to know that it will run there."""
    stem = f"{packages.normal(package.name).replace('-', '_')}-{package.version}"
    described = {
        "METADATA": package.read_text("METADATA") or _metadata_of_egg(package),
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


def _metadata_of_egg(package: Distribution) -> str:
    """An older pip installs a setup.py as an egg, which lists its requirements in another file."""
    lines = ["Metadata-Version: 2.1", f"Name: {package.name}", f"Version: {package.version}"]
    lines += [f"Provides-Extra: {each}" for each in package.metadata.get_all("Provides-Extra", [])]
    lines += [f"Requires-Dist: {each}" for each in package.requires or ()]
    return "\n".join([*lines, "", package.read_text("PKG-INFO") or ""])


def _files_of(package: Distribution) -> dict[str, Path]:
    """Returns its files by their paths within site-packages."""
    has_record = package.read_text("RECORD")  # an egg lists the files of its source instead
    listed = {
        each.as_posix(): Path(str(each.locate()))
        for each in (package.files if has_record else None) or ()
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
    """Asks Python for the modules of a package that is editable, or does not list its files."""
    for module in packages.modules_of([package.name]):
        if not (spec := find_spec(module)):
            continue
        for root in map(Path, spec.submodule_search_locations or [str(spec.origin)]):
            for file in (root, *root.rglob("*")):
                yield file.relative_to(root.parent).as_posix(), file
