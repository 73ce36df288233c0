"""Collects what the senses have to tell Godot in one tick."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from daisy.protocol.columns import Flags, Floats, Ints, Table
from daisy.protocol.frames import Reply
from daisy.protocol.perception_tables import Facts, Sounds
from daisy.world.game_senses import Candidates, GameSense, LiveStimuli
from daisy.world.senses import Hearings

PerceptionFilter = Callable[[Ints, Facts, Ints], Flags]
"""Takes owners, facts and alarms. Returns which facts the owners' scripts let them notice."""


class ReplyBuilder:
    def __init__(self) -> None:
        self.perception_filter: PerceptionFilter | None = None
        self.pages_to_show: set[int] = set()
        # These three serve explanations. They hold the sounds made, with the share that zones leave
        # of each; all listeners in range; and hearings, with the rows whose walls are now counted.
        self.made: list[tuple[Sounds, Floats]] = []
        self.in_earshot: list[Hearings] = []
        self.settled: list[tuple[Hearings, Ints]] = []
        self.masked: list[tuple[Hearings, Ints]] = []  # with the rows that nobody attended to
        # These serve the game's own senses: their scripts' rules, explanations, and a warning.
        self.sense_rule: Callable[[GameSense, Candidates], Floats] | None = None
        self.judged: list[Candidates] = []
        self.faded: LiveStimuli | None = None
        self.has_too_many_stimuli = False
        self._parts: dict[str, list[Table]] = defaultdict(list)

    def add(self, **tables: Table) -> None:
        """Appends to the reply's tables of these names."""
        for name, table in tables.items():
            if len(table):
                self._parts[name].append(table)

    def parts(self, name: str) -> list[Any]:
        return self._parts.get(name, [])

    def add_to(self, reply: Reply) -> None:
        for name, parts in self._parts.items():
            setattr(reply, name, type(parts[0]).joined(parts))
