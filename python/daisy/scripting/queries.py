"""Questions to Godot whose answers come on a later tick."""

from dataclasses import dataclass, field
from typing import Any

from daisy.decision.vector import Vector3

MOST_POINTS = 64
"""Maximum number of points in one query of the navmesh."""


@dataclass
class PendingQueries:
    last_ticket: int = 0
    # By ticket: the row that asked, how many answers are missing, and the answers.
    open: dict[int, list[Any]] = field(default_factory=dict)
    probes: list[list[Any]] = field(default_factory=list)  # rows of `Probes`, waiting for the quota
    rays: list[list[Any]] = field(default_factory=list)  # tickets with their lines, to be sent
    # True in a replay of a recording by 0.1.0, which holds no answers about reach or about floors.
    is_first_release: bool = False

    def begin(self, row: int, count: int) -> int:
        self.last_ticket += 1
        self.open[self.last_ticket] = [row, count, [None] * count]
        return self.last_ticket

    def ask_ways(self, row: int, start: Vector3, goals: list[Vector3]) -> int:
        """Asks for paths, and returns a ticket.

        Each answer is the nearest point that can be reached, and the metres to it.
        """
        ticket = self.begin(row, len(goals))
        self.probes += [[row, ticket * MOST_POINTS + at, start, to] for at, to in enumerate(goals)]
        return ticket

    def ask_lines(self, row: int, lines: list[tuple[Vector3, Vector3]]) -> int:
        """Asks for rays, and returns a ticket. Each answer is whether that line is clear."""
        ticket = self.begin(row, len(lines))
        self.rays.append([ticket, lines])
        return ticket

    def answer(self, ticket: int, index: int, value: Any) -> int | None:
        """Stores one answer. Returns the row that asked, if that was the last answer."""
        query = self.open.get(ticket)
        if query is None or index >= len(query[2]):  # as in a replay whose rules have changed
            return None
        query[1] -= 1
        query[2][index] = value
        return None if query[1] else int(query[0])

    def is_open(self, asked: dict[str, Any], row: int, binding: int) -> bool:
        """Whether the query whose `ticket` and `binding` a script has noted is still its own.

        No answer outlasts the server, and after a load the ticket may be another query's.
        """
        query = self.open.get(asked.get("ticket", 0))
        return query is not None and query[0] == row and asked["binding"] == binding

    def collect(self, ticket: int) -> list[Any] | None:
        return None if self.open[ticket][1] else list(self.open.pop(ticket)[2])

    def drop(self, ticket: int | None) -> bool:
        """Abandons a query. Returns whether it was still open."""
        return self.open.pop(ticket or 0, None) is not None

    def next_probes(self, quota: int) -> list[list[Any]]:
        """Takes up to `quota` probes, oldest first, leaving out those that nobody waits for."""
        chosen: list[list[Any]] = []
        used = 0
        while used < len(self.probes) and len(chosen) < quota:
            if self.probes[used][1] // MOST_POINTS in self.open:
                chosen.append(self.probes[used])
            used += 1
        del self.probes[:used]
        return chosen
