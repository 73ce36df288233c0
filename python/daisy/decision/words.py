"""The words of which behaviours are written, and the values that they take.

A word is a function that makes a part of a behaviour. Behaviour files use the same words, and read
each argument by its annotation. Where a word needs no arguments, its name alone will do.
"""

import inspect
from collections.abc import Callable
from types import AsyncGeneratorType, CoroutineType, GeneratorType
from typing import Annotated, Any, TypeVar

from daisy.decision.origins import DefinitionError, Origin, here

# Each of these is a constant, or a function of the NPC, such as an exported field.
Number = Annotated[Any, "number"]
Flag = Annotated[Any, "flag"]
Text = Annotated[Any, "text"]
Place = Annotated[Any, "place"]
Entry = Annotated[Any, "entry"]
Test = Annotated[Any, "condition"]
Anything = Annotated[Any, "value"]
# A node, or a function of the NPC, which counts as a condition.
Child = Annotated[Any, "behaviour"]

Getter = Callable[[Any], Any]
F = TypeVar("F", bound=Callable[..., Any])

WORDS: dict[str, Callable[..., Any]] = {}
GIVES: dict[str, str] = {}

_PENDING = frozenset((CoroutineType, GeneratorType, AsyncGeneratorType))


def word(gives: str = "behaviour") -> Callable[[F], F]:
    """Registers a function under its name. `gives` is the label of one of the annotations above."""

    def register(function: F) -> F:
        WORDS[function.__name__], GIVES[function.__name__] = function, gives
        return function

    return register


class Value:
    """Something that is read afresh for each NPC, with a name for explanations."""

    def __init__(self, name: str, read: Getter) -> None:
        self.name, self.read = name, read

    def __call__(self, npc: Any) -> Any:
        return self.read(npc)


def spoken(value: Any) -> Any:
    """Calls a word that stands without arguments."""
    is_word = callable(value) and WORDS.get(getattr(value, "__name__", "")) is value
    return value() if is_word else value


def refuse_async(function: Any, nor_generator: bool = False) -> None:
    """Refuses an async function.

    Calling one runs none of its body, and its result counts as true.
    """
    for each in (function, type(function).__call__):
        is_async = inspect.iscoroutinefunction(each) or inspect.isasyncgenfunction(each)
        if is_async or (nor_generator and inspect.isgeneratorfunction(each)):
            code = getattr(each, "__code__", None)
            origin = Origin(code.co_filename, code.co_firstlineno) if code else here()
            raise DefinitionError(_cannot_wait(name_of(function)), origin)


def refuse_pending(result: Any, name: str) -> None:
    """Refuses the result of an async function or a generator that a lambda or decorator has
    hidden."""
    if type(result) in _PENDING:
        if type(result) is CoroutineType:
            result.close()  # or Python adds a warning of its own
        raise TypeError(_cannot_wait(name))


def _cannot_wait(name: str) -> str:
    return (
        f"{name} cannot be async or yield. Write a plain function. "
        "For what takes time, subclass Action and return RUNNING from tick."
    )


def getter(value: Any) -> Getter:
    value = spoken(value)
    if callable(value):
        refuse_async(value)
        read: Getter = value.read if isinstance(value, Value) else value
        return read
    return lambda _: value


def amount(value: Any, what: str, least: float = 0) -> Getter:
    """A getter of a number. A constant is checked now, and anything else when it is read."""
    if not callable(value):
        if not (isinstance(value, int | float) and value >= least):
            raise DefinitionError(f"{what} must be a number from {least:g} up, not {value!r}.")
        return getter(value)
    read = getter(value)

    def checked(npc: Any) -> Any:
        found = read(npc)
        if not (isinstance(found, int | float) and found >= least):
            raise ValueError(f"{what} must be a number from {least:g} up, not {found!r}.")
        return found

    return checked


def name_of(value: Any) -> str:
    value = spoken(value)
    if not callable(value):
        return str(value)
    name = str(getattr(value, "name", None) or getattr(value, "__name__", type(value).__name__))
    code = getattr(value, "__code__", None)
    return f"the lambda on line {code.co_firstlineno}" if code and name == "<lambda>" else name


def one_of(value: str, what: str, *allowed: str) -> str:
    if value not in allowed:
        raise DefinitionError(f"{what} must be {' or '.join(allowed)}, not {value!r}.")
    return value
