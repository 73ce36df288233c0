"""Finds the scripts and behaviour files that text scenes name."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from daisy.scripting.scripts import Commander, NPCEntity
from daisy.scripting.source_files import PROJECT
from daisy.tools.godot.project_file import STRING

_ROLES = {
    "1": "guard",
    "2": "wildlife",
    "3": "soldier",
    "4": "companion",
    "5": "villager",
    "6": "strategist",
    "7": "creature",
}
_BASES = {"commander": Commander, "npc_entity": NPCEntity}


class Use(NamedTuple):
    """One node's files. Those that it lacks are ""."""

    scene: str
    base: type | None  # None if the scene tells only a part, as for an instance or a subclass
    role: str
    script: str
    behaviour_file: str


def uses_in(project: Path, scenes: list[Path]) -> Iterator[Use]:
    for scene in scenes:
        text = scene.read_text("utf-8", errors="replace")
        where = PROJECT + scene.relative_to(project).as_posix()
        for node in text.split("\n[node ")[1:]:
            script, file = (
                json.loads(_value(node, key, STRING) or '""')
                for key in ("python_script", "behaviour_file")
            )
            if script or file:
                role = _ROLES.get(_value(node, "role", r"\d+"), "")
                yield Use(where, _base_of(node, text), role, script, file)


def _value(node: str, key: str, pattern: str) -> str:
    found = re.search(rf"^{key} = ({pattern})", node, re.MULTILINE)
    return found[1] if found else ""


def _base_of(node: str, scene: str) -> type | None:
    resource = _value(node, "script", r'ExtResource\("[^"]*"\)').removeprefix("ExtResource(")[:-1]
    found = re.search(rf'/daisy/src/(?:2d/)?(\w+?)(?:_2d)?\.gd" id={re.escape(resource)}\]', scene)
    return _BASES.get(found[1]) if found else None
