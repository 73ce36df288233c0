import hashlib
import os
import platform
import subprocess
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from daisy.tools.godot import SetupError, debian, locate, release

HERE = release.archive_name(platform.system(), platform.machine())
SUFFIX = ".exe" if os.name == "nt" else ""


def pretend(version):
    return f"#!/bin/sh\necho {version}.stable.official\n"


def answer_as_the_script_would(command, **_):
    return subprocess.CompletedProcess(command, 0, Path(command[0]).read_bytes().split()[-1])


def put_godot(path, version="4.6.3"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(pretend(version))
    path.chmod(0o755)
    return path


@pytest.fixture(autouse=True)
def bare_machine(tmp_path, monkeypatch):
    monkeypatch.delenv("GODOT", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    if os.name == "nt":  # which cannot run the stand-ins, whose names are those of real releases
        monkeypatch.setattr(subprocess, "run", answer_as_the_script_would)


@pytest.fixture
def published(tmp_path, monkeypatch):
    """The folder of a release on a local server."""
    folder = tmp_path / "site" / release.VERSION
    folder.mkdir(parents=True)
    handler = partial(SimpleHTTPRequestHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("DAISY_GODOT_MIRROR", f"http://127.0.0.1:{server.server_port}")
        yield folder
        server.shutdown()


def publish(folder, name=HERE, member="Godot_v4.6.3-stable_linux.x86_64"):
    with zipfile.ZipFile(folder / name, "w") as archive:
        archive.writestr(member, pretend("4.6.3"))
    digest = hashlib.sha512((folder / name).read_bytes()).hexdigest()
    (folder / "SHA512-SUMS.txt").write_text(f"{'0' * 128}  other.zip\n{digest}  {name}\n")


def test_the_variable_then_path_then_the_cache(tmp_path, monkeypatch):
    assert locate.find_godot() is None
    cached = put_godot(debian.binary_in(locate.cache_folder()))
    put_godot(tmp_path / f"bin/godot{SUFFIX}", "3.5.2")
    assert locate.find_godot() == cached
    on_path = put_godot(tmp_path / f"bin/godot4{SUFFIX}")
    assert locate.find_godot() == on_path
    monkeypatch.setenv("GODOT", str(put_godot(tmp_path / "mine")))
    assert locate.find_godot() == tmp_path / "mine"
    put_godot(tmp_path / "mine", "4.2.1")
    with pytest.raises(SetupError, match=r"is Godot 4\.2\. Point it at"):
        locate.find_godot()


@pytest.mark.parametrize(
    ("system", "machine", "build", "member"),
    [
        ("Linux", "aarch64", "linux.arm64", "Godot_v4.6.3-stable_linux.arm64"),
        ("Darwin", "arm64", "macos.universal", "Godot.app/Contents/MacOS/Godot"),
        ("Windows", "AMD64", "win64.exe", "Godot_v4.6.3-stable_win64_console.exe"),
    ],
)
def test_the_release_is_installed_with_progress(
    published, monkeypatch, capsys, system, machine, build, member
):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    publish(published, f"Godot_v4.6.3-stable_{build}.zip", member)
    godot = locate.ensure_godot()
    assert godot == locate.cache_folder() / release.VERSION / member
    assert ".zip 100%" in capsys.readouterr().err
    assert locate.find_godot() == godot


def test_a_download_that_fails_its_checksum_is_not_kept(published):
    publish(published)
    with (published / HERE).open("ab") as file:
        file.write(b"!")
    with pytest.raises(SetupError, match="does not match the release's checksum"):
        locate.ensure_godot()
    assert list(locate.cache_folder().iterdir()) == []


def test_a_missing_download_names_the_way_out(published):
    with pytest.raises(SetupError, match=r"404.*set \$GODOT"):
        locate.ensure_godot()
