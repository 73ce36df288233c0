"""The arena and the skirmish."""

from tools.pictures.kinds import Game, View3D

PICTURES = [
    Game(
        "arena.png",
        "scenes/combat/arena.tscn",
        properties={"Player/Autopilot:always": True},
        hook="combat.gd:await_firefight",
        view=View3D((0, 12.5, 13), (-1.5, 0, -7), follow="Player"),
    ),
    Game("skirmish.png", "scenes/kits/skirmish.tscn", hook="combat.gd:await_siege"),
]
