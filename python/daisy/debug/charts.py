"""A running behaviour as the editor's pages, and the rows that stand for each of its nodes."""

import hashlib
from collections.abc import Iterable
from typing import Any
from weakref import WeakKeyDictionary

from daisy.decision.origins import Origin
from daisy.decision.runner import Behaviour
from daisy.scripting.scripts import Commander


class Chart:
    def __init__(self, behaviour: Behaviour, commander: Commander) -> None:
        # A game whose behaviours are all in Python runs without PyYAML, which these import.
        from daisy.editor import document, items, pages, problems, transcription
        from daisy.scripting.files import reader

        library, sources = commander._script_host.library, commander._script_state.sources
        self.sources, name = list(sources), library.file_of(sources[2])
        if sources[2]:
            self.text = reader.decode(name, library.text(sources[2])).removeprefix("\ufeff")
            script = type(commander).__mro__[1]  # the file has made a subclass of it
            file = document.Document(self.text, script, name).file
        else:
            tree = transcription.transcribe(behaviour.root)
            self.text, file = transcription.text_of(tree), items.File(tree, items.Context())
        self.pages, found = pages.Pages(file), problems.positions(file)
        self.version = hashlib.sha256(self.text.encode()).hexdigest()
        self.ids: dict[int, list[str]] = {}
        """By slot. A subtree's root has the id of its use as well as its own."""
        for node in behaviour.nodes:
            places = [_place(each) for each in (node.origin, *node._used_at) if each.file == name]
            places = places if sources[2] else [(transcription.LINE, node._slot)]
            own = (found[each] for each in places if each in found)
            self.ids[node._slot] = [each.id for each in own if each.kind.is_behaviour]

    def to_json(self) -> dict[str, Any]:
        return self.pages.to_json() | {"text": self.text, "sources": self.sources}


_CHARTS: WeakKeyDictionary[Behaviour, Chart] = WeakKeyDictionary()


def of(behaviour: Behaviour, commander: Commander) -> Chart:
    if behaviour not in _CHARTS:
        _CHARTS[behaviour] = Chart(behaviour, commander)
    return _CHARTS[behaviour]


def slots_of(behaviour: Behaviour, version: str, rows: Iterable[str]) -> set[int]:
    """Returns the slots of the nodes that rows of that version of the chart stand for.

    The row of a state, an option or a step stands for what that does.
    """
    chart = _CHARTS.get(behaviour)
    if chart is None or chart.version != version:
        return set()
    wanted, found = set(rows), set()
    for node in behaviour.nodes:
        for own in chart.ids[node._slot]:
            found |= {node._slot} if own in wanted else set()
            for index, child in enumerate(node.children if node._parts() else ()):
                if any(
                    f"{own}/{each}/{index}" in wanted for each in ("states", "options", "steps")
                ):
                    found.add(child._slot)
    return found


def _place(origin: Origin) -> tuple[int, int]:
    return origin.line, getattr(origin, "column", -1)
