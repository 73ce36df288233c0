"""Every fenced block of the manual. docs/internals/contributing.md says how to write one."""

import builtins
import inspect
import re
import runpy
import shlex
import symtable
import textwrap

import pytest

import daisy
import run
from daisy.cli.main import main, make_parser
from daisy.testing import FlatWorld
from support import gdscript_samples
from support.running import ROOT
from tools.manual import pages

SAMPLES = {
    f"{page.path.relative_to(ROOT).as_posix()}:{sample.line}": sample
    for page in pages.read_all(ROOT)
    for sample in page.samples
}
NOT_CODE = ("text", "mermaid")
OTHER_PROGRAMS = {"cd", "dask", "git", "godot", "mkdir", "pip", "py", "pytest", "python", "python3"}


def kind_of(sample):
    return next((each for each in ("from", "tree") if each in sample.directives), sample.language)


def of_kind(*kinds):
    return {place: sample for place, sample in SAMPLES.items() if kind_of(sample) in kinds}


def each_of_kind(*kinds):
    return pytest.mark.parametrize("sample", of_kind(*kinds).values(), ids=list(of_kind(*kinds)))


def test_no_block_escapes_its_check():
    checked = of_kind("from", "tree", "python", "yaml", "gdscript", "sh", "powershell", *NOT_CODE)
    unchecked = [place for place in SAMPLES if place not in checked]
    assert not unchecked, f"Name the language of these blocks: {unchecked}"
    directives = {name for sample in SAMPLES.values() for name in sample.directives}
    assert directives <= {"from", "tree", "check", "given"}


def lines_of(text):
    return "".join(f"\n{line.strip()}" for line in text.splitlines()) + "\n"


@each_of_kind("from")
def test_an_excerpt_is_in_its_file(sample):
    text = (ROOT / sample.directives["from"]).read_text("utf-8")
    assert lines_of(sample.code) in lines_of(text)


@each_of_kind("python")
def test_python_runs(sample, tmp_path, monkeypatch):
    file = tmp_path / "sample.py"
    file.write_text(sample.code, "utf-8")
    monkeypatch.chdir(ROOT)
    names = runpy.run_path(str(file), run_name="sample")
    for name, value in names.items():
        if name.startswith("test_") and not inspect.signature(value).parameters:
            value()
        elif isinstance(value, type) and value.__module__ == "sample":
            if issubclass(value, daisy.Commander):
                play(lambda world: world.add_npc(commander=world.add_commander(file)))
            elif issubclass(value, daisy.NPCEntity):
                play(lambda world: world.add_npc((0, 0, 0), guards(world), script=file))
    assert undefined_names(sample.code, names) == []


def guards(world):
    return world.add_commander("guard")


def play(add_npc):
    """Gives the NPC something to hear and someone to see, so that its hooks run."""
    world = FlatWorld()
    add_npc(world)
    world.advance(0.3)
    world.emit_sound((3, 0, 0), radius=10)
    world.advance(0.3)
    world.add_target((0, 0, -3))
    world.advance(2)


def undefined_names(code, defined):
    """Names in functions that the sample did not call."""

    def used_in(table):
        yield from (each.get_name() for each in table.get_symbols() if each.is_global())
        for child in table.get_children():
            yield from used_in(child)

    used = set(used_in(symtable.symtable(code, "sample", "exec")))
    return sorted(used - set(defined) - set(dir(builtins)))


def python_with_scenes():
    return {at: each for at, each in of_kind("python").items() if "(daisy_scene" in each.code}


@pytest.mark.parametrize("sample", python_with_scenes().values(), ids=list(python_with_scenes()))
def test_a_scene_test_passes(sample, daisy_scene):
    names = {}
    exec(sample.code, names)
    for name, test in names.items():
        if name.startswith("test_"):
            test(daisy_scene)


@each_of_kind("yaml")
def test_a_behaviour_file_is_clean(sample, tmp_path, monkeypatch):
    file = tmp_path / "sample.yaml"
    file.write_text(sample.code, "utf-8")
    monkeypatch.chdir(ROOT)
    assert main(["check", str(file), *shlex.split(sample.directives.get("check", ""))]) == 0


@each_of_kind("sh", "powershell")
def test_commands_parse(sample):
    for line in sample.code.replace("\\\n", " ").replace("\\", "/").splitlines():
        words = shlex.split(line.removeprefix("& "), comments=True)
        program, *arguments = words or ["cd"]
        program = program.rpartition("/")[2]
        if arguments[:2] == ["-m", "daisy"]:
            program, *arguments = arguments[1:]
        if program == "daisy":
            make_parser().parse_args(arguments)
        elif arguments[:1] == ["run.py"]:
            assert arguments[1] in run.TASKS
        else:
            assert program in OTHER_PROGRAMS


def nodes_of(scene):
    """Maps the path of each node to its type and class name, with those of instanced scenes."""
    text = (ROOT / scene).read_text("utf-8")
    files = {
        name: path
        for path, name in re.findall(r'ext_resource.* path="res://(.*?)" id="(.*?)"', text)
    }
    nodes = {}
    for section in re.findall(r"(?ms)^\[node .*?(?=^\[|\Z)", text):
        header = dict(re.findall(r'(\w+)=(?:ExtResource\()?"(.*?)"', section.partition("\n")[0]))
        path = f"{header['parent']}/{header['name']}".split("/") if "parent" in header else []
        path = tuple(each for each in path if each != ".")
        if files.get(header.get("instance"), "").endswith(".tscn"):
            nodes |= {path + at: kinds for at, kinds in nodes_of(files[header["instance"]]).items()}
        kinds = nodes.setdefault(path, set())
        kinds.add(header.get("type"))
        for script in re.findall(r'(?m)^script = ExtResource\("(.*?)"', section):
            source = (ROOT / files[script]).read_text("utf-8")
            kinds.update(re.findall(r"(?m)^(?:class_name|extends) (\w+)", source))
    return nodes


@each_of_kind("tree")
def test_a_scene_tree_is_that_of_its_scene(sample):
    nodes = nodes_of(sample.directives["tree"])
    ancestors = []
    for line in textwrap.dedent(sample.code).splitlines():
        if found := re.match(r"([│├└─ ]*)(\w+)(?: +\(([A-Z]\w+)\))?", line):
            indent, name, kind = len(found[1]), found[2], found[3]
            ancestors = [*(each for each in ancestors if each[0] < indent), (indent, name)]
            path = tuple(name for depth, name in ancestors if depth)
            assert path in nodes, line
            assert kind is None or kind in nodes[path], line


def test_gdscript_compiles(play):
    wrong = {
        "method": "npc.recieve_order(null)",
        "signal": "extends Node\nvar npc: NPCEntity\nfunc _ready():\n    npc.sed.connect(print)",
        "argument": "func go():\n    npc.send_event()",
    }
    samples = {
        place: (each.code, each.directives.get("given", ""))
        for place, each in of_kind("gdscript").items()
    }
    errors = gdscript_samples.errors_in(
        play, samples | {at: (code, "") for at, code in wrong.items()}
    )
    assert all(errors.pop(name, None) for name in wrong), "The check has let a mistake through."
    assert not errors, "\n".join(f"{place}: {messages[0]}" for place, messages in errors.items())
