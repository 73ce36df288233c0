"""Where one NPC stands in its behaviour, row by row, for the editor's views to show.

All comes from what the runner has kept, so none of the game's code is called.
"""

import math
from typing import Any

from daisy.debug.charts import Chart
from daisy.debug.tracing import Trace, Tracer
from daisy.decision.goap import _Goap
from daisy.decision.machines import _Machine
from daisy.decision.nodes import RUNNING, SUCCESS, Condition, Node
from daisy.decision.runner import Runner
from daisy.decision.utility import _Utility
from daisy.scripting.words.background import InBackground

BRAKING = 0.2
"""Seconds for which an NPC may think on, until the news of a breakpoint has paused the game."""

Marks = dict[str, dict[str, Any]]
"""By a row's id: its `status`, which is running, success, failure or "", and a `note`. It may have
`is_stale`, if that is from an earlier thought, and a `score` from 0 to 1."""


def of(chart: Chart, runner: Runner, tracer: Tracer, now: float) -> dict[str, Any]:
    """Returns the rows' `marks`, the pages' `captions`, and the row that was `hit`, if any."""
    marks: Marks = {}
    captions, traces = {}, tracer.of(runner)
    # A subtree's rows stand for each of its uses. One that is running has the last word.
    for node in sorted(runner.behaviour.nodes, key=lambda each: _is_running(runner, each)):
        for own in chart.ids[node._slot]:
            if mark := _mark(node, runner, traces.get(node._slot), now):
                marks[own] = mark
            if isinstance(node, _Machine | _Utility | _Goap):
                parts, captions[own] = _MARKERS[type(node)](node, runner, now)
                marks |= {f"{own}/{path}": each for path, each in parts.items()}
    slot, time = tracer.hit or (-1, 0.0)
    hit = chart.ids.get(slot, []) if 0 <= now - time <= BRAKING else []
    return {"marks": marks, "captions": captions, "hit": hit[-1] if hit else ""}


def _is_running(runner: Runner, node: Node) -> bool:
    return runner.memory[node._slot] is not None


def _mark(node: Node, runner: Runner, trace: Trace | None, now: float) -> dict[str, Any]:
    if isinstance(node, InBackground) and (memo := runner.memory[node._slot]):
        return {"status": "running", "note": node.describe_wait(runner.actor, memo, now)}
    if _is_running(runner, node):
        return {"status": "running", "note": "running"}
    if trace is None or trace.status is RUNNING:  # it was interrupted
        return {}
    status, is_stale = trace.status.value, trace.time < runner.time
    note = trace.cause.removeprefix(f"{node.name} failed: ") or status
    if isinstance(node, Condition):
        note = str(trace.status is SUCCESS).lower()
    return {"status": status, "note": note, "is_stale": is_stale}


def _machine(node: _Machine, runner: Runner, now: float) -> tuple[Marks, str]:
    memory, marks = runner.memory[node._slot], {}
    if memory:
        marks[f"states/{memory[0]}"] = {"status": "running", "note": f"for {now - memory[1]:.2f} s"}
    decision, before = runner.notes.get(node._slot, (None, ""))
    if decision is None:
        return marks, ""
    if before in node.indices:
        index = node.indices[before]
        shared = vars(node)["_call"].arguments().get("any_state", ())
        for path, ways in (
            ("any_state", shared),
            (f"states/{index}/transitions", node.states[index].transitions),
        ):
            for at, way in enumerate(ways):
                causes = [way.on and f"on {way.on}", way.when and way.when.name]
                if way.to == decision.choice and all(e in decision.reason for e in causes if e):
                    marks[f"{path}/{at}"] = {"status": "success", "note": "taken last"}
    taken = f"{before} → {decision.choice}" if before else f"Began in {decision.choice}"
    return marks, f"{taken}, {now - decision.time:.1f} s ago: {decision.reason}"


def _utility(node: _Utility, runner: Runner, now: float) -> tuple[Marks, str]:
    scores, kept = runner.notes.get(node._slot + 1) or [], runner.memory[node._slot + 1]
    best = max([1, *(score for score, _ in scores if math.isfinite(score))])
    marks: Marks = {}
    for index, (score, parts) in enumerate(scores):
        barred = kept[1][index][0] - now if kept else 0
        status = "running" if runner.memory[node._slot] == index else "failure" * (barred > 0)
        note = f"{score:.2f}" + f", left out for {max(barred, 0):.0f} s" * (barred > 0)
        marks[f"options/{index}"] = {"status": status, "note": note, "score": _share(score / best)}
        for at, part in enumerate(parts):
            mark = {"status": "", "note": f"{part:.2f}", "score": _share(part)}
            marks[f"options/{index}/considerations/{at}"] = mark
    decision = runner.notes.get(node._slot, [None])[0]
    if decision is None:
        return marks, ""
    choice = decision.choice or "nothing"
    return marks, f"Chose {choice} {now - decision.time:.1f} s ago: {decision.reason}"


def _share(value: float) -> float:
    return 0 if math.isnan(value) else min(max(float(value), 0), 1)


def _goap(node: _Goap, runner: Runner, now: float) -> tuple[Marks, str]:
    goal, plan, situation = runner.memory[node._slot] or (-1, [], None)
    decision = runner.notes.get(node._slot, [None])[0]
    whys = dict(decision.rejected) if decision else {}
    marks: Marks = {
        f"goals/{at}": {"status": "", "note": whys.get(each.name, "")}
        for at, each in enumerate(node.goals)
    }
    if goal >= 0:
        marks[f"goals/{goal}"] = {"status": "running", "note": "the goal"}
    for at, index in list(enumerate(plan))[::-1]:
        note = f"step {at + 1} of {len(plan)}"
        marks[f"steps/{index}"] = {"status": "running" * (at == 0), "note": note}
    state = situation[0] if situation else 0
    for at, fact in enumerate(node.sensors if situation else ()):
        holds = bool(state & node.bits.get(fact, 0))
        marks[f"facts/{at}"] = {"status": "success" * holds, "note": str(holds).lower()}
    if decision is None:
        return marks, ""
    facts = [fact for fact, bit in node.bits.items() if state & bit]
    known = f". True now: {', '.join(facts)}" * bool(facts)
    return marks, f"{now - decision.time:.1f} s ago, {decision.reason}{known}"


_MARKERS: dict[type, Any] = {_Machine: _machine, _Utility: _utility, _Goap: _goap}
