"""The outpost, on its quiet night and with its garrison. The autopilot plays the intruder."""

from tools.pictures.kinds import Game, View3D

OUTPOST = "scenes/demo/demo.tscn"
GARRISON = "scenes/demo/garrison.tscn"
AUTOPILOT = {"Player/Autopilot:style": 1}
NO_HUD = {**AUTOPILOT, "Hud:visible": False}

PICTURES = [
    Game(
        "outpost.gif",
        OUTPOST,
        seconds=0,
        hook="outpost.gd:wait_at_the_gate",
        duration=10,
        properties=NO_HUD,
        view=View3D((-0.5, 15, 22), (-0.5, 0, 6.5), fov=38),
        size=(800, 450),
    ),
    Game("demo.png", OUTPOST, seconds=7.4, properties=AUTOPILOT),
    Game(
        "overlay.jpg",
        OUTPOST,
        seconds=7.6,
        properties=NO_HUD,
        hook="outpost.gd:show_overlay",
        view=View3D((2, 21, 25), (2, 0, 5), fov=40),
        size=(1024, 576),
    ),
    Game(
        "search.jpg",
        GARRISON,
        seconds=22.5,
        properties=NO_HUD,
        hook="outpost.gd:show_overlay",
        view=View3D((3, 32, 24), (3, 0, 1), fov=42),
        size=(1152, 648),
    ),
    Game(
        "pack.jpg",
        GARRISON,
        seconds=57.5,
        properties=NO_HUD,
        view=View3D((0, 10, 8), fov=45, follow="Player"),
        size=(896, 504),
    ),
]
