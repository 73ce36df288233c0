"""The outpost, on its quiet night and with its garrison. The autopilot plays the intruder."""

from tools.pictures.kinds import Game, View3D

OUTPOST = "scenes/demo/demo.tscn"
GARRISON = "scenes/demo/garrison.tscn"
AUTOPILOT = {"Player/Autopilot:style": 1}
NO_HUD = {**AUTOPILOT, "Hud:visible": False}
BARE = {**NO_HUD, "SenseView:visible": False}

PICTURES = [
    Game(
        "outpost.gif",
        OUTPOST,
        seconds=25,  # the intruder is about to throw the stone that lures the sentry from the gate
        duration=12,
        frame_step=5,
        hook="outpost.gd:label_the_intruder",
        properties={**NO_HUD, "SenseView:strength": 0.8},
        view=View3D((-0.8, 18, 20.5), (-0.8, 0, 6.3), fov=38),
        size=(800, 450),
    ),
    Game("demo.png", OUTPOST, seconds=7.4, properties=AUTOPILOT),
    Game(
        "overlay.jpg",
        OUTPOST,
        seconds=8,
        properties=BARE,
        hook="outpost.gd:show_overlay",
        view=View3D((1, 20, 24.5), (1, 0, 5.5), fov=40),
        size=(1024, 576),
    ),
    Game(
        "search.jpg",
        GARRISON,
        seconds=24,
        properties=BARE,
        hook="outpost.gd:show_search_map",
        view=View3D((3, 32, 24), (3, 0, 1), fov=42),
        size=(1024, 576),
    ),
    Game(
        "pack.jpg",
        GARRISON,
        hook="outpost.gd:wait_for_the_ring",
        properties=BARE,
        view=View3D((-4, 12, 1), (0.5, 0, 0.5), fov=42, follow="Player"),
        size=(896, 504),
    ),
]
