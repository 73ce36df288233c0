"""A process that does slow work for Godot: a background call, or a turn player's search.

The addon's `protocol/worker.gd` starts it. A line in is the path of a file with a request, or is
empty to cancel the last request. A line out is a JSON object. It serves one request at a time.
"""

import asyncio
import ctypes
import faulthandler
import inspect
import json
import os
import queue
import signal
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

from daisy.kits.turns import searching
from daisy.protocol.enums import CallEnding
from daisy.scripting.background_runner import Answer, Request
from daisy.scripting.file_contents import from_message
from daisy.scripting.library import Library
from daisy.server import breakpoints, parent_watch

_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


class Cancelled(BaseException):
    """Raised within a function whose call is cancelled. `except Exception` lets it through."""


class _Job:
    """One request. The thread that reads Godot's lines may cancel it at any moment."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.is_cancelled = False
        self.is_in_function = False  # Cancelled may be raised, which it is once at most
        self.task: asyncio.Task[Any] | None = None

    def cancel(self) -> None:
        self.is_cancelled = True
        if task := self.task:
            task.get_loop().call_soon_threadsafe(task.cancel)
        elif self.is_in_function:
            _interrupt_main_thread()

    def raise_if_cancelled(self) -> None:
        if self.is_cancelled and self.is_in_function:
            self.is_in_function = False
            raise Cancelled


class _Worker:
    def __init__(self, answers: TextIO) -> None:
        self._answers, self._library = answers, Library()
        self._jobs: queue.SimpleQueue[_Job] = queue.SimpleQueue()
        self._latest = _Job(Path())
        self._coroutines = asyncio.Runner()  # its one loop suits clients kept at module level

    def take_line(self, line: bytes) -> None:
        if line:
            self._latest = _Job(Path(os.fsdecode(line)))
            self._jobs.put(self._latest)
        else:
            self._latest.cancel()

    def serve(self) -> None:
        # Ctrl-C in a terminal sends this signal too, and cancels nothing.
        signal.signal(signal.SIGINT, lambda *_: self._latest.raise_if_cancelled())
        while True:
            job = self._jobs.get()
            request = json.loads(job.file.read_bytes(), strict=False)
            self._library.project = request["project"]
            if "search" in request:
                self._send(searching.answer(self._library, request["search"]))
                continue
            for path, content in request["texts"].items():
                self._library.add(path, from_message(content))
            ending, text = self._call(job, Request(self._library, request["call"]))
            self._send({"ending": ending, "text": text, "imported": self._library.imported})

    def _call(self, job: _Job, request: Request) -> Answer:
        try:
            function = request.load()  # never cancelled, so that a large model gets loaded
            self._send({"imported": self._library.imported})  # the time limit begins
            return request.returned(self._run(job, function, request.arguments()))
        except BaseException as error:
            job.is_in_function = False
            return (CallEnding.CANCELLED, "") if job.is_cancelled else request.raised(error)

    def _run(self, job: _Job, function: Callable[..., Any], arguments: list[Any]) -> Any:
        try:
            job.is_in_function = True
            job.raise_if_cancelled()
            result = function(*arguments)
        finally:
            job.is_in_function = False
        if inspect.isawaitable(result):
            return self._coroutines.run(_awaited(job, result))
        return result

    def _send(self, message: dict[str, Any]) -> None:
        print(json.dumps(message), file=self._answers)


def main() -> int:
    worker = _Worker(os.fdopen(os.dup(1), "w", buffering=1))
    os.dup2(2, 1)  # what the game's code prints is no answer
    parent_watch.die_with_parent(worker.take_line)
    _lower_priority()
    faulthandler.enable()
    sys.breakpointhook = breakpoints.pause
    worker.serve()
    return 0


async def _awaited(job: _Job, pending: Awaitable[Any]) -> Any:
    job.task = asyncio.current_task()
    if job.is_cancelled:
        job.cancel()
    return await pending


def _interrupt_main_thread() -> None:
    """Has the main thread run its handler of SIGINT. On Windows that ends a sleep, but no read."""
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def _lower_priority() -> None:
    """The game and the server get the processor first."""
    with suppress(OSError):
        if sys.platform == "win32":
            this_process = ctypes.c_void_p(-1)
            ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
        else:
            os.nice(10)
