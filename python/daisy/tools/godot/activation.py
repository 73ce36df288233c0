"""Switching the addon on in a project, and the project's folder of local files."""

import re
from pathlib import Path

from daisy.tools.godot import SetupError, addon
from daisy.tools.godot.project_file import STRING, ProjectFile

PLUGIN = '"res://addons/daisy/plugin.cfg"'
RUNTIME = "res://addons/daisy/src/runtime.gd"
LOCAL = Path(".daisy")
"""What belongs to this machine alone. It hides itself from git."""


def make_local_folder(project: Path) -> None:
    (project / LOCAL).mkdir(exist_ok=True)
    (project / LOCAL / ".gitignore").write_text("*\n")


def plugins(settings: ProjectFile) -> list[str]:
    return re.findall(STRING, settings.get("editor_plugins", "enabled") or "")


def autoload(settings: ProjectFile) -> str | None:
    """What the autoload named Daisy loads. Godot may have rewritten our path as its UID."""
    value = settings.get("autoload", "Daisy")
    uid = (addon.source_folder() / "src" / "runtime.gd.uid").read_text().strip()
    return value and value.strip('"').lstrip("*").replace(uid, RUNTIME)


def switch_on(settings: ProjectFile) -> None:
    if not settings.text.strip():
        settings.text = "config_version=5\n"
    loaded = autoload(settings)
    if loaded not in (None, RUNTIME):
        raise SetupError(
            f"The project already has an autoload named Daisy, for {loaded}. "
            "Rename it in Project Settings > Globals and try again."
        )
    if not (settings.get("autoload", "Daisy") or "").startswith('"*'):
        settings.set("autoload", "Daisy", f'"*{RUNTIME}"')
    if PLUGIN not in (enabled := plugins(settings)):
        listed = ", ".join([*enabled, PLUGIN])
        settings.set("editor_plugins", "enabled", f"PackedStringArray({listed})")
