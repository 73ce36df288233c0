"""Daisy as a user gets it: installed outside the checkout, then used on an empty project."""

import shutil
import sys
import sysconfig
from pathlib import Path

from daisy.tools.godot import output
from support.running import ROOT
from support.shipping import run

LEVEL = """[gd_scene format=3]

[ext_resource type="Script" path="res://addons/daisy/src/npc_entity.gd" id="1"]
[ext_resource type="Script" path="res://level.gd" id="2"]

[sub_resource type="NavigationMesh" id="mesh"]
vertices = PackedVector3Array(-20, 0, -20, 20, 0, -20, 20, 0, 20, -20, 0, 20)
polygons = [PackedInt32Array(0, 1, 2, 3)]

[node name="Level" type="NavigationRegion3D"]
navigation_mesh = SubResource("mesh")
script = ExtResource("2")

[node name="Guard" type="Node3D" parent="."]
script = ExtResource("1")
"""
SCRIPT = """extends Node3D

func _ready() -> void:
	var npc: NPCEntity = $Guard
	var order := npc.receive_order(DaisyOrder.move_to(Vector3(3, 0, 1)))
	await order.wait_finished()
	print("arrived: ", order.outcome == DaisyOrder.COMPLETED, " ", Daisy.is_server_ready)
	await get_tree().physics_frame
	get_tree().quit()
"""
# The README's steps 2 to 6.
GUARDED = """[gd_scene format=3]

[ext_resource type="Script" path="res://addons/daisy/src/nav_region.gd" id="1"]
[ext_resource type="Script" path="res://addons/daisy/src/commander.gd" id="2"]
[ext_resource type="Script" path="res://addons/daisy/src/npc_entity.gd" id="3"]
[ext_resource type="Script" path="res://addons/daisy/src/target.gd" id="4"]

[sub_resource type="BoxShape3D" id="floor"]
size = Vector3(60, 1, 60)

[node name="Level" type="Node3D"]
[node name="Region" type="NavigationRegion3D" parent="."]
script = ExtResource("1")
[node name="Floor" type="StaticBody3D" parent="Region"]
position = Vector3(0, -0.5, 0)
[node name="Shape" type="CollisionShape3D" parent="Region/Floor"]
shape = SubResource("floor")
[node name="Commander" type="Node3D" parent="."]
script = ExtResource("2")
role = 1
[node name="First" type="Marker3D" parent="Commander"]
[node name="Second" type="Marker3D" parent="Commander"]
position = Vector3(0, 0, 6)
[node name="Guard" type="Node3D" parent="Commander"]
script = ExtResource("3")
[node name="Player" type="CharacterBody3D" parent="."]
position = Vector3(0, 0, 16)
[node name="Target" type="Node3D" parent="Player"]
script = ExtResource("4")
"""
GAMES_OWN_TEST = """
def test_guard(daisy_scene):
    run = daisy_scene("res://guarded.tscn", seconds=10, until_idle=False)
    assert run.of("activity_changed", "Guard")[0].args == ["Patrol/patrol"]
    assert run.of("announced", "Guard")[0].args == ["caught", "Player"]
"""


def copy_checkout(destination):
    destination.mkdir()
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, destination)
    for name in ("python", "addons"):
        shutil.copytree(ROOT / name, destination / name, ignore=lambda *_: ["__pycache__"])


def as_wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", source)  # by way of the sdist
    return next((source / "dist").glob("*.whl"))


def as_git_url(source):
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        run(*git, *arguments)
    return f"git+{source.as_uri()}"


def install(package, folder):
    """Returns the new environment, and where Daisy is in it."""
    source, home = folder / "source", folder / "env"
    run(sys.executable, "-m", "venv", "--without-pip", home)
    copy_checkout(source)
    python = home / "bin/python"
    # The dependencies are borrowed from this environment, so that the test needs no network.
    site = next(home.glob("lib/*/site-packages"))
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    run(python, "-m", "pip", "install", "--no-compile", *offline, package(source))
    shutil.rmtree(source)
    where = run(python, "-B", "-c", "import daisy; print(daisy.__file__)", cwd=folder)
    assert Path(where.strip()).is_relative_to(home)
    return home, site


def installed_files(site):
    files = [*site.glob("daisy/**/*"), *site.glob("daisy_npc-*/entry_points.txt")]
    return {path.relative_to(site): path.read_bytes() for path in files if path.is_file()}


def test_a_wheel_and_a_git_url_give_an_empty_project_a_walking_npc_and_a_guard(
    tmp_path, real_godot
):
    home, site = install(as_wheel, tmp_path / "wheel")
    _, from_git = install(as_git_url, tmp_path / "git")
    assert installed_files(from_git) == installed_files(site), "so what follows holds for both"
    python, game = home / "bin/python", tmp_path / "my gäme"

    game.mkdir()
    (game / "project.godot").write_text("config_version=5\n")
    run(home / "bin/daisy", "init", game)
    (game / "level.tscn").write_text(LEVEL)
    (game / "level.gd").write_text(SCRIPT)
    printed = run(real_godot, "--headless", "--path", game, "--import", timeout=120)
    printed += run(real_godot, "--headless", "--path", game, "level.tscn", timeout=60)
    assert "arrived: true true" in printed
    assert output.errors_in(printed) + output.warnings_in(printed) == []
    run(home / "bin/daisy", "doctor", game)

    (game / "guarded.tscn").write_text(GUARDED)
    (game / "test_guard.py").write_text(GAMES_OWN_TEST)
    settings = (game / "project.godot").read_bytes()
    assert "1 passed" in run(python, "-m", "pytest", cwd=game)
    assert (game / "project.godot").read_bytes() == settings
