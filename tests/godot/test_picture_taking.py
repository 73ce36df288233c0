"""The camera of `run.py pictures`, on a virtual screen."""

from support.running import ROOT
from tools.pictures import game, images
from tools.pictures.kinds import Game, View2D


def test_a_picture_shows_the_node_that_its_view_follows(tmp_path, daisy_godot):
    (tmp_path / "square.tscn").write_text(
        '[gd_scene format=3]\n[node name="Root" type="Node2D"]\n'
        '[node name="Square" type="Polygon2D" parent="."]\n'
        "position = Vector2(900, 900)\npolygon = PackedVector2Array(-5, -5, 5, -5, 5, 5, -5, 5)\n"
    )
    shot = Game(
        "square.png",
        str(tmp_path / "square.tscn"),
        seconds=0.1,
        size=(96, 64),
        view=View2D(zoom=2, follow="Square"),
        properties={"Square:color:b": 0},
    )
    game.take(daisy_godot, ROOT, shot, tmp_path / shot.file)
    picture = images.load(tmp_path / shot.file)
    assert picture.size == (96, 64)
    assert picture.getpixel((48, 32)) == (255, 255, 0)
    assert {colour: count for count, colour in picture.getcolors()}[255, 255, 0] == 20 * 20
