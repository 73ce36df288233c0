"""A page of memory that Godot can read when the server is dead or hung.

It holds the brief of the running script, whether a debugger has the server, and the line at which a
script was last seen. The addon's `bridge/trail.gd` makes the file and reads it.
"""

import contextlib
import mmap
import sys
import threading
import time
from pathlib import Path
from types import FrameType

from daisy.command import faults

SIZE = 1024
IS_DEBUGGED, TEXT = 1, 16  # two 64-bit numbers, the brief first, then UTF-8 up to a zero
LOOK_EVERY = 0.1

_DEBUGGERS = ("bdb", "pdb", "pydevd", "_pydevd", "debugpy")


def lay(path: str) -> memoryview:
    """Returns the numbers, and has a thread keep the rest up to date."""
    try:
        with Path(path).open("r+b") as file:
            page = mmap.mmap(file.fileno(), SIZE)
        with contextlib.suppress(OSError):  # Windows keeps an open file, and Godot removes it
            Path(path).unlink()
    except (OSError, ValueError):
        page = mmap.mmap(-1, SIZE)
    numbers = memoryview(page)[:TEXT].cast("q")
    main = threading.get_ident()
    watcher = threading.Thread(target=_watch, args=(page, numbers, main), daemon=True)
    vars(watcher).update(pydev_do_not_trace=True, is_pydev_daemon_thread=True)  # never paused
    watcher.start()
    return numbers


def _watch(page: mmap.mmap, numbers: memoryview, main: int) -> None:
    while True:
        time.sleep(LOOK_EVERY)
        is_debugged, line = _survey(sys._current_frames().get(main))
        numbers[IS_DEBUGGED] = is_debugged
        text = line.encode(errors="replace")[TEXT + 1 - SIZE :] + b"\0"
        page[TEXT : TEXT + len(text)] = text


def _survey(frame: FrameType | None) -> tuple[bool, str]:
    is_debugged, line = False, ""
    while frame:
        module = str(frame.f_globals.get("__name__"))
        if module == "daisy.bridge.server":  # what lies beyond may be a debugger's launcher
            break
        is_debugged = is_debugged or module.startswith(_DEBUGGERS)
        if not line and faults.is_users(frame.f_code.co_filename):
            line = f"{frame.f_code.co_filename}:{frame.f_lineno}"
        frame = frame.f_back
    return is_debugged, line
