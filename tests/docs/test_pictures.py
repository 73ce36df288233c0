"""`run.py pictures` can retake every picture of the manual."""

import re

import pytest
from PIL import Image, ImageSequence

from daisy.tools.godot import SetupError
from support.running import ROOT
from tools.pictures import catalogue, images
from tools.pictures.kinds import Collage, Shot


def test_each_picture_is_declared_once_and_each_declared_picture_exists():
    folder = ROOT / "docs/images"
    files = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.*"))
    assert sorted(picture.file for picture in catalogue.declared()) == files


def test_the_scenes_and_hooks_of_the_pictures_exist():
    for picture in catalogue.declared():
        for shot in picture.shots if isinstance(picture, Collage) else [picture]:
            if not isinstance(shot, Shot):
                continue
            assert (ROOT / shot.scene.removeprefix("res://")).is_file(), picture.file
            if shot.hook:
                script, function = shot.hook.split(":")
                text = (ROOT / "tools/pictures/subjects" / script).read_text(encoding="utf-8")
                assert re.search(rf"^func {function}\(", text, re.MULTILINE), picture.file


def test_pictures_are_chosen_by_name_or_pattern():
    chosen = catalogue.named(["gizmos*", "sweep", "report.png"])
    files = {picture.file for picture in chosen}
    assert files == {"gizmos.jpg", "gizmos_2d.png", "sweep.svg", "report.png"}
    with pytest.raises(SetupError, match=r"no picture 'gismos'.*gizmos"):
        catalogue.named(["sweep", "gismos"])


def test_what_stands_still_in_an_animation_does_not_flicker(tmp_path):
    bands = Image.linear_gradient("L"), Image.radial_gradient("L"), Image.new("L", (256, 256))
    frames = [Image.merge("RGB", bands).resize((64, 64)) for _ in range(3)]
    for frame, colour in zip(frames, ("white", "blue", "cyan"), strict=True):
        frame.paste(colour, (0, 0, 64, 16))
    images.save_animation(frames, 0.1, tmp_path / "film.gif")
    with Image.open(tmp_path / "film.gif") as film:
        assert (film.n_frames, film.info["loop"], film.info["duration"]) == (3, 0, 100)
        rests = {
            f.convert("RGB").crop((0, 16, 64, 64)).tobytes() for f in ImageSequence.Iterator(film)
        }
    assert len(rests) == 1
