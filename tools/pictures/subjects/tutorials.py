"""The tutorials in `docs/start`."""

from tools.pictures.kinds import Editor, Game, View2D, View3D

FOLDER = "daisy_examples/tutorials"
GUARD = f"{FOLDER}/first_guard/first_guard.tscn"
GUARD_2D = f"{FOLDER}/first_guard_2d/first_guard_2d.tscn"
WARDEN = f"{FOLDER}/first_behaviour/first_behaviour.tscn"
BELL = f"{FOLDER}/python_enemy/python_enemy.tscn"
CONVERTED = f"{FOLDER}/convert_a_character/after"

WIDE = (1024, 576)
YARD = View3D((0, 14, 6), (0, 0, -0.5))
MIDDLE = View3D((0, 9, 10), (0, 0.5, 0))

PICTURES = [
    Game("tutorials/guard-chase.jpg", GUARD, hook="tutorials.gd:be_chased", size=WIDE),
    Editor("tutorials/guard-route.jpg", GUARD, select="DaisyCommander", view=YARD),
    Game(
        "tutorials/guard-overlay.jpg", GUARD, hook="tutorials.gd:be_noticed", view=MIDDLE, size=WIDE
    ),
    Editor(
        "tutorials/guard-profile.jpg",
        GUARD,
        select="DaisyCommander/Guard",
        view=YARD,
        unfold=("profile", "walk_speed", "sight_range"),
        size=(1280, 960),
    ),
    Game("tutorials/guard-2d-chase.png", GUARD_2D, hook="tutorials.gd:be_chased", size=WIDE),
    Editor(
        "tutorials/guard-2d-route.png",
        GUARD_2D,
        select="DaisyCommander2D",
        screen="2D",
        view=View2D(zoom=0.75),
    ),
    Game(
        "tutorials/guard-2d-overlay.png",
        GUARD_2D,
        hook="tutorials.gd:be_noticed",
        view=View2D(zoom=2),
        size=WIDE,
    ),
    Editor(
        "tutorials/guard-2d-profile.png",
        GUARD_2D,
        select="DaisyCommander2D/Guard",
        screen="2D",
        view=View2D((100, 0), 0.75),
        unfold=("profile", "walk_speed", "sight_range"),
        size=(1280, 1040),
    ),
    Game("tutorials/warden.jpg", WARDEN, hook="tutorials.gd:be_warned", view=MIDDLE, size=WIDE),
    Editor(
        "tutorials/warden-new.png",
        WARDEN,
        select="DaisyCommander",
        screen="2D",
        hook="tutorials_editor.gd:offer_a_new_behaviour",
        parts=("dialog",),
    ),
    Editor(
        "tutorials/warden-tree.png",
        WARDEN,
        select="DaisyCommander",
        screen="Behaviour",
        hook="tutorials_editor.gd:select_sees",
        size=(1280, 640),
        dock_widths=(0, 0),
    ),
    Editor(
        "tutorials/warden-running.png",
        WARDEN,
        select="DaisyCommander",
        screen="Behaviour",
        hook="tutorials_editor.gd:watch_it_run",
        size=(1280, 640),
        dock_widths=(0, 0),
    ),
    Game(
        "tutorials/bell.jpg",
        BELL,
        hook="tutorials.gd:hear_the_bell",
        view=View3D((6, 8, 9), (6, 0.5, -1)),
        size=WIDE,
    ),
    Editor(
        "tutorials/bell-fields.png",
        BELL,
        select="DaisyCommander",
        hook="tutorials_editor.gd:show_the_fields",
        size=(1280, 600),
        parts=("scene", "inspector"),
    ),
    Game(
        "tutorials/bandit.jpg",
        f"{CONVERTED}/level.tscn",
        hook="tutorials.gd:be_attacked",
        view=View3D((-1, 6, 7), (-1, 0.8, 0), follow="Player"),
        size=WIDE,
    ),
    Editor(
        "tutorials/bandit-npc.jpg",
        f"{CONVERTED}/bandit.tscn",
        select="NPCEntity",
        view=View3D((3, 3, 3), (0, 0.5, 0.8)),
        unfold=("rotation",),
    ),
    Editor(
        "tutorials/bandit-weapon.png",
        f"{CONVERTED}/bandit.tscn",
        select="NPCEntity",
        hook="tutorials_editor.gd:open_the_weapon",
        size=(1280, 860),
        parts=("inspector",),
    ),
]
