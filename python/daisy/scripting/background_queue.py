"""Which background calls run, and which wait for their turn. Godot owns the worker processes."""

from dataclasses import dataclass, field
from typing import Any

from daisy.protocol import constants
from daisy.protocol.messages import ToAddon
from daisy.scripting.outbox import ScriptOutbox


@dataclass
class BackgroundQueue:
    """Calls go by their tickets in `PendingQueries`, and start in the order of asking."""

    max_running: int = constants.BACKGROUND_WORKERS
    max_queued: int = constants.BACKGROUND_QUEUE
    running: list[int] = field(default_factory=list)
    # By ticket: the fields of the message that starts the call, without its last.
    queued: dict[int, list[Any]] = field(default_factory=dict)

    @property
    def is_full(self) -> bool:
        return len(self.running) >= self.max_running and len(self.queued) >= self.max_queued

    def set_limits(self, outbox: ScriptOutbox, max_running: int, max_queued: int) -> None:
        self.max_running, self.max_queued = max_running, max_queued
        self._start_next(outbox)

    def add(self, outbox: ScriptOutbox, ticket: int, fields: list[Any]) -> None:
        self.queued[ticket] = fields
        self._start_next(outbox)

    def finish(self, outbox: ScriptOutbox, ticket: int) -> None:
        """Frees the slot of a call that has ended, even if its NPC is paused."""
        if ticket in self.running:
            self.running.remove(ticket)
            self._start_next(outbox)

    def cancel(self, outbox: ScriptOutbox, ticket: int) -> None:
        self.queued.pop(ticket, None)
        if ticket in self.running:
            outbox.messages.append(ToAddon.CANCEL_BACKGROUND.make(-1, 0, ticket))
            self.finish(outbox, ticket)

    def place_of(self, ticket: int) -> int:
        """Returns the call's place in the queue, from 1, or 0 if it is not queued."""
        return list(self.queued).index(ticket) + 1 if ticket in self.queued else 0

    def _start_next(self, outbox: ScriptOutbox) -> None:
        while self.queued and len(self.running) < self.max_running:
            ticket = next(iter(self.queued))
            self.running.append(ticket)
            fields = self.queued.pop(ticket)
            outbox.messages.append(ToAddon.START_BACKGROUND.make(*fields, self.max_running))
