"""The factions, events, sound kinds, traits and blackboard keys that a script or a behaviour names.

The addon compares them with the names in the scene. `misspellings` needs no scene.
"""

import ast
import typing
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, NamedTuple

from daisy.decision.machines import DONE, RESULTS
from daisy.decision.origins import Origin, Problem
from daisy.decision.runner import Behaviour
from daisy.decision.words import Call, signature_of
from daisy.protocol.constants import EVICTED_EVENT, JOINED_EVENT
from daisy.scripting.fields import exports_of
from daisy.scripting.spelling import is_misspelling

BUILT_IN = {
    "faction": ("npc", "player"),
    "event": (
        *(*RESULTS, DONE, "noticed", "lost_sight", "hurt", "stuck"),
        *(EVICTED_EVENT, JOINED_EVENT),
    ),
    "sound": ("noise", "footsteps", "shout", "gunshot", "explosion", "grenade"),
    "trait": (),
    "key": (),
}
"""The names that Daisy itself uses, by the label of their annotation in `decision/words.py`."""

_SENDER = "send_event"  # the name of the word, and of the scripts' method


class Mention(NamedTuple):
    sort: str  # a key of BUILT_IN
    name: str
    origin: Origin
    is_source: bool = False  # it sends the event; every other mention needs something else to match
    field: str = ""  # an exported field whose value replaces `name`, if a node sets it


def in_behaviour(behaviour: Behaviour) -> Iterator[Mention]:
    """Yields the arguments that are annotated as one of the sorts in `BUILT_IN`."""
    waiting: list[tuple[Any, Origin]] = [(node, node.origin) for node in behaviour.nodes]
    seen: set[int] = set()
    while waiting:
        piece, origin = waiting.pop()
        call = getattr(piece, "_call", None)
        if isinstance(piece, Mapping | list | tuple):
            parts = piece.values() if isinstance(piece, Mapping) else piece
            waiting += [(part, origin) for part in parts]
        elif isinstance(call, Call) and id(call) not in seen:
            seen.add(id(call))
            origin = getattr(piece, "origin", origin)
            waiting += [(call.args, origin), (call.kwargs, origin)]
            yield from _in_call(call, origin)


def in_fields(script: type) -> Iterator[Mention]:
    """Yields the exported fields that are annotated as one of the sorts in `BUILT_IN`."""
    for name, each in exports_of(script).items():
        if each.label in BUILT_IN:
            yield Mention(each.label, each.default, each.origin, field=name)


def in_source(file: str, text: str) -> Iterator[Mention]:
    """Yields the events that Python code spells out.

    They are in calls of `send_event`, in tests of `events`, and in tests of `on_event`'s argument.
    """
    for node in ast.walk(ast.parse(text)):
        found: Iterable[ast.AST] = ()
        match node:
            case ast.Call(func=ast.Attribute(attr=method), args=[event]) if method == _SENDER:
                found = [event]
            case ast.Compare(left=event, comparators=[ast.Attribute(attr="events")]):
                found = [event]
            case ast.FunctionDef(name="on_event", args=ast.arguments(args=[_, argument, *_])):
                found = _compared_with(argument.arg, node)
        for each in found:
            if isinstance(each, ast.Constant) and isinstance(each.value, str):
                origin = Origin(file, each.lineno)
                yield Mention("event", each.value, origin, isinstance(node, ast.Call))


def unreported(mentions: Iterable[Mention], warnings: Sequence[Problem]) -> list[Mention]:
    """Returns the mentions that no warning quotes yet, without repeats, in the order of lines."""
    return [
        each
        for each in sorted(set(mentions), key=lambda each: (each.origin, each))
        if not any(at == each.origin and f"'{each.name}'" in text for at, text in warnings)
    ]


def misspellings(mentions: Sequence[Mention]) -> Iterator[Problem]:
    """Yields each sound kind or awaited event that is one slip away from one that exists."""
    sent = [each.name for each in mentions if each.is_source]
    for sort, known, cause in (
        ("event", dict.fromkeys([*sent, *BUILT_IN["event"]]), "Nothing here sends the event"),
        ("sound", dict.fromkeys(BUILT_IN["sound"]), "Daisy makes no sound of the kind"),
    ):
        for each in mentions:
            candidates = known if each.sort == sort and each.name not in known else ()
            if meant := next((name for name in candidates if is_misspelling(each.name, name)), ""):
                yield Problem(each.origin, f"{cause} '{each.name}'. Did you mean '{meant}'?")


def _in_call(call: Call, origin: Origin) -> Iterator[Mention]:
    sorts = _sorts_of(call.make)
    for parameter, value in call.arguments().items() if sorts else ():
        if parameter in sorts:
            for name in value if isinstance(value, Mapping | list | tuple) else [value]:
                if name and isinstance(name, str):
                    yield Mention(sorts[parameter], name, origin, call.make.__name__ == _SENDER)


@cache
def _sorts_of(make: Any) -> dict[str, str]:
    """Maps each parameter that takes one name or several to the sort of those names."""
    parameters = signature_of(make).parameters.items()
    return {name: sort for name, each in parameters if (sort := _sort_in(each.annotation))}


def _sort_in(annotation: Any) -> str:
    arguments = typing.get_args(annotation)
    if typing.get_origin(annotation) is Annotated:
        return arguments[1] if arguments[1] in BUILT_IN else ""
    return _sort_in(arguments[0]) if arguments else ""


def _compared_with(variable: str, function: ast.AST) -> Iterator[ast.AST]:
    for node in ast.walk(function):
        match node:
            case ast.Compare(left=ast.Name(id=name), comparators=[other]) if name == variable:
                yield from getattr(other, "elts", [other])
            case ast.Match(subject=ast.Name(id=name), cases=cases) if name == variable:
                yield from (part for case in cases for part in ast.walk(case.pattern))
