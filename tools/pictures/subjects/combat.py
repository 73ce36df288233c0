"""The arena and the skirmish."""

from tools.pictures.kinds import Game

PICTURES = [
    Game(
        "arena.png",
        "scenes/combat/arena.tscn",
        properties={"Player/Autopilot:always": True},
        hook="combat.gd:await_firefight",
    ),
    Game("skirmish.png", "scenes/kits/skirmish.tscn", hook="combat.gd:await_siege"),
]
