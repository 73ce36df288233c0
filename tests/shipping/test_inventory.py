import pytest

from daisy import Commander
from daisy.tools.godot import SetupError
from daisy.tools.shipping import bundle, inventory, packages, scene_scripts
from support.exporting import write

COMMANDER = """[gd_scene format=3]
[ext_resource type="Script" path="res://addons/daisy/src/commander.gd" id="1"]
[node name="Commander" type="Node3D"]
script = ExtResource("1")
behaviour_file = "res://a.yaml"
"""


def take(folder, files, data=()):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return inventory.take(folder, [], list(data), [])


def test_optional_and_typing_imports_need_no_declaration(tmp_path):
    script = (
        "import daisy, numpy.fft\nfrom xml import dom\ntry:\n import debugpy\nexcept ImportError:\n"
        " pass\nif typing.TYPE_CHECKING:\n import stubs\n"
    )
    assert take(tmp_path, {"a.py": script}).required.keys() == {"numpy", "xml"}


@pytest.mark.parametrize(
    ("files", "data", "message"),
    [
        ({"a.py": "import daisy, b", "b.py": "\nimport c"}, [], "res://b.py:2 imports c"),
        ({"a.py": "class A(daisy.Commander):\n  def (:"}, [], "res://a.py:2: invalid syntax"),
        ({}, ["*.jsno"], r"\*.jsno in the project setting daisy/python_data matches no file"),
    ],
)
def test_what_would_fail_for_a_player_fails_now(tmp_path, files, data, message):
    with pytest.raises(SetupError, match=message):
        take(tmp_path, files, data)


@pytest.mark.parametrize(
    "text", ["--index-url=x", "a b", "a, b", "./local", "a=1", "a; os_name == nt"]
)
def test_a_declaration_is_one_package(text):
    with pytest.raises(SetupError, match="Give one package in each element"):
        packages.cleaned([text])


def test_a_declaration_takes_pips_forms_and_a_folder_of_the_project(tmp_path):
    forms = ["a[b, c] >=1, <2", "a (==1.*)", "c @ file:///c", "d~=1.0; os_name == 'nt'"]
    assert packages.cleaned(["", *forms]) == forms
    assert [packages.for_pip(each, tmp_path) for each in forms] == forms
    address = (tmp_path / "my libs/e").resolve().as_uri()
    assert (
        packages.for_pip("e @ ./my libs/e ; os_name == 'nt'", tmp_path)
        == f"e @ {address} ; os_name == 'nt'"
    )


@pytest.mark.parametrize(
    ("requirement", "message"),
    [("pytest<1", "lacks pytest<1. Use .*Set Up"), ("pytest; os == 'nt'", "Correct 'pytest; os")],
)
def test_a_declaration_that_set_up_has_not_seen_fails_the_export(tmp_path, requirement, message):
    with pytest.raises(SetupError, match=message):
        bundle.prepare({"project": tmp_path, "server": {}, "packages": [requirement]})


def test_a_script_may_import_what_a_declared_package_needs_and_data_is_the_games_own(tmp_path):
    write(tmp_path, {"a.py": "import daisy, pluggy", "a.json": "", "addons/daisy/b.json": ""})
    found = inventory.take(tmp_path, [], ["*.json"], ["pytest"])
    assert found.beside == {tmp_path / "a.py", tmp_path / "a.json"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "l.tscn uses res://a.yaml, which is missing"),
        ("behaviour: mov_to", "a.yaml:1: .*'move_to'"),
    ],
)
def test_the_files_that_a_scene_names_have_to_load(tmp_path, text, message):
    take(tmp_path, {"l.tscn": COMMANDER, "a.yaml": text})
    request = {
        "project": tmp_path,
        "server": {},
        "packages": [],
        "data": [],
        "excluded": [],
    }
    with pytest.raises(SetupError, match=message):
        bundle.prepare(request)
    assert bundle.prepare({**request, "excluded": ["*.tscn"]})


def test_a_module_that_only_in_background_names_is_shipped_with_its_imports(tmp_path):
    files = {
        "a.tscn": COMMANDER,
        "a.yaml": "behaviour: {in_background: oracle.ask}",
        "oracle.py": "import http.client\ndef ask(): pass",
    }
    found = take(tmp_path, files)
    assert tmp_path / "oracle.py" in found.beside
    assert found.required == {"http": "res://oracle.py:1"}


@pytest.mark.parametrize("script", ["commander.gd", "2d/commander_2d.gd"])
def test_a_commander_is_known_in_either_dimension(tmp_path, script):
    scene = tmp_path / "level.tscn"
    scene.write_text(COMMANDER.replace("commander.gd", script))
    [use] = scene_scripts.uses_in(tmp_path, [scene])
    assert (use.base, use.behaviour_file) == (Commander, "res://a.yaml")
