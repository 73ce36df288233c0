"""Daisy in the editor: gizmos, inspectors, the set-up dialog and the debugger's tab."""

from tools.pictures.kinds import Collage, Editor, View2D, View3D

OUTPOST = "scenes/demo/demo.tscn"
SCRIPTS = "scenes/commanders/scripts.tscn"

PICTURES = [
    Editor(
        "gizmos.jpg",
        OUTPOST,
        select="Posts/Sentry/NPCEntity",
        view=View3D((11, 14, 4), (1, 0, 4), follow="Posts/Sentry"),
        hook="editor_tools.gd:hide_transform_gizmo",
        size=(1180, 800),
        dock_widths=(0, 0),
        parts=("viewport",),
    ),
    Editor(
        "gizmos_2d.png",
        "scenes/stealth_2d/guard.tscn",
        select="NPCEntity2D",
        screen="2D",
        view=View2D((100, 0), 0.9),
        unfold=("profile", "sight_range"),
        scroll_to="sight_range",
        size=(1200, 680),
        dock_widths=(200, 340),
    ),
    Editor(
        "inspector.png",
        "scenes/parts/fox.tscn",
        select=".",
        screen="2D",
        unfold=("profile", "walk_speed"),
        size=(1280, 900),
        dock_widths=(0, 440),
        parts=("inspector",),
    ),
    Collage(
        "fields.png",
        tuple(
            Editor(
                "",
                SCRIPTS,
                select=node,
                screen="2D",
                unfold=(field,),
                dock_widths=(0, 400),
                parts=("inspector",),
                crop=(0, 0, 500, 605),
            )
            for node, field in (("Commander", "pause"), ("Sleepy", "drowsiness"))
        ),
    ),
    Editor(
        "set_up.png", SCRIPTS, screen="2D", hook="editor_tools.gd:offer_set_up", parts=("dialog",)
    ),
    *(
        Editor(
            f"{name}.png",
            OUTPOST,
            screen="2D",
            hook=f"debugger.gd:{hook}",
            size=(1300, 900),
            dock_widths=(0, 0),
            parts=("hook",),
        )
        for name, hook in (("debugger", "show_live"), ("rewind", "show_recording"))
    ),
]
