"""Signing a macOS server. `test_other_systems.py` does it through Godot, with rcodesign."""

import plistlib
import subprocess
from dataclasses import replace

import pytest

from daisy.tools.godot import SetupError
from daisy.tools.shipping.signing import Signer, Tool

XCODE = Signer(Tool.XCODE, "", "", "Developer ID", ["--keychain=ci", " "], "org.game", "", "")
SECURITY = "com.apple.security."


@pytest.fixture
def sign(tmp_path, monkeypatch):
    """Returns each call's options and the entitlements that it gave, by the signed file's name."""
    (tmp_path / "lib").mkdir()
    for name in ("daisy-server.arm64", "lib/fast.so", "lib/helper"):
        (tmp_path / name).write_bytes(b"\xcf\xfa\xed\xfe")
    (tmp_path / "lib/LICENSE").write_text("Free")

    def do(signer, exit_code=0):
        calls = {}

        def codesign(command, **_):
            *options, file = command
            given = (
                plistlib.loads(options.pop().read_bytes()) if "--entitlements" in options else {}
            )
            calls[file.name] = " ".join(options), {each.removeprefix(SECURITY) for each in given}
            return subprocess.CompletedProcess(command, exit_code, "", "no such identity")

        monkeypatch.setattr(subprocess, "run", codesign)
        signer.sign(tmp_path)
        return calls

    return do


def test_xcode_signs_every_binary_with_the_identity_and_the_hardened_runtime(sign):
    usual = "codesign -f -s Developer ID --timestamp --options runtime --keychain=ci"
    own = f"{usual} -i org.game.daisy-server --entitlements"
    assert sign(XCODE) == {
        "daisy-server.arm64": (own, {"cs.allow-unsigned-executable-memory"}),
        "fast.so": (usual, set()),
        "helper": (usual, set()),
    }


def test_without_an_identity_the_server_may_load_libraries_of_no_team(sign):
    options, given = sign(replace(XCODE, identity=""))["daisy-server.arm64"]
    assert (
        options.startswith("codesign -f -s - --keychain")
        and "cs.disable-library-validation" in given
    )


def test_a_signer_that_fails_or_is_missing_fails_the_export(sign, tmp_path):
    rcodesign = replace(XCODE, tool=Tool.RCODESIGN)
    with pytest.raises(SetupError, match="Set the path of rcodesign"):
        rcodesign.check()
    with pytest.raises(SetupError, match="gone could not be run"):
        replace(rcodesign, rcodesign=str(tmp_path / "gone")).sign(tmp_path)
    with pytest.raises(SetupError, match=r"could not sign daisy-server\.arm64: no such identity"):
        sign(XCODE, exit_code=1)


def test_a_sandboxed_game_needs_both_network_entitlements(tmp_path):
    names = [SECURITY + each for each in ("app-sandbox", "network.client", "network.server")]
    replace(XCODE, entitlements=" ".join(names)).check()
    with pytest.raises(SetupError, match="Switch on Network Server and Network Client"):
        replace(XCODE, entitlements=" ".join(names[:2])).check()

    file = tmp_path / "my.plist"
    with_file = replace(XCODE, entitlements_file=str(file))
    with pytest.raises(SetupError, match=r"my\.plist cannot be read"):
        with_file.check()
    file.write_bytes(plistlib.dumps(dict(zip(names, (True, True, False), strict=True))))
    with pytest.raises(SetupError, match=r"Add .*network\.server.* to .*my\.plist"):
        with_file.check()
