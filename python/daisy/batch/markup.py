"""HTML and SVG, in which every string is text unless it was made here."""

import html
import re
from typing import Any

PALETTE = ("#2f6fb0", "#d97a1e", "#3d9150", "#b8434e", "#7d5bb0", "#8a6547", "#c2569b", "#1b9aa3")

_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Markup(str):
    """What `tag` leaves as it is."""


def tag(name: str, *children: Any, **attributes: Any) -> Markup:
    """Lists of children are flattened. `stroke_width` becomes `stroke-width`, `class_` `class`."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_text(value)}"'
        for key, value in attributes.items()
    )
    return Markup(f"<{name}{pairs}>{_text(list(children))}</{name}>")


def color(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


def round_steps(low: float, high: float, most: int) -> list[float]:
    """For an axis: at most about so many round numbers between the two."""
    rough = max(high - low, 1e-9) / most
    power = 10.0 ** int(f"{rough:e}".partition("e")[2])
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough * 0.999)
    return [round(n * step, 9) for n in range(-int(-low // step), int(high / step + 1e-6) + 1)]


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "".join(map(_text, value))
    if isinstance(value, Markup):
        return value
    text = f"{round(value, 2):.9g}" if isinstance(value, float) else str(value)
    return html.escape(_UNWRITABLE.sub("\ufffd", text))
