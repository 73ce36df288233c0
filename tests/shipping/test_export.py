"""Godot's own export for Linux, the game that comes of it, and exports that are refused."""

import re
import shutil
import zipfile

import pytest

from daisy.tools.godot import debian, output
from daisy.tools.shipping.targets import Target
from support import runtime_checks
from support.exporting import Game, check_demo, check_scripts, files_in, write
from support.running import is_gone
from support.shipping import run

SELECTION = """export_filter="scenes"
export_files=PackedStringArray("res://scenes/demo/demo.tscn")
include_filter="scenes/*, %s"
"""
OFFLINE = dict.fromkeys(("DAISY_CONDA_MIRROR", "UV_DEFAULT_INDEX"), "file:///nowhere")
NEEDS_DATA = """import daisy, pathlib
LINES = pathlib.Path(__file__).with_name("lines.txt").read_text()
class Talker(daisy.Commander): ...
"""


@pytest.fixture
def game(tmp_path, daisy_godot):
    return Game(tmp_path, daisy_godot)


def test_the_demo_is_exported_moved_and_played_with_an_empty_environment(
    game, real_godot, linux_template, tmp_path
):
    game.add_scripts()
    old = {"old.py": "", "_internal/target.txt": "Windows on x86_64"}
    write(game.out, {"note": "", **{f"daisy-server/{name}": text for name, text in old.items()}})
    is_daisys = linux_template == real_godot.with_name(
        debian.TEMPLATE
    )  # which no preset has to name
    code, printed = game.export("outpost.x86_64", template="" if is_daisys else linux_template)
    assert (code, output.errors_in(printed)) == (0, [])
    assert "replaces the server for Windows on x86_64" in printed
    assert ("runs only on this machine" in printed) == is_daisys
    steps = [int(each) for each in re.findall(r"Daisy: \[ *(\d+)%\]", printed)]
    assert steps == sorted(steps) and len(set(steps)) > 8 and steps[-1] == 100

    code, printed = game.export("outpost.zip", template=linux_template, env=OFFLINE)
    assert code == 0 and "Getting" not in printed, printed
    with zipfile.ZipFile(game.out / "outpost.zip") as archive:
        assert "daisy-server/game/base.py" in archive.namelist()
        assert archive.getinfo("daisy-server/daisy-server").external_attr >> 16 & 0o100
    shutil.rmtree(game.folder)
    moved = game.out.rename(tmp_path / "Spiele für mich")
    shipped = files_in(moved / "daisy-server")
    own = {name.removeprefix("game/") for name in shipped if name.startswith("game/")}
    assert own == {"base.py", "four.py", "lore/words.py", "motto.txt", "my ai/böss.py", "oracle.py"}
    assert {"LICENSE", ".gdignore"} <= shipped
    runtime_checks.check(moved / "daisy-server", Target("Linux", "x86_64"))
    assert not [name for name in shipped if "old.py" in name or "readline" in name]

    def play(settings, *options):
        (moved / "override.cfg").write_text(settings)
        return run(moved / "outpost.x86_64", "--headless", *options, env={}, cwd=tmp_path)

    check_demo(play)
    (moved / "daisy-server/daisy-server").chmod(0o644)  # as some archives leave it
    printed = check_scripts(play)
    assert is_gone(int(re.search(r"server: (\d+)", printed)[1]))
    assert files_in(moved / "daisy-server") == shipped

    python = [moved / "daisy-server/daisy-server", "-B", "-c"]
    write(tmp_path, {"other/numpy.py": "raise SystemExit(3)"})
    players = {"PYTHONHOME": str(tmp_path), "PYTHONPATH": str(tmp_path / "other")}
    run(*python, "import bz2, ctypes, decimal, lzma, numpy.fft, sqlite3, ssl, uuid", env=players)

    shutil.rmtree(moved / "daisy-server")
    assert "daisy-server is missing. Install the game again" in play("", "--quit-after", "30")


def test_a_refused_export_fails_and_leaves_no_game_whatever_its_kind(game):
    write(game.folder, {"talker.py": NEEDS_DATA, "lines.txt": "Hello"})
    missing = "res://talker.py:2: FileNotFoundError.*res://lines.txt.*daisy/python_data"
    embedded = {"binary_format/embed_pck": True}
    write(
        game.out, {"game notes.txt": "", "game.sh": "", "game.app/Contents/old": "", "game.pck": ""}
    )
    for name, platform, more, message in (
        ("game.app", "macOS", {}, missing),
        ("game.pck", "Linux", {"how": "pack"}, missing),
        ("game.exe", "Windows Desktop", {"options": embedded}, missing),
        ("game.html", "Web", {}, "for Web cannot start the server.* Export for Linux"),
    ):
        code, printed = game.export(name, platform, game.stand_in_template(platform), **more)
        assert code != 0 and re.search(message, printed), printed
        assert not (game.out / name).exists()
    assert sorted(each.name for each in game.out.iterdir()) == ["game notes.txt", "game.sh"]


def test_a_file_that_would_fail_for_a_player_fails_the_export(game, linux_template):
    write(game.folder, {"a.py": "import daisy\nimport six\n", "daisy-server/six.py": ""})
    code, printed = game.export("game", template=linux_template)
    assert code != 0 and re.search("a.py:2 imports six.*python_packages", printed), printed
    assert files_in(game.out) == set()


def test_a_client_gets_no_server_and_selected_scenes_need_the_whole_addon(game, linux_template):
    code, printed = game.export("game", template=linux_template, selection=SELECTION % "")
    assert code != 0 and "Add addons/daisy/* to its filter" in printed
    preset = {"features": "daisy_client", "selection": SELECTION % "addons/daisy/*"}
    assert game.export("game", template=linux_template, **preset)[0] == 0
    assert files_in(game.out) == {"game", "game.pck"}
    printed = run(game.out / "game", "--headless", "--quit-after", "30", env={})
    assert "Daisy:" not in printed and "addons/daisy" not in printed


def test_a_pack_alone_has_the_behaviour_files(game):
    files = {"a.yaml": "behaviour: {announce: in_the_pack}", "ci.yaml": "secret: left_out"}
    write(game.folder, files)
    assert game.export("patch.pck", how="pack")[0] == 0
    assert files_in(game.out) == {"patch.pck"}
    packed = (game.out / "patch.pck").read_bytes()
    assert b"in_the_pack" in packed and b"left_out" not in packed
