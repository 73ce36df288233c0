"""Adds pixels to the distances and places in an explanation, for a 2D game."""

import re

from daisy.debug.explanation import Explanation
from daisy.scripting.host import ScriptHost

_NUMBER = r"(-?\d+(?:\.\d+)?)"
_MEASURE = re.compile(rf"\({_NUMBER}, -?[\d.]+, {_NUMBER}\)|(?<![\w.]){_NUMBER} m(/s)?\b")


def add_to_text(host: ScriptHost, text: str) -> str:
    """Turns "2.0 m" into "2.0 m [64 px]". The text of a 3D game stays as it is."""
    scale = host.world.senses.scenery.pixels_per_metre.item(0)

    def with_pixels(found: re.Match[str]) -> str:
        x, z, metres, per_second = found.groups("")
        pixels = ", ".join(str(round(float(each) * scale)) for each in (x, z, metres) if each)
        return f"{found[0]} [{pixels} px{per_second}]"

    return _MEASURE.sub(with_pixels, text) if scale else text


def add_to_outline(host: ScriptHost, outline: Explanation) -> Explanation:
    details = tuple(add_to_outline(host, each) for each in outline.details)
    return outline._replace(text=add_to_text(host, outline.text), details=details)
