"""The page of each Python class, one for each module's functions, and their index."""

import ast
import inspect
import re
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum
from importlib import import_module
from typing import Any

from daisy.decision import nodes
from daisy.decision.words import WORDS, Part
from daisy.editor.schema import split_help
from daisy.scripting.blackboards import Blackboard
from daisy.scripting.fields import Exported, Field
from daisy.scripting.scripts import Profile
from daisy.scripting.sense import Sense
from tools.reference import docstrings, godot_pages, topics
from tools.reference.godot_pages import Classes
from tools.reference.links import link, link_if_known
from tools.reference.pages import Entry, Page, Row, Section, inspector_label, summary, table
from tools.reference.python_classes import (
    Member,
    declaration_of,
    definition_of,
    members_of,
    source_of,
    variables_of,
)

MODULES = {
    "daisy": "daisy.scripting.api",
    "daisy.orders": "daisy.scripting.orders",
    "daisy.roles": "daisy.roles",
    "daisy.testing": "daisy.testing",
    "daisy.kits.turns": "daisy.kits.turns",
}
"""The module that has the names, by what a game calls it."""

HANDED_OUT = (Blackboard, Profile)
"""Classes that a script meets and does not import."""

CONSTRUCTED = ("Behaviour", "Condition", "FlatWorld", "FlatWeapon")
"""The classes whose `__init__` a game calls."""

INTERNAL = {
    "Behaviour": "nodes root",
    "Condition": "read",
    "Knowledge": "trait_set",
    "Runner": "SAVED ROUTINE_EVENTS behaviour actor chance memory notes has_changed time interval "
    "later has_read_events cause acting retries failure",
}
"""By class: the members that only Daisy's own modules use, though they have no underscore."""

_SECTIONS = (
    *("Constructor", "Values", "Fields", "State fields"),
    *("Hooks", "Attributes", "Methods", "Operators"),
)
_HOOK = re.compile("Runs (when|once|before|each|exactly|for each) ")
"""A hook's docstring begins by saying when it runs."""
_STANDS_IN = re.compile(r"Stands in for [^`.]*`(\w+)`")
_INDEX = f"""\
Everything that a game's Python can import or is handed, apart from the {link("words", "words")}.
Your editor's tooltips and Python's `help()` show the same text. Units are metres, seconds and
degrees, in 2D games too."""


def pages(godot: Classes) -> list[Page]:
    classes: dict[type, str] = dict.fromkeys(HANDED_OUT, "")
    found = []
    for title, module in MODULES.items():
        names = {
            name: getattr(import_module(module), name) for name in import_module(module).__all__
        }
        for each in filter(_is_class, names.values()):
            classes.setdefault(each, title)
        if entries := list(_module_entries(names)):
            found.append(_module_page(title, import_module(module), entries))
    found += [class_page(kind, classes, godot) for kind in classes]
    return [_index(found), *found]


def class_page(kind: type, public: dict[type, str], godot: Classes) -> Page:
    """`public` has each class that has a page, with the module from which a game imports it."""
    name = kind.__name__
    bases = [each for each in kind.__mro__[1:] if each in public]
    notes = [f"`from {public[kind]} import {name}`." if public[kind] else ""]
    notes += [f"Extends {link(f'`{each.__name__}`', _name_of(each))}." for each in bases[:1]]
    notes.append(topics.guide_note(topics.PYTHON, name))
    doc = ast.get_docstring(definition_of(kind)) or ""
    sections: dict[str, list[Entry]] = {each: [] for each in _SECTIONS}
    sections["Constructor"] = list(_constructor(kind))
    members = _own_members(kind, bases)
    for member in members.values():
        title, entry = _member_entry(member, kind, godot)
        sections[title].append(entry)
    sections["Hooks"].sort(key=lambda each: each.name != "on_start")
    return Page(
        f"{_name_of(kind)}.md",
        name,
        _markdown(doc, kind),
        source_of(kind),
        " ".join(filter(None, notes)),
        [
            *(Section(title, entries) for title, entries in sections.items()),
            Section("Signals", text=_signals(kind)),
            Section("Inherited members", text=_inherited(bases, members)),
        ],
        tuple(map(_name_of, bases)),
    )


def _is_class(value: Any) -> bool:
    """A part such as `State` stands on the page of words."""
    return inspect.isclass(value) and value is not nodes.Memo and not issubclass(value, Part)


def _name_of(kind: type) -> str:
    return f"python/{kind.__name__}"


def _own_members(kind: type, bases: list[type]) -> dict[str, Member]:
    """Returns its members and those of its internal bases, less overrides that say nothing new."""
    covered = {each for base in bases for each in base.__mro__}
    inherited = {name for each in covered if _is_read(each) for name in members_of(each)}
    found: dict[str, Member] = {}
    for owner in kind.__mro__:
        if owner is kind or (owner not in covered and _is_read(owner)):
            for name, member in members_of(owner).items():
                if name not in INTERNAL.get(owner.__name__, "").split():
                    first = found.setdefault(name, member)
                    first.doc = first.doc or member.doc
    return {name: each for name, each in found.items() if each.doc or name not in inherited}


def _is_read(kind: type) -> bool:
    return kind.__module__.startswith("daisy.")


def _member_entry(member: Member, kind: type, godot: Classes) -> tuple[str, Entry]:
    """Returns the member's entry, and the title of its section."""
    entry = _entry(member.name, member.declaration, member.doc, member.source, kind)
    value = inspect.getattr_static(kind, member.name, None)
    if isinstance(value, Exported):
        return "Fields", _field_entry(value, kind, member.source)
    if isinstance(value, Field):
        return "State fields", entry
    if issubclass(kind, Enum):
        return "Values", entry
    if member.sort == "operator":
        return "Operators", entry
    if member.sort == "method":
        return "Hooks" if _HOOK.match(member.doc) else "Methods", entry
    if member.sort == "property" and not member.is_settable:
        entry.note = f"Read-only. {entry.note}".strip()
    if not entry.text and (namesake := _namesake(kind)):
        text = godot_pages.description(godot, namesake, member.name)
        title = f"{namesake}.{member.name}"
        entry.text = text and f"{summary(text)} See {link(f'`{title}`', f'godot/{title}')}."
    return "Attributes", entry


def _namesake(kind: type) -> str:
    """Returns the Godot class whose properties describe this one's attributes, if there is one."""
    found = _STANDS_IN.match(kind.__doc__ or "")
    return "DaisySense" if kind is Sense else found[1] if found else ""


def _field_entry(field: Exported, kind: type, source: str) -> Entry:
    field.settle()
    default = field.describe()["default"] if field.choices else field.default
    declaration = f"{field.name}: {field.kind.__name__}"
    if isinstance(default, int | float | str):
        declaration += f' = "{default}"' if isinstance(default, str) else f" = {default}"
    detail = f", in {field.unit}" if field.unit else ""
    if field.span:
        detail = f", {field.span[0]:g} to {field.span[1]:g} {field.unit}".rstrip()
    elif field.choices:
        detail = f", with the choices {', '.join(f'`{each}`' for each in field.choices)}"
    note = f"{inspector_label(field.name)} in the inspector{detail}."
    return Entry(field.name, declaration, _markdown(field.doc, kind), source, note)


def _constructor(kind: type) -> Iterator[Entry]:
    """Yields the entry of `__init__`, if a game calls that."""
    if kind.__name__ in CONSTRUCTED:
        make = vars(kind)["__init__"]
        entry = _entry(
            "__init__",
            declaration_of(make),
            make.__doc__ and inspect.getdoc(make),
            source_of(kind),
            kind,
        )
        yield replace(entry, heading=f"New `{kind.__name__}`")


def _signals(kind: type) -> str:
    """A stand-in lists the signals that it records."""
    if not (names := vars(kind).get("_SIGNALS")):
        return ""
    listed = (
        link_if_known(f"`{each}`", f"godot/{_namesake(kind)}.{each}") for each in sorted(names)
    )
    reader = link("`signals(name)`", "python/FlatNode.signals")
    return f"{reader} returns the emissions of {', '.join(listed)}."


def _inherited(bases: list[type], own: dict[str, Member]) -> str:
    paragraphs, seen = [], set(own)
    for index, base in enumerate(bases):
        members = _own_members(base, bases[index + 1 :])
        names = [name for name in members if name not in seen and not name.startswith("_")]
        seen.update(names)
        if listed := ", ".join(link(f"`{name}`", f"{_name_of(base)}.{name}") for name in names):
            paragraphs.append(f"From {link(f'`{base.__name__}`', _name_of(base))}: {listed}.")
    return "\n\n".join(paragraphs)


def _module_entries(names: dict[str, Any]) -> Iterator[Entry]:
    for name, value in names.items():
        if inspect.isfunction(value) and WORDS.get(name) is not value:
            declaration = declaration_of(value)
            yield _entry(name, declaration, inspect.getdoc(value), source_of(value), None)
    for name, value in names.items():
        if isinstance(value, Enum):
            text = f"Short for `{type(value).__name__}.{name}`."
            yield _entry(name, "", text, source_of(type(value)), None)
        elif value is nodes.Memo:
            member = variables_of(nodes)[name]
            yield _entry(
                name, f"{name} = {value}".replace("typing.", ""), member.doc, member.source, None
            )


def _module_page(title: str, module: Any, entries: list[Entry]) -> Page:
    functions = [each for each in entries if each.name.islower()]
    sections = [
        Section("Functions", functions),
        Section("Constants and types", [each for each in entries if each not in functions]),
    ]
    name, text = title.rpartition(".")[2], _markdown(inspect.getdoc(module) or "", None)
    note = topics.guide_note(topics.PYTHON, name)
    return Page(f"python/{name}.md", title, text, source_of(module), note, sections)


def _entry(name: str, declaration: str, doc: str | None, source: str, kind: type | None) -> Entry:
    """Links to Daisy's own types in the declaration, which as code can hold no link."""
    text, arguments = (doc or "").partition("\n\nArgs:\n")[0], split_help(doc)[1]
    own = [name, *re.findall(r"(\w+):", declaration)]
    types = dict.fromkeys(re.findall(r"(?<![\w.\"])[A-Z][a-zA-Z]*[a-z]\w*", declaration))
    listed = [
        each for each in types if each in _class_names() and each != getattr(kind, "__name__", "")
    ]
    note = ", ".join(link(f"`{each}`", f"python/{each}") for each in listed)
    return Entry(
        name,
        declaration,
        _markdown(text, kind, own),
        source,
        f"See {note}." if note else "",
        columns=("Argument", "Meaning"),
        rows=[Row(each, (), _markdown(about, kind, own)) for each, about in arguments.items()],
    )


def _class_names() -> set[str]:
    modules = list(map(import_module, MODULES.values()))
    names = {name for each in modules for name in each.__all__ if _is_class(getattr(each, name))}
    return names | {each.__name__ for each in HANDED_OUT}


def _markdown(text: str, kind: type | None, own_names: Any = ()) -> str:
    """Links classes and the members of `kind`. In the stand-in, `NPCEntity` is Godot's class."""
    is_stand_in = bool(kind and kind.__module__.startswith("daisy.testing"))

    def candidates(name: str) -> list[str]:
        if name in own_names:
            return []
        members = [f"{_name_of(kind)}.{name}"] if kind else []
        others = [f"python/{each}.{name}" for each in ("testing", "turns")]
        others += [f"python/Status.{name}"] * name.isupper()
        return [*members, *docstrings.classes_named(name, is_stand_in), *others]

    return docstrings.to_markdown(text, candidates)


def _index(found: list[Page]) -> Page:
    by_name = {page.path.removeprefix("python/").removesuffix(".md"): page for page in found}

    def row(name: str) -> tuple[str, str]:
        return link(f"`{by_name[name].title}`", f"python/{name}"), summary(by_name[name].text)

    sections = [
        Section(title, text=table(("Name", "What it is"), map(row, names)))
        for title, names in topics.grouped(topics.PYTHON, list(by_name))
    ]
    return Page("python/README.md", "Python classes", _INDEX, "python/daisy", sections=sections)
