"""Collects what the senses have to tell Godot in one tick."""

from collections import defaultdict

from daisy.world.columns import Table
from daisy.world.messages import Reply


class Bulletin:
    def __init__(self) -> None:
        self.pages_to_show: set[int] = set()
        self._parts: dict[str, list[Table]] = defaultdict(list)

    def add(self, **tables: Table) -> None:
        """Appends to the reply's tables of these names."""
        for name, table in tables.items():
            if len(table):
                self._parts[name].append(table)

    def add_to(self, reply: Reply) -> None:
        for name, parts in self._parts.items():
            setattr(reply, name, type(parts[0]).joined(parts))
