"""The village, the city, and the menu with the thumbnails on its cards."""

from dataclasses import replace
from pathlib import Path

from daisy.tools.godot.importing import import_if_stale
from tools.pictures import game
from tools.pictures.kinds import Custom, Game, View3D

ROOT = Path(__file__).resolve().parents[3]

VILLAGE = Game(
    "village.png", "scenes/kits/village.tscn", seconds=15, properties={"World:time_of_day": 13.15}
)
CITY = Game("city.png", "scenes/scale/city.tscn", seconds=4)
MENU = Game("menu.jpg", "scenes/menu/menu.tscn", seconds=0.2)
THUMBNAILS = [
    Game("stealth.jpg", "scenes/demo/demo.tscn", seconds=3, view=View3D((0, 17, 23), (0, 0, 0))),
    Game(
        "garrison.jpg",
        "scenes/demo/garrison.tscn",
        seconds=6,
        view=View3D((-13, 9, 13), (0, 0, -1)),
    ),
    Game("stealth_2d.jpg", "scenes/stealth_2d/manor.tscn", seconds=3, crop=(300, 190, 896, 336)),
    Game(
        "arena.jpg",
        "scenes/combat/arena.tscn",
        properties={"Player/Autopilot:always": True},
        hook="town.gd:show_firefight",
    ),
    replace(VILLAGE, file="village.jpg", view=View3D((-3, 7, 26), (2, 0.3, 6))),
    replace(CITY, file="city.jpg", seconds=3, properties={"is_seen_from_above": True}),
    Game("skirmish.jpg", "scenes/kits/skirmish.tscn", hook="town.gd:show_siege"),
    Game(
        "circuit.jpg",
        "scenes/kits/circuit.tscn",
        seconds=4,
        view=View3D((-9, 3, 4), (6, -0.4, -2), follow="Red"),
    ),
    Game(
        "connect_four.jpg",
        "scenes/kits/connect_four.tscn",
        hook="town.gd:fill_board",
        view=View3D((4, 3.5, 17), (0, 3.8, 0)),
    ),
]
"""Each is named after a demo of `scenes/menu/demos.json`."""


def take_thumbnail(godot: Path, shot: Game) -> None:
    crop, hook = shot.crop or (0, 120, 1280, 480), shot.hook or "town.gd:hide_hud"
    small = replace(shot, crop=crop, width=640, hook=hook)
    game.take(godot, ROOT, small, ROOT / "scenes/menu/thumbnails" / shot.file)


def take_menu(godot: Path, path: Path) -> None:
    """Retakes the thumbnails first, unless the picture goes to a folder outside the repository."""
    for shot in THUMBNAILS if path.is_relative_to(ROOT) else ():
        take_thumbnail(godot, shot)
    import_if_stale(godot, ROOT)
    game.take(godot, ROOT, MENU, path)


PICTURES = [VILLAGE, CITY, Custom(MENU.file, take_menu)]
