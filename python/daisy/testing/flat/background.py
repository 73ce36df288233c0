"""The stand-in's side of `in_background`: calls take a fixed game time, and run in this process."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from daisy.protocol import constants
from daisy.protocol.enums import CallEnding
from daisy.protocol.messages import ToServer
from daisy.scripting import error_reports
from daisy.scripting.background_runner import Answer, Request
from daisy.scripting.library import Library
from daisy.scripting.spelling import is_misspelling
from daisy.testing.flat.checks import check_number
from daisy.testing.flat.nodes import FlatNode
from daisy.testing.flat.outbox import Outbox

_OUTCOMES = {CallEnding.RETURNED: "returned", CallEnding.RAISED: "raised"}


@dataclass
class FlatCall:
    """One call by the word `in_background` that has started, as `FlatBackground.calls` lists it."""

    npc: FlatNode
    """The NPC whose behaviour made the call."""
    function: str
    """The name of the function that was called."""
    arguments: list[Any]
    """The values that were passed to the function."""
    time: float
    """The `FlatWorld.time` at which the call started."""
    outcome: str = "running"
    """"running" at first, and then "returned", "raised", "timed_out" or "cancelled"."""


class _StandIn(NamedTuple):
    function: Callable[..., Any] | None = None
    seconds: float | None = None


class _Running(NamedTuple):
    call: FlatCall
    request: Request
    stand_in: _StandIn
    ends_at: float
    is_late: bool


class FlatBackground:
    """The slow calls that the word `in_background` makes in a test, from `FlatWorld.background`.

    No other process is used. A call takes game time, and its function runs when that is up, unless
    the call was cancelled.
    """

    __slots__ = ("_library", "_outbox", "_running", "_stand_ins", "calls")

    def __init__(self, outbox: Outbox, library: Library) -> None:
        self.calls: list[FlatCall] = []
        """Every call that has started, oldest first."""
        self._outbox, self._library = outbox, library
        self._running: dict[int, _Running] = {}  # by ticket
        self._stand_ins: dict[str, _StandIn] = {}

    def stand_in(
        self,
        name: str,
        function: Callable[..., Any] | None = None,
        *,
        seconds: float | None = None,
    ) -> None:
        """Runs `function` in place of the function `name`, whose file is then not loaded.

        `name` is such as "oracle.ask" or "ask". A call takes `seconds` of game time, and times out
        if that is over its limit. Without `function`, only the time changes.
        """
        if not isinstance(name, str) or not (function is None or callable(function)):
            raise TypeError("Give a name and a function, as in stand_in('ask', lambda text: 42).")
        if seconds is not None:
            check_number("time of a call", seconds)
        self._stand_ins[name] = _StandIn(function, seconds)

    def set_limits(
        self, workers: int = constants.BACKGROUND_WORKERS, queue: int = constants.BACKGROUND_QUEUE
    ) -> None:
        """Sets how many calls run at once, and how many more may wait, as project settings do."""
        check_number("number of workers", workers, 1)
        check_number("length of the queue", queue, 1)
        self._outbox.messages.append(ToServer.BACKGROUND_LIMITS.make(int(workers), int(queue)))

    def _begin(self, npc: FlatNode, ticket: int, title: str, text: str, limit: float) -> None:
        request, now = Request(self._library, text), self._outbox.time
        call = FlatCall(npc, title, request.arguments(), now)
        stand_in = self._stand_in_for(request, title)
        if stand_in.seconds is None:
            seconds, is_late = constants.BACKGROUND_LOCKSTEP_TIME, False
        else:
            seconds, is_late = min(stand_in.seconds, limit), stand_in.seconds > limit
        self.calls.append(call)
        self._running[ticket] = _Running(call, request, stand_in, now + seconds, is_late)

    def _cancel(self, ticket: int) -> None:
        if running := self._running.pop(ticket, None):
            running.call.outcome = "cancelled"

    def _advance(self) -> None:
        for ticket, running in list(self._running.items()):
            if self._outbox.time >= running.ends_at - 1e-4:
                del self._running[ticket]
                ending, text = (CallEnding.TIMED_OUT, "") if running.is_late else _run(running)
                running.call.outcome = _OUTCOMES.get(ending, "timed_out")
                self._outbox.messages.append(ToServer.BACKGROUND_ENDED.make(ticket, ending, text))

    def _stand_in_for(self, request: Request, title: str) -> _StandIn:
        module, _, name, _ = request.address
        names = title, f"{module}.{name}", name.rpartition(".")[2]
        for each in names:
            if each in self._stand_ins:
                return self._stand_ins[each]
        for given in self._stand_ins:
            if any(is_misspelling(given, each) for each in names):
                self._outbox.warn(f"{title} has no stand-in, so it really runs. '{given}' has one.")
        return _StandIn()


def _run(running: _Running) -> Answer:
    request = running.request
    try:
        result = (running.stand_in.function or request.load())(*request.arguments())
        if inspect.isawaitable(result):
            result = asyncio.run(_awaited(result))
    except error_reports.CAUGHT as error:
        return request.raised(error)
    return request.returned(result)


async def _awaited(pending: Awaitable[Any]) -> Any:
    return await pending
