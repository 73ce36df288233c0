"""Builds the manual into a website that needs no server, with Sphinx."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import webbrowser
from pathlib import Path

from daisy.tools.godot import SetupError

FOLDER = "dist/manual"


def main(root: Path, arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="run.py docs", description=__doc__)
    parser.add_argument("--open", action="store_true", help="show the site in a browser")
    options = parser.parse_args(arguments)
    front_page = build(root / "docs", root / FOLDER)
    print(front_page)
    if options.open:
        webbrowser.open(front_page.as_uri())
    return 0


def build(docs: Path, folder: Path) -> Path:
    """Replaces `folder` with the site, and returns its front page. Any warning is an error."""
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch, "html")
        command = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning", "--jobs=auto"]
        command += ["--conf-dir", str(Path(__file__).parent)]
        command += ["--doctree-dir", str(Path(scratch, "doctrees")), str(docs), str(built)]
        if subprocess.call(command):
            raise SetupError("The manual could not be built. Mend what Sphinx names above.")
        # Git hosts show a folder's README, and web servers its index.
        shutil.copy(built / "README.html", built / "index.html")
        (built / ".gdignore").touch()
        if folder.exists():
            shutil.rmtree(folder)
        shutil.copytree(built, folder)
    return folder / "index.html"
