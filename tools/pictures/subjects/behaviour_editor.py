"""The Behaviour screen, with each of its four views."""

from dataclasses import replace

from tools.pictures.kinds import Collage, Editor

SCREEN = Editor(
    "",
    "tools/pictures/subjects/shop.tscn",
    screen="Behaviour",
    size=(1180, 640),
    dock_widths=(0, 0),
    parts=("main",),
)

PICTURES = [
    replace(
        SCREEN,
        file="editor.png",
        select="Commander",
        hook="behaviour_editor.gd:show_running_tree",
        parts=("hook",),
    ),
    replace(
        SCREEN, file="editor-machine.png", hook="behaviour_editor.gd:show_machine", size=(1240, 760)
    ),
    Collage(
        "editor-scores.png",
        tuple(
            replace(
                SCREEN, hook=f"behaviour_editor.gd:{hook}", size=(1180, 600), crop=(0, 0, 1180, 380)
            )
            for hook in ("show_utility", "show_goap")
        ),
        is_stacked=True,
    ),
]
