"""The page of each Godot class, and their index."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element

from tools.reference import bbcode, topics
from tools.reference.godot_classes import HOOKS, GodotClass
from tools.reference.links import link
from tools.reference.pages import Entry, Page, Row, Section, inspector_label, summary, table

Classes = dict[str, GodotClass]

_INDEX = """\
Every class of the addon. Godot's own help has the same text: press F1 and type a class's name, or
hover over a property in the inspector. Units are metres, seconds and degrees unless a page says
otherwise."""


def pages(classes: Classes) -> list[Page]:
    full = {name: _page(each, classes) for name, each in classes.items()}
    found = []
    for name, page in full.items():
        namesake = full.get(name.removesuffix("2D")) if name.endswith("2D") else None
        is_derived = namesake and classes[name].base != "NavigationRegion2D"
        found.append(_differences(page, namesake) if namesake and is_derived else page)
    return [_index(full), *found]


def description(classes: Classes, name: str, member: str) -> str:
    """Returns the description of a class's property as Markdown, or nothing if it has none."""
    found = (each for each in classes[name].find("member") if each.attrib["name"] == member)
    return next((bbcode.to_markdown(each.text or "", name, classes) for each in found), "")


def _page(kind: GodotClass, classes: Classes) -> Page:
    document = kind.documents[0]
    parts = (document.findtext(tag, "") for tag in ("brief_description", "description"))
    notes = [f"Extends {bbcode.class_link(kind.base, classes)}."]
    if f"{kind.name}2D" in classes:
        notes.append(f"In a 2D game, use {bbcode.class_link(f'{kind.name}2D', classes)}.")
    notes.append(topics.guide_note(topics.GODOT, kind.name.removesuffix("2D")))
    methods = [_callable(each, kind, classes) for each in kind.find("method")]
    return Page(
        f"godot/{kind.name}.md",
        kind.name,
        bbcode.to_markdown("\n".join(parts), kind.name, classes),
        kind.source,
        " ".join(filter(None, notes)),
        [
            *_property_sections(kind, classes),
            Section("Hooks", [each for each in methods if each.name in HOOKS]),
            Section("Methods", [each for each in methods if each.name not in HOOKS]),
            Section("Signals", [_callable(each, kind, classes) for each in kind.find("signal")]),
            Section("Constants", list(_constants(kind, classes))),
        ],
        (f"godot/{kind.base}",) * (kind.base in classes),
    )


def _property_sections(kind: GodotClass, classes: Classes) -> list[Section]:
    """Has a section for each of the inspector's groups, and one for what it does not show."""
    groups: dict[str, list[Entry]] = {"Properties": []}
    others = []
    for element in kind.find("member"):
        name, export = element.attrib["name"], kind.exports.get(element.attrib["name"])
        default = _default_of(element, classes)
        if export and "..." in default:  # Godot's documentation leaves out a collection's items
            default = f" = {_literal(export['default'])}"
        declaration = f"{name}: {_type_of(element)}{default}"
        entry = _entry(name, declaration, element.text or "", kind, classes)
        if export is None:
            others.append(entry)
            continue
        entry.note = " ".join(filter(None, [_inspector_note(export, element), entry.note]))
        title = f"Properties: {export['group']}" if export["group"] else "Properties"
        groups.setdefault(title, []).append(entry)
    groups["Properties for code" if kind.exports else "Properties"] = others
    return [Section(title, entries) for title, entries in groups.items()]


def _literal(written: str) -> str:
    """Puts what `var_to_str` wrote on one line, without its type."""
    text = re.sub(r"^(?:Array|Dictionary)\[.*?\]\((.*)\)$", r"\1", " ".join(written.split()))
    return "[...]" if text.startswith("PackedColorArray") else text


def _inspector_note(export: dict[str, Any], element: Element) -> str:
    hints = export["hint"].split(",")
    unit = next((each.removeprefix("suffix:") for each in hints if each.startswith("suffix:")), "")
    detail = f"in {unit}" if unit else ""
    if export["is_range"]:
        least, most = (f"{float(each):g}" for each in hints[:2])
        detail = f"{least} to {most} {unit}".strip()
        detail += " or beyond" * bool({"or_less", "or_greater"}.intersection(hints))
    elif export["is_choice"] and "enum" not in element.attrib:
        labels = (each.partition(":") for each in hints)
        choices = (f"{label} ({value or at})" for at, (label, _, value) in enumerate(labels))
        detail = f"with the choices {', '.join(choices)}"
    return (
        f"{inspector_label(element.attrib['name'])} in the inspector{f', {detail}' * bool(detail)}."
    )


def _callable(element: Element, kind: GodotClass, classes: Classes) -> Entry:
    parameters = [
        f"{each.attrib['name']}: {_type_of(each)}{_default_of(each, classes)}"
        for each in element.iter("param")
    ]
    name, returned = element.attrib["name"], element.find("return")
    declaration = f"{name}({', '.join(parameters)})"
    if returned is not None:
        declaration += f" -> {_type_of(returned)}"
    if "static" in element.get("qualifiers", ""):
        declaration = f"static {declaration}"
    return _entry(name, declaration, element.findtext("description", ""), kind, classes)


def _constants(kind: GodotClass, classes: Classes) -> Iterator[Entry]:
    enums: dict[str, list[Row]] = {}
    for each in kind.find("constant"):
        name, value, text = each.attrib["name"], each.attrib["value"], each.text or ""
        if each.get("enum", "@").startswith("@"):
            yield _entry(name, f"{name} = {value}", text, kind, classes)
        elif "." not in each.attrib["enum"]:  # Godot may list it twice, once with its class
            row = Row(name, (value,), bbcode.to_markdown(text, kind.name, classes))
            enums.setdefault(each.attrib["enum"], []).append(row)
    for name, rows in enums.items():
        entry = _entry(name, "", kind.enum_comment(name), kind, classes)
        yield replace(
            entry, heading=f"enum `{name}`", columns=("Name", "Value", "Meaning"), rows=rows
        )


def _entry(name: str, declaration: str, text: str, kind: GodotClass, classes: Classes) -> Entry:
    """Links to Daisy's own types in the declaration, which as code can hold no link."""
    named = dict.fromkeys(re.findall(r"(?:: |-> |\[)([A-Z]\w+)(\.[A-Z]\w+)?", declaration))
    types = [
        link(f"`{title}{enum}`", f"godot/{title}{enum}")
        for title, enum in named
        if title in classes and (enum or title != kind.name)
    ]
    note = f"See {', '.join(types)}." if types else ""
    return Entry(name, declaration, bbcode.to_markdown(text, kind.name, classes), kind.source, note)


def _type_of(element: Element) -> str:
    written = element.get("enum") or element.attrib["type"]
    return f"Array[{written[:-2]}]" if written.endswith("[]") else written


def _default_of(element: Element, classes: Classes) -> str:
    """A read-only property has no default worth showing, and an enum's goes by its name."""
    default = element.get("default", "<unknown>")
    if default == "<unknown>" or "Read-only." in (element.text or ""):
        return ""
    title, _, enum = element.get("enum", "").partition(".")
    for each in classes[title].find("constant") if title in classes else ():
        if (each.get("enum"), each.attrib["value"]) == (enum, default):
            return f" = {each.attrib['name']}"
    return f" = {default}"


def _differences(page: Page, namesake: Page) -> Page:
    """Leaves out the members of a 2D class that differ only in the 2D and 3D of class names."""

    def gist(entry: Entry) -> str:
        return re.sub("(?i)[23]D", "", repr(replace(entry, source="")))

    same = set(map(gist, namesake.entries()))
    sections = [
        Section(each.title, [entry for entry in each.entries if gist(entry) not in same])
        for each in page.sections
    ]
    lacking = {each.name for each in namesake.entries()} - {each.name for each in page.entries()}
    note = (
        f"This is the 2D form of {link(f'`{namesake.title}`', f'godot/{namesake.title}')}, and has "
        "the same members, with 2D classes in place of 3D ones."
    )
    if lacking:
        note += f" It lacks {', '.join(f'`{name}`' for name in sorted(lacking))}."
    if any(each.entries for each in sections):
        note += " This page has only the members that differ. Points are in pixels."
    return replace(
        page, note=f"{page.note}\n\n{note}", sections=sections, bases=(f"godot/{namesake.title}",)
    )


def _index(full: dict[str, Page]) -> Page:
    def row(name: str) -> tuple[str, str, str]:
        in_2d = link(f"`{name}2D`", f"godot/{name}2D") if f"{name}2D" in full else ""
        return link(f"`{name}`", f"godot/{name}"), in_2d, summary(full[name].text)

    names = [name for name in full if not name.endswith("2D")]
    sections = [
        Section(title, text=table(("Class", "2D form", "What it is"), map(row, members)))
        for title, members in topics.grouped(topics.GODOT, names)
    ]
    return Page("godot/README.md", "Godot classes", _INDEX, "addons/daisy/src", sections=sections)
