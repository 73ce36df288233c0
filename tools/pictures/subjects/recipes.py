"""The pictures of docs/guides/recipes."""

from tools.pictures.kinds import Game, View3D


def _recipe(file: str, folder: str, hook: str, view: View3D) -> Game:
    scene = f"daisy_examples/recipes/{folder}/{folder}.tscn"
    return Game(f"recipes/{file}.jpg", scene, hook=f"recipes.gd:{hook}", view=view, size=(960, 540))


PICTURES = [
    _recipe(
        "security-camera", "security_camera", "spot_the_player", View3D((-1, 8, 11), (0, 1, -2))
    ),
    _recipe(
        "detection-meter", "detection_meter", "glimpse_the_player", View3D((-1, 7, 13), (0, 1, 1))
    ),
    _recipe("barks", "barks", "challenge_the_player", View3D((-1, 5, 10), (0.5, 1.2, 0))),
    _recipe("boss-phases", "boss_phases", "provoke_a_stomp", View3D((-2, 7, 10), (-2.5, 1, -1))),
]
