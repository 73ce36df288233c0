"""Daisy's gizmos and inspectors."""

from tools.pictures.kinds import Editor, View2D, View3D

PICTURES = [
    Editor(
        "gizmos.jpg",
        "scenes/demo/demo.tscn",
        select="Patrol/Watchman/NPCEntity",
        view=View3D((0, 12, 12), follow="Patrol/Watchman"),
        unfold=("profile", "sight_range"),
    ),
    Editor(
        "gizmos_2d.png",
        "scenes/stealth_2d/guard.tscn",
        select="NPCEntity2D",
        screen="2D",
        view=View2D((60, 0), 1.0),
        unfold=("profile", "sight_range"),
        scroll_to="sight_range",
    ),
    Editor(
        "fields.png",
        "scenes/demo/demo.tscn",
        select="Patrol",
        unfold=("pause",),
        collapse=("Posts",),
        size=(1280, 1100),
        parts=("scene", "inspector"),
    ),
    Editor(
        "editor-machine.png",
        "scenes/commanders/machine.tscn",
        select="Commander",
        screen="Behaviour",
        dock_widths=(0, 0),
    ),
]
