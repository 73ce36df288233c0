"""Crops, joins and saves pictures, in files that are small enough to commit."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from tools.pictures.kinds import Box, Shot

GAP = 8
"""Pixels between joined pictures."""
BACKGROUND = (20, 20, 20)
DITHER = 10
"""The range of the ordered dither for lit scenes, in levels of 255. It hides colour bands."""

_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 15 - 0.5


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


def joined(images: Sequence[Image.Image], is_stacked: bool = False) -> Image.Image:
    """Side by side, or one above the other."""
    if is_stacked:
        flip = Image.Transpose.TRANSPOSE
        return joined([each.transpose(flip) for each in images]).transpose(flip)
    width = sum(each.width + GAP for each in images) - GAP
    whole = Image.new("RGB", (width, max(each.height for each in images)), BACKGROUND)
    left = 0
    for each in images:
        whole.paste(each, (left, 0))
        left += each.width + GAP
    return whole


def save(image: Image.Image, path: Path, dither: int = 0) -> None:
    if path.suffix == ".jpg":
        image.save(path, quality=85, subsampling=0, optimize=True)
    else:
        _quantised([image], dither)[0].save(path, optimize=True)


def save_animation(frames: Sequence[Image.Image], seconds_each: float, path: Path) -> None:
    """A looping GIF. All frames share one palette and one dither pattern, so nothing flickers."""
    first, *rest = _quantised(frames, DITHER)
    milliseconds = round(seconds_each * 100) * 10  # a GIF counts in hundredths of a second
    first.save(path, save_all=True, append_images=rest, duration=milliseconds, loop=0)


def _quantised(frames: Sequence[Image.Image], dither: int = 0) -> list[Image.Image]:
    """The frames in one palette of 255 colours, which leaves a GIF its transparent one."""
    sample = joined(frames[:: max(len(frames) // 8, 1)])
    # Median cut keeps wide gradients smooth, and maximum coverage keeps the colours of small icons.
    smooth = sample.quantize(150, Image.Quantize.MEDIANCUT).getpalette() or []
    vivid = sample.quantize(105, Image.Quantize.MAXCOVERAGE, kmeans=200).getpalette() or []
    palette = np.unique(np.reshape(smooth + vivid, (-1, 3)), axis=0)
    # Pillow's own look-up in a given palette drops two bits of each channel, which shows as bands.
    nearest = np.full(1 << 24, -1, np.int16)
    results = []
    for frame in frames:
        rows, columns = np.ogrid[: frame.height, : frame.width]
        offsets = np.rint(dither * _BAYER[rows % 4, columns % 4, None]).astype(np.int32)
        codes = (np.asarray(frame) + offsets).clip(0, 255) @ (1 << 16, 1 << 8, 1)
        new = np.unique(codes[nearest[codes] < 0])
        colours = (new[:, None] >> (16, 8, 0)) & 255
        nearest[new] = ((palette**2).sum(1) - 2 * colours @ palette.T).argmin(1)
        results.append(Image.fromarray(nearest[codes].astype(np.uint8)))
        results[-1].putpalette(palette.ravel().tolist())
    return results
