"""The behaviour editor on a virtual screen."""

import shutil

from support import virtual_screen
from support.running import ROOT

SHOP = """[gd_scene format=3]
[ext_resource type="Script" path="res://scenes/parts/block.gd" id="1"]
[ext_resource type="Script" path="res://addons/daisy/src/nav_region.gd" id="2"]
[ext_resource type="Script" path="res://addons/daisy/src/commander.gd" id="3"]
[ext_resource type="PackedScene" path="res://scenes/parts/villager.tscn" id="4"]
[node name="Shop" type="Node3D"]
[node name="NavRegion" type="NavigationRegion3D" parent="."]
script = ExtResource("2")
[node name="Ground" type="StaticBody3D" parent="NavRegion"]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, -0.5, 0)
script = ExtResource("1")
size = Vector3(40, 1, 30)
[node name="Commander" type="Node3D" parent="."]
script = ExtResource("3")
[node name="Grocer" parent="Commander" instance=ExtResource("4")]
"""
WINDOWS = "\ufeffbehaviour:\r\n  steps:\r\n    - wait: 2  # é\r\n".encode()
BRANCHES = """\
    - flee: {sound: gunshot}
    - steps:
        - sees
        - face
        - say: ["Hello, you!"]
    - patrol: {pause: 2.5}
"""


def test_a_designer_builds_plays_and_edits_behaviours(tmp_path, daisy_godot):
    game = tmp_path / "game"
    shutil.copytree(ROOT / "scenes/parts", game / "scenes/parts")
    shutil.copy(ROOT / "scenes/commanders/woodcutter.yaml", game)
    (game / "shop.tscn").write_text(SHOP)
    (game / "windows.yaml").write_bytes(WINDOWS)
    seen = virtual_screen.run(daisy_godot, game, "behaviour_in_editor.gd")
    empty = "behaviour:\n  selector:\n    - idle\n"
    guard = (ROOT / "addons/daisy/templates/guard.yaml").read_text()

    assert seen["behaviour_file"] == "res://behaviour.yaml"
    assert "has no children" in seen["empty_steps"]
    assert seen["unsaved"] == ["(*) behaviour.yaml", empty]
    assert seen["shopkeeper"] == empty.replace("    - idle\n", BRANCHES)

    assert seen["followed"] == "Grocer"
    assert seen["edited_live"] == empty.replace("    - idle\n", "    - look_around\n" + BRANCHES)
    assert seen["undone"] == seen["shopkeeper"]
    assert not seen["was_paused"]
    assert seen["breakpoint"] == [
        ["selector", "flee"],
        "behaviour/children/0",
        "danger = (1.0, 0.0, 1.0)",
    ]

    # The value follows a rename, its undo, the undo of the field itself, and its redo.
    region, arguments, *later = seen["node_field"]
    assert (region, arguments) == ("../NavRegion", "$round, pause: 2.5")
    assert [each or None for each in later] == [None, region, None, region]
    assert seen["is_scrolled"]

    assert seen["drawn"] == ["when heard → Investigate", 6]
    assert seen["breadcrumb"][::2] == ["Behaviour", "Chase", "cry"] and seen["has_stayed"]
    for old, new in {
        "done}\n    # These": "done}\n          - {to: Investigate, when: heard}\n    # These",
        "Investigate": "Look",
        "- shout\n": "- shout\n            - cry\n",
        "behaviour:": "subtrees:\n  cry: shout\n\nbehaviour:",
    }.items():
        guard = guard.replace(old, new)
    assert seen["machine"] == guard
    assert seen["is_all_undone"] and seen["is_redone"]

    assert seen["is_unchanged"]
    assert bytes.fromhex(seen["typed"]) == WINDOWS + b"    - look_around"
    assert len(set(seen["colours"])) >= 4
    assert seen["not_yaml"].startswith("Line 4: This is not valid YAML")
    assert seen["is_draft_kept"] and seen["is_draft_dropped"]
    assert seen["moved"] == ["res://sentry.yaml"] * 2
    refusal, *texts = seen["conflict"]
    mine, theirs = "behaviour: {chase: {distance: 3}}\n", "behaviour: shout\n"
    assert "was changed outside" in refusal
    assert texts == [mine, theirs, theirs, mine]
    assert "not UTF-8" in seen["notices"][0] and "There is no file" in seen["notices"][1]
    assert seen["problem_item"] == "behaviour/states/0/transitions/1"
    assert seen["new_state"].endswith("{to: State, after: 2}]\n    - name: State\n")
    assert seen["no_python"].startswith("Only the text can be edited")

    assert "written in Python" in seen["role"][0] and seen["role"][1:] == [False, "machine"]
    assert seen["views"] == dict.fromkeys(["tree", "machine", "utility", "goap"], True)
    assert seen["missing_icons"] == []
