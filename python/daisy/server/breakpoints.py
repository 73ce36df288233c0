"""`breakpoint()` in a script. The server's standard input is a pipe on which nobody can type."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any


def pause(*_: Any, **__: Any) -> None:
    """Opens pdb on the terminal that Godot was started from. Other debuggers replace this hook."""
    caller = sys._getframe(1)
    if os.environ.get("PYTHONBREAKPOINT") == "0":
        return
    # Godot starts its children without a terminal, but Linux shows which one it has itself.
    terminal = Path(f"/proc/{os.getppid()}/fd/0")
    try:
        descriptor = os.open(terminal, os.O_RDWR | getattr(os, "O_NOCTTY", 0))
    except OSError:
        descriptor = -1
    if not os.isatty(descriptor):
        with suppress(OSError):
            os.close(descriptor)
        where = f"{caller.f_code.co_filename}:{caller.f_lineno}"
        print(f"{where}: breakpoint() needs Godot to be run from a Linux terminal. Or use debugpy.")
        return
    keys, screen = os.fdopen(descriptor), os.fdopen(os.dup(descriptor), "w", buffering=1)
    import pdb

    pdb.Pdb(stdin=keys, stdout=screen, nosigint=True).set_trace(caller)
