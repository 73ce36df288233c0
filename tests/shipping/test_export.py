"""Godot's own export, and the game that comes of it."""

import re
import shutil
import zipfile
from pathlib import Path

import pytest

from daisy.cli.main import main
from daisy.tools.godot import debian, locate, output, release
from daisy.tools.godot.project_file import ProjectFile
from support.running import ROOT, is_gone
from support.shipping import attempt, run

PRESET = """[preset.0]
name="Game"
platform="{platform}"
runnable=true
custom_features="{features}"
{selection}
exclude_filter="drafts/*"
[preset.0.options]
custom_template/release="{template}"
application/modify_resources=false
"""
ALL = 'export_filter="all_resources"\ninclude_filter=""'
SELECTION = """export_filter="scenes"
export_files=PackedStringArray("res://scenes/demo/demo.tscn")
include_filter="scenes/*, %s"
"""
HEADERS = {
    "game.html": b"PK\5\6" + bytes(18),
    "game.exe": bytes(60) + b"\x40\0\0\0PE\0\0\x64\x86" + bytes(400),
}
CHECK = """[gd_scene format=3]
[ext_resource type="Script" path="res://exported.gd" id="1"]
[node name="Check" type="Node"]
script = ExtResource("1")
"""
FILES = {
    "my ai/böss.py": """\
from base import Base

class Boss(Base):
    def on_event(self, name):
        raise ValueError(name)
""",
    "base.py": """\
import fractions
from pathlib import Path

import daisy
import sortedcontainers
from lore.words import WORD

class Base(daisy.Commander):
    def on_start(self):
        data = Path(__file__).with_name("motto.txt").read_text()
        words = sortedcontainers.SortedList([WORD, data])
        self.announce("imports", [*words, str(fractions.Fraction(2, 4))])
""",
    "lore/words.py": "WORD = 'word'",
    "motto.txt": "motto",
    "my ai/böss.yaml": "behaviour: {steps: [{wait: 0.1}, {announce: waited}, idle]}",
    "four.py": (ROOT / "scenes/kits/connect_four.py").read_text(),
    "build_tool.py": "import not_installed",
    "test_game.py": "import daisy, pytest",
    "drafts/idea.py": "import daisy, not_installed",
    "check.tscn": CHECK,
}


@pytest.fixture(scope="module")
def template(real_godot):
    """The one beside Debian's Godot, or the official one where the editor installs it."""
    version = release.VERSION.replace("-", ".")
    official = Path.home() / f".local/share/godot/export_templates/{version}"
    found = [real_godot.with_name(debian.TEMPLATE), *official.glob("linux_release.x86_64")]
    if not any(path.is_file() for path in found) and debian.is_debian():
        found = [debian.install(locate.cache_folder() / "export").with_name(debian.TEMPLATE)]
    assert any(path.is_file() for path in found), "Install the export templates in Godot's editor."
    return next(path for path in found if path.is_file())


@pytest.fixture
def game(tmp_path):
    folder = tmp_path / "my gäme"
    folder.mkdir()
    shutil.copy(ROOT / "project.godot", folder)
    for part in ("demo", "parts"):
        shutil.copytree(ROOT / "scenes" / part, folder / "scenes" / part)
    main(["init", str(folder)])
    return folder


@pytest.fixture
def export(game, template, daisy_godot, tmp_path):
    def make(
        name,
        platform="Linux",
        features="",
        how="release",
        template=template,
        selection=ALL,
    ):
        (game / "export_presets.cfg").write_text(PRESET.format(**locals()))
        (tmp_path / "out").mkdir(exist_ok=True)
        command = ["--headless", "--path", game, f"--export-{how}", "Game", tmp_path / "out" / name]
        return attempt(daisy_godot, *command)

    return make


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def declare(game, **lists):
    settings = ProjectFile(game)
    for name, item in lists.items():
        settings.set("daisy", name, f'PackedStringArray("{item}")')
    settings.save()


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_the_demo_is_exported_moved_and_played_with_an_empty_environment(game, export, tmp_path):
    write(game, FILES)
    shutil.copy(ROOT / "tests/shipping/exported.gd", game)
    declare(game, python_packages="SortedContainers>=2", python_data="*.txt")
    write(
        tmp_path,
        {"out/note": "", "out/daisy-server/old.py": "", "out/daisy-server/_internal/x": ""},
    )
    code, printed = export("outpost.x86_64")
    assert (code, output.errors_in(printed)) == (0, [])
    built = (game / ".godot/daisy/bundle/inputs").stat().st_mtime
    assert export("outpost.zip")[0] == 0
    assert (game / ".godot/daisy/bundle/inputs").stat().st_mtime == built, "it is built only once"
    with zipfile.ZipFile(tmp_path / "out/outpost.zip") as archive:
        assert "daisy-server/game/base.py" in archive.namelist()
    shutil.rmtree(game)
    moved = (tmp_path / "out").rename(tmp_path / "Spiele für mich")
    shipped = files_in(moved / "daisy-server")
    own = {name.removeprefix("game/") for name in shipped if name.startswith("game/")}
    assert own == {"base.py", "four.py", "lore/words.py", "motto.txt", "my ai/böss.py"}
    assert not [name for name in shipped if "old.py" in name or "readline" in name]

    def play(settings, *options):
        (moved / "override.cfg").write_text(settings)
        return run(moved / "outpost.x86_64", "--headless", *options, env={}, cwd=tmp_path)

    printed = play("[daisy]\nlockstep=true\n", "--fixed-fps", "60", "--quit-after", "1500")
    assert re.findall(r"Sentry: (\w+)", printed)[:3] == ["Investigate", "Return", "Patrol"]
    assert "Daisy:" not in printed and "SCRIPT ERROR" not in printed

    (moved / "daisy-server/daisy-server").chmod(0o644)  # as some archives leave it
    checking = '[application]\nrun/main_scene="res://check.tscn"\n'
    printed = play(checking)
    assert 'imports: ["motto", "word", "1/2"]' in printed and "loaded: 0" in printed
    assert "move: 0, since it forces a win" in printed
    assert "res://my ai/böss.py:5: ValueError: fail" in printed
    assert is_gone(int(re.search(r"server: (\d+)", printed)[1]))
    assert files_in(moved / "daisy-server") == shipped

    shutil.rmtree(moved / "daisy-server")
    assert "daisy-server is missing. Install the game again" in play("", "--quit-after", "30")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("game.html", {"platform": "Web"}, "for Web cannot start the server.* Export for Linux"),
        ("game.exe", {"platform": "Windows Desktop"}, "preset is for Windows on x86_64. Export on"),
    ],
)
def test_a_target_that_cannot_work_fails_the_export(export, tmp_path, name, options, message):
    stand_in = tmp_path / "template"  # it fails before Godot looks beyond a template's header
    stand_in.write_bytes(HEADERS[name])
    code, printed = export(name, template=stand_in, **options)
    assert code != 0 and re.search(message, printed), printed
    assert files_in(tmp_path / "out") == set()


def test_a_file_that_would_fail_for_a_player_fails_the_export(game, export, tmp_path):
    write(game, {"a.py": "import daisy\nimport six\n", "daisy-server/six.py": ""})
    code, printed = export("game")
    assert code != 0 and re.search("a.py:2 imports six.*python_packages", printed), printed
    assert files_in(tmp_path / "out") == set()


def test_a_client_gets_no_server_and_selected_scenes_need_the_whole_addon(export, tmp_path):
    code, printed = export("game", selection=SELECTION % "")
    assert code != 0 and "Add addons/daisy/* to its filter" in printed
    assert export("game", features="daisy_client", selection=SELECTION % "addons/daisy/*")[0] == 0
    assert files_in(tmp_path / "out") == {"game", "game.pck"}
    printed = run(tmp_path / "out/game", "--headless", "--quit-after", "30", env={})
    assert "Daisy:" not in printed and "addons/daisy" not in printed


def test_a_pack_alone_has_the_behaviour_files(game, export, tmp_path):
    write(game, {"a.yaml": "behaviour: {announce: in_the_pack}", "ci.yaml": "secret: left_out"})
    assert export("patch.pck", how="pack")[0] == 0
    assert files_in(tmp_path / "out") == {"patch.pck"}
    packed = (tmp_path / "out/patch.pck").read_bytes()
    assert b"in_the_pack" in packed and b"left_out" not in packed
