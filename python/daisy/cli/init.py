"""`daisy init`: makes a Godot project ready."""

import sys
from pathlib import Path

from daisy import __version__
from daisy.tools.godot import addon
from daisy.tools.godot.activation import LOCAL, make_local_folder, switch_on
from daisy.tools.godot.project_file import ProjectFile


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
