"""Ends the server or a worker when Godot ends, even if it is too busy or too stuck to notice."""

import contextlib
import ctypes
import os
import signal
import sys
import threading
from collections.abc import Callable

_PR_SET_PDEATHSIG = 1


def die_with_parent(take_line: Callable[[bytes], None] | None = None) -> None:
    """Takes over standard input, a pipe that closes when Godot ends.

    `take_line` gets each line that Godot writes, on another thread.
    """
    # Ctrl-C in a terminal reaches both processes. Godot's end is the one that counts.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        # The kernel's signal also reaches a process that is stopped or stuck in C code.
        with contextlib.suppress(OSError, AttributeError):
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
    # The game's code and its subprocesses must not read the pipe. On Windows, a library that merely
    # inspects standard input would wait for the read below.
    pipe, nothing = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    threading.Thread(
        target=_exit_when_closed, args=(pipe, take_line), name="daisy-lifeline", daemon=True
    ).start()


def _exit_when_closed(pipe: int, take_line: Callable[[bytes], None] | None) -> None:
    unread = b""
    with contextlib.suppress(OSError):
        while more := os.read(pipe, 4096):
            *lines, unread = (unread + more).split(b"\n")
            for line in lines:
                if take_line:
                    take_line(line)
    os._exit(0)
