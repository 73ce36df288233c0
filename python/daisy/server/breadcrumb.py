"""A page of memory that Godot can read when the server is dead, hung or slow.

The addon's `breadcrumb.gd` makes the file and reads it. It holds the numbers that `BreadcrumbSlot`
lists, and then the line at which a script was last seen, in UTF-8 up to a zero. The main thread
writes the binding and the progress, through `Execution.breadcrumb`.
"""

import contextlib
import mmap
import sys
import threading
import time
from pathlib import Path
from types import FrameType

from daisy.protocol.constants import BREADCRUMB_SIZE, BREADCRUMB_TEXT, BreadcrumbSlot
from daisy.scripting import error_reports

LOOK_EVERY = 0.1

PUNCTUAL = 0.03
"""Seconds by which the watching thread may wake late on a machine that has time to spare."""

_DEBUGGERS = ("bdb", "pdb", "pydevd", "_pydevd", "debugpy")


def lay(path: str) -> memoryview:
    """Opens the page and returns its numbers. A thread keeps the rest of it up to date."""
    try:
        with Path(path).open("r+b") as file:
            page = mmap.mmap(file.fileno(), BREADCRUMB_SIZE)
        with contextlib.suppress(OSError):  # Windows keeps an open file, and Godot removes it
            Path(path).unlink()
    except (OSError, ValueError):
        page = mmap.mmap(-1, BREADCRUMB_SIZE)
    numbers = memoryview(page)[:BREADCRUMB_TEXT].cast("q")
    main = threading.get_ident()
    watcher = threading.Thread(target=_watch, args=(page, numbers, main), daemon=True)
    vars(watcher).update(pydev_do_not_trace=True, is_pydev_daemon_thread=True)  # never paused
    watcher.start()
    return numbers


def effort(elapsed: float, computed: float) -> float:
    """How much of the time between two looks was the server's to use, in seconds.

    If the look is on time, all of it was, even if a script slept through it. If it is late, the
    machine is busy or had stopped the server, and only the processor time that it got counts.
    """
    return elapsed if elapsed < LOOK_EVERY + PUNCTUAL else min(computed, elapsed)


def _watch(page: mmap.mmap, numbers: memoryview, main: int) -> None:
    looked_at, used = time.monotonic(), time.process_time()
    while True:
        time.sleep(LOOK_EVERY)
        elapsed, computed = time.monotonic() - looked_at, time.process_time() - used
        looked_at, used = looked_at + elapsed, used + computed
        numbers[BreadcrumbSlot.EFFORT] += round(1e6 * effort(elapsed, computed))
        numbers[BreadcrumbSlot.MODULES] = len(sys.modules)
        is_debugged, line = _survey(sys._current_frames().get(main))
        numbers[BreadcrumbSlot.IS_DEBUGGED] = is_debugged
        text = line.encode(errors="replace")[BREADCRUMB_TEXT + 1 - BREADCRUMB_SIZE :] + b"\0"
        page[BREADCRUMB_TEXT : BREADCRUMB_TEXT + len(text)] = text


def _survey(frame: FrameType | None) -> tuple[bool, str]:
    is_debugged, line = False, ""
    while frame:
        module = str(frame.f_globals.get("__name__"))
        if module == "daisy.server.loop":  # what lies beyond may be a debugger's launcher
            break
        is_debugged = is_debugged or module.startswith(_DEBUGGERS)
        if not line and error_reports.is_users(frame.f_code.co_filename):
            line = f"{frame.f_code.co_filename}:{frame.f_lineno}"
        frame = frame.f_back
    return is_debugged, line
