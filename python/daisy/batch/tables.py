"""A sweep's results as a table and as a plot."""

import csv
import io
import math
import re
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from daisy.batch import settings
from daisy.batch.markup import color, round_steps, tag

MEASURES = {"share": "share of runs", "count": "times a run", "time": "first at, s"}

WIDTH, HEIGHT = 720, 420
LEFT, RIGHT, TOP, BOTTOM = 64, 32, 48, 56

_CONVERTED = re.compile(r"\s*[=+\-@]|[\t\r]|[\d\s.,:/%eE-]*\d[\d\s.,:/%-]*$")
"""Text that a spreadsheet would take for a formula, a number or a date."""


@dataclass
class Cell:
    """The runs of one combination of values."""

    chosen: dict[str, Any]
    runs: list[list[float]]  # for each, the times at which the outcome came

    def measure(self, name: str) -> float | None:
        values = {
            "share": [float(bool(times)) for times in self.runs],
            "count": [float(len(times)) for times in self.runs],
            "time": [times[0] for times in self.runs if times],
        }[name]
        return fmean(values) if values else None


def rows(cells: list[Cell]) -> list[list[str]]:
    """With the headings first."""
    found = [[*cells[0].chosen, "runs", *MEASURES.values()]]
    for cell in cells:
        figures = ["" if (m := cell.measure(name)) is None else f"{m:.2f}" for name in MEASURES]
        found.append([*map(settings.show, cell.chosen.values()), str(len(cell.runs)), *figures])
    return found


def spreadsheet(cells: list[Cell]) -> bytes:
    """CSV. An apostrophe keeps text from being converted, and Excel needs a BOM to read UTF-8."""
    table = rows(cells)
    for row, values in zip(table, [table[0], *(c.chosen.values() for c in cells)], strict=True):
        for index, value in enumerate(values):
            if isinstance(value, str) and _CONVERTED.match(value):
                row[index] = "'" + value
    csv.writer(file := io.StringIO()).writerows(table)
    return file.getvalue().encode("utf-8" if file.getvalue().isascii() else "utf-8-sig")


def text(table: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)).rstrip() for row in table)


def plot(cells: list[Cell], outcome: str, measure: str) -> str:
    """Against the first setting that varies, with a line for each combination of the others."""
    names = [n for n in cells[0].chosen if any(c.chosen[n] != cells[0].chosen[n] for c in cells)]
    axis = names[0] if names else next(iter(cells[0].chosen), "")
    xs = _places([cell.chosen.get(axis, "") for cell in cells])
    top = max([cell.measure(measure) or 0 for cell in cells]) * 1.1 or 1
    top = 1 if measure == "share" else top
    lines: dict[str, list[tuple[float, float]]] = {}

    def y_of(value: float) -> float:
        return HEIGHT - BOTTOM - value / top * (HEIGHT - BOTTOM - TOP)

    for cell in cells:
        label = ", ".join(f"{name} = {settings.show(cell.chosen[name])}" for name in names[1:])
        if (value := cell.measure(measure)) is not None:
            x = xs[settings.show(cell.chosen.get(axis, ""))]
            lines.setdefault(label, []).append((x, y_of(value)))
    parts = [
        tag("rect", width="100%", height="100%", fill="#fff"),
        tag("text", f"{outcome}: {MEASURES[measure]}", x=LEFT, y=28, font_size=16),
        tag("text", axis, x=(LEFT + WIDTH - RIGHT) / 2, y=HEIGHT - 12, text_anchor="middle"),
    ]
    for value in round_steps(0, top, 6):
        parts.append(tag("path", d=f"M{LEFT},{y_of(value):.1f}H{WIDTH - RIGHT}", stroke="#ddd"))
        parts.append(tag("text", f"{value:g}", x=LEFT - 8, y=y_of(value) + 4, text_anchor="end"))
    for label, x in list(xs.items())[:: math.ceil(len(xs) / 16)]:
        parts.append(tag("text", label, x=x, y=HEIGHT - BOTTOM + 20, text_anchor="middle"))
    for index, (label, points) in enumerate(lines.items()):
        ink, way = color(index), " ".join(f"{x:.1f},{y:.1f}" for x, y in sorted(points))
        parts.append(tag("polyline", points=way, fill="none", stroke=ink, stroke_width=2))
        parts += [tag("circle", cx=x, cy=y, r=4, fill=ink) for x, y in points]
        parts.append(tag("text", label, x=LEFT, y=HEIGHT + 10 + 18 * index, fill=ink))
    height = HEIGHT + 18 * len(lines) * (len(names) > 1)
    style = {"font_family": "sans-serif", "font_size": 13}
    return tag(
        "svg", parts, xmlns="http://www.w3.org/2000/svg", width=WIDTH, height=height, **style
    )


def _places(values: list[Any]) -> dict[str, float]:
    """Numbers lie to scale, and anything else evenly."""
    distinct = {settings.show(value): value for value in values}
    if not all(type(value) in (int, float) for value in values):
        distinct = {label: index for index, label in enumerate(distinct)}
    low, span = min(distinct.values()), max(distinct.values()) - min(distinct.values())
    return {
        label: LEFT + 20 + (WIDTH - LEFT - RIGHT - 40) * ((value - low) / span if span else 0.5)
        for label, value in distinct.items()
    }
