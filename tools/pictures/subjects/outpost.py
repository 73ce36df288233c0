"""The outpost demo."""

from tools.pictures.kinds import Game, View3D

PICTURES = [
    Game(
        "overlay.jpg",
        "scenes/demo/demo.tscn",
        seconds=10,
        properties={"Player/Autopilot:style": 1},
        hook="outpost.gd:show_overlay",
        view=View3D((0, 18, 26), (0, 0, 7)),
    ),
]
