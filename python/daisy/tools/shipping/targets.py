"""The systems and processors for which a server can be exported."""

import platform
import sys
import sysconfig
from dataclasses import dataclass

from daisy.protocol.constants import SERVER_BUNDLE
from daisy.tools.godot import SetupError

GLIBC = "2.28"
MACOS = "11.0"
"""The oldest systems on which an exported server runs."""

PLATFORMS = {
    ("Windows", "x86_64"): ("win-64", "x86_64-pc-windows-msvc"),
    ("Linux", "x86_64"): ("linux-64", f"x86_64-manylinux_{GLIBC.replace('.', '_')}"),
    ("Linux", "arm64"): ("linux-aarch64", f"aarch64-manylinux_{GLIBC.replace('.', '_')}"),
    ("macOS", "x86_64"): ("osx-64", "x86_64-apple-darwin"),
    ("macOS", "arm64"): ("osx-arm64", "aarch64-apple-darwin"),
}
"""By Godot's names for a system and a processor: conda-forge's name for them, and uv's."""

_CLIENT = "A build that only joins games needs no server: give it the feature daisy_client."


@dataclass(frozen=True)
class Target:
    system: str
    processor: str
    macos: str = MACOS  # the oldest version on which its wheels have to run

    def __str__(self) -> str:
        return f"{self.system} on {self.processor}"

    @property
    def conda_platform(self) -> str:
        return PLATFORMS[self.system, self.processor][0]

    @property
    def wheel_platform(self) -> str:
        return PLATFORMS[self.system, self.processor][1]

    @property
    def program(self) -> str:
        """The name of the interpreter, as the addon's `launcher.gd` expects it."""
        return SERVER_BUNDLE + (".exe" if self.system == "Windows" else self._suffix)

    @property
    def internal(self) -> str:
        """The name of the folder that holds the interpreter's libraries."""
        return "_internal" + self._suffix

    @property
    def _suffix(self) -> str:
        """On macOS, names end in the processor, so that a universal app has room for both.

        Godot also signs whatever has no extension, and would replace the server's entitlements.
        """
        return f".{self.processor}" if self.system == "macOS" else ""

    def is_this_machine(self) -> bool:
        """Goes by the running interpreter, whose processor may be an emulated one."""
        system = {"linux": "Linux", "win32": "Windows", "darwin": "macOS"}.get(sys.platform)
        built_for = sysconfig.get_platform().rpartition("-")[2]
        if built_for == "universal2":
            built_for = platform.machine()
        processor = {"amd64": "x86_64", "aarch64": "arm64"}.get(built_for, built_for)
        return (self.system, self.processor) == (system, processor)


def of_preset(system: str, processor: str, oldest_macos: dict[str, str]) -> list[Target]:
    """Returns the runtimes that an export needs. `oldest_macos` is by processor.

    Raises SetupError if there is none.
    """
    if system == "Windows":  # every 64-bit Windows 11 runs x86-64 programs
        return [Target(system, "x86_64")]
    if system not in ("Linux", "macOS"):
        raise SetupError(
            f"A game for {system} cannot start the server, which is a process of its own. "
            f"Export for Linux, Windows or macOS. {_CLIENT}"
        )
    processors = ["arm64", "x86_64"] if processor == "universal" else [processor]
    if (system, processors[0]) not in PLATFORMS:
        raise SetupError(
            f"Daisy has no Python for {system} on {processor}. "
            f"Set the preset's Architecture to x86_64 or arm64. {_CLIENT}"
        )
    return [Target(system, each, _macos(oldest_macos.get(each, ""))) for each in processors]


def _macos(wanted: str) -> str:
    """From macOS 11 on, wheels are tagged with the major version alone."""
    major = wanted.strip().partition(".")[0]
    return f"{major}.0" if major.isdecimal() and int(major) > float(MACOS) else MACOS
