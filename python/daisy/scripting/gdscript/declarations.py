"""Reads the declarations of a GDScript file: its class, its base and its exported variables.

It reads no function, and accepts any text, since the file may be in the middle of an edit. A type
or a default that only Godot could work out is left open, and the running game checks that setting.
"""

import ast
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from daisy.scripting.gdscript.catalogue import Setting

_STRING = "|".join(
    [rf"{quote * 3}(?:\\.|[^\\])*?{quote * 3}" for quote in "\"'"]
    + [rf"{quote}(?:\\.|[^\\{quote}\n])*{quote}" for quote in "\"'"]
)
_TOKEN = re.compile(rf"#[^\n]*|{_STRING}|\\\n|[^#\"'\\()\[\]{{}}\n;]+|.", re.DOTALL)
_ANNOTATION = re.compile(rf"@(\w+)\s*(?:\(((?:{_STRING}|[^()\"']|\([^()]*\))*)\))?\s*")
_HEADER = re.compile(rf"(class_name|extends)\s+({_STRING}|[\w.]+)\s*")
_VARIABLE = re.compile(
    r"(var|const)\s+(\w+)\s*(?::\s*(?!(?:set|get)\b)([\w.]+(?:\[.*?\])?))?\s*(?::?\s*=\s*(.*))?"
)
_ACCESSORS = re.compile(r"\s*:\s*(?:[sg]et\b.*)?$")
_ENUM = re.compile(r"enum\s+(\w+)\s*\{(.*)\}")
_NOT_SETTINGS = ("export_storage", "export_tool_button")
_STANDALONE = ("export_group", "export_subgroup", "export_category", "tool", "icon")

_KINDS = {
    **{"bool": "bool", "int": "int", "float": "float", "Vector3": "vector", "Vector3i": "vector"},
    **dict.fromkeys(("String", "StringName", "NodePath", "Color"), "text"),
    **dict.fromkeys(("Array", "Vector2", "Vector2i"), "list"),
    **dict.fromkeys(("Node", "Node3D", "NPCEntity", "Marker3D", "Area3D", "Path3D"), "node"),
    **dict.fromkeys(("Node2D", "NPCEntity2D", "Marker2D", "Area2D", "Path2D"), "node"),
    **dict.fromkeys(("CharacterBody3D", "RigidBody3D", "Light3D", "AnimationPlayer"), "node"),
    **dict.fromkeys(("Resource", "PackedScene", "AudioStream", "Curve", "Material"), "resource"),
}
_ZEROS = {"bool": False, "int": 0, "float": 0.0, "text": "", "vector": [0, 0, 0]}
_NAMED_VALUES = {
    **{"true": True, "false": False, "INF": math.inf, "PI": math.pi, "TAU": math.tau},
    **{"Vector3.ZERO": [0, 0, 0], "Vector3.ONE": [1, 1, 1], "Vector3()": [0, 0, 0]},
    **{"Vector3.UP": [0, 1, 0], "Vector3.DOWN": [0, -1, 0], "Vector3.FORWARD": [0, 0, -1]},
}


class Variable(NamedTuple):
    """An exported variable, as it is written."""

    name: str
    type: str
    value: str
    annotations: dict[str, str]  # each with its arguments
    help: str


@dataclass
class Declarations:
    class_name: str = ""
    base: str = ""  # a class, or a path in quotes
    is_abstract: bool = False
    help: str = ""
    variables: list[Variable] = field(default_factory=list)
    constants: dict[str, str] = field(default_factory=dict)
    enums: dict[str, list[str]] = field(default_factory=dict)


def read(text: str) -> Declarations:
    found, is_header = Declarations(), True
    annotations: dict[str, str] = {}
    comments: list[str] = []
    for code, comment in _statements(text):
        if not (code or comment):  # a comment that a blank line follows is about no member
            found.help = found.help or _help(comments) * is_header
            comments = []
        comments += [comment] * bool(comment)
        while match := _ANNOTATION.match(code):
            annotations[match[1]], code = match[2] or "", code[match.end() :]
        for name in _STANDALONE:
            annotations.pop(name, None)
        if not code:
            continue
        if _HEADER.match(code):
            for keyword, name in _HEADER.findall(code):
                setattr(found, "base" if keyword == "extends" else "class_name", name)
            found.is_abstract |= "abstract" in annotations
            found.help = found.help or _help(comments)
        else:
            is_header = False
            _read_member(found, code, annotations, _help(comments))
        annotations, comments = {}, []
    return found


def setting_of(
    variable: Variable, constants: Mapping[str, str], enums: Mapping[str, list[str]]
) -> Setting:
    """`constants` and `enums` are those that the variable's class can name."""
    written = constants.get(variable.value, variable.value)
    default, annotations = _literal(written), variable.annotations
    type_name = variable.type or _type_of(written, default, enums)
    kind = _KINDS.get(re.sub(r"^Packed\w+Array$|\[.*", "", type_name) or "Array", "any")
    kind = kind if type_name else "any"
    choices = enums.get(type_name, [])
    if "export_enum" in annotations and kind != "list":
        named = [str(_literal(each)) for each in re.findall(_STRING, annotations["export_enum"])]
        choices = [each.partition(":")[0] for each in named]
        if isinstance(default, int):
            default = dict(zip(_numbers_of(named), choices, strict=True)).get(default)
    elif choices:
        default = written.rpartition(".")[2]
    if choices:
        default = _choice_name(default if default in choices else choices[0])
        names = list(dict.fromkeys(map(_choice_name, choices)))
        return Setting(variable.name, "choice", names, default=default, help=variable.help)
    span = [each.strip() for each in annotations.get("export_range", "").split(",")]
    ends = [_literal(constants.get(each, each)) for each in [*span, ""][:2]]
    least, most = (
        end if isinstance(end, int | float) and opener not in "".join(span[2:]) else None
        for end, opener in zip(ends, ("or_less", "or_greater"), strict=True)
    )
    default = default if written else _ZEROS.get(kind)
    return Setting(variable.name, kind, [], least, most, default, variable.help)


def _statements(text: str) -> Iterator[tuple[str, str]]:
    """Yields each unindented statement on one line, with the `##` comment at its end."""
    code, comment, depth, is_indented = "", "", 0, None
    for token in _TOKEN.findall(re.sub(r"\r\n?", "\n", text) + "\n\n"):
        is_indented = token[0] in " \t" if is_indented is None else is_indented
        depth = max(depth + (token in "([{") - (token in ")]}"), 0)
        if token.startswith("#"):
            comment = token if token.startswith("##") and not depth else comment
        elif token not in "\n;" or depth:
            code += " " if token in ("\n", "\\\n") else token
        else:
            if not (is_indented and (code.strip() or comment)):
                yield code.strip(), comment
            code, comment, is_indented = "", "", is_indented if token == ";" else None


def _read_member(found: Declarations, code: str, annotations: dict[str, str], text: str) -> None:
    if match := _ENUM.match(code):
        found.enums[match[1]] = re.findall(r"(?:^|,)\s*(\w+)", match[2])
    elif match := _VARIABLE.match(code):
        value = _ACCESSORS.sub("", match[4] or "")
        if match[1] == "const":
            found.constants[match[2]] = value
        elif any(each.startswith("export") and each not in _NOT_SETTINGS for each in annotations):
            found.variables.append(Variable(match[2], match[3] or "", value, annotations, text))


def _literal(written: str) -> Any:
    """Returns a flag, a number, a text, or a Vector3 as a list. Anything else gives None."""
    if written in _NAMED_VALUES:
        return _NAMED_VALUES[written]
    if match := re.fullmatch(r"Vector3i?\(([^()]*)\)", written):
        parts = [_literal(each.strip()) for each in match[1].split(",") if each.strip()]
        is_point = len(parts) == 3 and all(isinstance(each, int | float) for each in parts)
        return parts if is_point else None
    if re.fullmatch(rf"[-+]?[\d.][\w.+-]{{0,40}}|[&^r]?(?:{_STRING})", written):
        with suppress(SyntaxError, ValueError):
            value = ast.literal_eval(written.lstrip("&^"))
            return value if isinstance(value, int | float | str) else None
    return None


def _type_of(written: str, value: Any, enums: Mapping[str, list[str]]) -> str:
    """Infers a variable's type from its initial value."""
    if isinstance(value, bool | int | float | str):
        return "String" if isinstance(value, str) else type(value).__name__
    name = re.split(r"[.(]", written)[0]
    return "Array" if written.startswith("[") else name * (name in _KINDS or name in enums)


def _numbers_of(choices: list[str]) -> Iterator[int]:
    number = -1
    for each in choices:
        given = _literal(each.partition(":")[2].strip())
        number = given if isinstance(given, int) else number + 1
        yield number


def _choice_name(name: str) -> str:
    return name.strip().lower().replace(" ", "_")


def _help(comments: list[str]) -> str:
    """Joins the lines of a documentation comment, and takes out its BBCode."""
    text = "\n".join(each.removeprefix("##").strip() for each in comments)
    text = re.sub(r"^@tutorial.*|\[/?(?:b|i|u|s|code|codeblock|kbd)\]", "", text, flags=re.M)
    text = re.sub(r"\[(?:(?:member|method|param|signal|constant|enum) )?([\w.@]+)\]", _tag, text)
    paragraphs = (" ".join(each.split()) for each in text.split("\n\n"))
    return "\n\n".join(filter(None, paragraphs))


def _tag(match: re.Match[str]) -> str:
    return "\n\n" if match[1] == "br" else match[1]
