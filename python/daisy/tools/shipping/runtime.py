"""Builds the server for one target: an interpreter, the packages and Daisy's source."""

import hashlib
import json
import os
import plistlib
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from daisy import __version__
from daisy.protocol.constants import SERVER_BUNDLE
from daisy.tools.godot import addon
from daisy.tools.shipping import (
    installed_wheels,
    interpreter,
    inventory,
    packages,
    progress,
    wheels,
)
from daisy.tools.shipping.targets import Target

_PACKAGE = Path(__file__).resolve().parents[2]
_NOT_SHIPPED = {"_addon", *(name.removeprefix("daisy.") for name in inventory.TOOLS)}
_FOR_DEVELOPERS = (
    "**/tests",
    "**/*.pyi",
    "_core/include",
    "_core/lib",
    "_pyinstaller",
    "random/lib",
)
"""The parts of numpy that only serve to test it, or to compile against it."""


@dataclass(frozen=True)
class Runtime:
    target: Target
    folder: Path
    warnings: list[str]

    @property
    def site_packages(self) -> Path:
        return self.folder / self.target.internal / "site-packages"

    def has_module(self, name: str) -> bool:
        if name in sys.stdlib_module_names:
            return interpreter.has_module(name, self.target)
        site = self.site_packages
        # A .pth file may add folders of modules, as that of pywin32 does.
        return (site / name).is_dir() or any(site.glob(f"{name}.*")) or any(site.glob("*.pth"))


def build(target: Target, declared: list[str], cache: Path) -> Runtime:
    """Uses the one in the cache, unless something that goes into it has changed.

    Raises SetupError.
    """
    cache /= f"{target.system}-{target.processor}"
    requirements = [*packages.OWN, *declared]
    digest, stamp = _digest(target, requirements), cache / "built.json"
    built = json.loads(stamp.read_bytes()) if stamp.is_file() else {}
    runtime = Runtime(target, cache / SERVER_BUNDLE, [])
    if built.get("inputs") != digest or built["files"] != _count_files(runtime.folder):
        shutil.rmtree(cache, ignore_errors=True)
        progress.say(5, f"Getting the packages for {target}")
        warnings = wheels.install(requirements, target, runtime.site_packages)
        interpreter.lay_out(target, runtime.folder)
        _add_daisy(runtime)
        _trim_and_compile(runtime)
        built = {"inputs": digest, "files": _count_files(runtime.folder), "warnings": warnings}
        stamp.write_text(json.dumps(built))
    return Runtime(target, runtime.folder, built["warnings"])


def _digest(target: Target, requirements: list[str]) -> str:
    installed = sorted(packages.needed_for(requirements).items())
    versions = [(name, installed_wheels.stamp(each)) for name, each in installed]
    digest = hashlib.sha256(repr([target, sys.version_info[:2], requirements, versions]).encode())
    for name, file in sorted(addon.files_in(_PACKAGE).items()):
        if not name.startswith("_addon/"):
            digest.update(name.encode() + file.read_bytes())
    return digest.hexdigest()


def _count_files(folder: Path) -> int:
    return sum(len(files) for _, _, files in os.walk(folder))


def _add_daisy(runtime: Runtime) -> None:
    target, internal = runtime.target, runtime.site_packages.parent
    for name, file in addon.files_in(_PACKAGE).items():
        if name.partition("/")[0] not in _NOT_SHIPPED:
            addon.copy(file, runtime.site_packages / "daisy" / name)
    (runtime.folder / ".gdignore").touch()  # an export may lie within the project
    licence = addon.source_folder() / "LICENSE"
    addon.copy(licence, internal / "licenses/daisy/LICENSE")
    if target.system != "macOS":
        addon.copy(licence, runtime.folder / "LICENSE")
        (internal / "target.txt").write_text(str(target))  # the addon's exporter reads it
        return
    # Godot takes a folder in an app for a framework, and warns if that lacks these.
    described = {
        "CFBundleExecutable": SERVER_BUNDLE,
        "CFBundleIdentifier": f"{SERVER_BUNDLE}.{target.processor.replace('_', '-')}",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleName": SERVER_BUNDLE,
        "CFBundlePackageType": "BNDL",
        "CFBundleSupportedPlatforms": ["MacOSX"],
        "CFBundleVersion": __version__,
    }
    (internal / "Resources").mkdir()
    (internal / "Resources/Info.plist").write_bytes(plistlib.dumps(described))


def _trim_and_compile(runtime: Runtime) -> None:
    site = runtime.site_packages
    for pattern in _FOR_DEVELOPERS:
        for path in list((site / "numpy").glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    if interpreter.VERSION != interpreter.OWN_VERSION:
        return
    progress.say(50, f"Compiling the modules for {runtime.target}")
    # Unchecked, because copying the folder changes the files' times. A package may hold a file
    # that does not compile and is never imported, so the exit code means nothing.
    options = ["-qq", "-j0", "--invalidation-mode=unchecked-hash", "-s", str(site.parent)]
    command = [sys.executable, "-I", "-W", "ignore", "-m", "compileall", *options, str(site)]
    subprocess.run(command, stdin=subprocess.DEVNULL)
