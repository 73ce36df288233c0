"""Saying in one line what went wrong in a script, and where."""

import difflib
import re
import traceback
from pathlib import Path

from daisy.decision.nodes import Node
from daisy.decision.origins import DefinitionError, Origin, Problem, is_own
from daisy.scripting import api

CAUGHT = (Exception, SystemExit)

_LIBRARIES = (str(Path(traceback.__file__).parent), "site-packages", "dist-packages", "<frozen")


def problems_in(error: BaseException, home: Origin) -> list[Problem]:
    """Describes an error. `home` is the file to blame if the error names no better place."""
    if isinstance(error, ExceptionGroup):
        return [problem for each in error.exceptions for problem in problems_in(each, home)]
    if isinstance(error, SyntaxError) and error.filename:
        return [Problem(Origin(error.filename, error.lineno or 0), f"SyntaxError: {error.msg}")]
    if isinstance(error, DefinitionError):
        origin, message = error.problem
        return [Problem(origin if is_users(origin.file) else home, message)]
    origin = home
    for frame, line in traceback.walk_tb(error.__traceback__):
        node = frame.f_locals.get("self")
        if is_users(frame.f_code.co_filename):
            origin = Origin(frame.f_code.co_filename, line)
        elif isinstance(node, Node) and is_users(node.origin.file):
            origin = node.origin
    return [Problem(origin, f"{type(error).__name__}: {error}{_hint(error)}")]


def _hint(error: BaseException) -> str:
    """Returns a suggestion if the error is about a misspelt or unimported name of Daisy's."""
    found = re.search(r"name '(\w+)' from 'daisy'|'daisy' has no attribute '(\w+)'", str(error))
    name = error.name if isinstance(error, NameError) else found and (found[1] or found[2])
    names = api.__all__ if name else ()
    if name in names:
        return ". Import it from daisy."
    close = difflib.get_close_matches(name or "", names, 1, 0.75)
    return f". Did you mean '{close[0]}'?" if close else ""


def is_users(file: str) -> bool:
    is_role = Path(file).parent.name == "roles"
    return is_role or not (is_own(file) or any(part in file for part in _LIBRARIES))
