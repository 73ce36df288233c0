"""Turns the text of scripts and behaviour files into classes."""

import importlib
import inspect
import sys
import types
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from daisy.decision.origins import DefinitionError, Origin, Problem, suggest
from daisy.decision.reserved_words import RESERVED_WORDS
from daisy.decision.runner import Behaviour
from daisy.protocol.constants import LEAF_CATALOGUE
from daisy.scripting import error_reports, game_modules, mentions
from daisy.scripting.fields import exports_of, fields_of
from daisy.scripting.file_contents import Content, python_text
from daisy.scripting.gdscript import catalogue, linking
from daisy.scripting.mentions import Mention
from daisy.scripting.scripts import Commander, NPCEntity
from daisy.scripting.source_files import SCRIPT_PREFIX, SourceFiles
from daisy.scripting.words.background import InBackground


@dataclass
class Definition:
    """What a node's role, script and behaviour file come to together."""

    script: Any
    behaviour: Behaviour | None = None
    errors: list[Problem] = field(default_factory=list)
    """If there are any errors, `script` is the plain base class."""
    warnings: list[Problem] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    misspellings: list[Problem] = field(default_factory=list)
    """Those of the warnings that are about mentions."""

    def warnings_for_godot(self) -> list[Problem]:
        """Leaves out the misspellings. Godot finds those itself, knowing the scene's names too."""
        return [each for each in self.warnings if each not in self.misspellings]


class Library(SourceFiles):
    def __init__(self) -> None:
        super().__init__()
        self.banned: set[str] = set()  # paths of files that kept taking the server down
        self.definitions: dict[tuple[Any, ...], Definition] = {}  # by base and sources
        self.classes: dict[str, type] = {}  # scripts that a unit test gave as classes, by a label
        self._modules: dict[str, types.ModuleType] = {}

    def add(self, path: str, text: Content | None) -> None:
        if self.texts.get(path, 0) != text:
            super().add(path, text)
            self._modules.pop(path, None)
            self._undefine(path)
            if path == LEAF_CATALOGUE:
                self.definitions = {}
            if path in self.imported:  # any script may have taken names from it
                self._modules, self.definitions = {}, {}
                game_modules.unload()

    def lift_ban(self, path: str) -> None:
        self.banned.discard(path)
        self._undefine(path)

    def bookmark(self) -> Callable[[], None]:
        """Returns a function that takes back whatever is added or defined from now on."""
        texts, modules, definitions = dict(self.texts), dict(self._modules), dict(self.definitions)
        loaded = game_modules.loaded()

        def go_back() -> None:
            self.texts.update(texts)
            self._modules, self.definitions = modules, definitions
            game_modules.put_back(loaded)
            sys.modules.update({module.__name__: module for module in modules.values()})

        return go_back

    def define(self, base: type, sources: Sequence[str]) -> Definition:
        """`base` is Commander or NPCEntity. `sources` are a role, a script and a behaviour file."""
        key = (base, *sources)
        if key not in self.definitions:
            self.revision += 1
            try:
                self.definitions[key] = self._define(base, *sources)
            except error_reports.CAUGHT as error:
                home = Origin(self.file_of(sources[2] or sources[1]))
                self.definitions[key] = Definition(
                    base, errors=error_reports.problems_in(error, home)
                )
        return self.definitions[key]

    def add_folders(self, *more: str) -> None:
        """Has imports look for the game's modules at the project's root, and then in `more`."""
        for folder in (self.project, *more):
            for folders in (sys.path, self.folders):
                if folder and folder not in folders:
                    folders.append(folder)

    def module(self, path: str) -> types.ModuleType:
        if path not in self._modules:
            file = self.file_of(path)
            self.add_folders(str(Path(file).parent))
            module = types.ModuleType(SCRIPT_PREFIX + path.replace(".", "_"))
            module.__file__, sys.modules[module.__name__] = file, module
            game_modules.execute(self, module, self.text(path))
            self._modules[path] = module
        return self._modules[path]

    def list_mentions(self, definition: Definition) -> list[list[Any]]:
        """Returns the definition's mentions as the addon reads them, with origins as text."""
        return [
            [sort, name, str(self.portable(origin)), is_source, field]
            for sort, name, origin, is_source, field in definition.mentions
        ]

    def _undefine(self, path: str) -> None:
        self.definitions = {k: v for k, v in self.definitions.items() if path not in k}

    def _define(self, base: type, role: str, script: str, file: str) -> Definition:
        for path in self.banned.intersection((script, file)):
            message = "This has stopped the server too often, so it is off for a while."
            raise DefinitionError(message, Origin(self.file_of(path)))
        kind: Any = base
        if script:
            kind = self.classes.get(script) or class_in(self.module(script), base)
        elif role:
            kind = class_in(importlib.import_module(f"daisy.roles.{role}"), base)
        warnings = list(_check(kind, base, Origin(self.file_of(script))))
        if (leaves := catalogue.of(self)) and base is Commander:
            kind = catalogue.attached_to(kind, leaves)
            warnings += self._hidden_leaves(leaves) if file else []
        if file:
            kind = _with_file(kind, self.file_of(file), self.text(file))
        behaviour, named = None, list(mentions.in_fields(kind))
        if script and script not in self.classes:
            home = self.file_of(script)
            named += mentions.in_source(home, python_text(home, self.text(script)))
        if getattr(kind, "behaviour", None) is not None:
            behaviour = Behaviour(kind.behaviour)
            for node in behaviour.nodes:
                if isinstance(node, InBackground):
                    node.locate(self, kind)
            linking.link(behaviour, leaves)
            warnings += behaviour.problems()
            named += mentions.in_behaviour(behaviour)
        named = mentions.unreported(named, warnings)
        misspelt = list(mentions.misspellings(named))
        return Definition(kind, behaviour, [], warnings + misspelt, named, misspelt)

    def _hidden_leaves(self, leaves: catalogue.Catalogue) -> Iterator[Problem]:
        for name in sorted(RESERVED_WORDS.intersection(leaves)):
            message = f"Daisy already has a word '{name}', which hides this class. Rename it."
            yield Problem(Origin(self.file_of(leaves[name].path)), message)


def class_in(module: types.ModuleType, base: type) -> type:
    """The one subclass of `base` that the module defines and does not extend further."""
    own = classes_in(module, base)
    last = [kind for kind in own if not any(kind in other.__mro__[1:] for other in own)]
    if len(last) != 1:
        found = " and ".join(kind.__name__ for kind in last) or "no class"
        raise DefinitionError(
            f"This file has {found} based on daisy.{base.__name__}. Give it exactly one.",
            Origin(module.__file__ or ""),
        )
    return last[0]


def classes_in(module: types.ModuleType, base: type) -> list[type]:
    kinds = dict.fromkeys(each for each in vars(module).values() if isinstance(each, type))
    return [kind for kind in kinds if issubclass(kind, base) and kind.__module__ == module.__name__]


def _with_file(script: type, file: str, text: Content) -> type:
    try:
        from daisy.scripting.files import builder
    except ModuleNotFoundError as error:
        fix = f'Run: "{sys.executable}" -m pip install PyYAML'
        raise DefinitionError(f"Behaviour files need PyYAML. {fix}", Origin(file)) from error
    return builder.build(script, file, text)


def _check(script: type, base: type, home: Origin) -> Iterator[Problem]:
    """Raises on what cannot work, and yields what is probably a mistake."""
    for name, each in fields_of(script).items():
        if hasattr(base, name):
            message = f"{base.__name__} already has '{name}'. Give the field another name."
            raise DefinitionError(message, each.origin)
    for exported in exports_of(script).values():
        exported.settle()
    hooks = [name for name in dir(base) if name.startswith("on_")]
    for name in dir(script):
        member = inspect.getattr_static(script, name)
        code = getattr(member, "__code__", None)
        origin = getattr(member, "origin", None) or home
        origin = Origin(code.co_filename, code.co_firstlineno) if code else origin
        if name == "__init__" and code:
            raise DefinitionError("Daisy never calls __init__. Use on_start instead.", origin)
        if code and hasattr(base, name) and code.co_flags & _SUSPENDS:
            raise DefinitionError(f"{name} cannot be async or yield. Use set_timer.", origin)
        if (
            code
            and inspect.isfunction(member)
            and name in (*hooks, "notices")
            and hasattr(base, name)
        ):
            wanted = list(inspect.signature(getattr(base, name)).parameters)
            try:
                inspect.signature(member).bind(*wanted)
            except TypeError:
                message = f"{name} has the wrong parameters. Give it ({', '.join(wanted)})."
                raise DefinitionError(message, origin) from None
        if name == "behavior" and base is Commander:
            raise DefinitionError("Daisy reads 'behaviour'. Add the u.", origin)
        if name == "behaviour" and base is NPCEntity:
            raise DefinitionError("An NPCEntity never decides. Move this to a Commander.", origin)
        if code and name.startswith("on_") and name not in hooks:
            yield Problem(origin, f"Daisy never calls {name}. {suggest(name, hooks)}")


_SUSPENDS = inspect.CO_COROUTINE | inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR
