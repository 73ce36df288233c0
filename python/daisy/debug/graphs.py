"""A running behaviour as boxes and arrows on a grid, for the debugger to draw.

There is one graph for each machine, utility, GOAP and stretch of tree on the way from the root to
what is running. All comes from what the runner has kept, so none of the game's code is called.
"""

import math
from dataclasses import dataclass, field
from typing import Any

from daisy.debug.tracing import Trace
from daisy.decision import composites, decorators
from daisy.decision.goap import _Goap
from daisy.decision.machines import RESULTS, Transition, _Machine
from daisy.decision.nodes import RUNNING, Condition, Node
from daisy.decision.runner import Runner
from daisy.decision.utility import _Utility


@dataclass
class Graph:
    kind: str
    title: str
    caption: str = ""
    # A box's status is running, success, failure or "". It is stale unless from the last thought.
    boxes: list[dict[str, Any]] = field(default_factory=list)
    # Each has a tooltip, and a flag for whether it is lit.
    arrows: list[tuple[int, int, str, bool]] = field(default_factory=list)

    def add(self, x: float, y: float, label: str, note: str = "", **more: Any) -> int:
        self.boxes.append({"x": x, "y": y, "label": str(label), "note": note, "status": "", **more})
        return len(self.boxes) - 1


def of(runner: Runner, traces: dict[int, Trace], now: float) -> list[Graph]:
    graphs: list[Graph] = []
    due = [(runner.behaviour.root, "")]
    for node, title in due:
        if isinstance(node, _Machine | _Utility | _Goap):
            graph = Graph(_kind(node), title or node._label)
            _DRAWERS[graph.kind](graph, node, runner, now)
            parts = zip(node.children, node._parts(), strict=True)
            due += [(child, name) for child, name in parts if _is_running(runner, child)]
        elif node.children or not graphs:
            graph = Graph("tree", title or node._label)
            nested: list[Node] = []
            _tree(graph, node, runner, traces, nested)
            due += [(each, each._label) for each in nested]
        else:
            continue
        graphs.append(graph)
    return graphs


def _is_running(runner: Runner, node: Node) -> bool:
    return runner.memory[node._slot] is not None


def _kind(node: Node) -> str:
    if isinstance(node, composites._InOrder) and node.remembers:
        return "steps" if isinstance(node, composites._Sequence) else "selector with memory"
    if isinstance(node, decorators._Again):
        return "repeat" if node.counted.value == "success" else "retry"
    if isinstance(node, decorators._Recast):
        is_forced = node.on_success is node.on_failure
        return f"force_{node.on_success.value}" if is_forced else "invert"
    if not node.children:
        return "condition" if isinstance(node, Condition) else "action"
    name = type(node).__name__.lstrip("_")
    return "".join("_" * each.isupper() + each.lower() for each in name).lstrip("_")


def _tree(
    graph: Graph, root: Node, runner: Runner, traces: dict[int, Trace], nested: list[Node]
) -> None:
    rows = 0

    def place(node: Node, depth: int) -> int:
        """Lays out a tree from left to right, each parent level with its first child."""
        nonlocal rows
        trace, is_running = traces.get(node._slot), _is_running(runner, node)
        status = "running" if is_running else trace.status.value if trace else ""
        if trace and trace.status is RUNNING and not is_running:
            status = ""  # it was interrupted
        kind = _kind(node)
        label = node._label or (kind if node.children else node.name)
        note = ", ".join(filter(None, [kind * (label != kind), status]))
        is_stale = bool(trace and trace.time < runner.time and not is_running)
        tip = trace.cause if trace else ""
        box = graph.add(depth, rows, label, note, status=status, is_stale=is_stale, tip=tip)
        if isinstance(node, _Machine | _Utility | _Goap) or not node.children:
            nested.extend([node] * (is_running and bool(node.children)))
            rows += 1
        else:
            for child in node.children:
                graph.arrows.append((box, place(child, depth + 1), "", _is_running(runner, child)))
        return box

    place(root, 0)


def _machine(graph: Graph, node: _Machine, runner: Runner, now: float) -> None:
    memory = runner.memory[node._slot]
    decision, before = runner.notes.get(node._slot, (None, ""))
    shared = {
        id(way): way
        for state, ways in zip(node.states, node.ways, strict=True)
        for way in ways
        if way not in state.transitions
    }
    ends = [end for end in RESULTS if any(way.to == end for ways in node.ways for way in ways)]
    names = [*node._parts(), *ends]
    count = len(names) + bool(shared)
    across, down = max(count / 6, 0.7), max(count * 0.32, 1.2)
    spots = [
        (across * (1 - math.cos(turn)), down * (1 - math.sin(turn)))
        for turn in (math.tau * index / count for index in range(count))
    ]
    top = min(y for _, y in spots)
    for index, (name, (x, y)) in enumerate(zip([*names, "any state"], spots, strict=False)):
        is_current = bool(memory) and memory[0] == index
        note = f"for {now - memory[1]:.2f} s" if is_current else ""
        graph.add(
            x,
            y - top,
            name,
            note,
            status="running" * is_current,
            is_stale=index >= len(node.states),
        )
    tips: dict[tuple[int, int], list[str]] = {}
    own = [(index, way) for index, state in enumerate(node.states) for way in state.transitions]
    for index, way in own + [(len(names), way) for way in shared.values()]:
        tips.setdefault((index, names.index(way.to)), []).append(_cause(way))
    last = None
    if decision and before in names and decision.choice in names:
        last = names.index(before), names.index(decision.choice)
        tips.setdefault(last, [decision.reason])
    graph.arrows = [(*pair, " or ".join(tip), pair == last) for pair, tip in tips.items()]
    if decision:
        way_taken = f"{before} → {decision.choice}" if before else f"Began in {decision.choice}"
        graph.caption = f"{way_taken}, {now - decision.time:.1f} s ago: {decision.reason}"


def _cause(way: Transition) -> str:
    causes = [way.on and f"on {way.on}", way.after and "after a time", way.when and way.when.name]
    return " and ".join(str(each) for each in causes if each)


def _utility(graph: Graph, node: _Utility, runner: Runner, now: float) -> None:
    scores, kept = runner.notes.get(node._slot + 1), runner.memory[node._slot + 1]
    best = max([1, *(score for score, _ in scores or () if math.isfinite(score))])
    for index, option in enumerate(node.options):
        score, parts = scores[index] if scores else (0, [0] * len(option.considerations))
        barred = kept[1][index][0] - now if kept else 0
        status = "running" if runner.memory[node._slot] == index else "failure" * (barred > 0)
        note = f"{score:.2f}" + f", left out for {max(barred, 0):.0f} s" * (barred > 0)
        box = graph.add(0, index, option.name, note, status=status, bar=_share(score / best))
        for column, (each, part) in enumerate(zip(option.considerations, parts, strict=True), 1):
            added = graph.add(column, index, each.name, f"{part:.2f}", bar=_share(part))
            graph.arrows.append((added, box, "", False))
            box = added
    if decision := runner.notes.get(node._slot, [None])[0]:
        choice = decision.choice or "nothing"
        graph.caption = f"Chose {choice} {now - decision.time:.1f} s ago: {decision.reason}"


def _share(value: float) -> float:
    return 0 if math.isnan(value) else min(max(float(value), 0), 1)


def _goap(graph: Graph, node: _Goap, runner: Runner, now: float) -> None:
    goal, plan, situation = runner.memory[node._slot] or (-1, [], None)
    decision = runner.notes.get(node._slot, [None])[0]
    facts = situation[0] if situation else 0
    whys = dict(decision.rejected) if decision else {}
    for at, index in enumerate(plan):
        step = node.steps[index]
        gives = ", ".join("not " * (not value) + fact for fact, value in step.gives.items())
        graph.add(at, 0, step.name, f"gives {gives}", status="running" * (at == 0))
        graph.arrows.append((at, at + 1, "", at == 0))
    if goal >= 0:
        graph.add(len(plan), 0, node.goals[goal].name, "the goal")
    others = [
        [
            (each.name, whys.get(each.name, "a goal"), "")
            for at, each in enumerate(node.goals)
            if at != goal
        ],
        [(each.name, "not ahead", "") for at, each in enumerate(node.steps) if at not in plan],
        [
            (fact, "true", "success") if facts & bit else (fact, "false", "")
            for fact, bit in (node.bits if situation else {}).items()
        ],
    ]
    y, width = 1.4 * (goal >= 0), max(len(plan) + 1, 4)
    for row in filter(None, others):
        for at, (label, note, status) in enumerate(row):
            graph.add(at % width, y + at // width, label, note, status=status, is_stale=not status)
        y += math.ceil(len(row) / width)
    if decision:
        graph.caption = f"{now - decision.time:.1f} s ago, {decision.reason}"


_DRAWERS: dict[str, Any] = {"machine": _machine, "utility": _utility, "goap": _goap}
