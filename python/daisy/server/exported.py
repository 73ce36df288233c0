"""What an exported game runs: the server, or with `--worker` a worker."""

import os
import site
import sys
from pathlib import Path


def main() -> int:
    packages = Path(__file__).parents[2]
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the other cores belong to the game
    os.environ["PYTHONBREAKPOINT"] = "0"
    if sys.platform != "win32":
        # This Python would look for both in the folder where it was built.
        os.environ.setdefault("SSL_CERT_FILE", str(packages.with_name("ssl") / "cacert.pem"))
        os.environ.setdefault("PYTHONTZPATH", "/usr/share/zoneinfo")
    site.addsitedir(str(packages))  # which follows the packages' .pth files
    if sys.argv[1:] == ["--worker"]:
        from daisy.server import worker

        return worker.main()
    from daisy.server import loop

    return loop.main()


if __name__ == "__main__":
    sys.exit(main())
