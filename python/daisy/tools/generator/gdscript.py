"""Pieces of GDScript source."""

import json
import re
import textwrap
from collections.abc import Iterable
from enum import IntEnum
from functools import cache

from gdtoolkit.formatter import format_code

COMMAND = "python3 run.py generate"
LINE_LENGTH = 100


class GeneratorError(Exception):
    """A declaration or a file from which no GDScript can be made."""


def formatted(lines: Iterable[str]) -> str:
    """The lines as gdformat would lay them out."""
    return _format("\n".join(lines) + "\n")


@cache
def _format(code: str) -> str:
    return str(format_code(code, LINE_LENGTH))


def script(summary: str, body: Iterable[str]) -> str:
    notice = f"# Generated from Daisy's Python declarations. Do not edit it: run `{COMMAND}`."
    return formatted([notice, "extends RefCounted", *comment(summary), "", *body])


def comment(text: str, indent: str = "") -> list[str]:
    """A documentation comment. A tag such as `[member radius]` is never split over two lines."""
    joined = re.sub(r"\[\w+ [\w.]+\]", lambda tag: tag[0].replace(" ", "\0"), text)
    width = LINE_LENGTH - len(f"{indent.expandtabs(4)}## ")
    lines = textwrap.wrap(joined, width, break_on_hyphens=False)
    return [f"{indent}## {line}".replace("\0", " ") for line in lines]


def literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def string_names(constant: str, names: Iterable[str]) -> str:
    listed = ", ".join(f"&{literal(name)}" for name in names)
    return f"const {constant}: Array[StringName] = [{listed}]"


def enum(name: str, keys: Iterable[str], first: int = 0) -> str:
    head, *rest = (key.upper() for key in keys)
    return f"enum {name} {{ {', '.join([f'{head} = {first}' if first else head, *rest])} }}"


def keys_of(kind: type[IntEnum]) -> list[str]:
    """The addon uses an enum's values as indexes, so they have to count up from 0."""
    if list(kind) != list(range(len(kind))):
        raise GeneratorError(f"Number the members of {kind.__name__} from 0, without gaps.")
    return [each.name for each in kind]
