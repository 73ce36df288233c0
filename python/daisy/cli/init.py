"""`daisy init`: makes a Godot project ready."""

import re
import sys
from pathlib import Path

from daisy import __version__
from daisy.tools.godot import SetupError, addon
from daisy.tools.godot.project_file import STRING, ProjectFile

PLUGIN = '"res://addons/daisy/plugin.cfg"'
RUNTIME = "res://addons/daisy/src/runtime.gd"
LOCAL = Path(".daisy")
"""What belongs to this machine alone. It hides itself from git."""


def run(project: Path) -> int:
    settings = ProjectFile(project)
    switch_on(settings)  # first, so that a refusal leaves the project untouched
    make_local_folder(project)
    if not addon.is_source(project):
        for backup in addon.install(project, project / LOCAL / "replaced"):
            print(f"An edited file of the addon was replaced. Your version is {backup}")
    (project / LOCAL / "python").write_text(sys.executable + "\n", encoding="utf-8")
    settings.save()
    print(f"Daisy {__version__} is in {project / addon.FOLDER}, and runs on {sys.executable}.")
    print("Open the project in Godot, or reload it if it is open, and add an NPCEntity node.")
    return 0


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
