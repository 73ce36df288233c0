"""The words of which behaviours are written, and the values that they take.

A word is a function that makes a part of a behaviour. Behaviour files use the same words, and read
each argument by its annotation. Where a word needs no arguments, its name alone will do.

A word's docstring is its help in the editor. It ends with an `Args:` section, which has an entry
`name: Sentence.` for each parameter.
"""

import functools
import inspect
from collections.abc import Callable
from types import AsyncGeneratorType, CoroutineType, GeneratorType
from typing import Annotated, Any, NamedTuple, Self, TypeVar, cast

from daisy.decision.inputs import depends_on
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

# Each of these is fixed text that names something. The editor offers the names that it knows.
Key = Annotated[str, "key"]  # on a blackboard
Event = Annotated[str, "event"]
StateName = Annotated[str, "state"]
Faction = Annotated[str, "faction"]
SoundKind = Annotated[str, "sound"]
SenseName = Annotated[str, "sense"]
Trait = Annotated[str, "trait"]  # that a character shows
Fact = Annotated[str, "fact"]  # of GOAP

Getter = Callable[[Any], Any]
F = TypeVar("F", bound=Callable[..., Any])

WORDS: dict[str, Callable[..., Any]] = {}
GIVES: dict[str, str] = {}

_PENDING = frozenset((CoroutineType, GeneratorType, AsyncGeneratorType))


class Call(NamedTuple):
    """How a piece of a behaviour was written. Each piece keeps its own as `_call`."""

    make: Callable[..., Any]  # a word, or a subclass of Part
    args: tuple[Any, ...]
    kwargs: dict[str, Any]

    def arguments(self) -> dict[str, Any]:
        """Returns the arguments that were given, by the names of their parameters."""
        return dict(signature_of(self.make).bind(*self.args, **self.kwargs).arguments)


class Part:
    """A piece of a word that is not a behaviour itself, such as a machine's state."""

    _call: Call

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        part = super().__new__(cls)
        part._call = Call(cls, args, kwargs)
        return part


@functools.cache
def signature_of(make: Any) -> inspect.Signature:
    """Returns the signature of a word, or of a subclass of Part."""
    if not isinstance(make, type):
        return inspect.signature(make, eval_str=True)
    found = inspect.signature(vars(make)["__init__"], eval_str=True)
    return found.replace(parameters=list(found.parameters.values())[1:])


def word(gives: str = "behaviour") -> Callable[[F], F]:
    """Registers a function under its name. `gives` is the label of one of the annotations above."""

    def register(function: F) -> F:
        @functools.wraps(function)
        def make(*args: Any, **kwargs: Any) -> Any:
            made = function(*args, **kwargs)
            vars(made)["_call"] = Call(make, args, kwargs)
            return made

        WORDS[function.__name__], GIVES[function.__name__] = make, gives
        return cast(F, make)

    return register


class Value:
    """Something that is read afresh for each NPC, with a name for explanations."""

    def __init__(self, name: str, read: Getter) -> None:
        self.name, self.read, self.origin = name, read, here()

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
    if type(function) is Value:  # the commonest case, and these tests are slow
        return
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
        "For what takes time, subclass Action and return RUNNING from tick, or use in_background."
    )


def getter(value: Any) -> Getter:
    value = spoken(value)
    if callable(value):
        refuse_async(value)
        read: Getter = value.read if isinstance(value, Value) else value
        return read
    return depends_on(lambda _: value)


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

    return depends_on(checked, read)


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
