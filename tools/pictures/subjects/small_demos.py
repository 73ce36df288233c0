"""The racing, Connect Four and 2D demos."""

from tools.pictures.kinds import Game

PICTURES = [
    Game("circuit.png", "scenes/kits/circuit.tscn", seconds=6.5, size=(1152, 648)),
    Game(
        "connect_four.png",
        "scenes/kits/connect_four.tscn",
        hook="small_demos.gd:play_four_moves",
        size=(1152, 648),
    ),
    Game(
        "stealth_2d.jpg",
        "scenes/stealth_2d/manor.tscn",
        seconds=6.5,
        properties={"Thief/Autopilot:style": 1},
        size=(1152, 648),
    ),
]
