"""The report's two pictures: the map, and the timelines."""

import math
from collections.abc import Iterator

from daisy.batch.markup import Markup, color, round_steps, tag
from daisy.playback.story import Character, Moment, Point, Story
from daisy.protocol.enums import Role

WIDTH = 1000
HIGHEST = 720
MARGIN = 24
NAMES = 130
"""The width of the timelines' first column."""

ROW = 38
MOST_MOMENTS = 200
"""Of one NPC."""

SIGNS = {
    "sighting": ("●", "#b8434e"),
    "sound": ("○", "#555"),
    "stuck": ("✖", "#000"),
    "failure": ("■", "#d00"),
    "announcement": ("▲", "#2f6fb0"),
    "fall": ("▼", "#555"),
}


def map_of(story: Story, npcs: list[Character]) -> Markup:
    targets = [each for each in story.characters.values() if each.role == Role.TARGET]
    points = [
        point for each in (*npcs, *targets) for breadcrumb in each.trails for point in breadcrumb
    ]
    if not points:
        return tag("p", "Nobody was anywhere.")
    xs, zs = zip(*points, strict=True)
    left, top = min(xs) - 6, min(zs) - 6
    across, down = max(xs) + 6 - left, max(zs) + 6 - top
    scale = min(WIDTH / across, HIGHEST / down)
    left -= (WIDTH / scale - across) / 2

    def spot(point: Point) -> Point:
        return round((point[0] - left) * scale, 1), round((point[1] - top) * scale, 1)

    def path(corners: list[Point]) -> str:
        return "M" + " ".join("{:g},{:g}".format(*spot(corner)) for corner in corners)

    ground = "".join(path(list(zip(p[::2], p[1::2], strict=True))) + "Z" for p in story.floor)
    parts = [tag("path", d=ground, class_="floor")]
    for index, each in enumerate((*npcs, *targets)):
        ink = color(index) if index < len(npcs) else "#222"
        route = "".join(map(path, each.trails))
        kind = "route" if index < len(npcs) else "route target"
        parts.append(tag("path", tag("title", each.name), d=route, stroke=ink, class_=kind))
        for moment in _shown(each):
            if moment.kind == "sighting" and moment.at and moment.there:
                parts.append(tag("path", d=path([moment.at, moment.there]), class_="sightline"))
            place = moment.there if moment.kind in ("sighting", "sound") else moment.at
            parts += [_sign(each, moment, *spot(place))] if place else []
        if each.trails:
            x, y = spot(each.trails[0][0])
            parts.append(tag("circle", cx=x, cy=y, r=4, fill=ink))
            parts.append(tag("text", each.name, x=x + 7, y=y - 6, fill=ink, class_="name"))
    metres, bottom = round_steps(0, WIDTH / scale, 10)[1], down * scale - 12
    parts.append(tag("path", d=f"M12,{bottom:.0f}h{metres * scale:.0f}", stroke="#222"))
    parts.append(tag("text", f"{metres:g} m", x=12, y=bottom - 5))
    return tag("svg", parts, viewBox=f"0 0 {WIDTH} {down * scale:.0f}", class_="map")


def timelines(story: Story, npcs: list[Character]) -> Markup:
    scale = (WIDTH - NAMES - MARGIN) / max(story.ends - story.begins, 1e-3)
    height = MARGIN + ROW * len(npcs)
    inks: dict[str, str] = {}

    def x_of(time: float) -> float:
        return NAMES + (time - story.begins) * scale

    parts = []
    for time in round_steps(story.begins, story.ends, 12):
        parts.append(tag("path", d=f"M{x_of(time):.1f},16V{height}", stroke="#ddd"))
        parts.append(tag("text", f"{time:g} s", x=x_of(time), y=12, text_anchor="middle"))
    for index, npc in enumerate(npcs):
        y = MARGIN + ROW * index
        label = tag("title", npc.path), npc.name[:18]
        parts.append(tag("text", *label, x=0, y=y + 14, fill=color(index), class_="name"))
        for since, until, state, details in _outermost(npc, story.ends):
            ink = inks.setdefault(state, color(len(inks)))
            tip = tag("title", f"{since:.1f} to {until:.1f} s: {', '.join(details)}")
            x, width = x_of(since), max((until - since) * scale - 1, 0.5)
            parts.append(tag("rect", tip, x=x, y=y, width=width, height=19, fill=ink))
            if (letters := int(width / 7)) > 2:
                parts.append(tag("text", state[:letters], x=x + 3, y=y + 14, class_="state"))
        parts += [_sign(npc, moment, x_of(moment.time), y + 27) for moment in _shown(npc)]
    return tag("svg", parts, viewBox=f"0 0 {WIDTH} {height}", class_="timelines")


def _outermost(npc: Character, end: float) -> list[tuple[float, float, str, dict[str, None]]]:
    """Its spans, joined by the first part of the activity."""
    joined: list[tuple[float, float, str, dict[str, None]]] = []
    for since, until, activity in npc.spans(end):
        state, details = activity.partition("/")[0], {activity: None}
        if joined and joined[-1][2] == state and math.isclose(joined[-1][1], since, abs_tol=0.2):
            since, _, _, earlier = joined.pop()
            details = earlier | details
        joined.append((since, until, state, details))
    return joined


def _shown(character: Character) -> Iterator[Moment]:
    moments = [moment for moment in character.moments if moment.kind in SIGNS]
    yield from moments[:: math.ceil(len(moments) / MOST_MOMENTS) or 1]


def _sign(character: Character, moment: Moment, x: float, y: float) -> Markup:
    sign, ink = SIGNS[moment.kind]
    tip = tag("title", f"{moment.time:.1f} s, {character.name}: {moment.text}")
    return tag("text", tip, sign, x=x, y=y + 4, fill=ink, class_=f"sign {moment.kind}")
