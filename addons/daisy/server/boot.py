"""What Godot runs: checks that this Python will do, then starts the server.

It has to parse on any Python 3, so that an old one gets a message and not a SyntaxError.
"""

import os
import sys
from pathlib import Path

PROBLEM = "daisy-problem: "  # the addon shows the rest of such a line as its one error message
FIX = "Use Project > Tools > Set Up Daisy's Python, or run `daisy init` on the project"
PROJECT = Path(os.path.abspath(__file__)).parents[3]  # noqa: PTH100  (the addon may be a link)


def find_source() -> str:
    """Puts the server's source on the path. Returns what stops it from running, if anything."""
    if sys.hexversion < 0x030B0000:
        found = sys.version.split()[0]
        return sys.executable + " is Python " + found + ", and 3.11 is the least. " + FIX + "."
    here = Path(__file__).resolve().parent
    # A game's copy of the addon carries the source. In Daisy's own repository it is in python/.
    for folder in (here, here.parents[2] / "python"):
        if (folder / "daisy" / "__init__.py").is_file():
            sys.path.insert(0, str(folder))
            return ""
    fix = "Run `daisy init` on the project, or unzip the addon again."
    return "the server's source is missing from addons/daisy/server. " + fix


def find_packages() -> str:
    for package in ("numpy", "msgpack"):
        try:
            __import__(package)
        except ImportError:
            install = '"' + sys.executable + '" -m pip install numpy msgpack'
            return sys.executable + " cannot import " + package + ". " + FIX + ", or: " + install
    return ""


def check(declared: "list[str]") -> str:
    from daisy import __version__
    from daisy.tools.godot import SetupError
    from daisy.tools.shipping import packages

    try:
        absent = packages.missing(packages.cleaned(declared))
    except SetupError as error:
        return str(error)
    if absent:
        return sys.executable + " lacks " + ", ".join(absent) + ". Use " + packages.SET_UP + "."
    print(__version__)
    return ""


def main() -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the other cores belong to the game
    problem = find_source() or find_packages()
    if not problem:
        # Compiled files would otherwise land among those that the game commits.
        sys.pycache_prefix = str(PROJECT / ".godot" / "daisy" / "compiled")
        task = sys.argv[1] if len(sys.argv) > 1 else ""
        if task == "--describe":
            from daisy.scripting import editor_query

            return editor_query.main(sys.argv[2])
        if task == "--edit":
            from daisy.editor import service

            return service.main(PROJECT, Path(sys.argv[2]))
        if task == "--view":
            from daisy.playback import viewer

            return viewer.main(sys.argv[2], str(PROJECT))
        if task == "--worker":
            from daisy.server import worker

            return worker.main()
        if task == "--bundle":
            from daisy.tools.shipping import bundle

            return bundle.main(sys.argv[2])
        from daisy.server import loop  # a check also shows that this can be imported

        if task != "--check":
            return loop.main()
        problem = check(sys.argv[2:])
    if problem:
        print(PROBLEM + problem, file=sys.stderr)
    return int(bool(problem))


if __name__ == "__main__":
    sys.exit(main())
