"""Where each part of a behaviour was written, so that a complaint can name the file and line."""

import difflib
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple

PACKAGE = str(Path(__file__).parent.parent)


class Origin(NamedTuple):
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class ExactOrigin(Origin):
    """An origin in a behaviour file, where a line may hold many words. Comparisons ignore its
    column."""

    column = 0  # counted from 0, with tabs expanded


class Problem(NamedTuple):
    origin: Origin
    message: str

    def __str__(self) -> str:
        return f"{self.origin}: {self.message}" if self.origin.file else self.message


class DefinitionError(ValueError):
    """Raised for a behaviour or a script that cannot run as it is written. It is a `ValueError`."""

    def __init__(self, message: str, origin: Origin | None = None) -> None:
        super().__init__(message)
        self.problem = Problem(origin or here(), message)
        """The mistake, with its `message` and its `origin`. As text, it names the file and the
        line."""


_given: ContextVar[Origin | None] = ContextVar("origin", default=None)


@contextmanager
def written_at(origin: Origin) -> Iterator[None]:
    """Sets the origin of the nodes that are built within it, for files that are not Python."""
    token = _given.set(origin)
    try:
        yield
    finally:
        _given.reset(token)


def here() -> Origin:
    """Returns the nearest line on the call stack that is not Daisy's own."""
    if given := _given.get():
        return given
    frame = sys._getframe(1)
    while is_own(frame.f_code.co_filename) and frame.f_back:
        frame = frame.f_back
    return Origin(frame.f_code.co_filename, frame.f_lineno)


@cache
def is_own(file: str) -> bool:
    """Returns whether the file is Daisy's own. Roles count as a user's code."""
    return file == "<string>" or (file.startswith(PACKAGE) and Path(file).parent.name != "roles")


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that follows the complaint about an unknown name."""
    names = sorted(known)
    lowered = {each.lower(): each for each in names}
    if close := difflib.get_close_matches(name.lower(), lowered, 1):
        return f"Did you mean '{lowered[close[0]]}'?"
    return f"Use one of: {', '.join(names)}." if names else "None is defined."
