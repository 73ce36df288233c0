"""Writes the addon's side of the protocol, and its 2D classes.

Only `run.py` and the tests import this package.
"""

import re
from pathlib import Path

from daisy import __version__
from daisy.tools.generator import classes_2d, enums, exports, scripts, vocabulary
from daisy.tools.generator.differences_2d import DIFFERENCES
from daisy.tools.generator.gdscript import COMMAND

ADDON = Path("addons/daisy")
GENERATED = ADDON / "src/internal/protocol"


def generate(root: Path) -> list[Path]:
    """Rewrites the stale files of the repository at `root`, and returns their paths."""
    stale = _stale(root)
    for path, text in stale.items():
        (root / path).write_text(text, "utf-8", newline="\n")
    return list(stale)


def problems(root: Path) -> list[str]:
    """Says where the addon differs from the declarations, and how to fix that."""
    stale = [f"{path.as_posix()} is stale. Run `{COMMAND}`." for path in _stale(root)]
    return stale + enums.problems(root / ADDON / "src")


def _stale(root: Path) -> dict[Path, str]:
    """What each file should hold, if it holds something else."""
    wanted = {
        GENERATED / "schema.gd": scripts.schema(),
        GENERATED / "layouts.gd": scripts.layouts(),
        GENERATED / "messages.gd": scripts.json_messages(),
        GENERATED / "vocabulary.gd": vocabulary.vocabulary(),
    }
    for resource in exports.RESOURCES:
        path = ADDON / "src" / resource.file
        wanted[path] = exports.fill(_read(root / path), resource)
    for file in DIFFERENCES:
        source = _read(root / ADDON / "src" / file)
        wanted[ADDON / "src" / classes_2d.path_of(file)] = classes_2d.script(file, source)
    for file in [*DIFFERENCES, "nav_region.gd"]:
        name = f"{Path(file).stem}.svg"
        wanted[ADDON / "icons/2d" / name] = classes_2d.icon(_read(root / ADDON / "icons" / name))
    config = ADDON / "plugin.cfg"
    wanted[config] = re.sub("(?m)^version=.*", f'version="{__version__}"', _read(root / config))
    return {path: text for path, text in wanted.items() if text != _read(root / path)}


def _read(path: Path) -> str:
    return path.read_text("utf-8") if path.exists() else ""
