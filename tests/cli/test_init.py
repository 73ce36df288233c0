import json
import sys

import pytest

from daisy.cli.main import main
from daisy.tools.godot import addon

OURS = 'Daisy="*res://addons/daisy/src/runtime.gd"'
GAME = """; A comment with [brackets] and a " quote
config_version=5

[application]

config/name="Ünïcode; not a comment"
config/description="Two lines
[autoload]
Daisy=\\"a decoy\\""

[autoload]

Music="*res://music.gd" ; keep this

[editor_plugins]

enabled=PackedStringArray("res://addons/other/plugin.cfg")

[input]

jump={
"deadzone": 0.5,
"events": [Object(InputEventKey,"keycode":32)
]
}
"""


def init(folder, text=None):
    if text is not None:
        (folder / "project.godot").write_bytes(text.encode())
    return main(["init", str(folder)])


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("start", ["", "\ufeff"])
def test_only_the_two_entries_change(tmp_path, newline, start):
    assert init(tmp_path, start + GAME.replace("\n", newline)) == 0
    wanted = GAME.replace("keep this\n", f"keep this\n{OURS}\n").replace(
        'plugin.cfg")', 'plugin.cfg", "res://addons/daisy/plugin.cfg")'
    )
    assert (tmp_path / "project.godot").read_bytes().decode() == start + wanted.replace(
        "\n", newline
    )


@pytest.mark.parametrize("text", ["", "config_version=5", GAME])
def test_a_second_run_changes_nothing(tmp_path, text):
    assert init(tmp_path, text) == 0
    before = contents(tmp_path)
    assert init(tmp_path) == 0
    assert contents(tmp_path) == before
    assert main(["doctor", str(tmp_path)]) == 0


def test_an_autoload_that_godot_rewrote_as_a_uid_is_ours(tmp_path):
    uid = (addon.source_folder() / "src/runtime.gd.uid").read_text().strip()
    assert init(tmp_path, f'config_version=5\n[autoload]\nDaisy="*{uid}"\n') == 0
    assert OURS not in (tmp_path / "project.godot").read_text()


def test_this_machine_is_named_only_where_git_does_not_look(tmp_path):
    init(tmp_path, GAME)
    naming = [path for path, data in contents(tmp_path).items() if sys.executable.encode() in data]
    assert naming == [tmp_path / ".daisy/python"]
    assert (tmp_path / ".daisy/.gitignore").read_text() == "*\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "has no project.godot"),
        ("a=1\rb=2\r", "line endings"),
        ("config_version=4\n", "not a Godot 4 project"),
        ('[autoload]\nDaisy="*res://cow.gd"\n', "already has an autoload named Daisy"),
        ('a=1\nb="open\n', "line 2: a quote is never closed"),
        ("a=[1,\nb=2\n", "line 1: the brackets do not match"),
        ("a=1\n<<<<<<< HEAD\n", "line 2: expected a [section] or key=value"),
    ],
)
def test_a_refusal_leaves_the_project_untouched(tmp_path, capsys, text, message):
    assert init(tmp_path, text) == 1
    assert message in capsys.readouterr().err
    assert [*contents(tmp_path).values()] == ([] if text is None else [text.encode()])


def test_an_upgrade_drops_old_files_and_loses_none_of_the_users(tmp_path, capsys):
    init(tmp_path, GAME)
    folder = tmp_path / "addons/daisy"
    manifest = json.loads((folder / addon.MANIFEST).read_text())
    (folder / "src/order.gd").rename(folder / "src/retired.gd")
    manifest["src/retired.gd"] = manifest["src/order.gd"]
    (folder / addon.MANIFEST).write_text(json.dumps(manifest))
    (folder / "profiles/mine.tres").write_text("mine")
    (folder / "profiles/fox.tres").write_text("edited")
    assert init(tmp_path) == 0
    assert not (folder / "src/retired.gd").exists()
    assert addon.damaged_files(tmp_path) == []
    assert (folder / "profiles/mine.tres").read_text() == "mine"
    (backup,) = (tmp_path / ".daisy/replaced").rglob("*.tres")
    assert backup.read_text() == "edited"
    assert str(backup) in capsys.readouterr().out
