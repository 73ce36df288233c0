"""Makes each public 2D class from its 3D namesake, so that both have the same members and help.

Those classes only declare settings, signals and methods, and leave the work to shared code. A 2D
class is therefore the 3D source with other type names, and the few differences listed here.
"""

import re
from pathlib import PurePosixPath

from daisy.tools.generator.differences_2d import DIFFERENCES
from daisy.tools.generator.gdscript import COMMAND, GeneratorError, comment, formatted

FOLDER = PurePosixPath("2d")
ICON_COLORS = ("#fc7f7f", "#8da5f3")
"""The editor's colours for 3D nodes and for 2D nodes."""

_NAMESAKES = re.compile(
    r"""(?<!&")\b(NPCEntity|Daisy(?:Area|Battle|Commander|Door|Encounter|Influence|Interest|Job"""
    r"|NavRegion|Phase|SmartObject|SoundEmitter|StimulusEmitter|Target|Trigger|Viewer|Wave|Zone))\b"
)
_ENGINE_TYPES = re.compile(r"\b(Node|Marker|Path|Camera|(?:Character|Rigid)Body)3D(?=s?\b)")
_PARAGRAPH = re.compile(r"^(\t*)## (?!\[)\S.*(?:\n\1## (?!\[br)\S.*)*", re.MULTILINE)


def path_of(file: str) -> PurePosixPath:
    """Where the 2D class of the script `file` lies. Both paths are within the addon's `src`."""
    return FOLDER / f"{PurePosixPath(file).stem}_2d.gd"


def script(file: str, source: str) -> str:
    text = _PARAGRAPH.sub(lambda found: found[0].replace(f"\n{found[1]}## ", " "), source)
    for old, new in DIFFERENCES[file]:
        text = _replace(file, text, old, new)
    text = _NAMESAKES.sub(r"\g<1>2D", _ENGINE_TYPES.sub(r"\g<1>2D", text))
    text = re.sub(r"Vector3(?!\.INF)", "Vector2", text).replace("_flags_3d_", "_flags_2d_")
    text = re.sub(r"\n\t+update_gizmos\(\)", "", text)
    text = re.sub(r'@icon\("(?:\.\./)+icons/', '@icon("../../icons/2d/', text)
    if "/" not in file:
        text = text.replace('preload("', 'preload("../')
    text = re.sub(r"(?m)^(\t*)## (\S.*)", lambda line: "\n".join(comment(line[2], line[1])), text)
    notice = f"# Generated from ../{file}. Do not edit it: run `{COMMAND}`."
    start = text.index("@")  # after any instruction to the linter, which has to be the first line
    return formatted([text[:start] + notice, text[start:]])


def icon(source: str) -> str:
    return source.replace(*ICON_COLORS)


def _replace(file: str, text: str, old: str, new: str) -> str:
    """In `old`, three dots stand for any text."""
    pattern = ".*?".join(map(re.escape, old.split("...")))
    text, count = re.subn(pattern, lambda _: new, text, count=1, flags=re.DOTALL)
    if count == 0:
        raise GeneratorError(f"{file} no longer has {old!r}. Update differences_2d.py.")
    return text
