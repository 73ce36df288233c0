"""Ends the server when Godot ends, even if the server is too busy or too stuck to notice."""

import contextlib
import ctypes
import os
import signal
import sys
import threading

_PR_SET_PDEATHSIG = 1


def die_with_parent() -> None:
    # Ctrl-C in a terminal reaches both processes. Godot's end is the one that counts.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        # The kernel's signal also reaches a process that is stopped or stuck in C code.
        with contextlib.suppress(OSError, AttributeError):
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
    threading.Thread(target=_exit_when_stdin_closes, name="daisy-lifeline", daemon=True).start()


def _exit_when_stdin_closes() -> None:
    """Godot holds the other end of this pipe and never writes to it."""
    with contextlib.suppress(OSError):
        while os.read(0, 1):
            pass
    os._exit(0)
