"""Installs the server's and the game's packages for a target, with uv."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib.metadata import Distribution
from pathlib import Path

from daisy.tools.godot import SetupError
from daisy.tools.shipping import conda_packages, installed_wheels, interpreter, packages, targets
from daisy.tools.shipping.targets import Target

_NO_SOLUTION = 1  # uv's exit code; any other failure is 2


class NoWheel(SetupError):
    pass


def install(requirements: list[str], target: Target, site: Path) -> list[str]:
    """Prefers the versions that the project's Python has. Returns warnings; raises SetupError."""
    installed = packages.needed_for(requirements)
    can_run_own = target.is_this_machine() and interpreter.VERSION == interpreter.OWN_VERSION
    with tempfile.TemporaryDirectory() as scratch:
        resolver = _Resolver(target, Path(scratch), installed)
        native = {
            name for name, each in installed.items() if not installed_wheels.is_portable(each)
        }
        resolver.take_installed(installed.keys() - native)
        own = {name for name in native if not installed_wheels.is_from_index(installed[name])}
        resolver.take_installed(own)  # a namesake on the index may be somebody else's
        try:
            chosen = resolver.resolve(requirements)
        except NoWheel as error:
            lacking = {name for name in native - own if not resolver.has_wheel(name)}
            if not (lacking and can_run_own):
                lacking = lacking or set(filter(resolver.fails_alone, requirements))
                names = set(map(packages.name_of, lacking))
                raise _refusal(names, target, f"uv says: {error}") from error
            resolver.take_installed(lacking)
            chosen, own = resolver.resolve(requirements), own | lacking
        own &= chosen.keys()
        if own and not can_run_own:
            raise _refusal(own, target, "It was built here, from a folder, a file or git.")
        resolver.install(site)
    _remove_traces(site)
    return [
        f"{name} has no wheel for every {target.system}, so the game gets this machine's build. "
        "It may need this version of the system, and libraries that players lack."
        for name in sorted(own)
    ] + [
        f"The game gets {name} {version}, since {installed[name].version}, which the project uses, "
        f"does not fit {_describe(target)}."
        for name, version in chosen.items()
        if version and name in installed and version != installed[name].version
    ]


class _Resolver:
    def __init__(self, target: Target, folder: Path, installed: dict[str, Distribution]) -> None:
        self._target, self._folder, self._installed = target, folder, installed
        self._taken: dict[str, Path] = {}  # the wheels that were packed from installed packages

    def take_installed(self, names: set[str]) -> None:
        for name in names:
            self._taken[name] = installed_wheels.pack(self._installed[name], self._folder)

    def resolve(self, requirements: list[str]) -> dict[str, str]:
        """Returns each package's version, or "" if the installed one is taken. Raises NoWheel."""
        self._write("wanted.txt", [self._without_url(each) for each in requirements])
        self._write("taken.txt", [f"{n} @ {wheel.as_uri()}" for n, wheel in self._taken.items()])
        # uv keeps the versions that its output file has, as far as they fit.
        self._write("chosen.txt", [f"{n}=={each.version}" for n, each in self._installed.items()])
        self._uv("compile", "wanted.txt", "--constraint=taken.txt", "--output-file=chosen.txt")
        chosen = (self._folder / "chosen.txt").read_text("utf-8")
        return dict(re.findall(r"^([\w.-]+)(?:==(\S+)| @)", chosen, re.MULTILINE))

    def has_wheel(self, name: str) -> bool:
        return not self.fails_alone(f"{name}=={self._installed[name].version}", "--no-deps")

    def fails_alone(self, requirement: str, *options: str) -> bool:
        self._write("one.txt", [self._without_url(requirement)])
        try:
            self._uv("compile", "one.txt", "--constraint=taken.txt", *options)
        except NoWheel:
            return True
        return False

    def install(self, site: Path) -> None:
        self._uv("install", "-r", "chosen.txt", "--no-deps", "--link-mode=copy", f"--target={site}")

    def _without_url(self, requirement: str) -> str:
        is_taken = packages.name_of(requirement) in self._taken
        return packages.without_location(requirement) if is_taken else requirement

    def _write(self, name: str, lines: list[str]) -> None:
        (self._folder / name).write_text("\n".join(lines), "utf-8")

    def _uv(self, *arguments: str) -> None:
        from uv import find_uv_bin  # late, so that its absence gets a message first

        options = [
            *("--quiet", "--color=never", "--only-binary=:all:", f"--python={sys.executable}"),
            f"--python-platform={self._target.wheel_platform}",
            f"--python-version={conda_packages.full_version(self._target, interpreter.VERSION)}",
        ]
        run = subprocess.run(
            [find_uv_bin(), "pip", *arguments, *options],
            cwd=self._folder,
            env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": self._target.macos},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        said = " ".join(re.sub(r"[\u00d7\u2500-\u25ff]", "", run.stderr).split())  # no box drawing
        if run.returncode == _NO_SOLUTION and arguments[0] == "compile":
            raise NoWheel(said)
        if run.returncode:
            raise SetupError(
                f"uv could not get the packages for {self._target}: {said} Check the network and "
                "export again. To use another package index, set $UV_DEFAULT_INDEX."
            )


def _describe(target: Target) -> str:
    oldest = {"Linux": f", glibc {targets.GLIBC}", "macOS": f", macOS {target.macos}"}
    return f"{target} (Python {interpreter.VERSION}{oldest.get(target.system, '')})"


def _refusal(lacking: set[str], target: Target, detail: str) -> NoWheel:
    names = " and ".join(sorted(lacking)) or "This set of packages"
    has = "have" if len(lacking) > 1 else "has"
    newer = "raise the preset's Min macOS Version, " * (target.system == "macOS")
    return NoWheel(
        f"{names} {has} no wheel for {_describe(target)}. Choose another version in the project "
        f"setting {packages.SETTING}, {newer}or export on such a machine. {detail}"
    )


def _remove_traces(site: Path) -> None:
    """Removes what names this machine's paths: scripts, and notes of where a wheel came from."""
    for file in [*site.glob("bin/*"), *site.glob("Scripts/*")]:
        if file.is_file() and os.fsencode(sys.prefix) in file.read_bytes():
            file.unlink()
    with suppress(OSError):
        (site / "bin").rmdir()
    for pattern in (".lock", "*.dist-info/direct_url.json", "*.dist-info/uv_*.json"):
        for file in site.glob(pattern):
            file.unlink()
