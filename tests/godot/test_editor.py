import json
import os
import re
import shutil
import subprocess

import pytest

from daisy.cli.main import main
from daisy.tools.godot import output
from support.running import ROOT
from support.shipping import PLUGIN

SCRIPTED = """[gd_scene format=3]
[ext_resource type="Script" path="res://addons/daisy/src/npc_entity.gd" id="1"]
[ext_resource type="Script" path="res://addons/daisy/src/commander.gd" id="2"]
[node name="L" type="Node3D"]
[node name="NPC" type="Node3D" parent="."]
script = ExtResource("1")
[node name="Commander" type="Node3D" parent="."]
script = ExtResource("2")
"""

HEADER = """[gd_scene format=3]
[ext_resource type="Script" path="res://addons/daisy/src/commander.gd" id="1"]
[ext_resource type="PackedScene" path="res://recruit.tscn" id="2"]
[ext_resource type="Script" path="res://addons/daisy/src/nav_region.gd" id="3"]
[node name="L" type="Node3D"]
[node name="Commander" type="Node3D" parent="."]
script = ExtResource("1")
role = 1
"""
MISTAKEN = f"""{HEADER}[node name="NPC" parent="." instance=ExtResource("2")]
[node name="Region" type="NavigationRegion3D" parent="."]
script = ExtResource("3")
"""
SET_UP_FILES = {
    "recruit.tscn": """[gd_scene format=3]
[ext_resource type="Script" path="res://addons/daisy/src/npc_entity.gd" id="1"]
[node name="Recruit" type="Node3D"]
script = ExtResource("1")
[node name="Model" type="Node3D" parent="."]
""",
    "squad.tscn": f'{HEADER}[node name="NPC" parent="Commander" instance=ExtResource("2")]\n',
    "listener.yaml": "behaviour:\n  heard: gunshots\n",
    "broken.py": "x = (",
}


@pytest.fixture
def edit(tmp_path, daisy_godot):
    """Opens a level in the real editor, with a plugin that plays the designer."""
    (tmp_path / "addons/test").mkdir(parents=True)
    (tmp_path / "addons/test/plugin.cfg").write_text(PLUGIN)
    (tmp_path / "project.godot").write_text(
        'config_version=5\n[editor_plugins]\nenabled=PackedStringArray("res://addons/test/plugin.cfg")'
    )
    main(["init", str(tmp_path)])

    def run(designer, level, **env):
        shutil.copy(ROOT / "tests/godot" / designer, tmp_path / "addons/test/plugin.gd")
        (tmp_path / "level.tscn").write_text(level)
        printed = subprocess.run(
            [daisy_godot, "--headless", "--editor", "--path", tmp_path],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=120,
            env={name: value for name, value in os.environ.items() if name != "DAISY_PYTHON"} | env,
        ).stdout
        assert output.errors_in(printed) == []
        return json.loads(re.search("SEEN (.*)", printed)[1]), (tmp_path / "saved.tscn").read_text()

    return run


def test_tuning_in_the_editor_changes_one_npc_and_the_plugin_cleans_up(edit):
    seen, saved = edit("in_editor.gd", '[gd_scene format=3]\n[node name="L" type="Node3D"]\n')
    assert seen == {
        "default": 3,
        "preset": 2.5,
        "warnings": 2,
        "setting": 16,
        "autoload": [False, True],
    }
    assert re.findall(r"walk_speed = (\S+)", saved) == ["4.0", "5.0"]
    assert saved.count("run_speed = 9.0") == 2


def test_a_scripts_fields_are_shown_and_saved_and_survive_without_python(edit, tmp_path):
    shutil.copy(ROOT / "scenes/commanders/sleepy.py", tmp_path)
    seen, saved = edit("fields_in_editor.gd", SCRIPTED)
    assert seen["fields"] == {
        "fields/drowsiness": ["float", "0.0,1.0,0.01"],
        "fields/slowness": ["float", "1.0,5.0,0.01,suffix:x"],
    }
    assert seen["default"] == 0.5
    assert seen["tooltips"]["fields/drowsiness"] == "Fainter things than this go unnoticed."
    assert re.match(r"res://sleepy.py:\d+: SyntaxError", seen["warning"])
    values = ["fields/drowsiness = 0.8", 'fields/route = NodePath("../NPC")']
    assert re.findall("fields/.*", saved) == values
    seen, saved = edit("fields_in_editor.gd", saved, DAISY_PYTHON="/no/such/python")
    assert "their values are kept" in seen["warning"]
    assert re.findall("fields/.*", saved) == values


def test_set_up_mistakes_show_on_the_node_and_clear_when_mended(edit, tmp_path):
    for name, text in SET_UP_FILES.items():
        (tmp_path / name).write_text(text)
    seen, _ = edit("setup_in_editor.gd", MISTAKEN)
    assert seen["squad_scene"] == []
    for mistake, pattern in {
        "stray": "An NPC has no Commander, and Commander has no NPC",
        "no_target": "no DaisyTarget is here. Add one under the player",
        "own_faction": "share the faction 'player'",
        "no_weapon": "A soldier has no weapon",
        "no_world": "There is no DaisyWorld",
        "no_floor": "It has nothing to bake",
        "no_commander": "Its NPCs will have no Commander",
        "unarmed_wave": "A soldier has no weapon",
        "relation": "Relations: Nobody has the faction 'plyer'. Did you mean 'player'",
        "file": r"res://listener.yaml:2: .* 'gunshots'. Did you mean 'gunshot'",
        "emitter": "^Kind: .* 'explosoin' .* Did you mean 'explosion'",
        "instanced": "^Squad/Commander/NPC: Faction: .* Did you mean 'npc'",
        "no_region": "This scene has nowhere to walk",
    }.items():
        before, after = seen[mistake]
        assert len(before) == 1 and re.search(pattern, before[0]) and after == [], seen[mistake]
    assert seen["mended"] == []

    values = ['fields/route = NodePath("../Target")', "fields/pause = 3.0"]
    assert seen["as_wildlife"] == [[], False, []]
    assert sorted(seen["undone"]) == sorted(seen["with_a_typo"]) == sorted(values)
    assert seen["as_soldier"] == values[:1]

    assert "NPCEntity" in seen["found"] and "Sprite2D" not in seen["found"]
    assert seen["found_under"] == "NPCEntity"
    assert seen["created"] == ["NPCEntity", "NPCEntity"]

    refreshes, warnings = seen["among_many"]
    assert refreshes == 1 and "Did you mean 'npc'" in warnings[0]
