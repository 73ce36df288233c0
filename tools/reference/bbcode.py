"""Turns the BBCode of Godot's documentation comments into Markdown."""

import re
import textwrap
from collections.abc import Container

from tools.reference.links import link, link_if_known

MANUAL = "https://docs.godotengine.org/en/stable/classes"

_ANCHORS = {"member": "property", "method": "method", "signal": "signal", "constant": "constant"}
_CODE_BLOCK = re.compile(r"\[codeblock\](.*?)\[/codeblock\]", re.DOTALL)
_TOKEN = re.compile(
    r"(?P<word>(?<=word )|(?<=words )|(?<=words such as ))?\[code\](?P<code>.*?)\[/code\]"
    r"|\[param _?(?P<parameter>\w+)\]"
    r"|\[(?P<kind>member|method|signal|constant|enum) (?P<member>[@\w.]+)\]"
    r"|\[(?P<type>[A-Z]\w+|int|float|bool)\]"
    r"|\[/?(?P<style>[bi])\]"
    r"|(?P<special>[*<\[])"
)


def to_markdown(text: str, owner: str, own_classes: Container[str]) -> str:
    """`owner` is the class in which a bare `[member x]` is looked up."""
    blocks = []
    for index, part in enumerate(_CODE_BLOCK.split(text)):
        if index % 2:
            code = textwrap.dedent(part.strip("\n").expandtabs(4)).strip()
            blocks.append(f"```gdscript\n{code}\n```")
            continue
        for paragraph in filter(None, map(str.strip, re.split(r"\n|\[br\]", part))):
            blocks.append(_TOKEN.sub(lambda found: _token(found, owner, own_classes), paragraph))
    return "\n\n".join(blocks)


def class_link(name: str, own_classes: Container[str]) -> str:
    if name in own_classes or name.startswith("Daisy"):
        return link(f"`{name}`", f"godot/{name}")
    return f"[`{name}`]({MANUAL}/class_{name.lower()}.html)"


def _token(found: re.Match[str], owner: str, own_classes: Container[str]) -> str:
    if (code := found["code"]) is not None:
        if found["word"] is not None:
            return link_if_known(f"`{code}`", f"words.{code}")
        if in_python := re.fullmatch(r"daisy(?:\.[a-z]+)*\.([A-Z]\w+)", code):
            return link_if_known(f"`{code}`", f"python/{in_python[1]}")
        if in_autoload := re.fullmatch(r"(Daisy\.\w+)(?:\(\))?", code):
            return link(f"`{code}`", f"godot/{in_autoload[1]}")
        return f"`{code}`"
    if found["kind"]:
        return _member_link(found["kind"], found["member"], owner, own_classes)
    if found["type"]:
        return class_link(found["type"], own_classes)
    if found["style"]:
        return "**" if found["style"] == "b" else "*"
    return f"`{found['parameter']}`" if found["parameter"] else "\\" + found["special"]


def _member_link(kind: str, name: str, owner: str, own_classes: Container[str]) -> str:
    if name.startswith("@GlobalScope."):
        return f"`{name.partition('.')[2]}`"
    text = f"`{name}()`" if kind == "method" else f"`{name}`"
    title, _, member = name.rpartition(".")
    if (title := title or owner) in own_classes or title.startswith("Daisy"):
        return link(text, f"godot/{title}.{member}")
    words = ("enum", title, member) if kind == "enum" else ("class", title, _ANCHORS[kind], member)
    anchor = re.sub("[-_]+", "-", "-".join(words).lower())
    return f"[{text}]({MANUAL}/class_{title.lower()}.html#{anchor})"
