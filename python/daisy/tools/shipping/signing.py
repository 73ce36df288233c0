"""Signs a macOS server as the preset says. Godot signs only some kinds of file in an app."""

import os
import plistlib
import subprocess
import tempfile
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from xml.parsers.expat import ExpatError

from daisy.protocol.constants import SERVER_BUNDLE, SIGNING_PASSWORD_VARIABLE
from daisy.tools.godot import SetupError
from daisy.tools.shipping import binaries, progress

_SECURITY = "com.apple.security."
_SANDBOX = _SECURITY + "app-sandbox"
_NETWORK = (_SECURITY + "network.server", _SECURITY + "network.client")


class Tool(IntEnum):
    """The values of the preset's option codesign/codesign."""

    DISABLED = 0
    BUILT_IN = 1
    RCODESIGN = 2
    XCODE = 3


@dataclass(frozen=True)
class Signer:
    """The preset's options for signing."""

    tool: int
    rcodesign: str  # the path of that program
    certificate: str  # for rcodesign
    identity: str  # for Xcode
    options: list[str]  # for Xcode
    bundle_identifier: str
    entitlements_file: str
    entitlements: str  # the app's, as XML that names them, unless it has a file of them

    @property
    def is_external(self) -> bool:
        """Godot's built-in signer has no identity, and Daisy cannot call it."""
        return self.tool in (Tool.RCODESIGN, Tool.XCODE)

    def check(self) -> None:
        """Raises SetupError if a game that is signed this way could not talk to its server."""
        if self.tool == Tool.RCODESIGN and not self.rcodesign:
            raise SetupError("Set the path of rcodesign in Editor Settings > Export > macOS.")
        if self.tool and self._has(_SANDBOX) and not all(map(self._has, _NETWORK)):
            fix = "Switch on Network Server and Network Client under the preset's App Sandbox."
            if self.entitlements_file:
                fix = f"Add {' and '.join(_NETWORK)} to {self.entitlements_file}."
            raise SetupError(f"A sandboxed game reaches its server through a local socket. {fix}")

    def sign(self, folder: Path) -> None:
        """Signs each executable and library in place. Raises SetupError."""
        files = binaries.find(folder, "macOS")
        with tempfile.TemporaryDirectory() as scratch:
            entitlements = Path(scratch, "server.entitlements")
            entitlements.write_bytes(plistlib.dumps(dict.fromkeys(self._for_server(), True)))
            for done, file in enumerate(files):
                if done % 10 == 0:
                    progress.say(70 + 29 * done // len(files), f"Signing {file.name}")
                is_server = file.parent == folder
                self._run(file, self._command(entitlements if is_server else None))

    def _has(self, entitlement: str) -> bool:
        if not self.entitlements_file:
            return entitlement in self.entitlements
        try:
            return bool(plistlib.loads(Path(self.entitlements_file).read_bytes()).get(entitlement))
        except (OSError, ValueError, ExpatError) as error:
            raise SetupError(
                f"The preset's entitlements file {self.entitlements_file} cannot be read: {error}. "
                "Correct it, or clear the option Custom File."
            ) from error

    def _is_ad_hoc(self) -> bool:
        if self.tool == Tool.XCODE:
            return self.identity in ("", "-")
        return not (self.certificate and os.environ.get(SIGNING_PASSWORD_VARIABLE))

    def _for_server(self) -> list[str]:
        needed = [_SECURITY + "cs.allow-unsigned-executable-memory"]  # for the callbacks of ctypes
        if self._is_ad_hoc():  # the hardened runtime loads only libraries of the same team
            needed.append(_SECURITY + "cs.disable-library-validation")
        if self._has(_SANDBOX):  # a child takes over the app's rights, the network among them
            needed += [_SANDBOX, _SECURITY + "inherit"]
        return needed

    def _command(self, entitlements: Path | None) -> list[str | Path]:
        """The options are those with which Godot signs the app."""
        identifier = f"{self.bundle_identifier}.{SERVER_BUNDLE}"
        command: list[str | Path]
        if self.tool == Tool.RCODESIGN:
            command = [self.rcodesign, "sign", "--code-signature-flags", "runtime"]
            if not self._is_ad_hoc():
                password = os.environ[SIGNING_PASSWORD_VARIABLE]
                command += ["--p12-file", self.certificate, "--p12-password", password]
            own = ["--binary-identifier", identifier, "--entitlements-xml-path"]
        else:
            command = ["codesign", "-f", "-s", self.identity or "-"]
            if not self._is_ad_hoc():
                command += ["--timestamp", "--options", "runtime"]
            command += filter(None, map(str.strip, self.options))
            own = ["-i", identifier, "--entitlements"]
        return [*command, *own, entitlements] if entitlements else command

    def _run(self, file: Path, command: list[str | Path]) -> None:
        fix = "Check the preset's Codesign options."
        try:
            run = subprocess.run(
                [*command, file], stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
            )
        except OSError as error:
            raise SetupError(f"{command[0]} could not be run: {error.strerror}. {fix}") from error
        if run.returncode:
            said = " ".join((run.stdout + run.stderr).strip().splitlines()[-3:])
            raise SetupError(f"{command[0]} could not sign {file.name}: {said} {fix}")
