"""The process that the addon's behaviour editor asks.

A request is a JSON object: `ask`, which is a method of `Service`, and that method's arguments.
The text comes with every request, so the addon alone holds the user's work.
"""

import gc
import json
import os
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from daisy.decision.origins import DefinitionError, Problem
from daisy.editor import choices, completion, edits, forms, functions, problems, transcription
from daisy.editor.choices import Names
from daisy.editor.document import Document
from daisy.editor.items import EditError, Item
from daisy.editor.pages import Pages
from daisy.protocol.constants import LEAF_CATALOGUE
from daisy.scripting.gdscript import scanning
from daisy.scripting.library import Definition, Library
from daisy.scripting.scripts import Commander
from daisy.scripting.words.background import in_background

Answer = dict[str, Any]

GARBAGE = 200_000
"""Number of new objects after which cycles are collected."""

KEPT = 8
"""Number of recent texts that need not be read again, as after an undo."""


class Service:
    def __init__(self, project: str = "") -> None:
        self._library = Library()
        self._library.project = project
        self._documents: list[Document] = []
        self._views: WeakKeyDictionary[Document, Answer] = WeakKeyDictionary()
        self._text, self._sources = "", ["", "", ""]
        self._base = Definition(Commander)

    def answer(self, request: dict[str, Any]) -> Answer:
        """`sources` are the Commander's role, its script and the file's path, each of which may be
        empty. A text with no path is a transcription, which is shown and not checked."""
        self._text, self._sources = request.pop("text"), request.pop("sources")
        for path in filter(None, [self._sources[1], *self._library.imported]):
            self._library.read(path)
        if request["ask"] == "view" or LEAF_CATALOGUE not in self._library.texts:
            scanning.add_to(self._library)
        self._base = self._library.define(Commander, [*self._sources[:2], ""])
        try:
            found: Answer = getattr(self, request.pop("ask"))(**request)
        except EditError as error:
            return {"refusal": str(error)}
        except DefinitionError as error:
            return {"problems": [_listed(error.problem.origin.line, error.problem.message)]}
        return found

    def view(self) -> Answer:
        """Returns the pages and the mistakes. A text that is not YAML has only the latter."""
        document = self._read()
        if document not in self._views or self._base.errors:
            self._views[document] = self._view(document)
        return self._views[document]

    def _view(self, document: Document) -> Answer:
        pages, (own, others) = Pages(document.file), self._check(document)
        placed = problems.place(own, document.file, pages)
        leaves = [
            [name, each.help, *each.parameters]
            for name, each in document.file.context.leaves.items()
        ]
        return pages.to_json() | {"problems": others + placed, "leaves": leaves}

    def edit(
        self, at: str, edit: str, arguments: dict[str, Any], breakpoints: Sequence[str] = ()
    ) -> Answer:
        """Returns the `text` after an edit, the item to select, the ids that the items with
        `breakpoints` now have, and the new text's view."""
        before = self._read()
        edited = edits.EDITS[edit](before.file.at(at), **arguments)
        moved = edited.file.ids_of(before.file, breakpoints)
        self._documents.append(before.edited(edited.file))
        self._text = self._documents[-1].text
        return self.view() | {"text": self._text, "selected": edited.selected, "breakpoints": moved}

    def form(self, at: str) -> Answer:
        return forms.form_of(self._item(at))

    def copy(self, at: str) -> Answer:
        return {"copy": edits.copy(self._item(at))}

    def choices(self, at: str, of: str, known: Names) -> Answer:
        """`of` is "palette", "wrappers", "causes", "key" or "value"."""
        item = self._item(at)
        if of in ("palette", "wrappers"):
            return {
                "choices": (choices.palette if of == "palette" else choices.wrappers)(item.file)
            }
        lister = {"causes": choices.causes, "key": choices.for_key, "value": choices.for_value}[of]
        return {"choices": lister(item, self._with_functions(known))}

    def complete(self, before: str, after: str, known: Names) -> Answer:
        known = self._with_functions(known)
        return {"completions": completion.complete(before, after, self._base.script, known)}

    def transcribe(self) -> Answer:
        """Returns the behaviour of the role or the script as a `text`."""
        if self._base.errors:
            raise EditError(self._library.say(self._base.errors[0]))
        if self._base.behaviour is None:
            raise EditError("This Commander's script has no behaviour. Press New to make one.")
        return {"text": transcription.text_of(transcription.transcribe(self._base.behaviour.root))}

    def _with_functions(self, known: Names) -> Names:
        if in_background.__name__ not in self._text:
            return known
        found = functions.names_for(self._library, self._base.script, self._sources)
        return {**known, "function": found}

    def _read(self) -> Document:
        wanted = self._text, self._base.script, self._library.file_of(self._sources[2])
        del self._documents[:-KEPT]
        for each in self._documents:
            if (each.text, each.script, each.name) == wanted:
                return each
        self._documents.append(Document(*wanted))
        return self._documents[-1]

    def _item(self, at: str) -> Item:
        return self._read().file.at(at)

    def _check(self, document: Document) -> tuple[list[tuple[Problem, bool]], list[Answer]]:
        """Returns the file's own problems, each with whether it is an error, and the script's."""
        if not self._sources[2]:
            return [], []
        self._library.add(self._sources[2], document.plain)
        definition = self._library.define(Commander, self._sources)
        found = [(each, True) for each in definition.errors]
        found += [(each, False) for each in definition.warnings]
        unused = dict.fromkeys(problems.in_unused_subtrees(document))
        found += [(each, False) for each in unused if each not in definition.errors]
        own = [each for each in found if each[0].origin.file == document.name]
        others = [each for each in found if each not in own]
        return own, [_listed(0, self._library.say(each), is_error) for each, is_error in others]


def _listed(line: int, text: str, is_error: bool = True) -> Answer:
    return {"id": "", "line": line, "text": text, "is_error": is_error}


def main(project: Path, exchange: Path) -> int:
    """On each line in, replaces the request in `exchange` with its answer, and writes a line out.

    A pipe that does not block would take only the beginning of a large behaviour.
    """
    signals = os.fdopen(os.dup(1), "wb", buffering=0)
    for stream in (1, 2):  # what a script prints must not fill a pipe
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    sys.breakpointhook = lambda *_, **__: None
    service = Service(str(project))
    gc.freeze()
    gc.disable()  # it collects between requests
    for _ in sys.stdin.buffer:
        try:
            request = json.loads(exchange.read_bytes(), strict=False)
            answer = json.dumps(service.answer(request), allow_nan=False)
        except Exception:  # a fault of Daisy's own ends one request, and not the editor
            refusal = "Daisy could not do that. Output has the details."
            answer = json.dumps({"refusal": refusal, "fault": traceback.format_exc()})
        exchange.write_text(answer, "ascii")
        signals.write(b"\n")
        if gc.get_count()[0] > GARBAGE:
            gc.collect()
    return 0
