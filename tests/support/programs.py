"""Stand-ins for programs, which work on Windows too."""

import os
import shlex
import sys


def python_with(path, *arguments):
    """Writes a program that runs this Python with those arguments first, and returns its path."""
    words = [sys.executable, *map(str, arguments)]
    path.parent.mkdir(parents=True, exist_ok=True)
    if os.name == "nt":
        path = path.with_name(path.name + ".cmd")
        path.write_text("@" + " ".join(f'"{word}"' for word in words) + " %*\n", "oem")
    else:
        path.write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
        path.chmod(0o755)
    return path
