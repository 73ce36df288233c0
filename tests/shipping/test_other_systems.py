"""Exports for systems and processors other than this one, with stand-ins for their templates."""

import os
import plistlib
import shlex
import shutil
import zipfile

import pytest

from daisy.tools.godot import output
from daisy.tools.shipping.targets import Target
from support import runtime_checks
from support.exporting import Game, check_demo, check_scripts, files_in, write
from support.shipping import run
from tools import wine

SCIPY = "scipy==1.16.2; os_name == 'nt'"  # so it is not installed where the export runs
USES_SCIPY = """import sys
if sys.platform == "win32":
    from scipy import linalg
    print("determinant:", linalg.det([[2, 0], [0, 3]]))
WORD = "word"
"""
# Each logs a call as one line. The first also writes the file that Godot expects of osslsigncode.
OSSLSIGNCODE = """#!/bin/bash
echo "${*@Q}" >> "$0.log"
cp "${@: -3:1}" "${@: -1}"
"""
RCODESIGN = """#!/bin/bash
for each in "$@"; do
    [[ $each = *.entitlements ]] && cp "$each" "$0.$(basename "${@: -1}").plist"
done
echo "${*@Q}" >> "$0.log"
"""
EDITOR_SETTINGS = """[gd_resource type="EditorSettings" format=3]
[resource]
export/macos/rcodesign = "%s"
"""
SANDBOX = "codesign/entitlements/app_sandbox/"


@pytest.fixture
def game(tmp_path, daisy_godot):
    return Game(tmp_path, daisy_godot)


def put_program(path, text):
    write(path.parent, {path.name: text})
    path.chmod(0o755)
    return path


def calls_of(signer):
    return list(map(shlex.split, signer.with_suffix(".log").read_text().splitlines()))


def export(game, name, platform, **more):
    code, printed = game.export(name, platform, game.stand_in_template(platform), **more)
    assert code == 0, printed
    return printed


@pytest.fixture(scope="module")
def for_windows(tmp_path_factory, daisy_godot):
    """The folder of a signed game that uses SciPy, and the signer's calls."""
    home = tmp_path_factory.mktemp("windows")
    game, signer = Game(home, daisy_godot), put_program(home / "bin/osslsigncode", OSSLSIGNCODE)
    game.add_scripts(SCIPY)
    write(game.folder, {"lore/words.py": USES_SCIPY})
    options = {"codesign/enable": True, "codesign/timestamp": False}
    env = {
        "PATH": f"{signer.parent}:{os.environ['PATH']}",
        "GODOT_WINDOWS_CODESIGN_IDENTITY": "my.p12",
    }
    printed = export(game, "game.exe", "Windows Desktop", options=options, env=env)
    assert output.errors_in(printed) == []
    return game.out, calls_of(signer)


@pytest.mark.xdist_group("windows")
def test_every_binary_of_a_windows_server_is_signed(for_windows):
    folder, calls = for_windows
    binaries = runtime_checks.check(folder / "daisy-server", Target("Windows", "x86_64"))
    signed = {os.path.normpath(call[-3]) for call in calls if call[1:3] == ["-pkcs12", "my.p12"]}
    assert signed == {str(each) for each in (*binaries, folder / "game.exe")}


@pytest.mark.xdist_group("windows")
@pytest.mark.skipif(not wine.is_installed(), reason="Wine is not installed.")
def test_the_windows_server_plays_under_wine(for_windows, linux_template, tmp_path):
    """There is no Windows Godot here, so a Linux one plays the exported pack beside that server."""
    moved = shutil.copytree(for_windows[0], tmp_path / "Spiele für mich", copy_function=os.link)
    shutil.copy(linux_template, moved / "game")
    put_program(moved / "daisy-server/daisy-server", '#!/bin/sh\nexec wine "$0.exe" "$@"\n')
    env = wine.environment() | {"TEST_KILL": "wine taskkill /f /pid"}
    shipped = files_in(moved / "daisy-server")

    def play(settings, *options):
        (moved / "override.cfg").write_text(settings)
        return run(moved / "game", "--headless", *options, env=env, cwd=tmp_path)

    check_demo(play)
    assert "determinant: 6.0" in check_scripts(play)
    assert files_in(moved / "daisy-server") == shipped


def test_a_linux_server_for_arm64_needs_no_more_than_glibc_2_28(game):
    printed = export(game, "game.arm64", "Linux", options={"binary_format/architecture": "arm64"})
    assert output.errors_in(printed) == [] and "completed with warnings" not in printed
    runtime_checks.check(game.out / "daisy-server", Target("Linux", "arm64"))
    assert os.access(game.out / "daisy-server/daisy-server", os.X_OK)


def test_a_mac_app_holds_a_server_for_each_processor_that_is_signed_as_the_preset_says(game):
    game.add_scripts()
    options = {"binary_format/architecture": "arm64"}  # with Godot's built-in signer
    printed = export(game, "game.app", "macOS", options=options)
    assert output.errors_in(printed) == [] and "completed with warnings" not in printed, printed
    server = game.out / "game.app/Contents/Resources/daisy-server"
    parts = {
        "daisy-server.arm64",
        "daisy-server.arm64._pth",
        "_internal.arm64",
        "game",
        ".gdignore",
    }
    assert {each.name for each in server.iterdir()} == parts
    assert os.access(server / "daisy-server.arm64", os.X_OK)
    runtime_checks.check(server, Target("macOS", "arm64"))

    signer = put_program(game.home / "rcodesign", RCODESIGN)
    write(game.home, {"godot/editor_settings-4.6.tres": EDITOR_SETTINGS % signer})
    options = {"codesign/codesign": 2}
    options |= {SANDBOX + each: True for each in ("enabled", "network_server", "network_client")}
    env = {
        "GODOT_MACOS_CODESIGN_CERTIFICATE_FILE": "my.p12",
        "GODOT_MACOS_CODESIGN_CERTIFICATE_PASSWORD": "se cret",
    }
    assert "se cret" not in export(game, "game.zip", "macOS", options=options, env=env)
    with zipfile.ZipFile(game.out / "game.zip") as archive:
        archive.extractall(game.out)
    server = game.out / "Daisy.app/Contents/Resources/daisy-server"
    assert (server / "game/my ai/böss.py").is_file()
    binaries = [
        str(path.relative_to(server))
        for processor in ("arm64", "x86_64")
        for path in runtime_checks.check(server, Target("macOS", processor))
    ]
    *calls, last = calls_of(signer)
    assert last[-1].endswith("Daisy.app"), "the app is sealed last"
    assert sorted(call[-1].rpartition("/stage/")[2] for call in calls) == sorted(binaries)
    identity = "--p12-file my.p12 --p12-password se cret"
    assert all(identity in " ".join(call) for call in (*calls, last))
    assert sum("--entitlements-xml-path" in call for call in calls) == 2
    for processor in ("arm64", "x86_64"):
        given = plistlib.loads(
            (game.home / f"rcodesign.daisy-server.{processor}.plist").read_bytes()
        )
        names = {name.removeprefix("com.apple.security.") for name in given}
        assert names == {"app-sandbox", "inherit", "cs.allow-unsigned-executable-memory"}
