import hashlib
import json
import platform
import re
import sys
import sysconfig

import pytest

from daisy.protocol.constants import RUNTIME_VERSIONS
from daisy.tools.godot import SetupError
from daisy.tools.shipping import conda_packages, targets
from daisy.tools.shipping.targets import Target
from support import local_server
from support.running import ROOT
from tools import pin_pythons


@pytest.mark.parametrize(
    ("system", "processor", "oldest", "expected"),
    [
        ("Windows", "arm64", {}, [Target("Windows", "x86_64")]),
        ("Linux", "arm64", {"arm64": ""}, [Target("Linux", "arm64")]),
        (
            "macOS",
            "universal",
            {"arm64": "12.30", "x86_64": "10.12"},
            [Target("macOS", "arm64", "12.0"), Target("macOS", "x86_64", "11.0")],
        ),
    ],
)
def test_a_preset_gets_the_runtimes_that_it_needs(system, processor, oldest, expected):
    assert targets.of_preset(system, processor, oldest) == expected


@pytest.mark.parametrize(
    ("system", "processor", "message"),
    [
        ("Android", "", "for Android cannot start the server"),
        ("iOS", "arm64", "for iOS cannot start the server"),
        ("Linux", "arm32", "no Python for Linux on arm32.*x86_64 or arm64"),
    ],
)
def test_any_other_preset_is_refused(system, processor, message):
    with pytest.raises(SetupError, match=message):
        targets.of_preset(system, processor, {})


@pytest.mark.parametrize(
    ("here", "built_for", "own"),
    [
        ("win32", "win-amd64", ("Windows", "x86_64")),
        ("darwin", "macosx-10.15-x86_64", ("macOS", "x86_64")),
        ("darwin", "macosx-10.13-universal2", ("macOS", "arm64")),
        ("linux", "linux-aarch64", ("Linux", "arm64")),
    ],
)
def test_this_machine_has_the_interpreters_processor(monkeypatch, here, built_for, own):
    monkeypatch.setattr(sys, "platform", here)
    monkeypatch.setattr(platform, "machine", lambda: "arm64")
    monkeypatch.setattr(sysconfig, "get_platform", lambda: built_for)
    assert [each for each in targets.PLATFORMS if Target(*each).is_this_machine()] == [own]


@pytest.mark.parametrize("target", targets.PLATFORMS)
def test_every_target_has_pinned_pythons(target):
    for version in RUNTIME_VERSIONS:
        assert conda_packages.full_version(Target(*target), version).startswith(version + ".")
        checksums = conda_packages.pins_for(Target(*target), version).values()
        assert all(re.fullmatch("[0-9a-f]{64}", each) for each in checksums)
    pin = json.loads((ROOT / pin_pythons.SET_UP_PINS).read_bytes())[" ".join(target)]
    assert pin["version"].rpartition(".")[0] in RUNTIME_VERSIONS and len(pin["sha256"]) == 64


def test_a_package_is_kept_only_once_it_is_whole(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    package, contents = "noarch/a-1-0.conda", b"a package" * 1000
    pin = package, hashlib.sha256(contents).hexdigest()
    with local_server.serving(f"forge/{package}", contents, ["missing", "cut", "corrupt"]) as url:
        monkeypatch.setenv("DAISY_CONDA_MIRROR", f"{url}/forge")
        for message in ("Could not download.*404", "Could not download", "pinned checksum"):
            with pytest.raises(SetupError, match=f"{message}.*DAISY_CONDA_MIRROR"):
                conda_packages.fetch(*pin)
            assert not [each for each in tmp_path.rglob("*") if each.is_file()]
        conda_packages.fetch(*pin).write_bytes(b"damaged in the cache")
        assert conda_packages.fetch(*pin).read_bytes() == contents
    assert conda_packages.fetch(*pin).read_bytes() == contents, "it needs the server no more"
