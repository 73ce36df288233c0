"""What the stand-in's nodes have to tell the server in the next frame, and their warnings."""

from collections import defaultdict
from itertools import count
from typing import Any

from daisy.protocol.enums import Kind, Relation


class Outbox:
    def __init__(self) -> None:
        self.time = 0.0  # game seconds
        self.is_in_tick = False
        self.ids = count(1)  # for nodes, orders, lives and falls
        self.rows: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)  # by table
        self.messages: list[list[Any]] = []
        self.changed: dict[Any, None] = {}  # nodes whose settings are to be sent
        self.warnings: dict[str, None] = {}  # for the test, each once
        self.alarming_sounds = ["shout", "gunshot", "explosion"]
        self.relations: dict[tuple[str, str], Relation] = {}  # those that have been set
        self.names: dict[str, list[str]] = {
            "factions": [],
            "kinds": ["" if kind == Kind.NONE else kind.name.lower() for kind in Kind],
            "reasons": [],
            "layers": [],
        }

    def add(self, table: str, **values: Any) -> None:
        self.rows[table].append(values)

    def warn(self, text: str) -> None:
        self.warnings[text] = None

    def relation(self, faction: str, other: str) -> Relation:
        usual = Relation.ALLIED if faction == other else Relation.HOSTILE
        return self.relations.get((faction, other), usual)

    def number_of(self, table: str, name: str) -> int:
        """Factions, kinds of sound, reasons and layers travel as indices into lists of names."""
        names = self.names[table]
        if name not in names:
            names.append(name)
        return names.index(name)
