"""What the debugger shows of one moment, in a running game or a recording, as JSON's own types.

Subjects travel as strings, since Godot reads every JSON number as a float.
"""

import json
import math
from typing import Any

import numpy as np

from daisy.debug import charts, explanation, pixels, progress, why, why_order, wording
from daisy.debug.explanation import Explanation
from daisy.debug.observer import Observer
from daisy.debug.tracing import Tracer
from daisy.perception import head_turning, memory, squad_pool
from daisy.perception.registry import registry_of
from daisy.protocol.enums import Awareness, Condition, Role, State, Tier
from daisy.scripting.fields import Kept, fields_of
from daisy.scripting.host import ScriptHost
from daisy.scripting.scripts import NPCEntity, Script

MOST_LISTED = 200
LONGEST_VALUE = 200

_STATES, _TIERS, _LEVELS, _CONDITIONS = (
    [each.name.lower() for each in kind] for kind in (State, Tier, Awareness, Condition)
)


def view(
    host: ScriptHost, observer: Observer, tracer: Tracer, words: str, chosen: int, chart: str = ""
) -> dict[str, Any]:
    """Builds the debugger's view.

    Each of `words` has to occur in a listed NPC's path, faction or columns. The chosen NPC's chart
    is left out if `chart` is its version.
    """
    perceivers, directory = host.world.senses.perceivers, observer.directory
    rows = (perceivers.role == Role.NPC.value).nonzero()[0].tolist()
    wanted, listed = words.lower().split(), []
    for row in rows:
        columns, subject = _columns(host, observer, row), perceivers.subject.item(row)
        path = directory.names.get(subject, ("", ""))[1]
        text = " ".join([path, directory.faction(perceivers.faction.item(row)), *columns]).lower()
        if all(word in text for word in wanted):
            at, sources = _flat(perceivers.position[row]), _sources(host.npcs.get(row))
            listed.append({"id": str(subject), "columns": columns, "at": at, "sources": sources})
            if len(listed) == MOST_LISTED:
                break
    targets = ((perceivers.role == Role.TARGET.value) & perceivers.is_placed).nonzero()[0][
        :MOST_LISTED
    ]
    own = wording.row_of(host, chosen) if chosen else None
    return {
        "time": host.world.senses.time,
        "total": len(rows),
        "npcs": listed,
        "targets": [
            [directory.name(perceivers.subject.item(row)), _flat(perceivers.position[row])]
            for row in targets
        ],
        "chosen": {} if own is None else portrait(host, observer, tracer, own, chart),
    }


def sections(host: ScriptHost, observer: Observer, row: int) -> dict[str, list[Explanation]]:
    """Returns all that there is to read about an NPC, by heading. No section is empty."""
    npc, now = host.npcs.get(row), host.clock(row)
    runner, commander = (npc._runner, npc._commander) if npc else (None, None)
    slots = np.array(squad_pool.known_slots(host.world.senses, [row], False)[0], np.int64)
    lists = {
        "Knowledge": [_entry(host, observer, slot) for slot in slots.tolist()[::-1][:MOST_LISTED]],
        "Blackboard": _pairs(npc._script_state.board) if npc else [],
        "Squad's blackboard": _pairs(commander._script_state.board) if commander else [],
        "State fields": [line for each in (npc, commander) if each for line in _fields(each)],
    }
    found = {
        "Order": [why_order.explain(host, observer, row)],
        "Senses": why.surroundings(host, observer, row),
        **{title: list(map(Explanation, lines)) for title, lines in lists.items()},
        "Decisions": [
            explanation.of_decision(each, f"{now - each.time:.1f} s ago, {each.by}: ")
            for each in (runner.decisions[::-1] if runner else ())
        ],
    }
    for title in ("Order", "Senses", "Knowledge", "Decisions"):  # the others hold the game's text
        found[title] = [pixels.add_to_outline(host, each) for each in found[title]]
    return {title: lines for title, lines in found.items() if lines}


def portrait(
    host: ScriptHost, observer: Observer, tracer: Tracer, row: int, chart: str = ""
) -> dict[str, Any]:
    senses, npc = host.world.senses, host.npcs.get(row)
    perceivers, now = senses.perceivers, host.clock(row)
    name, status, activity, awareness, tier = _columns(host, observer, row)
    slots = np.array(squad_pool.known_slots(senses, [row], False)[0], np.int64)
    npcs = host.world.npcs
    first, count = npcs.route_start[row], npcs.route_count[row]
    route = host.world.routes.waypoints.point[first + npcs.cursor[row] : first + count]
    return {
        "id": str(perceivers.subject[row]),
        "name": name,
        "summary": f"{status}, {awareness}, {tier} tier, at "
        + pixels.add_to_text(host, wording.place(perceivers.position[row])),
        "sections": [
            [title, [each.plain() for each in lines]]
            for title, lines in sections(host, observer, row).items()
        ],
        "activity": activity,
        "behaviour": _behaviour(npc, tracer, now, chart) if npc else {},
        "boards": [_board(each) for each in (npc, npc._commander) if each] if npc else [],
        "at": _flat(perceivers.position[row]),
        "front": _flat(head_turning.fronts(perceivers, np.array([row]))[0]),
        "cone": [perceivers.sight_range.item(row), perceivers.sight_angle.item(row)],
        "route": [_flat(point) for point in route],
        "known": [_flat(point) for point in senses.entries.position[slots[-MOST_LISTED:]]],
    }


def _behaviour(npc: NPCEntity, tracer: Tracer, now: float, known_version: str) -> dict[str, Any]:
    if npc._runner is None or npc._commander is None:
        return {}
    try:
        chart = charts.of(npc._runner.behaviour, npc._commander)
    except ModuleNotFoundError:
        return {"problem": "Showing a behaviour needs PyYAML. Use Set Up Daisy's Python."}
    found = {"version": chart.version, **progress.of(chart, npc._runner, tracer, now)}
    return found | ({} if chart.version == known_version else {"chart": chart.to_json()})


def _sources(npc: NPCEntity | None) -> list[str]:
    """Returns the role, the script and the behaviour file of the NPC's Commander."""
    return list(npc._commander._script_state.sources) if npc and npc._commander else ["", "", ""]


def _board(script: Script) -> list[list[str]]:
    """Lists a blackboard's keys and values, each value as the editor would take it back."""
    board = list(script._script_state.board.items())[:MOST_LISTED]
    return [[key, _typed(value)[:LONGEST_VALUE]] for key, value in board if value is not None]


def _typed(value: Any) -> str:
    if isinstance(value, bool | str):
        return json.dumps(value, ensure_ascii=False)
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def _columns(host: ScriptHost, observer: Observer, row: int) -> list[str]:
    """Returns the NPC's name, status, activity, awareness and tier."""
    perceivers, state = host.world.senses.perceivers, host.states.get(row)
    condition = perceivers.condition.item(row)
    status = _CONDITIONS[condition] if condition else _STATES[host.world.npcs.state.item(row)]
    return [
        observer.directory.name(perceivers.subject.item(row)),
        "failed" if state and state.is_failed else status,
        state.activity if state else "",
        _LEVELS[perceivers.awareness.item(row)],
        _TIERS[perceivers.tier.item(row)],
    ]


def _entry(host: ScriptHost, observer: Observer, slot: int) -> str:
    senses, directory = host.world.senses, observer.directory
    entries = senses.entries
    sense, kind, subject = senses.topic_of(slot)
    registry = registry_of(senses)
    what = f"{registry.names[sense]} of {directory.name(subject)}"
    if registry.is_anonymous[sense]:
        what = directory.kind(kind) if kind else registry.names[sense]
    age = host.clock(entries.owner.item(slot)) - entries.seen_at[slot]
    when = "in sight" if entries.in_sight[slot] else f"{age:.1f} s ago"
    confidence = memory.confidence_now(senses, np.array([slot])).item()
    reporter = entries.reporter.item(slot)
    told = f", from {directory.name(reporter)}" * bool(reporter)
    where = wording.place(entries.position[slot])
    return f"{what} at {where}, {when}, confidence {confidence:.2f}{told}"


def _fields(script: Script) -> list[str]:
    kind: type = type(script)
    kept = {name: each for name, each in fields_of(kind).items() if isinstance(each, Kept)}
    values = script._script_state.values
    return _pairs({f"{script.name}.{k}": values.get(k, each.default) for k, each in kept.items()})


def _pairs(values: dict[str, Any]) -> list[str]:
    return [
        f"{key} = {value:.4g}" if type(value) is float else f"{key} = {value}"[:LONGEST_VALUE]
        for key, value in list(values.items())[:MOST_LISTED]
    ]


def _flat(point: Any) -> list[float]:
    """Returns a point's x and z, or an empty list if it is nowhere."""
    x, z = float(point[0]), float(point[2])
    return [round(x, 2), round(z, 2)] if math.isfinite(x + z) else []
