"""Loads and runs the function of a background call, in a worker process or in a `FlatWorld`."""

import json
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import Any

from daisy.decision.origins import Origin, Problem
from daisy.protocol.enums import CallEnding
from daisy.scripting import background_values, error_reports, game_modules
from daisy.scripting.background_functions import Address
from daisy.scripting.library import Library

Answer = tuple[CallEnding, str]
"""How a call ended, with its packed result or the description of its error."""


class Request:
    """One call, from the text that the word `in_background` has written."""

    def __init__(self, library: Library, text: str) -> None:
        address, caller, line, self._arguments = json.loads(text)
        self._library, self.address = library, Address(*address)
        self._caller = Origin(library.file_of(caller), line)
        own = Origin(library.file_of(self.address.path), self.address.line)
        self._home = own if self.address.path else self._caller

    def arguments(self) -> list[Any]:
        return list(background_values.unpack(self._arguments))

    def load(self) -> Callable[..., Any]:
        """Runs the function's file, unless this process has already, and returns the function."""
        function: Any = reduce(getattr, self.address.name.split("."), self._module())
        return function  # type: ignore[no-any-return]

    def returned(self, result: Any) -> Answer:
        try:
            return CallEnding.RETURNED, background_values.pack(result)
        except background_values.Unsendable as error:
            problem = Problem(self._home, f"Its result cannot be sent: {error}")
            return CallEnding.RAISED, self._library.say(problem)

    def raised(self, error: BaseException) -> Answer:
        problems = error_reports.problems_in(error, self._home)
        text = "\n".join(map(self._library.say, problems))
        return CallEnding.RAISED, text.encode(errors="backslashreplace").decode()

    def _module(self) -> ModuleType:
        library, (name, path, _, _) = self._library, self.address
        if not name:
            return library.module(path)
        if not path:
            return game_modules.import_module(library, name)
        file = Path(library.file_of(path))
        root = file.parents[name.count(".") + (file.name == "__init__.py")]
        library.add_folders(str(root), str(Path(self._caller.file).parent))
        module = game_modules.import_module(library, name)
        if Path(getattr(module, "__file__", None) or "") == file:
            return module
        library.note_import(path)  # a module elsewhere has the same name
        return library.module(path)
