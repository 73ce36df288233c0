"""Crops, joins and saves pictures, in files that are small enough to commit."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from tools.pictures.kinds import Box, Shot

GAP = 8
"""Pixels between joined pictures."""
BACKGROUND = (20, 20, 20)


def load(path: Path) -> Image.Image:
    with Image.open(path) as image:
        return image.convert("RGB")


def cut(image: Image.Image, box: Box) -> Image.Image:
    left, top, width, height = box
    return image.crop((left, top, min(left + width, image.width), min(top + height, image.height)))


def framed(image: Image.Image, shot: Shot) -> Image.Image:
    """Cropped and scaled as `shot` asks."""
    image = cut(image, shot.crop) if shot.crop else image
    if shot.width:
        size = (shot.width, round(image.height * shot.width / image.width))
        return image.resize(size, Image.Resampling.LANCZOS)
    return image


def side_by_side(images: Sequence[Image.Image]) -> Image.Image:
    width = sum(each.width + GAP for each in images) - GAP
    whole = Image.new("RGB", (width, max(each.height for each in images)), BACKGROUND)
    left = 0
    for each in images:
        whole.paste(each, (left, 0))
        left += each.width + GAP
    return whole


def save(image: Image.Image, path: Path) -> None:
    if path.suffix == ".jpg":
        image.save(path, quality=85, subsampling=0, optimize=True)
    else:
        _quantised(image).save(path, optimize=True)


def save_animation(frames: Sequence[Image.Image], seconds_each: float, path: Path) -> None:
    """A looping GIF. All frames share one palette and are not dithered, so nothing flickers."""
    palette = _quantised(side_by_side(frames[:: max(len(frames) // 8, 1)]), 255)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    milliseconds = round(seconds_each * 100) * 10
    first.save(path, save_all=True, append_images=rest, duration=milliseconds, loop=0)


def _quantised(image: Image.Image, colours: int = 256) -> Image.Image:
    # Median cut would spend the palette on backgrounds, and turn small icons grey.
    return image.quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=2)
