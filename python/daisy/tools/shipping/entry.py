"""The main script of an exported game's server. With `--check`, it imports the modules named."""

import os
import sys
from importlib import import_module


def main() -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the other cores belong to the game
    sys.dont_write_bytecode = True  # the game's folder stays as it was installed
    from daisy.server import loop

    if sys.argv[1:2] == ["--worker"]:
        from daisy.server import worker

        return worker.main()
    if sys.argv[1:2] != ["--check"]:
        return loop.main()
    for name in sys.argv[2:]:
        import_module(name)
    return 0


if __name__ == "__main__":
    sys.exit(main())
