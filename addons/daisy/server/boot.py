"""What Godot runs: checks that this Python will do, then starts the server.

It has to parse on any Python 3, so that an old one gets a message and not a SyntaxError.
"""

import os
import sys
from pathlib import Path

PROBLEM = "daisy-problem: "  # the addon shows the rest of such a line as its one error message
FIX = "Run `daisy init` on the project with a Python that has Daisy installed"


def find_problem() -> str:
    """Puts the server's source on the path. Returns what stops it from running, if anything."""
    if sys.hexversion < 0x030B0000:
        found = sys.version.split()[0]
        return sys.executable + " is Python " + found + ", and 3.11 is the least. " + FIX + "."
    for package in ("numpy", "msgpack"):
        try:
            __import__(package)
        except ImportError:
            install = '"' + sys.executable + '" -m pip install numpy msgpack'
            return sys.executable + " cannot import " + package + ". " + FIX + ", or: " + install
    here = Path(__file__).resolve().parent
    # A game's copy of the addon carries the source. In Daisy's own repository it is in python/.
    for folder in (here, here.parent.parent.parent / "python"):
        if (folder / "daisy" / "__init__.py").is_file():
            sys.path.insert(0, str(folder))
            return ""
    return "the server's source is missing from addons/daisy/server. " + FIX + "."


def main() -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the other cores belong to the game
    problem = find_problem()
    if problem:
        print(PROBLEM + problem, file=sys.stderr)
        return 1
    from daisy import __version__
    from daisy.bridge import server

    if "--check" in sys.argv:
        print(__version__)
        return 0
    if "--describe" in sys.argv:
        from daisy.command import describing

        return describing.main(sys.argv[-1])
    return server.main()


if __name__ == "__main__":
    sys.exit(main())
