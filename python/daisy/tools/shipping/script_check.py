"""Loads the scripts and behaviour files that text scenes name, so that none ships broken."""

import json
import re
from pathlib import Path

from daisy.scripting.gdscript import scanning
from daisy.scripting.library import Library
from daisy.scripting.scripts import Commander, NPCEntity
from daisy.scripting.source_files import PROJECT
from daisy.tools.godot import SetupError
from daisy.tools.godot.project_file import STRING
from daisy.tools.shipping.inventory import Inventory

_ROLES = {
    "1": "guard",
    "2": "wildlife",
    "3": "soldier",
    "4": "companion",
    "5": "villager",
    "6": "strategist",
    "7": "creature",
}
_BASES = {"commander.gd": Commander, "npc_entity.gd": NPCEntity}


def check(project: Path, found: Inventory) -> None:
    """Raises SetupError."""
    library = Library()
    library.project = str(project)
    scanning.add_to(library)
    for scene in found.scenes:
        text = scene.read_text("utf-8", errors="replace")
        where = PROJECT + scene.relative_to(project).as_posix()
        for node in text.split("\n[node ")[1:]:
            files = [
                json.loads(_value(node, key, STRING) or '""')
                for key in ("python_script", "behaviour_file")
            ]
            for path in filter(None, files):
                if path.startswith(PROJECT) and Path(library.file_of(path)) not in found.attachable:
                    raise SetupError(
                        f"{where} uses {path}, which is missing, excluded or no file of Daisy's. "
                        "Correct that, or exclude the scene in the preset's Resources tab."
                    )
                library.read(path)
            base = _base_of(node, text)
            if base and any(files) and all(path.startswith(PROJECT) for path in files if path):
                role = _ROLES.get(_value(node, "role", r"\d+"), "")
                for error in library.define(base, [role, *files]).errors:
                    raise SetupError(f"{library.say(error)} {where} uses that file.")


def _value(node: str, key: str, pattern: str) -> str:
    found = re.search(rf"^{key} = ({pattern})", node, re.MULTILINE)
    return found[1] if found else ""


def _base_of(node: str, scene: str) -> type | None:
    """None for an instance or a subclass, of which the scene tells only a part."""
    resource = _value(node, "script", r'ExtResource\("[^"]*"\)').removeprefix("ExtResource(")[:-1]
    found = re.search(rf'/daisy/src/(\w+\.gd)" id={re.escape(resource)}\]', scene)
    return _BASES.get(found[1]) if found else None
