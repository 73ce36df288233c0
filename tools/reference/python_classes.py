"""Reads a Python class's members from its source, as attributes have docstrings only there."""

import ast
import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal, TypeGuard

import daisy

OPERATORS = {
    "__add__": "a + b",
    "__sub__": "a - b",
    "__radd__": "(x, y, z) + a",
    "__rsub__": "(x, y, z) - a",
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


class Verbatim(str):
    """Text that a signature shows as it is, without quotes."""

    def __repr__(self) -> str:
        return str(self)


def source_of(thing: Any) -> str:
    """Returns the path within the repository of the file that defines a class or a function."""
    file = Path(inspect.getfile(inspect.unwrap(thing)))
    package = Path(daisy.__file__).parent
    inside = file.is_relative_to(package)
    return f"python/daisy/{file.relative_to(package).as_posix()}" if inside else file.name


def definition_of(thing: Any) -> Any:
    """Returns the syntax tree of a class, a function or a method."""
    node: Any = _parse(inspect.getfile(inspect.unwrap(thing)))
    for name in thing.__qualname__.split("."):
        node = next(each for each in node.body if getattr(each, "name", "") == name)
    return node


def members_of(kind: type) -> dict[str, Member]:
    """Returns the public members that the class itself defines, in the order of its source."""
    found: dict[str, Member] = {}
    for member in _members_in(kind):
        if member.name in OPERATORS or not member.name.startswith("_"):
            first = found.setdefault(member.name, member)
            first.doc, first.is_settable = first.doc or member.doc, member.is_settable
    return found


def variables_of(module: Any) -> dict[str, Member]:
    body = _parse(inspect.getfile(module)).body
    return {each.name: each for each in _attributes_in(body, source_of(module), "")}


def declaration_of(function: Any) -> str:
    """Returns a function's signature without `self`, with its annotations as they are written."""
    definition, shown = definition_of(function), []
    written = {each.arg: each.annotation for each in ast.walk(definition.args) if _is_typed(each)}
    for name, each in inspect.signature(function).parameters.items():
        if name != "self":
            annotation = Verbatim(_annotation(written[name])) if name in written else each.empty
            default = each.empty if each.default is each.empty else Verbatim(_shown(each.default))
            shown.append(each.replace(annotation=annotation, default=default))
    if function.__name__ == "__init__":
        return f"{function.__qualname__.partition('.')[0]}{inspect.Signature(shown)}"
    returns = f" -> {_annotation(definition.returns)}" if definition.returns else ""
    return f"{function.__name__}{inspect.Signature(shown)}{returns}"


def _is_typed(node: ast.AST) -> TypeGuard[ast.arg]:
    return isinstance(node, ast.arg) and node.annotation is not None


def _annotation(node: ast.expr | None) -> str:
    return ast.unparse(node).strip("'") if node else "Any"


def _shown(value: Any) -> str:
    if isinstance(value, str):
        return f'"{value}"'
    return value.__name__ if isinstance(value, type) else repr(value)


@cache
def _parse(file: str) -> ast.Module:
    return ast.parse(Path(file).read_bytes())


def _members_in(kind: type) -> Iterator[Member]:
    body, source = definition_of(kind).body, source_of(kind)
    yield from _attributes_in(body, source, "")
    for each in body:
        if not isinstance(each, ast.FunctionDef):
            continue
        doc, decorators = ast.get_docstring(each) or "", list(map(ast.unparse, each.decorator_list))
        if each.name in ("__init__", "__post_init__"):
            yield from _attributes_in(each.body, source, "self.")
        elif any(name.endswith(("property", ".setter")) for name in decorators):
            declaration = f"{each.name}: {_annotation(each.returns)}"
            is_setter = decorators[0].endswith(".setter")
            yield Member(each.name, "property", declaration, doc, source, is_setter)
        elif each.name in OPERATORS:
            yield Member(each.name, "operator", OPERATORS[each.name], doc, source)
        elif not each.name.startswith("_"):
            yield Member(each.name, "method", declaration_of(getattr(kind, each.name)), doc, source)


def _attributes_in(body: list[ast.stmt], source: str, owner: str) -> Iterator[Member]:
    """`owner` is what stands before an attribute's name. A docstring follows the assignment."""
    for statement, following in zip_longest(body, body[1:]):
        if not isinstance(statement, ast.Assign | ast.AnnAssign):
            continue
        text = following.value if isinstance(following, ast.Expr) else None
        doc = inspect.cleandoc(str(text.value)) if isinstance(text, ast.Constant) else ""
        for target, annotation, value in _assignments(statement):
            if target.startswith(owner) and (name := target.removeprefix(owner)).isidentifier():
                declaration = name + f": {annotation}" * bool(annotation)
                declaration += f" = {value}" * bool(value)
                yield Member(name, "attribute", declaration, doc, source)


def _assignments(statement: ast.Assign | ast.AnnAssign) -> Iterator[tuple[str, str, str]]:
    """Yields each target, with its annotation and its value. Either of those may be empty."""
    if isinstance(statement, ast.AnnAssign):
        annotation = _annotation(statement.annotation)
        yield ast.unparse(statement.target), annotation, _literal(statement.value)
        return
    targets = getattr(statement.targets[0], "elts", statement.targets[:1])
    values = getattr(statement.value, "elts", []) if len(targets) > 1 else [statement.value]
    for target, value in zip_longest(targets, values):
        yield ast.unparse(target), "", _literal(value)


def _literal(value: ast.expr | None) -> str:
    """Returns the source of a constant or of an enum's member, and otherwise nothing."""
    if isinstance(value, ast.Attribute) and value.attr.isupper():
        return ast.unparse(value)
    try:
        ast.literal_eval(value or "")
    except (ValueError, SyntaxError):
        return ""
    return ast.unparse(value).replace("'", '"') if value else ""
