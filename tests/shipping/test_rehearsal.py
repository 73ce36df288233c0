"""Before an export, scripts are loaded as the exported game will load them."""

import pytest

from daisy.tools.godot import SetupError
from daisy.tools.shipping import bundle, inventory, rehearsal
from daisy.tools.shipping.runtime import Runtime
from daisy.tools.shipping.targets import Target
from support.exporting import write

SCRIPT = "import daisy, pathlib, importlib\n%s\nclass Boss(daisy.Commander): ...\n"
BESIDE = "pathlib.Path(__file__).with_name('lines.txt').read_text()"


def prepare(folder, files, data=()):
    write(folder, {"lines.txt": "Hello", **files})
    request = {"project": folder, "server": {}, "packages": [], "data": data, "excluded": []}
    return bundle.prepare(request)


@pytest.mark.parametrize(
    ("line", "data", "message"),
    [
        (BESIDE, [], "FileNotFoundError.*res://lines.txt"),
        ("open('lines.txt').close()", ["*.txt"], "FileNotFoundError.*lines.txt"),
        ("open(r'{project}/lines.txt').close()", ["*.txt"], "Players do not have this path"),
        ("importlib.import_module('pytest')", [], "ModuleNotFoundError.*pytest"),
        ("importlib.import_module('helper')", [], "ModuleNotFoundError.*helper"),
    ],
)
def test_what_loads_only_in_the_project_fails_the_export(tmp_path, line, data, message):
    files = {"boss.py": SCRIPT % line.format(project=tmp_path), "helper.py": ""}
    with pytest.raises(SetupError, match=f"res://boss.py:2: .*{message}.*daisy/python_data"):
        prepare(tmp_path, files, data)


def test_a_module_for_slow_calls_is_loaded_too(tmp_path):
    files = {
        "a.yaml": "behaviour: {in_background: oracle.ask}",
        "oracle.py": f"import pathlib\n{BESIDE}\ndef ask(): ...",
    }
    with pytest.raises(SetupError, match=r"res://oracle\.py:2: FileNotFoundError"):
        prepare(tmp_path, files)


def test_declared_data_a_broken_draft_and_a_tool_do_not_fail_it(tmp_path):
    files = {
        "boss.py": SCRIPT % BESIDE,
        "draft.py": SCRIPT % "1 / 0",
        "tool.py": "import daisy, os\nos._exit(1)",
    }
    assert prepare(tmp_path, files, ["*.txt"])["warnings"] == []


def test_a_script_that_ends_python_fails_it_and_one_that_hangs_is_named(tmp_path, monkeypatch):
    with pytest.raises(SetupError, match=r"Python ended while it loaded the scripts .exit code 7"):
        prepare(tmp_path, {"boss.py": SCRIPT % "import os; os._exit(7)"})
    monkeypatch.setattr(rehearsal, "SECONDS", 0.2)
    [warning] = prepare(tmp_path, {"boss.py": SCRIPT % "while True: pass"})["warnings"]
    assert "exported unchecked" in warning


@pytest.mark.parametrize(
    ("module", "system"),
    [("fcntl", "Windows"), ("winreg", "Linux"), ("tkinter", "Linux"), ("pytest", "Windows")],
)
def test_a_module_that_the_target_lacks_may_be_imported_only_on_a_condition(
    tmp_path, module, system
):
    def check(text):
        write(tmp_path, {"a.py": text})
        found = inventory.take(tmp_path, [], [], ["pytest; os_name == 'posix'"])
        bundle._check_imports(found, Runtime(Target(system, "x86_64"), tmp_path, []))

    check(f"import daisy, json\nif it_is_there:\n    import {module}")
    with pytest.raises(SetupError, match=f"a.py:2 imports {module}, which a game for {system}"):
        check(f"import daisy\nimport {module}")
