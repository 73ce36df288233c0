"""A game to export, and Godot's own export of it."""

import json
import os
import re
import shutil
import zipfile

from daisy.cli.main import main
from daisy.tools.godot.project_file import ProjectFile
from daisy.tools.shipping import conda_packages, interpreter
from daisy.tools.shipping.targets import Target
from support.running import ROOT
from support.shipping import attempt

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
application/bundle_identifier="org.example.game"
"""
ALL = 'export_filter="all_resources"\ninclude_filter=""'
INFO_PLIST = """<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
<key>CFBundleExecutable</key><string>$binary</string>
<key>CFBundleIdentifier</key><string>$bundle_identifier</string>
</dict></plist>
"""
HEADERS = {
    "Web": b"PK\5\6" + bytes(18),
    "Windows Desktop": bytes(60) + b"\x40\0\0\0PE\0\0\x64\x86" + bytes(400),
    "Linux": b"\x7fELF\2\1" + bytes(12) + b"\xb7\0" + bytes(400),  # for arm64
}
CHECK = """[gd_scene format=3]
[ext_resource type="Script" path="res://exported.gd" id="1"]
[node name="Check" type="Node"]
script = ExtResource("1")
"""
BEHAVIOUR = """behaviour:
  steps:
    - in_background: {function: oracle.ask, into: answer}
    - announce: {name: waited, value: {board: answer}}
    - idle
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
    "oracle.py": "def ask():\n    return 'slow answer'",
    "motto.txt": "motto",
    "my ai/böss.yaml": BEHAVIOUR,
    "four.py": (ROOT / "scenes/kits/connect_four.py").read_text(),
    "build_tool.py": "import not_installed",
    "test_game.py": "import daisy, pytest",
    "drafts/idea.py": "import daisy, not_installed",
    "check.tscn": CHECK,
}


class Game:
    """The demo in a project of its own. It is exported into `out`."""

    def __init__(self, folder, godot):
        self.folder, self.out, self.godot = folder / "my gäme", folder / "out", godot
        self.home = folder / "home"  # for the editor's settings and templates
        self.folder.mkdir()
        shutil.copy(ROOT / "project.godot", self.folder)
        for part in ("demo", "parts"):
            shutil.copytree(ROOT / "scenes" / part, self.folder / "scenes" / part)
        figure = "daisy_examples/parts/figure"
        shutil.copytree(ROOT / figure, self.folder / figure)
        settings = ProjectFile(self.folder)
        settings.set("application", "run/main_scene", '"res://scenes/demo/demo.tscn"')
        settings.set("rendering", "textures/vram_compression/import_etc2_astc", "true")
        settings.save()
        main(["init", str(self.folder)])

    def add_scripts(self, *packages):
        """Adds the scene check.tscn, which uses all that a server does. See `check_scripts`."""
        write(self.folder, FILES)
        shutil.copy(ROOT / "tests/shipping/exported.gd", self.folder)
        self.declare(python_packages=["SortedContainers>=2", *packages], python_data=["*.txt"])

    def declare(self, **lists):
        settings = ProjectFile(self.folder)
        for name, items in lists.items():
            settings.set("daisy", name, f"PackedStringArray({json.dumps(items)[1:-1]})")
        settings.save()

    def export(self, name, platform="Linux", template="", options=None, env=None, **preset):
        """Returns the exit code and what was printed. `options` are the preset's."""
        preset = {"features": "", "selection": ALL, "how": "release"} | preset
        text = PRESET.format(platform=platform, template=template, **preset)
        text += "".join(f"{key}={json.dumps(value)}\n" for key, value in (options or {}).items())
        write(self.folder, {"export_presets.cfg": text})
        self.out.mkdir(exist_ok=True)
        own = {f"XDG_{each}_HOME": str(self.home) for each in ("CONFIG", "DATA")}
        usual = {key: value for key, value in os.environ.items() if key != "DAISY_PYTHON"}
        command = ["--headless", "--path", self.folder, f"--export-{preset['how']}", "Game"]
        return attempt(self.godot, *command, self.out / name, env=usual | own | (env or {}))

    def stand_in_template(self, platform):
        """Godot looks no further than a template's header, except that it signs that of macOS."""
        path = self.folder.with_name("template")
        if platform != "macOS":
            path.write_bytes(HEADERS[platform])
            return path
        pins = conda_packages.pins_for(Target("macOS", "arm64"), interpreter.VERSION)
        [package] = (conda_packages.fetch(*pin) for pin in pins.items() if "/bzip2-" in pin[0])
        [program] = conda_packages.read(package, lambda name: name == "bin/bzip2").values()
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("macos_template.app/Contents/Info.plist", INFO_PLIST)
            for processor in ("universal", "arm64"):
                name = f"macos_template.app/Contents/MacOS/godot_macos_release.{processor}"
                archive.writestr(name, program)
        return path


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_text(text, "utf-8")


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def check_demo(play):
    """`play` takes the text of override.cfg and Godot's options, and returns what was printed."""
    printed = play("[daisy]\nlockstep=true\n", "--fixed-fps", "60", "--quit-after", "1500")
    assert re.findall(r"Sentry: (\w+)", printed)[:3] == ["Investigate", "Return", "Patrol"], printed
    assert "Daisy:" not in printed and "SCRIPT ERROR" not in printed, printed


def check_scripts(play):
    """Imports, data, a slow call, a save and load, a killed server, a search and a fault."""
    printed = play('[application]\nrun/main_scene="res://check.tscn"\n')
    assert 'imports: ["motto", "word", "1/2"]' in printed, printed
    assert "waited: slow answer" in printed and "loaded: 0" in printed, printed
    assert "the server ended unexpectedly. A new one is starting" in printed, printed
    assert "move: 0, since it forces a win" in printed, printed
    assert "res://my ai/böss.py:5: ValueError: fail" in printed, printed
    return printed
