"""Lint keeps physics and navigation inside the addon's engine folder."""

import pytest

from support.running import ROOT
from tools import seam, tasks

INTERNAL = "src/internal/motion/example.gd"


@pytest.fixture
def check(tmp_path):
    def run(source, path=INTERNAL):
        file = tmp_path / "addons/daisy" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(source, encoding="utf-8")
        return seam.problems(tmp_path)

    return run


def test_the_addon_is_clean():
    assert seam.problems(ROOT) == []


def test_a_problem_names_the_file_the_line_and_the_fix(check):
    assert check('var text := """one\ntwo"""\n\nfunc go():\n\tbody.move_and_slide()\n') == [
        "addons/daisy/src/internal/motion/example.gd:5: move_and_slide is physics or navigation, "
        "which only addons/daisy/src/internal/engine/ may use. "
        "Use character_body.gd or vehicle_body.gd in that folder, and add a method if none fits."
    ]


@pytest.mark.parametrize(
    "path", [INTERNAL, "src/zone.gd", "editor/plugin.gd", "testing/harness.gd"]
)
@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("PhysicsServer3D.space_is_active(space)", "PhysicsServer3D"),
        ("NavigationServer2D.map_create()", "NavigationServer2D"),
        ("var query := PhysicsRayQueryParameters3D.new()", "PhysicsRayQueryParameters3D"),
        ("var space := world.direct_space_state", "direct_space_state"),
        ("space.intersect_ray(query)", "intersect_ray"),
        ("space.cast_motion(query)", "cast_motion"),
        ("if is_on_floor():", "is_on_floor"),
        ("body.get_slide_collision(0)", "get_slide_collision"),
        ("body.linear_velocity = Vector3.ZERO", "linear_velocity"),
        ("body.apply_central_impulse(push)", "apply_central_impulse"),
        ("if shape is CapsuleShape3D:", "CapsuleShape3D"),
        ("var mask := body.collision_mask", "collision_mask"),
        ("var map := world.navigation_map", "navigation_map"),
        ("region.bake_navigation_mesh()", "bake_navigation_mesh"),
        ("var mesh := NavigationMesh.new()", "NavigationMesh"),
        ("var body: CharacterBody3D", "CharacterBody3D"),
        ("(node as VehicleBody3D).brake = 1.0", "VehicleBody3D"),
        ('print("#", "\\"", body.test_move(a, b))', "test_move"),
    ],
)
def test_a_use_outside_the_seam_is_found(check, code, name, path):
    (problem,) = check(code, path)
    assert problem.startswith(f"addons/daisy/{path}:1: {name} ")


@pytest.mark.parametrize(
    "code",
    [
        "# body.move_and_slide()",
        "## It's a [CharacterBody3D].\n## That's NavigationServer3D.",
        'push_warning("Give it a CollisionShape3D.")',
        "push_warning('Say \\'PhysicsServer3D\\'.')",
        'var text := """a "\nintersect_ray\n"""',
        "var model := $Guard/CollisionShape3D",
        "PhysicsThread.catch_up(world)",
        "Geometry3D.segment_intersects_sphere(a, b, c, r)",
        "var layers := profile.navigation_layers",
        "func _move_and_slide_later():",
    ],
)
def test_comments_strings_and_similar_names_are_allowed(check, code):
    assert check(code) == []


def test_the_seam_may_use_anything(check):
    code = "var body: CharacterBody3D\nNavigationServer3D.map_create()"
    assert check(code, "src/internal/engine/example.gd") == []


@pytest.mark.parametrize("code", ["extends Area3D", "a is RigidBody3D", "a is not RigidBody3D"])
def test_only_public_classes_and_the_editor_may_extend_or_test_for_a_node(check, code):
    for path in ("src/example.gd", "src/kits/example.gd", "editor/example.gd"):
        assert check(code, path) == []
    assert len(check(code)) == 1


def test_an_exemption_covers_only_its_own_names_in_its_own_file(check):
    assert check("navigation_mesh = null", "src/nav_region.gd") == []
    assert len(check("NavigationServer3D.map_create()", "src/nav_region.gd")) == 1
    assert len(check("navigation_mesh = null", "src/area.gd")) == 2


def test_lint_fails_on_a_use_outside_the_seam(check, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(tasks, "ROOT", tmp_path)
    monkeypatch.setattr(tasks.subprocess, "call", lambda command: 0)
    monkeypatch.setattr(tasks, "generate", lambda is_check: 0)
    assert tasks.lint() == 0
    (problem,) = check("body.move_and_slide()")
    assert tasks.lint() == 1
    assert capsys.readouterr().err == problem + "\n"
