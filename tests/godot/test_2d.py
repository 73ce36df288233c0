"""A 2D game as a whole: an empty project with no code, and the demo with its recording."""

import base64
import math
import re
import struct

import pytest

from daisy.cli.main import main
from daisy.testing import run_scene
from support import shipping
from support.running import ROOT

DEMO = "scenes/stealth_2d/manor.tscn"

# The guard's round is on the left. From its far end it sees the player through the gap.
ROOM = ["#" * 16, *["#.......#......#"] * 5, *["#..............#"] * 2, "#" * 16]

LEVEL = """[gd_scene format=4]
[ext_resource type="Script" path="res://addons/daisy/src/2d/nav_region_2d.gd" id="region"]
[ext_resource type="Script" path="res://addons/daisy/src/2d/commander_2d.gd" id="commander"]
[ext_resource type="Script" path="res://addons/daisy/src/2d/npc_entity_2d.gd" id="npc"]
[ext_resource type="Script" path="res://addons/daisy/src/2d/target_2d.gd" id="target"]
[sub_resource type="GradientTexture2D" id="picture"]
height = 32
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = SubResource("picture")
texture_region_size = Vector2i(32, 32)
0:0/0 = 0
1:0/0 = 0
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-16, -16, 16, -16, 16, 16, -16, 16)
[sub_resource type="TileSet" id="tiles"]
tile_size = Vector2i(32, 32)
physics_layer_0/collision_layer = 1
sources/0 = SubResource("atlas")
[sub_resource type="Curve2D" id="round"]
_data = {{
"points": PackedVector2Array(0, 0, 0, 0, 80, 64, 0, 0, 0, 0, 80, 224, 0, 0, 0, 0, 208, 224)
}}
point_count = 3
[node name="Level" type="Node2D"]
[node name="Tiles" type="TileMapLayer" parent="."]
tile_map_data = PackedByteArray("{cells}")
tile_set = SubResource("tiles")
[node name="Region" type="NavigationRegion2D" parent="."]
script = ExtResource("region")
[node name="Watch" type="Node2D" parent="."]
script = ExtResource("commander")
role = 1
[node name="Round" type="Path2D" parent="Watch"]
curve = SubResource("round")
[node name="Guard" type="Node2D" parent="Watch"]
position = Vector2(80, 64)
script = ExtResource("npc")
[node name="Sprite" type="Sprite2D" parent="Watch/Guard"]
[node name="Player" type="Node2D" parent="."]
position = Vector2(464, 160)
[node name="Target" type="Node2D" parent="Player"]
script = ExtResource("target")
"""


def test_six_steps_give_an_empty_project_a_guard(tmp_path, daisy_godot):
    cells = b"\0\0" + b"".join(
        struct.pack("<6h", x, y, 0, letter == "#", 0, 0)
        for y, row in enumerate(ROOM)
        for x, letter in enumerate(row)
    )
    (tmp_path / "project.godot").write_text("config_version=5\n")
    (tmp_path / "level.tscn").write_text(LEVEL.format(cells=base64.b64encode(cells).decode()))
    main(["init", str(tmp_path)])
    shipping.run(daisy_godot, "--headless", "--path", tmp_path, "--import")
    options = {"seconds": 9, "until_idle": False, "track": True}
    run = run_scene("res://level.tscn", project=tmp_path, godot=daisy_godot, **options)

    assert run.warnings == [] and "Daisy set-up" not in run.output, run.output
    states = [
        each.decision["choice"] for each in run.of("decided") if each.decision["by"] == "machine"
    ]
    assert (states[0], states[-1]) == ("Patrol", "Chase")
    assert "caught" in [each.args[0] for each in run.of("announced")]
    places = [each.position for each in run.of("pose", "Guard")]
    assert min(math.dist(each, (80, 224)) for each in places) < 24
    assert all(ROOM[int(y // 32)][int(x // 32)] == "." for x, y in places)


@pytest.fixture(scope="module")
def demo(tmp_path_factory, daisy_godot):
    """A run of the whole level, and its recording."""
    file = tmp_path_factory.mktemp("manor") / "manor.daisyrec"
    options = {"seconds": 70, "until_idle": False, "record": file}
    run = run_scene(f"res://{DEMO}", project=ROOT, godot=daisy_godot, **options)
    assert run.warnings == [] and "Daisy set-up" not in run.output, run.output
    return run, str(file)


@pytest.mark.xdist_group("recorded manor")
def test_a_careful_thief_gets_away_and_the_theft_is_found(demo):
    assert [each.args for each in demo[0].of("ended")] == [[True]]
    noticed = {(each.npc, each.entry["kind"]) for each in demo[0].of("noticed")}
    assert noticed >= {("Gardener", "pebble"), ("Curator", "missing")}
    assert "open_door" in {kind for _, kind in noticed}


def test_a_reckless_thief_is_caught(play):
    run = play(DEMO, seconds=40, until_idle=False, properties={"Thief/Autopilot:style": 2})
    assert [each.args for each in run.of("ended")] == [[False]]


@pytest.mark.xdist_group("recorded manor")
def test_the_recording_replays_and_explains_in_pixels(demo, capsys):
    assert main(["replay", demo[1]]) == 0
    assert main(["why", demo[1], "Warden", "1", "--about", "Thief"]) == 0
    metres, pixels = re.search(r"([\d.]+) m \[(\d+) px\]", capsys.readouterr().out).groups()
    assert int(pixels) == round(float(metres) * 32) > 0
    assert main(["why", demo[1], "Gardener", "5"]) == 0
    assert re.search(r"pebble at .* \[1\d\d, 3\d\d px\]", capsys.readouterr().out)


@pytest.mark.xdist_group("recorded manor")
def test_a_report_is_made_from_the_recording(demo, tmp_path):
    assert main(["report", demo[1], "--out", str(tmp_path / "manor.html")]) == 0
    page = (tmp_path / "manor.html").read_text("utf-8")
    assert all(name in page for name in ("Gardener", "Warden", "Curator"))
