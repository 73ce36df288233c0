"""Lists Daisy's public interface, one fact to a line. An addition only ever adds lines.

To pin a release: python tests/support/interface.py > tests/released/VERSION/interface.txt
"""

import argparse
import dataclasses
import importlib
import inspect
import subprocess
import tomllib
from contextlib import suppress
from enum import Enum
from pathlib import Path
from unittest import mock

import daisy
from daisy.cli.main import main
from daisy.decision.words import GIVES, WORDS
from daisy.scripting.fields import exports_of, fields_of
from daisy.tools.godot.locate import ensure_godot

ROOT = Path(__file__).resolve().parents[2]
MODULES = ("daisy", "daisy.roles", "daisy.testing", "daisy.kits.turns")
FILES = ("addons/daisy/plugin.cfg", "addons/daisy/server/set_up.py")
PLAIN = (bool, int, float, str, type(None))


def facts(godot):
    found = [*addon(godot), *modules(), *words(), *roles(), *commands(), *package()]
    return sorted(set(found))


def addon(godot):
    command = [godot, "--headless", "--path", ROOT, "--script", "tests/released/list_addon.gd"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    assert "ERROR" not in done.stderr, done.stderr
    return [f"godot {line[5:]}" for line in done.stdout.splitlines() if line.startswith("FACT ")]


def modules():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value, title = getattr(module, name), f"python {module.__name__}.{name}"
            yield title
            if inspect.isfunction(value):
                yield from parameters(title, value)
            elif inspect.ismodule(value):
                for inner in value.__all__:
                    yield from parameters(f"{title}.{inner}", getattr(value, inner))
            elif isinstance(value, type):
                yield from members(title, value)


def members(title, kind):
    if issubclass(kind, Enum):
        yield from (f"{title}.{each.name} = {each.value!r}" for each in kind)
        return
    own = [base for base in kind.__mro__ if base.__module__.startswith("daisy")]
    names = {name for base in own for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {each.name for each in dataclasses.fields(kind)}
    for name in (name for name in names if not name.startswith("_")):
        yield f"{title}.{name}"
        if inspect.isfunction(member := inspect.getattr_static(kind, name, None)):
            yield from parameters(f"{title}.{name}", member)
    if hasattr(kind, "_fields"):
        yield from parameters(title, kind)
    elif any("__init__" in vars(base) for base in own):
        yield from parameters(title, kind.__init__)


def parameters(title, function):
    listed = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    named = [p for p in listed if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    required = [p.name for p in named if p.default is p.empty]
    yield f"{title} needs only ({', '.join(required)})"
    for index, each in enumerate(listed):
        if each not in named:
            yield f"{title} takes {'*' if each.kind == each.VAR_POSITIONAL else '**'}"
        elif not each.name.startswith("_"):
            place = "" if each.kind == each.KEYWORD_ONLY else f" at {index + 1}"
            yield f"{title} takes {each.name}{place}{default(each.default)}"


def default(value):
    if isinstance(value, Enum):
        return f", default {value.name}"
    return f", default {value!r}" if type(value) in PLAIN else ""


def words():
    for name, function in WORDS.items():
        yield f"word {name} gives a {GIVES[name]}"
        yield from parameters(f"word {name}", function)


def roles():
    module = importlib.import_module("daisy.roles")
    for name in module.__all__:
        role = getattr(module, name)
        yield from (f"role {name} has the field {field}" for field in fields_of(role))
        for field, exported in exports_of(role).items():
            exported.settle()
            described = exported.describe()
            yield f"role {name}.{field}: {described['type']}{default(exported.default)}"
            yield from (f"role {name}.{field} takes {each}" for each in described["choices"])
        for node in daisy.Behaviour(role.behaviour).nodes:
            for label in filter(None, [node._label, *(node._parts() or ())]):
                yield f"role {name} has the activity {label}"


def commands():
    with (
        mock.patch.object(argparse.ArgumentParser, "parse_args", autospec=True) as parse,
        suppress(SystemExit),
    ):
        parse.side_effect = SystemExit
        main([])
    return options("command daisy", parse.call_args.args[0])


def options(title, parser):
    yield title
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, inner in action.choices.items():
                yield from options(f"{title} {name}", inner)
            continue
        for name in action.option_strings or [action.metavar]:
            yield f"{title} {name}"
            yield from (f"{title} {name} {choice}" for choice in action.choices or ())


def package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    yield f"package {project['name']}"
    yield from (f"package script {name}" for name in project["scripts"])
    yield from (f"package extra {name}" for name in project["optional-dependencies"])
    yield from (f"file {name}" for name in FILES if (ROOT / name).is_file())
    plugin = importlib.import_module(project["entry-points"]["pytest11"]["daisy"])
    yield from (f"fixture {name}" for name in vars(plugin) if name.startswith("daisy_"))


if __name__ == "__main__":
    print(*facts(ensure_godot()), sep="\n")
