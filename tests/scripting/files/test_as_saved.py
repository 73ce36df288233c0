"""Behaviour files and scripts as editors really save them."""

import os
import re
import subprocess
import sys

import pytest

from daisy.cli.main import main
from daisy.decision.state_migration import outline
from daisy.scripting.files import reader
from daisy.scripting.library import Library
from daisy.scripting.scripts import Commander
from support.running import ROOT

YAML = "# Wache\nbehaviour:\n  steps:\n    - announce: Tür\n    - idle\n"
SCRIPT = "import daisy\n\n\nclass Wache(daisy.Commander):\n    word = 'Tür'\n"


def plain(node):
    if isinstance(node, tuple | list):
        return [plain(each) for each in node]
    return node if isinstance(node, str) else [node.start_mark.line, plain(node.value)]


def define(script=None, file=None):
    library = Library()
    library.add("s.py", script)
    library.add("b.yaml", file)
    return library.define(Commander, ["", "s.py" * bool(script), "b.yaml" * bool(file)])


@pytest.mark.parametrize("size", [2, 4, 8])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_every_example_means_the_same_after_godots_editor_has_saved_it(size, end):
    def with_tabs(found):
        return "\t" * (len(found[0]) // size) + " " * (len(found[0]) % size)

    compared = 0
    for file in sorted(ROOT.glob("scenes/**/*.yaml")):
        saved = re.sub("(?m)^ +", with_tabs, file.read_text("utf-8")).replace("\n", end)
        clean, tabbed = define(file=file.read_bytes()), define(file=saved.encode())
        if not clean.errors:  # the others need their scripts
            assert outline(tabbed.behaviour) == outline(clean.behaviour), file
            compared += 1
    assert compared > 5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_behaviour_file_with_a_byte_order_mark(encoding):
    assert plain(reader.read("", YAML.encode(encoding))) == plain(reader.read("", YAML))


@pytest.mark.parametrize(
    "script",
    [
        SCRIPT.encode("utf-8-sig"),
        SCRIPT.replace("\n", "\r\n").encode(),
        ("# coding: cp1252\n" + SCRIPT).encode("cp1252"),
    ],
)
def test_a_script_is_decoded_as_python_does(script):
    assert define(script).script.word == "Tür"


@pytest.mark.parametrize(
    ("script", "file", "wanted"),
    [
        (None, YAML.encode("cp1252"), "b.yaml:4: This is not UTF-8 text"),
        (SCRIPT.encode("cp1252"), None, "s.py:5: Python cannot decode this file: 'utf-8'"),
        (("# ü\n" + SCRIPT).encode("cp1252"), None, "s.py:1: Python cannot decode"),
        (SCRIPT.encode("utf-16"), None, "s.py:1: Python cannot decode"),
        (b"# coding: nonsense\n", None, "s.py:1: .*unknown encoding"),
    ],
)
def test_what_cannot_be_decoded_names_the_file_and_the_cause(script, file, wanted):
    (error,) = define(script, file).errors
    assert re.match(f"{wanted}.*Save it as UTF-8", str(error))


def test_a_module_in_a_code_page_is_named_and_not_its_importer(tmp_path, capsys):
    (tmp_path / "worte.py").write_bytes("\n\nWORD = 'Tür'\n".encode("cp1252"))
    (tmp_path / "s.py").write_text("import worte\n" + SCRIPT, "utf-8")
    assert main(["check", str(tmp_path / "s.py")]) == 1
    assert "worte.py:3: error: Python cannot decode" in capsys.readouterr().out


def test_a_folder_check_takes_or_names_everything(tmp_path, capsys):
    files = {
        "LOUD.PY": SCRIPT.encode("utf-8-sig"),
        "LOUD.YML": YAML.encode("utf-16"),
        "ansi.yaml": YAML.encode("cp1252"),
        "empty.yaml": b"",
        "heir.py": b"from base import Base\nclass Heir(Base): ...",
        "old/.gdignore": b"",
        "old/b.yaml": YAML.encode(),
        "art/.gdignore": b"",
        "typo.yaml": b"behavoiur: idle",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    assert main(["check", str(tmp_path)]) == 1
    *lines, summary = capsys.readouterr().out.replace(f"{tmp_path}{os.sep}", "").splitlines()
    assert {tuple(line.split(": ")[:2]) for line in lines} == {
        ("ansi.yaml:4", "error"),
        *((name, "skipped") for name in ("empty.yaml", "heir.py", "old", "typo.yaml")),
    }
    assert summary == "3 files checked, 1 problem."


def test_a_tab_that_does_not_fit_is_named():
    (error,) = define(file=b"behaviour:\n  machine:\n\t- name: A\n       do: idle\n").errors
    assert error.message.endswith("A tab counts as 4 spaces.")


def test_a_finding_is_printed_whatever_the_terminal_takes(tmp_path):
    (tmp_path / "b.yaml").write_text("behaviour: Tür", "utf-8")
    command = [sys.executable, "-m", "daisy", "check", tmp_path]
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert b"'T\\xfcr' is not" in subprocess.run(command, env=env, capture_output=True).stdout


def test_a_typo_among_narrow_tabs_is_not_blamed_on_them():
    (error,) = define(file=b"behaviour:\n\tmachine:\n\t\t- name: A\n\t\t\tdo: patrl\n").errors
    assert "Did you mean 'patrol'?" in error.message
