"""One HTML page about a run. It loads nothing and runs no script."""

from collections.abc import Sequence

from daisy.batch import charts, findings
from daisy.batch.markup import Markup, tag
from daisy.debug import explanation
from daisy.debug.explanation import Explanation
from daisy.playback.story import Character, Story
from daisy.protocol.constants import KEPT_DECISIONS

MOST_NPCS = 100
MOST_FINDINGS = 200

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #222; background: #fff;
  max-width: 1000px; margin: 24px auto; padding: 0 16px }
h1 { font-size: 24px; margin-bottom: 0 } h2 { font-size: 18px; margin: 24px 0 6px }
h1, li { overflow-wrap: anywhere } li { white-space: pre-wrap }
svg { width: 100%; font-size: 12px } .map { background: #d9d6cf }
.floor { fill: #faf9f5; stroke: #faf9f5; stroke-width: 0.6 }
.route { fill: none; stroke-width: 2; stroke-linejoin: round; opacity: 0.85 }
.route:hover { stroke-width: 4 } .target { stroke-dasharray: 5 4; stroke-width: 1.5 }
.sightline { stroke: #b8434e; opacity: 0.4 }
.name { font-weight: 600; font-size: 13px; paint-order: stroke; stroke: #fff; stroke-width: 3 }
.state { fill: #fff; pointer-events: none } .sign { text-anchor: middle; cursor: default }
.map .sign { font-size: 15px } .legend span { margin-right: 16px }
summary { cursor: pointer } details ul { list-style: none; margin: 0; padding-left: 24px }
"""


def page(title: str, story: Story, errors: Sequence[str] = ()) -> str:
    """`errors` are Godot's."""
    found, npcs = findings.of(story), story.npcs
    summary = f"{len(npcs):,} NPC{'s' * (len(npcs) != 1)}, "
    summary += f"from {story.begins:.1f} s to {story.ends:.1f} s of game time."
    if len(npcs) > MOST_NPCS:
        npcs = sorted(npcs, key=lambda npc: -len(npc.moments))[:MOST_NPCS]
        summary += f" The {MOST_NPCS} to whom most happened are drawn."
    lines = [
        tag("li", tag("b", f"{name}"), f", at {time:.1f} s, {text}") for time, name, text in found
    ]
    lines = [tag("li", tag("b", "Godot: "), error) for error in dict.fromkeys(errors)] + lines
    if len(lines) > MOST_FINDINGS:
        lines[MOST_FINDINGS:] = [tag("li", f"And {len(lines) - MOST_FINDINGS:,} more.")]
    legend = [
        tag("span", tag("b", sign, style=f"color: {ink}"), f" {kind}")
        for kind, (sign, ink) in charts.SIGNS.items()
    ]
    head = tag(
        "head",
        Markup(
            f'<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        ),
        tag("title", title),
        tag("style", Markup(_STYLE)),
    )
    body = tag(
        "body",
        [tag("h1", title), tag("p", summary)],
        [tag("h2", "Warnings"), tag("ul", lines) if lines else tag("p", "None.")],
        [
            tag("h2", "Map"),
            tag("p", legend, "Dashed: targets. Hover for details.", class_="legend"),
        ],
        charts.map_of(story, npcs),
        [tag("h2", "Timelines"), charts.timelines(story, npcs)],
        _decisions(npcs),
    )
    return "<!doctype html>\n" + tag("html", head, body, lang="en") + "\n"


def _decisions(npcs: list[Character]) -> list[Markup]:
    folds = []
    for npc in npcs:
        latest = npc.decisions[-KEPT_DECISIONS:]
        lines = [explanation.of_decision(d, f"At {d.time:.1f} s, {d.by}: ") for d in latest]
        if lines:
            title = f"{npc.name}: the last {len(lines)} of {len(npc.decisions):,}"
            folds.append(_folded(Explanation(title, tuple(lines))))
    return [tag("h2", "Decisions"), *folds] if folds else []


def _folded(outline: Explanation) -> Markup:
    items = [tag("li", _folded(each) if each.details else each.text) for each in outline.details]
    return tag("details", tag("summary", outline.text), tag("ul", items))
