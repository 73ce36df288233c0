"""Reads a Python class's members from its source, as attributes have docstrings only there."""

import ast
import copy
import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal

import daisy

OPERATORS = {
    "__add__": "a + b",
    "__sub__": "a - b",
    "__mul__": "a * number",
    "__rmul__": "number * a",
    "__truediv__": "a / number",
    "__neg__": "-a",
    "__bool__": "bool(a)",
    "__call__": "a(npc)",
    "__getitem__": "a[key]",
    "__setitem__": "a[key] = value",
    "__delitem__": "del a[key]",
}


@dataclass
class Member:
    name: str
    sort: Literal["attribute", "property", "method", "operator"]
    declaration: str
    doc: str
    source: str
    is_settable: bool = False
    """For a property: whether it has a setter."""


def source_of(thing: Any) -> str:
    """Returns the path within the repository of the file that defines a class or a function."""
    file = Path(inspect.getfile(inspect.unwrap(thing)))
    package = Path(daisy.__file__).parent
    inside = file.is_relative_to(package)
    return f"python/daisy/{file.relative_to(package).as_posix()}" if inside else file.name


def definition_of(thing: Any) -> Any:
    """Returns the syntax tree of a class or a function that stands at the top of its module."""
    body = _parse(inspect.getfile(inspect.unwrap(thing))).body
    return [each for each in body if getattr(each, "name", "") == thing.__name__][-1]


def members_of(kind: type) -> dict[str, Member]:
    """Returns the public members that the class itself defines, in the order of its source."""
    found: dict[str, Member] = {}
    for member in _members_in(definition_of(kind).body, source_of(kind), ""):
        if member.name in OPERATORS or not member.name.startswith("_"):
            first = found.setdefault(member.name, member)
            first.doc, first.is_settable = first.doc or member.doc, member.is_settable
    return found


def variables_of(module: Any) -> dict[str, Member]:
    body = _parse(inspect.getfile(module)).body
    return {each.name: each for each in _attributes_in(body, source_of(module), "")}


def declaration_of(function: ast.FunctionDef, name: str = "") -> str:
    """Returns the signature as it is written, without `self`. `name` makes it a constructor's."""
    arguments = copy.copy(function.args)
    arguments.args = [each for each in arguments.args if each.arg not in ("self", "cls")]
    returns = f" -> {ast.unparse(function.returns)}" if function.returns and not name else ""
    text = ast.unparse(arguments).replace("=", " = ").replace("'", '"')
    return f"{name or function.name}({text}){returns}".replace("'", "").replace(
        '"Vector3"', "Vector3"
    )


@cache
def _parse(file: str) -> ast.Module:
    return ast.parse(Path(file).read_bytes())


def _members_in(body: list[ast.stmt], source: str, owner: str) -> Iterator[Member]:
    yield from _attributes_in(body, source, owner)
    for each in body:
        if not isinstance(each, ast.FunctionDef):
            continue
        doc, decorators = ast.get_docstring(each) or "", list(map(ast.unparse, each.decorator_list))
        if each.name in ("__init__", "__post_init__"):
            yield from _attributes_in(each.body, source, "self.")
        elif any(name.endswith(("property", ".setter")) for name in decorators):
            declaration = f"{each.name}: {ast.unparse(each.returns) if each.returns else 'Any'}"
            is_setter = decorators[0].endswith(".setter")
            yield Member(each.name, "property", declaration, doc, source, is_setter)
        elif each.name in OPERATORS:
            yield Member(each.name, "operator", OPERATORS[each.name], doc, source)
        else:
            yield Member(each.name, "method", declaration_of(each), doc, source)


def _attributes_in(body: list[ast.stmt], source: str, owner: str) -> Iterator[Member]:
    """`owner` is what stands before an attribute's name. A docstring follows the assignment."""
    for statement, following in zip_longest(body, body[1:]):
        if not isinstance(statement, ast.Assign | ast.AnnAssign):
            continue
        text = following.value if isinstance(following, ast.Expr) else None
        doc = inspect.cleandoc(str(text.value)) if isinstance(text, ast.Constant) else ""
        is_annotated = isinstance(statement, ast.AnnAssign)
        target = statement.target if isinstance(statement, ast.AnnAssign) else statement.targets[0]
        annotation = (
            ast.unparse(statement.annotation) if isinstance(statement, ast.AnnAssign) else ""
        )
        targets = target.elts if isinstance(target, ast.Tuple) else [target]
        for each in map(ast.unparse, targets):
            if each.startswith(owner) and (name := each.removeprefix(owner)).isidentifier():
                value = _literal(statement.value) if len(targets) == 1 else ""
                declaration = name + f": {annotation}" * is_annotated + f" = {value}" * bool(value)
                yield Member(name, "attribute", declaration, doc, source)


def _literal(value: ast.expr | None) -> str:
    """Returns the source of a constant or of an enum's member, and otherwise nothing."""
    if isinstance(value, ast.Attribute) and value.attr.isupper():
        return ast.unparse(value)
    try:
        ast.literal_eval(value or "")
    except (ValueError, SyntaxError):
        return ""
    return ast.unparse(value).replace("'", '"') if value else ""
