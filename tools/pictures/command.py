"""The command line of `run.py pictures`."""

import argparse
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from daisy.testing import SceneFailed
from daisy.tools.godot import SetupError
from tools.pictures import catalogue, editor, game
from tools.pictures.kinds import Collage, Custom, Editor, Game, Picture


def main(godot: Path, project: Path, arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="run.py pictures", description="Retakes the pictures.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="a name or pattern; default: all")
    parser.add_argument("--into", type=Path, default=project / "docs/images", metavar="FOLDER")
    options = parser.parse_args(arguments)
    pictures, folder = catalogue.named(options.names), options.into.absolute()
    jobs: list[tuple[Sequence[Picture], Callable[[], None]]] = []
    for each in pictures:
        (folder / each.file).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(each, Game):
            jobs.append(([each], partial(game.take, godot, project, each, folder / each.file)))
        elif isinstance(each, Custom):
            jobs.append(([each], partial(each.make, godot, folder / each.file)))
    if shots := [each for each in pictures if isinstance(each, Editor | Collage)]:
        jobs.append((shots, partial(editor.take, godot, project, shots, folder)))
    return max((_attempt(job, [folder / each.file for each in made]) for made, job in jobs))


def _attempt(job: Callable[[], None], paths: list[Path]) -> int:
    """A picture that fails does not stop the others."""
    try:
        job()
    except (SetupError, SceneFailed) as error:
        print(f"{', '.join(path.name for path in paths)}: {error}", file=sys.stderr)
        return 1
    for path in paths:
        print(f"{path.name}: {path.stat().st_size // 1024} KB", flush=True)
    return 0
